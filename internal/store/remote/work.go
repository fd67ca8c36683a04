package remote

import (
	"context"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// Work implements store.Store. The other process picks the jobs and records their outcomes.
// If it goes away, the handlers are interrupted and Work fails with ErrGone.
func (c *Client) Work(ctx context.Context, handlers map[string]store.Handler) error {
	l, err := c.connect()
	if err != nil {
		return err
	}
	defer func() { _ = l.Close() }()
	moved := c.clock.Moved()
	if err := l.send(message{Op: opWork, Kinds: slices.Collect(maps.Keys(handlers)), Item: store.Item{Due: c.clock.Now()}}); err != nil {
		return err
	}
	jobs, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	defer running.Wait()
	defer interrupt()
	running.Go(func() {
		for {
			select {
			case <-moved:
				moved = c.clock.Moved()
				_ = l.send(message{Op: opClock, Item: store.Item{Due: c.clock.Now()}})
			case <-ctx.Done():
				_ = l.send(message{Op: opStop}) // first, so that an interrupted job does not count as failed
				interrupt()
				return
			case <-jobs.Done():
				return
			}
		}
	})
	for {
		job, err := l.receive()
		if err != nil {
			return err
		}
		if job.Op != opJob {
			return job.err()
		}
		running.Go(func() {
			_ = l.send(message{Op: opJob, Number: job.Number, Err: failureOf(call(jobs, handlers[job.Kind], job.Key))})
		})
	}
}

func call(ctx context.Context, handle store.Handler, key string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return handle(ctx, key)
}

// work runs the store's loop for a client. A job counts as running until the client reports on it or is gone.
func (s *Server) work(ctx context.Context, l *link, request message) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	clk, gone := clock.At(request.Due), make(chan struct{})
	var count atomic.Int32
	var outcomes sync.Map // a job's number → where its outcome goes
	go func() {
		defer close(gone)
		defer stop()
		for m, err := l.receive(); err == nil; m, err = l.receive() {
			switch m.Op {
			case opJob:
				if outcome, ok := outcomes.LoadAndDelete(m.Number); ok {
					outcome.(chan error) <- m.err()
				}
			case opClock:
				clk.Advance(m.Due.Sub(clk.Now()))
			default:
				stop()
			}
		}
	}()
	handlers := map[string]store.Handler{}
	for _, kind := range request.Kinds {
		handlers[kind] = func(_ context.Context, key string) error {
			number, outcome := int(count.Add(1)), make(chan error, 1)
			outcomes.Store(number, outcome)
			_ = l.send(message{Op: opJob, Number: number, Item: store.Item{Kind: kind, Key: key}})
			select {
			case err := <-outcome:
				return err
			case <-gone:
				return ErrGone
			}
		}
	}
	err := s.Store.WorkAt(ctx, clk, handlers)
	select {
	case <-gone:
	default:
		_ = l.send(message{Op: opStop, Err: failureOf(err)})
	}
}
