package model

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// restFor is the time between two tries of a model that has failed.
	restFor = 30 * time.Second
	// retryWait bounds one such try, which may have to load the model.
	retryWait = 2 * time.Minute
)

// IsOutage reports a failure that lies with the model or its server, and not with the request or its caller.
func IsOutage(ctx context.Context, err error) bool {
	return err != nil && ctx.Err() == nil && !errors.Is(err, ErrTooLong) && !errors.Is(err, ErrUnsupported)
}

// Fallback is a Model in which a spare chat model answers for one that is down, missing or failing.
// That one then rests, and is tried again where nobody waits for it. Embeddings never fall back:
// another model's vectors cannot be compared with those that are stored.
type Fallback struct {
	Model
	spare string
	// rests has an entry for each name that the spare stands in for. The chat model's is "".
	rests    map[string]*rest
	answered atomic.Uint64
}

type rest struct {
	mu     sync.Mutex
	since  time.Time // zero while the model works
	trying bool
}

// NewFallback returns m with a spare for its chat model, and for the others that are named.
func NewFallback(m Model, spare string, others ...string) *Fallback {
	f := &Fallback{Model: m, spare: spare, rests: map[string]*rest{"": {}}}
	for _, name := range others {
		if name != spare {
			f.rests[name] = &rest{}
		}
	}
	return f
}

// Chat implements Model.
func (f *Fallback) Chat(ctx context.Context, request Request) (reply Reply, err error) {
	var spent Usage
	spared, err := f.either(ctx, func(ctx context.Context) (err error) {
		reply, err = f.Model.Chat(ctx, request)
		spent.Add(reply.Usage)
		return err
	})
	if spared {
		f.answered.Add(1)
	}
	reply.Usage = spent
	return reply, err
}

// Chatter describes the model that would answer now.
func (f *Fallback) Chatter(ctx context.Context) (info Info, err error) {
	_, err = f.either(ctx, func(ctx context.Context) (err error) {
		info, err = f.Model.Chatter(ctx)
		return err
	})
	return info, err
}

// Answered counts the chat calls that the spare has answered.
func (f *Fallback) Answered() uint64 { return f.answered.Load() }

// StandsIn reports that the spare has the chat model's place for now.
func (f *Fallback) StandsIn() bool { return f.resting("", f.rests[""]) }

// either calls the model or its spare, and reports whether the spare succeeded. Where both fail, the error is the model's own.
func (f *Fallback) either(ctx context.Context, call func(context.Context) error) (spared bool, err error) {
	name := NameIn(ctx)
	r := f.rests[name]
	if r == nil {
		return false, call(ctx)
	}
	resting := f.resting(name, r)
	if !resting {
		if err = call(ctx); !IsOutage(ctx, err) {
			return false, err
		}
		if r.begin() {
			slog.Warn("the chat model failed, so the fallback is asked", "fallback", f.spare, "error", err)
		}
	}
	spareErr := call(Named(ctx, f.spare))
	if !IsOutage(ctx, spareErr) {
		return spareErr == nil, spareErr
	}
	slog.Debug("the fallback failed too", "fallback", f.spare, "error", spareErr)
	if resting { // it may be back, and there is no other
		err = call(ctx)
	}
	return false, err
}

// begin reports whether the model was at work until now.
func (r *rest) begin() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	working := r.since.IsZero()
	r.since = time.Now()
	return working
}

// resting reports whether a model is to be passed over, and starts a try of it when one is due.
func (f *Fallback) resting(name string, r *rest) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.since.IsZero() && !r.trying && time.Since(r.since) >= restFor {
		r.trying = true
		go f.retry(name, r)
	}
	return !r.since.IsZero()
}

// retry asks for a real answer, since a model that does not fit in memory is still described.
func (f *Fallback) retry(name string, r *rest) {
	ctx, cancel := context.WithTimeout(Named(context.Background(), name), retryWait)
	defer cancel()
	_, err := f.Model.Chat(ctx, Request{Messages: []Message{{Role: User, Content: "."}}, MaxTokens: 1, Background: true})
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trying, r.since = false, time.Now(); ctx.Err() == nil && !IsOutage(ctx, err) {
		r.since = time.Time{}
		slog.Info("the chat model is back")
	}
}
