package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"github.com/nod/nod/internal/store"
)

// migrations lists the steps to the current format, whose version is their number. Released steps never change.
var migrations = []string{`
	create table nod_meta (version int not null, river int not null);
	insert into nod_meta values (0, 0);
	create table nod_records (key bytea primary key, value bytea not null);
	create table nod_nodes (id text primary key, seen timestamptz not null);
	create table nod_jobs (
		kind text collate "C", key bytea, due bigint not null, failures int not null,
		ticket bigint not null unique, -- the River job that is to wake it
		holder text, claim bigint,     -- the node that is running it, and the ticket that it began with
		primary key (kind, key));
	create index on nod_jobs (kind, due);
	create index on nod_jobs (holder) where holder is not null;
`}

// migrate takes the steps that the database lacks, River's too, one node at a time.
func (s *Store) migrate(ctx context.Context) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(s.pool), &rivermigrate.Config{Logger: riverLog()})
	if err != nil {
		return err
	}
	riverSteps := len(migrator.AllVersions())
	if version, river, err := s.version(ctx); err != nil || version == len(migrations) && river >= riverSteps {
		return err
	}
	release, err := s.Hold(ctx, "migration")
	if err != nil {
		return err
	}
	defer release()
	version, _, err := s.version(ctx)
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	return pgx.BeginFunc(ctx, s.pool, func(t pgx.Tx) error {
		for _, step := range migrations[version:] {
			if _, err := t.Exec(ctx, step); err != nil {
				return err
			}
		}
		_, err := t.Exec(ctx, `update nod_meta set version = $1, river = $2`, len(migrations), riverSteps)
		return err
	})
}

func (s *Store) version(ctx context.Context) (version, river int, err error) {
	const noSuchTable = "42P01"
	err = s.pool.QueryRow(ctx, `select version, river from nod_meta`).Scan(&version, &river)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == noSuchTable {
		return 0, 0, nil
	}
	if version > len(migrations) {
		err = fmt.Errorf("%w: its format is %d, and this one reads up to %d", store.ErrNewer, version, len(migrations))
	}
	return version, river, err
}
