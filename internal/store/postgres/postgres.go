// Package postgres keeps Nod's records in Postgres and has River run its jobs, so that several nodes can share them.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

const (
	connections = 10
	connectWait = 5 * time.Second
	// outageWait is how long a transaction waits to begin, so that a restart of the server fails none that had not begun.
	outageWait = 20 * time.Second
	// queryWait bounds one exchange with a server that has fallen silent.
	queryWait = time.Minute

	// Writers take turns, as on bbolt, so none is ever rolled back for a conflict. One that is frozen loses its turn.
	beginWrite = `begin isolation level read committed; set local idle_in_transaction_session_timeout = '5s';
		select pg_advisory_xact_lock(hashtext('nod writer'), hashtext(current_schema()))`
	beginRead = `begin isolation level repeatable read read only`
)

// Store is a store.Store for any number of processes.
type Store struct {
	pool  *pgxpool.Pool
	clock *clock.Clock
	// inserter is a River client that works no queue.
	inserter *river.Client[pgx.Tx]
	// These each let one of this process's writers wait for the turn, so that they do not take all its connections.
	writing, urgent chan struct{}
	// beats has the lease's one connection, which no blocked reader can take.
	beats *pgxpool.Pool
	node  node
}

var (
	_ store.Store  = (*Store)(nil)
	_ store.Holder = (*Store)(nil)
)

// Open connects, and makes the tables where they are missing. It changes nothing when it fails with store.ErrNewer.
func Open(ctx context.Context, url string, clk *clock.Clock) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("open Postgres: %w", err)
	}
	s := &Store{clock: clk, writing: make(chan struct{}, 1), urgent: make(chan struct{}, 1), node: node{id: "nod-" + ids.Random()}}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = connections
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, connectWait)
	// A plan that was cached while a table was small must still use its index when that has grown.
	for name, value := range map[string]string{"application_name": s.node.id, "enable_seqscan": "off", "enable_bitmapscan": "off", "jit": "off"} {
		config.ConnConfig.RuntimeParams[name] = value
	}
	if s.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, fmt.Errorf("open Postgres: %w", err)
	}
	if s.beats, err = pgxpool.NewWithConfig(ctx, config.Copy()); err != nil {
		s.pool.Close()
		return nil, fmt.Errorf("open Postgres: %w", err)
	}
	// River announces a queue's new jobs once in each cooldown.
	if s.inserter, err = river.NewClient(riverpgxv5.New(s.pool), &river.Config{FetchCooldown: river.FetchCooldownMin, Logger: riverLog()}); err == nil {
		err = s.migrate(ctx)
	}
	if err != nil {
		_ = s.Close()
		return nil, fmt.Errorf("open Postgres: %w", err)
	}
	return s, nil
}

// View implements store.Store.
func (s *Store) View(ctx context.Context, read func(store.Tx) error) error {
	return s.transact(ctx, beginRead, func(t *tx) error {
		t.readOnly = true
		return read(t)
	})
}

// Update implements store.Store.
func (s *Store) Update(ctx context.Context, write func(store.Tx) error) error {
	return s.update(ctx, func(t *tx) error { return write(t) })
}

func (s *Store) update(ctx context.Context, write func(*tx) error) error {
	line := s.writing
	if store.IsUrgent(ctx) {
		line = s.urgent
	}
	select {
	case line <- struct{}{}:
		defer func() { <-line }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.transact(ctx, beginWrite, func(t *tx) error {
		t.fence(claimIn(ctx))
		return write(t)
	})
}

// transact runs body once. A failure of the server's comes before body's own error, which may only be its echo.
func (s *Store) transact(ctx context.Context, begin string, body func(*tx) error) error {
	t, err := s.begin(ctx, begin)
	if err != nil {
		return err
	}
	defer func() { _ = within(t.ctx, t.conn.Rollback) }()
	if err = body(t); err == nil && t.flush() == nil {
		t.err = classify(within(t.ctx, t.conn.Commit))
	}
	return cmp.Or(t.err, err)
}

func (s *Store) begin(ctx context.Context, query string) (*tx, error) {
	for began, pause := time.Now(), time.Duration(0); ; pause = min(2*pause+time.Millisecond, 500*time.Millisecond) {
		if err := clock.Sleep(ctx, pause); err != nil {
			return nil, err
		}
		t := &tx{store: s, ctx: context.WithoutCancel(ctx)}
		err := within(ctx, func(ctx context.Context) (err error) {
			t.conn, err = s.pool.BeginTx(ctx, pgx.TxOptions{BeginQuery: query})
			return err
		})
		if err == nil {
			return t, nil
		}
		if ctx.Err() != nil || time.Since(began) > outageWait || s.node.closed.Load() {
			return nil, cmp.Or(ctx.Err(), classify(err))
		}
	}
}

func within(ctx context.Context, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, queryWait)
	defer cancel()
	return do(ctx)
}

// classify names the failure of an exchange. Nod's statements are fixed, so any but a full disk is the server's or the network's.
func classify(err error) error {
	const diskFull = "53100"
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == diskFull {
		return fmt.Errorf("%w: %w", store.ErrFull, err)
	}
	if err == nil || errors.Is(err, errTakenOver) {
		return err
	}
	return fmt.Errorf("%w: %v", store.ErrUnreachable, err) //nolint:errorlint // a timeout of ours must not pass for the caller's
}

// Close implements store.Store. End Work first.
func (s *Store) Close() error {
	s.node.leave()
	s.beats.Close()
	s.pool.Close()
	return nil
}
