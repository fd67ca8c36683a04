package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

var errTakenOver = errors.New("another node has taken the job over")

// claim is a node's hold on a job that it is running.
type claim struct {
	waking
	ticket int64
	cancel context.CancelCauseFunc
	// over lifts the fence for what the handler has left running.
	over atomic.Bool
}

type claimKey struct{}

func claimIn(ctx context.Context) *claim {
	c, _ := ctx.Value(claimKey{}).(*claim)
	return c
}

// fence fails a handler's transaction if its job has been taken over, and keeps that from happening until the commit.
func (t *tx) fence(c *claim) {
	if c == nil || c.over.Load() {
		return
	}
	t.pending.Queue(`select from nod_jobs where kind = $1 and key = $2 and claim = $3 for share`, c.Kind, c.Key, c.ticket).Query(func(rows pgx.Rows) error {
		if rows.Next() || rows.Err() != nil {
			return nil
		}
		c.cancel(errTakenOver)
		return errTakenOver
	})
}

// Work implements store.Store. It outlasts the server's outages, and returns nil once ctx has ended.
func (s *Store) Work(ctx context.Context, handlers map[string]store.Handler) error {
	config := &river.Config{
		ID: s.node.id + "/" + ids.Random(), Logger: riverLog(), Workers: river.NewWorkers(), Queues: map[string]river.QueueConfig{},
		FetchCooldown: 2 * time.Millisecond, CompletedJobRetentionPeriod: time.Second,
		// A run has a limit of its own, and a dead node's jobs are found by its lease: River would wait for an hour.
		JobTimeout: -1,
	}
	for kind := range handlers {
		config.Queues[queueOf(kind)] = river.QueueConfig{MaxWorkers: store.MaxRunning}
	}
	river.AddWorker(config.Workers, river.WorkFunc(func(_ context.Context, job *river.Job[wakeUp]) error {
		s.run(ctx, job.ID, handlers)
		return nil
	}))
	client, err := river.NewClient(riverpgxv5.New(s.pool), config)
	if err != nil {
		return fmt.Errorf("work jobs: %w", err)
	}
	for s.join(ctx) != nil || client.Start(context.WithoutCancel(ctx)) != nil {
		if clock.Sleep(ctx, sweepEvery) != nil {
			return nil
		}
	}
	for kinds := slices.Collect(maps.Keys(handlers)); ctx.Err() == nil; {
		moved := s.clock.Moved()
		if err := s.sweep(ctx, kinds); err != nil {
			slog.Debug("cannot look for stranded jobs", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-moved:
		case <-time.After(sweepEvery):
		}
	}
	return client.Stop(context.WithoutCancel(ctx))
}

// run does the job of a ticket, unless that is stale or the job is running. Whatever goes wrong, a sweep finds the job again.
func (s *Store) run(ctx context.Context, ticket int64, handlers map[string]store.Handler) {
	if ctx.Err() != nil {
		return
	}
	lasting := context.WithoutCancel(ctx)
	c := &claim{ticket: ticket}
	ctx, c.cancel = context.WithCancelCause(context.WithValue(ctx, claimKey{}, c))
	defer c.cancel(nil)
	s.node.claims.Store(c, false)
	defer s.node.claims.Delete(c)
	err := within(lasting, func(ctx context.Context) error {
		return s.pool.QueryRow(ctx, `update nod_jobs set holder = $1, claim = ticket where ticket = $2 and holder is null and due <= $3
			returning kind, key, due, failures`, s.node.id, ticket, s.clock.Now().UnixMicro()).Scan(&c.Kind, &c.Key, &c.Due, &c.Failures)
	})
	if err != nil {
		return
	}
	s.node.claims.Store(c, true)
	failure := handlers[c.Kind].Do(ctx, string(c.Key))
	c.over.Store(true)
	if failure != nil && ctx.Err() == nil { // else it was interrupted, and is still due
		slog.Warn("job failed and will run again", "kind", c.Kind, "key", string(c.Key), "error", failure)
		c.Due, c.Failures = store.Micros(s.clock.Now().Add(store.BackOff(c.Failures))), c.Failures+1
	}
	if err := s.settle(lasting, c, failure == nil); err != nil {
		slog.Warn("cannot record a job's outcome, so it will run again", "kind", c.Kind, "key", string(c.Key), "error", err)
	}
}

// settle removes a job that is done, and has any other woken again. One that was enqueued in the meantime keeps its new time.
func (s *Store) settle(ctx context.Context, c *claim, done bool) error {
	if done && within(ctx, func(ctx context.Context) error {
		return s.pool.QueryRow(ctx, `delete from nod_jobs where ticket = $1 and claim = $1 returning true`, c.ticket).Scan(new(bool))
	}) == nil {
		return nil
	}
	return s.transact(ctx, "begin", func(t *tx) (err error) {
		t.wakings, err = query[waking](t, `update nod_jobs set holder = null, claim = null where kind = $1 and key = $2 and claim = $3
			returning kind, key, case ticket when $3 then $4 else due end, case ticket when $3 then $5 else failures end`,
			c.Kind, c.Key, c.ticket, c.Due, c.Failures)
		return err
	})
}
