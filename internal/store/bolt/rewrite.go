package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.etcd.io/bbolt"

	"github.com/nod/nod/internal/store"
)

// Rewrite makes a change and closes the store, leaving a compacted file with no trace of deleted
// or overwritten values. The change is made on a copy, so the file stays as it was if anything fails.
func (s *Store) Rewrite(ctx context.Context, change func(store.Tx) error) error {
	path, err := filepath.EvalSymlinks(s.db.Path())
	if err != nil {
		return errors.Join(err, s.Close())
	}
	draft, next := path+".draft", path+".next"
	discard := func() { _, _ = os.Remove(draft), os.Remove(next) }
	discard() // what a crash has left
	err = guard(func() error { return s.rewriteTo(ctx, draft, next, change) })
	if err = errors.Join(err, ctx.Err()); err == nil {
		err = replace(s, next, path)
	}
	discard()
	if err = errors.Join(err, s.Close()); err != nil {
		return fmt.Errorf("rewrite %s: %w", path, err)
	}
	return nil
}

func (s *Store) rewriteTo(ctx context.Context, draft, next string, change func(store.Tx) error) error {
	const perTransaction = 64 << 20
	if err := s.db.View(func(t *bbolt.Tx) error { return t.CopyFile(draft, 0o600) }); err != nil {
		return err
	}
	from, err := bbolt.Open(draft, 0o600, &bbolt.Options{Timeout: lockWait, NoSync: true})
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	if err := transact(ctx, from.Update, func(t *tx) error { return change(t) }); err != nil {
		return err
	}
	to, err := bbolt.Open(next, 0o600, &bbolt.Options{Timeout: lockWait})
	if err != nil {
		return err
	}
	return errors.Join(bbolt.Compact(to, from, perTransaction), to.Close())
}

// replace renames while the old file is still locked, except where the system refuses that, as Windows does.
func replace(s *Store, next, path string) error {
	if os.Rename(next, path) != nil {
		if err := s.Close(); err != nil {
			return err
		}
		return os.Rename(next, path)
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}
