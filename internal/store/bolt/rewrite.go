package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"go.etcd.io/bbolt"

	"github.com/nod/nod/internal/store"
)

// Rewrite makes a change and leaves a compacted file, with no trace of deleted or overwritten values.
// The change is made on a copy, so the file stays as it was if anything fails. It waits for a moment
// at which no job runs. Then jobs and updates wait for it, while reads go on.
func (s *Store) Rewrite(ctx context.Context, change func(store.Tx) error) error {
	for !s.jobs.TryLock() { // Lock would hold up new jobs for as long as the slowest one takes
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
	defer s.jobs.Unlock()
	s.writing.Lock()
	defer s.writing.Unlock()
	path, err := filepath.EvalSymlinks(s.path)
	if err != nil {
		return err
	}
	draft, next := path+".draft", path+".next"
	discard := func() { _, _ = os.Remove(draft), os.Remove(next) }
	discard() // what a crash has left
	defer discard()
	err = guard(func() error { return s.rewriteTo(ctx, draft, next, change) })
	if err = errors.Join(err, ctx.Err()); err == nil {
		err = s.replace(next, path)
	}
	if err != nil {
		return fmt.Errorf("rewrite %s: %w", path, noRoom(err))
	}
	return nil
}

func (s *Store) rewriteTo(ctx context.Context, draft, next string, change func(store.Tx) error) error {
	const perTransaction = 16 << 20
	if err := s.view(func(t *bbolt.Tx) error { return t.CopyFile(draft, 0o600) }); err != nil {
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
	to, err := openFile(next)
	if err != nil {
		return err
	}
	return errors.Join(bbolt.Compact(to, from, perTransaction), to.Close())
}

// replace swaps the files while both are locked, so that no other process gets in between.
// Windows renames no open file, so there both are closed first.
func (s *Store) replace(next, path string) error {
	old := s.db.Load()
	fresh, err := openFile(next)
	if err != nil {
		return err
	}
	if os.Rename(next, path) != nil {
		renamed := errors.Join(fresh.Close(), old.Close(), os.Rename(next, path))
		if fresh, err = openFile(path); err == nil {
			s.db.Store(fresh)
		}
		return errors.Join(renamed, err)
	}
	s.db.Store(fresh)
	s.retiring.Go(func() { _ = old.Close() }) // it waits for its readers
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
	return nil
}
