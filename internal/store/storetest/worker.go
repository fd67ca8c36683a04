package storetest

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/store"
)

// errPanic is an outcome that makes the handler panic.
var errPanic = errors.New("panic")

// worker runs a store's jobs with handlers that wait for the test to give their outcome.
type worker struct {
	*fixture
	started chan attempt
	stop    func()
}

type attempt struct {
	name    string // kind/key
	outcome chan error
}

func (f *fixture) work(kinds ...string) *worker {
	w := &worker{fixture: f, started: make(chan attempt, 4096)}
	handlers := map[string]store.Handler{}
	for _, kind := range kinds {
		handlers[kind] = func(ctx context.Context, key string) error {
			a := attempt{name: kind + "/" + key, outcome: make(chan error, 1)}
			w.started <- a
			select {
			case err := <-a.outcome:
				if errors.Is(err, errPanic) {
					panic(err)
				}
				return err
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	w.stop = f.workWith(handlers)
	return w
}

// workWith starts Work, and returns what ends it and waits for it.
func (f *fixture) workWith(handlers map[string]store.Handler) (stop func()) {
	ctx, cancel := context.WithCancel(f.Context())
	ended := make(chan error)
	go func(s store.Store) { ended <- s.Work(ctx, handlers) }(f.store)
	stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(f, <-ended)
	})
	f.Cleanup(stop)
	return stop
}

func (f *fixture) enqueue(kind, key string, at time.Time) {
	f.update(func(tx store.Tx) { require.NoError(f, tx.Enqueue(kind, key, at)) })
}

func (f *fixture) in(d time.Duration) time.Time { return f.clock.Now().Add(d) }

func (w *worker) next() attempt {
	w.Helper()
	select {
	case a := <-w.started:
		return a
	case <-time.After(20 * time.Second):
		require.FailNow(w, "no job started")
		return attempt{}
	}
}

// expect waits for the named job to start, and returns where its outcome goes.
func (w *worker) expect(name string) chan<- error {
	w.Helper()
	a := w.next()
	require.Equal(w, name, a.name)
	return a.outcome
}

func (w *worker) expectNone() {
	w.Helper()
	select {
	case a := <-w.started:
		require.FailNow(w, "a job started", a.name)
	case <-time.After(80 * time.Millisecond):
	}
}
