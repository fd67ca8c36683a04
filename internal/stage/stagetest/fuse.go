package stagetest

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/nod/nod/internal/store"
)

// ErrCrashed is what a store answers once its fuse has blown.
var ErrCrashed = errors.New("the process has crashed")

// Fuse crashes a bot at one of its writes, the end of a job included. From then on the store
// takes and gives nothing, as if the process had been killed, until the bot is started again.
type Fuse struct {
	// Write counts from 1.
	Write int64
	// Commits lets that write through, so that the crash comes just after it and not just before.
	Commits bool

	writes atomic.Int64
}

// Install is the Option that puts the fuse between a bot and its store.
func (f *Fuse) Install(r *Rig) {
	r.Options.WrapStore = func(s store.Store) store.Store { return &fused{Store: s, fuse: f} }
}

// Blown reports whether the crash has come.
func (f *Fuse) Blown() bool { return f.writes.Load() >= f.Write }

type fused struct {
	store.Store
	fuse *Fuse
	dead atomic.Bool
}

// lets counts a write, and reports whether it may commit.
func (s *fused) lets() bool {
	if s.dead.Load() {
		return false
	}
	if s.fuse.writes.Add(1) != s.fuse.Write {
		return true
	}
	s.dead.Store(true)
	return s.fuse.Commits
}

func (s *fused) View(ctx context.Context, read func(store.Tx) error) error {
	return s.outcome(s.Store.View(ctx, read))
}

func (s *fused) Update(ctx context.Context, write func(store.Tx) error) error {
	return s.outcome(s.Store.Update(ctx, func(tx store.Tx) error {
		if !s.lets() {
			return ErrCrashed
		}
		return write(tx)
	}))
}

func (s *fused) outcome(err error) error {
	if s.dead.Load() {
		return ErrCrashed
	}
	return err
}

func (s *fused) Work(ctx context.Context, handlers map[string]store.Handler) error {
	wrapped := map[string]store.Handler{}
	for kind, handle := range handlers {
		wrapped[kind] = func(ctx context.Context, key string) error {
			if err := handle(ctx, key); s.lets() {
				return err
			}
			<-ctx.Done() // the job stays as it is stored
			return ErrCrashed
		}
	}
	return s.Store.Work(ctx, wrapped)
}
