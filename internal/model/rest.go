package model

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

const (
	// restFor is the time between two tries of a model or a host that has failed.
	restFor = 30 * time.Second
	// retryWait bounds one such try, which may have to load the model.
	retryWait = 2 * time.Minute
)

// IsOutage reports a failure that lies with the model or its server, and not with the request or its caller.
func IsOutage(ctx context.Context, err error) bool {
	return err != nil && ctx.Err() == nil && !errors.Is(err, ErrTooLong) && !errors.Is(err, ErrUnsupported)
}

// rest passes over what has failed, and tries it again where nobody waits for that.
type rest struct {
	mu     sync.Mutex
	since  time.Time // zero while it works
	trying bool
}

// begin reports whether it was at work until now.
func (r *rest) begin() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	working := r.since.IsZero()
	r.since = time.Now()
	return working
}

// resting reports whether it is to be passed over, and starts a try when one is due.
func (r *rest) resting(name string, try func(context.Context) error) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.since.IsZero() && !r.trying && time.Since(r.since) >= restFor {
		r.trying = true
		go r.retry(name, try)
	}
	return !r.since.IsZero()
}

func (r *rest) retry(name string, try func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), retryWait)
	defer cancel()
	err := try(ctx)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trying, r.since = false, time.Now(); ctx.Err() == nil && !IsOutage(ctx, err) {
		r.since = time.Time{}
		slog.Info("it answers again", "what", name)
	}
}

// ping asks for a real answer, since a model that does not fit in memory is still described.
func ping(ctx context.Context, m Model) error {
	_, err := m.Chat(ctx, Request{Messages: []Message{{Role: User, Content: "."}}, MaxTokens: 1, Background: true})
	return err
}
