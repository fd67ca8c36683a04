package model

import (
	"cmp"
	"context"
	"log/slog"
	"sync/atomic"
)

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

func (f *Fallback) resting(name string, r *rest) bool {
	return r.resting(cmp.Or(name, "the chat model"), func(ctx context.Context) error { return ping(Named(ctx, name), f.Model) })
}
