package bolt

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// maxSleep is short because timers stand still while a machine is suspended.
const maxSleep = time.Minute

// Work implements store.Store. It returns nil once ctx has ended, and an error if the
// jobs cannot be read. A kind's jobs all go to the call that came first, until it ends.
func (s *Store) Work(ctx context.Context, handlers map[string]store.Handler) error {
	return s.WorkAt(ctx, s.clock, handlers)
}

// WorkAt is Work for a process that has a clock of its own.
func (s *Store) WorkAt(ctx context.Context, clk *clock.Clock, handlers map[string]store.Handler) error {
	group, ctx := errgroup.WithContext(ctx)
	for kind, handle := range handlers {
		group.Go(func() error {
			if err := s.work(ctx, clk, kind, handle); err != nil {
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
func (s *Store) work(ctx context.Context, clk *clock.Clock, kind string, handle store.Handler) error {
	woken := s.claim(ctx, kind)
	if woken == nil {
		return nil
	}
	defer s.release(kind)
	ctx, stop := context.WithCancel(ctx)
	running, finished := map[string]bool{}, make(chan string, store.MaxRunning)
	defer func() {
		stop()
		for range running {
			<-finished
		}
	}()
	for ctx.Err() == nil {
		moved := clk.Moved()
		due, sleep, err := s.due(ctx, clk.Now(), kind, running)
		if err != nil && ctx.Err() == nil {
			return err
		}
		for _, j := range due {
			running[j.key] = true
			go func() {
				defer func() { finished <- j.key }()
				s.run(ctx, clk, j, handle)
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
func (s *Store) due(ctx context.Context, now time.Time, kind string, running map[string]bool) (due []job, sleep time.Duration, err error) {
	sleep = maxSleep
	err = transact(ctx, s.view, func(t *tx) error {
		return t.scanJobs(kind, func(j job) bool {
			if wait := j.ticket.due().Sub(now); wait > 0 {
				sleep = min(sleep, wait)
				return false
			}
			if len(running)+len(due) == store.MaxRunning {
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
func (s *Store) run(ctx context.Context, clk *clock.Clock, j job, handle store.Handler) {
	s.jobs.RLock()
	failure := handle.Do(ctx, j.key)
	s.jobs.RUnlock()
	if failure != nil && ctx.Err() != nil {
		return // interrupted, not failed: it is still due at the next start
	}
	if failure != nil {
		slog.Warn("job failed and will run again", "kind", j.kind, "key", j.key, "error", failure)
	}
	// On a full disk the job stays due. Repeat the write, so as not to repeat the job.
	for attempt := uint32(0); ; attempt++ {
		err := s.settle(context.WithoutCancel(ctx), clk.Now(), j, failure != nil)
		if err == nil {
			return
		}
		slog.Error("cannot record a job's outcome", "kind", j.kind, "key", j.key, "error", err)
		select {
		case <-time.After(store.BackOff(attempt)):
		case <-ctx.Done():
			return
		}
	}
}

// settle removes a job that is done and puts off one that failed. A job that was
// enqueued again in the meantime keeps its new time either way.
func (s *Store) settle(ctx context.Context, now time.Time, j job, failed bool) error {
	return transact(ctx, s.update, func(t *tx) error {
		return t.try(func() error {
			switch held, failures, _ := t.getJob(j.kind, j.key); {
			case held != j.ticket:
				return nil
			case failed:
				return t.putJob(j.kind, j.key, now.Add(store.BackOff(failures)), failures+1)
			default:
				return t.deleteJob(j.kind, j.key)
			}
		})
	})
}

// loop is the hold of one call of Work on a kind.
type loop struct{ woken, ended chan struct{} }

// claim waits until the caller is the one loop of a kind, and returns what wakes it, or nil if ctx ends first.
func (s *Store) claim(ctx context.Context, kind string) <-chan struct{} {
	own := &loop{woken: make(chan struct{}, 1), ended: make(chan struct{})}
	for {
		s.mu.Lock()
		other := s.loops[kind]
		if other == nil {
			s.loops[kind] = own
			s.mu.Unlock()
			return own.woken
		}
		s.mu.Unlock()
		select {
		case <-other.ended:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *Store) release(kind string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.loops[kind].ended)
	delete(s.loops, kind)
}

func (s *Store) wake(kinds map[string]bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for kind := range kinds {
		if l := s.loops[kind]; l != nil {
			select {
			case l.woken <- struct{}{}:
			default:
			}
		}
	}
}
