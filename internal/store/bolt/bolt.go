// Package bolt keeps Nod's records and jobs in one bbolt file.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"go.etcd.io/bbolt"
	bbolterrors "go.etcd.io/bbolt/errors"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// ErrDamaged reports a file that is not a store, or no longer a whole one. Open does not
// read the entire file, so a later transaction may be the first to meet the damage.
var ErrDamaged = errors.New("the store's file is damaged")

const lockWait = time.Second

// Store is a store.Store for one process.
type Store struct {
	db    *bbolt.DB
	clock *clock.Clock

	mu    sync.Mutex
	wakes map[string]chan struct{} // by the kinds being worked
}

var _ store.Store = (*Store)(nil)

// Open opens the file at path, creating it and its folder where they are missing.
// It changes nothing when it fails with store.ErrLocked, store.ErrNewer or ErrDamaged.
func Open(path string, clk *clock.Clock) (*Store, error) {
	db, err := open(path)
	if errors.Is(err, bbolterrors.ErrTimeout) {
		err = store.ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return &Store{db: db, clock: clk, wakes: map[string]chan struct{}{}}, nil
}

func open(path string) (*bbolt.DB, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	if file, err := os.Stat(path); err == nil && file.Mode().IsRegular() && file.Size() > 0 {
		if err := guard(func() error { return inspect(path) }); err != nil {
			return nil, err
		}
	}
	before, _ := os.Stat(path)
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: lockWait})
	if err != nil {
		return nil, err
	}
	if now, err := os.Stat(path); before != nil && err == nil && !os.SameFile(before, now) {
		return nil, errors.Join(store.ErrLocked, db.Close()) // a Rewrite replaced it while this waited for the lock
	}
	if err := guard(func() error { return migrate(db, migrations()) }); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// inspect reads what opening for writing would read, with no way to alter the file.
func inspect(path string) error {
	db, err := bbolt.Open(path, 0, &bbolt.Options{Timeout: lockWait, ReadOnly: true, PreLoadFreelist: true})
	if err != nil {
		var system interface{ Temporary() bool } // every error number of the operating system
		if errors.Is(err, bbolterrors.ErrTimeout) || errors.As(err, &system) {
			return err
		}
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	defer func() { _ = db.Close() }()
	file, err := os.Stat(path)
	if err != nil {
		return err
	}
	return db.View(func(tx *bbolt.Tx) error {
		if file.Size() < tx.Size() {
			return fmt.Errorf("%w: it has %d of %d bytes", ErrDamaged, file.Size(), tx.Size())
		}
		_, err := version(tx, len(migrations()))
		return err
	})
}

// guard turns bbolt's answer to a bad page, a panic or a memory fault, into an error.
func guard(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}()
	return use()
}

// View implements store.Store.
func (s *Store) View(ctx context.Context, read func(store.Tx) error) error {
	return transact(ctx, s.db.View, func(t *tx) error { return read(t) })
}

// Update implements store.Store.
func (s *Store) Update(ctx context.Context, write func(store.Tx) error) error {
	return transact(ctx, s.db.Update, func(t *tx) error {
		t.bolt.OnCommit(func() { s.wake(t.enqueued) })
		return write(t)
	})
}

// Close waits for open transactions and releases the file. End Work first.
func (s *Store) Close() error { return s.db.Close() }
