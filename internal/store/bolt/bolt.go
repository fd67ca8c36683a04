// Package bolt keeps Nod's records and jobs in one bbolt file.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bbolterrors "go.etcd.io/bbolt/errors"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// ErrDamaged is store.ErrDamaged.
var ErrDamaged = store.ErrDamaged

const lockWait = time.Second

// Store is a store.Store for one process.
type Store struct {
	path  string
	clock *clock.Clock
	// db is replaced by Rewrite, which holds writing and jobs meanwhile.
	db       atomic.Pointer[bbolt.DB]
	writing  sync.Mutex
	jobs     sync.RWMutex
	retiring sync.WaitGroup

	mu    sync.Mutex
	loops map[string]*loop // by the kinds being worked
}

var _ store.Store = (*Store)(nil)

// Open opens the file at path, creating it and its folder where they are missing.
// It changes nothing when it fails with store.ErrLocked, store.ErrNewer, store.ErrFull or ErrDamaged.
func Open(path string, clk *clock.Clock) (*Store, error) {
	db, err := open(path)
	if errors.Is(err, bbolterrors.ErrTimeout) {
		err = store.ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, noRoom(err))
	}
	s := &Store{path: path, clock: clk, loops: map[string]*loop{}}
	s.db.Store(db)
	return s, nil
}

// Reserve keeps other processes from opening a file, and neither changes nor creates it.
// It fails only with store.ErrLocked: a file that cannot be opened needs no reserving.
func Reserve(path string) (release func(), err error) {
	release = func() {}
	err = guard(func() error {
		db, err := bbolt.Open(path, 0, &bbolt.Options{Timeout: lockWait, ReadOnly: true})
		if err == nil {
			release = func() { _ = db.Close() }
		}
		return err
	})
	if errors.Is(err, bbolterrors.ErrTimeout) {
		return nil, store.ErrLocked
	}
	return release, nil
}

// ReadsHoldUpWrites reports a system on which a write that grows the file may have to wait for open reads.
const ReadsHoldUpWrites = runtime.GOOS == "windows" || strconv.IntSize < 64

// openFile maps far more than the file holds, which costs only addresses: to map it anew, bbolt waits for every reader.
func openFile(path string) (*bbolt.DB, error) {
	options := &bbolt.Options{Timeout: lockWait}
	if !ReadsHoldUpWrites {
		options.InitialMmapSize = 1 << 30
		if file, err := os.Stat(path); err == nil {
			options.InitialMmapSize += int(file.Size())
		}
	}
	db, err := bbolt.Open(path, 0o600, options)
	if err == nil {
		db.AllocSize = 256 << 10
	}
	return db, err
}

func noRoom(err error) error {
	if store.IsFull(err) && !errors.Is(err, store.ErrFull) {
		return fmt.Errorf("%w: %w", store.ErrFull, err)
	}
	return err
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
	db, err := openFile(path)
	if err != nil {
		if store.IsFull(err) && (before == nil || before.Size() == 0) {
			_ = os.Remove(path) // half a header would be taken for damage
		}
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
	return transact(ctx, s.view, func(t *tx) error { return read(t) })
}

// Update implements store.Store.
func (s *Store) Update(ctx context.Context, write func(store.Tx) error) error {
	return transact(ctx, s.update, func(t *tx) error {
		t.bolt.OnCommit(func() { s.wake(t.enqueued) })
		return write(t)
	})
}

func (s *Store) view(read func(*bbolt.Tx) error) error {
	for {
		db, began := s.db.Load(), false
		err := db.View(func(t *bbolt.Tx) error {
			began = true
			return read(t)
		})
		if began || !s.replaced(db) {
			return err
		}
	}
}

// replaced waits for a Rewrite that may have closed db, and reports whether there is a new one.
func (s *Store) replaced(db *bbolt.DB) bool {
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.db.Load() != db
}

func (s *Store) update(write func(*bbolt.Tx) error) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	return noRoom(s.db.Load().Update(write))
}

// Close waits for open transactions and releases the file. End Work first.
func (s *Store) Close() error {
	s.writing.Lock()
	db := s.db.Load()
	s.writing.Unlock()
	s.retiring.Wait()
	return db.Close()
}
