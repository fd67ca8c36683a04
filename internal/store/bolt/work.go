package bolt

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nod/nod/internal/store"
)

const (
	// maxRunning holds for each kind, so that a backlog of one never delays another.
	maxRunning = 256
	// maxSleep is short because timers stand still while a machine is suspended.
	maxSleep   = time.Minute
	firstRetry = 500 * time.Millisecond
	maxRetry   = 5 * time.Minute
)

// Work implements store.Store. It returns nil once ctx has ended, and an error if the
// jobs cannot be read or another call is working one of the kinds.
func (s *Store) Work(ctx context.Context, handlers map[string]store.Handler) error {
	group, ctx := errgroup.WithContext(ctx)
	for kind, handle := range handlers {
		group.Go(func() error {
			if err := s.work(ctx, kind, handle); err != nil {
				return fmt.Errorf("work %s jobs: %w", kind, err)
			}
			return nil
		})
	}
	<-ctx.Done()
	return group.Wait()
}

// work is the loop of one kind. A key leaves running only after its outcome has been
// committed, so the loop never sees a finished job as due.
func (s *Store) work(ctx context.Context, kind string, handle store.Handler) error {
	woken, err := s.claim(kind)
	if err != nil {
		return err
	}
	defer s.release(kind)
	ctx, stop := context.WithCancel(ctx)
	running, finished := map[string]bool{}, make(chan string, maxRunning)
	defer func() {
		stop()
		for range running {
			<-finished
		}
	}()
	for ctx.Err() == nil {
		moved := s.clock.Moved()
		due, sleep, err := s.due(ctx, kind, running)
		if err != nil && ctx.Err() == nil {
			return err
		}
		for _, j := range due {
			running[j.key] = true
			go func() {
				defer func() { finished <- j.key }()
				s.run(ctx, j, handle)
			}()
		}
		select {
		case key := <-finished:
			delete(running, key)
		case <-woken:
		case <-moved:
		case <-time.After(sleep):
		case <-ctx.Done():
		}
	}
	return nil
}

// due returns the jobs to start now, and how long the loop may then sleep.
func (s *Store) due(ctx context.Context, kind string, running map[string]bool) (due []job, sleep time.Duration, err error) {
	now, sleep := s.clock.Now(), maxSleep
	err = transact(ctx, s.db.View, func(t *tx) error {
		return t.scanJobs(kind, func(j job) bool {
			if wait := j.ticket.due().Sub(now); wait > 0 {
				sleep = min(sleep, wait)
				return false
			}
			if len(running)+len(due) == maxRunning {
				return false
			}
			if !running[j.key] {
				due = append(due, j)
			}
			return true
		})
	})
	return due, sleep, err
}

// run does a job and records the outcome.
func (s *Store) run(ctx context.Context, j job, handle store.Handler) {
	failure := call(ctx, handle, j.key)
	if failure != nil && ctx.Err() != nil {
		return // interrupted, not failed: it is still due at the next start
	}
	if failure != nil {
		slog.Warn("job failed and will run again", "kind", j.kind, "key", j.key, "error", failure)
	}
	// On a full disk the job stays due. Repeat the write, so as not to repeat the job.
	for attempt := uint32(0); ; attempt++ {
		err := s.settle(context.WithoutCancel(ctx), j, failure != nil)
		if err == nil {
			return
		}
		slog.Error("cannot record a job's outcome", "kind", j.kind, "key", j.key, "error", err)
		select {
		case <-time.After(backOff(attempt)):
		case <-ctx.Done():
			return
		}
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

// settle removes a job that is done and puts off one that failed. A job that was
// enqueued again in the meantime keeps its new time either way.
func (s *Store) settle(ctx context.Context, j job, failed bool) error {
	return transact(ctx, s.db.Update, func(t *tx) error {
		return t.try(func() error {
			switch held, failures, _ := t.getJob(j.kind, j.key); {
			case held != j.ticket:
				return nil
			case failed:
				return t.putJob(j.kind, j.key, s.clock.Now().Add(backOff(failures)), failures+1)
			default:
				return t.deleteJob(j.kind, j.key)
			}
		})
	})
}

func backOff(failures uint32) time.Duration { return min(firstRetry<<min(failures, 20), maxRetry) }

// claim makes the caller the one loop of a kind, and returns what wakes it.
func (s *Store) claim(kind string) (<-chan struct{}, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wakes[kind] != nil {
		return nil, errors.New("they are being worked already")
	}
	s.wakes[kind] = make(chan struct{}, 1)
	return s.wakes[kind], nil
}

func (s *Store) release(kind string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.wakes, kind)
}

func (s *Store) wake(kinds map[string]bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for kind := range kinds {
		select {
		case s.wakes[kind] <- struct{}{}:
		default:
		}
	}
}
