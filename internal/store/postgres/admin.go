package postgres

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// Hold implements store.Holder.
func (s *Store) Hold(ctx context.Context, name string) (release func(), err error) {
	for {
		if release, err = s.TryHold(ctx, name); !errors.Is(err, store.ErrHeld) {
			return release, err
		}
		if err := clock.Sleep(ctx, 50*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

// TryHold implements store.Holder.
func (s *Store) TryHold(ctx context.Context, name string) (release func(), err error) {
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return nil, classify(err)
	}
	var got bool
	err = pooled.QueryRow(ctx, `select pg_try_advisory_lock(hashtext('nod ' || $1), hashtext(current_schema()))`, name).Scan(&got)
	if !got {
		if pooled.Release(); err != nil {
			return nil, classify(err)
		}
		return nil, store.ErrHeld
	}
	conn := pooled.Hijack()
	return func() { _ = within(context.Background(), conn.Close) }, nil
}

// Replace empties the store and fills it, in one transaction.
func (s *Store) Replace(ctx context.Context, fill func(store.Tx) error) error {
	return s.update(ctx, func(t *tx) error {
		t.pending.Queue(`set local idle_in_transaction_session_timeout = 0`)
		t.pending.Queue(`truncate nod_records, nod_jobs, river_job`)
		return fill(t)
	})
}

// Rewrite makes a change, and then writes the records' table anew, with no deleted or overwritten values. All else waits for that.
func (s *Store) Rewrite(ctx context.Context, change func(store.Tx) error) error {
	if err := s.Update(ctx, change); err != nil {
		return err
	}
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return classify(err)
	}
	conn := pooled.Hijack()
	defer conn.Close(ctx)
	// Waiting for a long read, such as a backup's, would make everybody else wait too.
	const lockNotAvailable = "55P03"
	for _, err = conn.Exec(ctx, `set lock_timeout = '1s'`); err == nil; err = clock.Sleep(ctx, 2*time.Second) {
		_, err := conn.Exec(ctx, `vacuum full nod_records`)
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != lockNotAvailable {
			return classify(err)
		}
	}
	return classify(err)
}
