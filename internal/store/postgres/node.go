package postgres

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/nod/nod/internal/clock"
)

const (
	// A node that works jobs renews its lease at each beat. When that has run out, other nodes take its jobs.
	beatEvery  = time.Second
	leaseLasts = 10 * time.Second
	sweepEvery = 500 * time.Millisecond

	// isDead holds for a row of nod_nodes whose lease has run out, or whose process has closed all its connections.
	// Neither counts while the nodes find their way back to a restarted server.
	isDead = `(greatest(seen, pg_postmaster_start_time()) < now() - $1::interval
		or seen > pg_postmaster_start_time() and id not in (select application_name from pg_stat_activity where application_name is not null))`
)

// node is this process, as the holder of jobs.
type node struct {
	id string
	// claims has each *claim from before it is asked for until it is settled, and whether it has been granted.
	claims sync.Map
	closed atomic.Bool

	joining sync.Mutex
	// stop ends the beats, once they have begun.
	stop func()
}

func (n *node) leave() {
	n.closed.Store(true)
	n.joining.Lock()
	defer n.joining.Unlock()
	if n.stop != nil {
		n.stop()
	}
}

// join takes out the lease, and keeps it until Close.
func (s *Store) join(ctx context.Context) error {
	s.node.joining.Lock()
	defer s.node.joining.Unlock()
	if s.node.stop != nil {
		return nil
	}
	if err := s.beat(ctx); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var beating sync.WaitGroup
	beating.Go(func() { s.keepLease(ctx) })
	s.node.stop = func() {
		cancel()
		beating.Wait()
	}
	return nil
}

// keepLease also interrupts the handlers of a node that is cut off for as long as its lease lasts.
func (s *Store) keepLease(ctx context.Context) {
	for renewed, lost := time.Now(), false; clock.Sleep(ctx, beatEvery) == nil; {
		began := time.Now()
		err := s.beat(ctx)
		if err != nil && !lost && ctx.Err() == nil {
			slog.Error("cannot reach Postgres; waiting for it", "error", err)
		} else if err == nil && lost {
			slog.Info("Postgres is back")
		}
		if lost = err != nil; !lost {
			renewed = began
		} else if time.Since(renewed) > leaseLasts {
			for c := range s.node.claims.Range {
				c.(*claim).cancel(errTakenOver)
			}
		}
	}
}

// beat renews the lease, and sets right any difference between what this node runs and what it holds.
func (s *Store) beat(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, leaseLasts/2)
	defer cancel()
	var granted []*claim
	for c, is := range s.node.claims.Range {
		if is.(bool) {
			granted = append(granted, c.(*claim))
		}
	}
	rows, _ := s.beats.Query(ctx, `with renewed as (insert into nod_nodes values ($1, now()) on conflict (id) do update set seen = now())
		select claim from nod_jobs where holder = $1`, s.node.id)
	held, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return err
	}
	for _, c := range granted {
		if !slices.Contains(held, c.ticket) {
			c.cancel(errTakenOver)
		}
	}
	for c := range s.node.claims.Range {
		held = slices.DeleteFunc(held, func(ticket int64) bool { return ticket == c.(*claim).ticket })
	}
	if len(held) > 0 { // an outage came between claiming and hearing of it, or between running and settling
		_, err = s.beats.Exec(ctx, `update nod_jobs set holder = null, claim = null where holder = $1 and claim = any($2)`, s.node.id, held)
	}
	return err
}

// sweep cuts dead nodes off, and wakes the due jobs that nobody runs and that River will not hand out:
// a dead node's, and those that its scheduler is late for, as it is by up to five seconds, and longer without a leader.
func (s *Store) sweep(ctx context.Context, kinds []string) error {
	err := within(ctx, func(ctx context.Context) error {
		_, err := s.pool.Exec(ctx, `with dead as (delete from nod_nodes where id <> $2 and `+isDead+` returning id),
			stranded as (delete from river_job where id in (
				select r.id from river_job r, dead where r.state = 'running' and starts_with(r.attempted_by[cardinality(r.attempted_by)], dead.id)
				for update of r skip locked))
			select pg_terminate_backend(pid) from pg_stat_activity where application_name in (select id from dead)`, leaseLasts, s.node.id)
		return err
	})
	if err != nil {
		return err
	}
	return s.transact(ctx, "begin", func(t *tx) (err error) {
		t.pending.Queue(`update nod_jobs set holder = null, claim = null where ticket = any(array(
			select ticket from nod_jobs j where holder is not null and not exists (select from nod_nodes where id = j.holder) for update skip locked))`)
		t.wakings, err = query[waking](t, `select kind, key, due, failures from nod_jobs j
			where kind = any($1) and due <= $2 and holder is null and not exists (
				select from river_job where id = j.ticket
				and (state = 'available' and scheduled_at <= clock_timestamp() or state = 'running' and attempted_at > now() - $3::interval))
			order by due, ticket limit $4 for update skip locked`, kinds, s.clock.Now().UnixMicro(), leaseLasts/2, maxPending)
		return err
	})
}

// Nodes counts the processes that are working jobs.
func (s *Store) Nodes(ctx context.Context) (count int, _ error) {
	err := s.pool.QueryRow(ctx, `select count(*) from nod_nodes where not `+isDead, leaseLasts).Scan(&count)
	return count, classify(err)
}
