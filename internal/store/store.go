// Package store is the contract for Nod's storage: ordered keys in transactions, with due jobs.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
)

// Why a store may refuse to open, or a transaction fail. None of them changes anything.
var (
	ErrLocked = errors.New("the store is in use by another process")
	ErrNewer  = errors.New("the store was written by a newer version")
	ErrFull   = errors.New("there is no room for the store")
	// ErrDamaged reports what is not a store, or no longer a whole one. Opening does not
	// read everything, so a later transaction may be the first to meet the damage.
	ErrDamaged = errors.New("the store is damaged")
)

// ErrUnreachable reports a store on a server that did not answer. An Update that fails with it may have committed.
var ErrUnreachable = errors.New("the store cannot be reached")

// ErrHeld reports a name that another process holds.
var ErrHeld = errors.New("another process holds it")

// Holder is a store that several processes use, and on which they can take turns.
type Holder interface {
	// Hold waits until no other process holds a name, and holds it until release is called or this process ends.
	Hold(ctx context.Context, name string) (release func(), err error)
	// TryHold is Hold that fails with ErrHeld instead of waiting.
	TryHold(ctx context.Context, name string) (release func(), err error)
}

// Store keeps records and the jobs that they wake.
type Store interface {
	View(ctx context.Context, read func(Tx) error) error
	// Update commits durably if write returns nil, and changes nothing otherwise.
	Update(ctx context.Context, write func(Tx) error) error
	// Work runs due jobs of the given kinds, side by side, until ctx ends, and then
	// waits for its handlers. Jobs of other kinds stay stored. Several calls may name
	// one kind, from any process: a job goes to one of them, and the others take over when it ends.
	Work(ctx context.Context, handlers map[string]Handler) error
	Close() error
}

// Handler does one job. It never runs twice at once for one kind and key. When it
// returns nil the job is gone, unless it was enqueued again in the meantime. After
// an error, a panic or a crash it runs again, so it must be idempotent. Where a process that
// was taken for dead comes back, the updates that its handlers make under their contexts fail.
type Handler func(ctx context.Context, key string) error

// Tx is one transaction. Values that it returns are valid only inside it.
type Tx interface {
	// Get returns nil for a missing key.
	Get(key string) ([]byte, error)
	Put(key string, value []byte) error
	Delete(key string) error
	// Scan visits the keys with a prefix in order until visit returns false. visit must not write.
	Scan(prefix string, visit func(key string, value []byte) bool) error
	// ScanBack is Scan from the last key to the first.
	ScanBack(prefix string, visit func(key string, value []byte) bool) error
	// Enqueue makes the job of this kind and key due at a time, replacing its earlier time.
	// The zero time means at once.
	Enqueue(kind, key string, at time.Time) error
	// ScanJobs visits every job that is waiting or running, each kind's in the order in
	// which they are to run, until visit returns false. visit must not write.
	ScanJobs(visit func(kind, key string, due time.Time) bool) error
}

// Get decodes the JSON record at key, and reports whether there is one.
func Get[T any](tx Tx, key string) (T, bool, error) {
	var record T
	data, err := tx.Get(key)
	if err != nil || data == nil {
		return record, false, err
	}
	if err := json.Unmarshal(data, &record); err != nil {
		return record, false, fmt.Errorf("decode %s: %w", key, err)
	}
	return record, true, nil
}

// Put stores a record as JSON.
func Put(tx Tx, key string, record any) error {
	data, err := json.Marshal(record)
	if err != nil {
		return fmt.Errorf("encode %s: %w", key, err)
	}
	return tx.Put(key, data)
}

// List decodes every JSON record under a prefix, in key order.
func List[T any](tx Tx, prefix string) ([]T, error) {
	var records []T
	var bad error
	err := tx.Scan(prefix, func(key string, value []byte) bool {
		var record T
		if err := json.Unmarshal(value, &record); err != nil {
			bad = fmt.Errorf("decode %s: %w", key, err)
			return false
		}
		records = append(records, record)
		return true
	})
	return records, errors.Join(err, bad)
}

// Read returns what one read-only transaction yields.
func Read[T any](ctx context.Context, s Store, read func(Tx) (T, error)) (T, error) {
	var value T
	err := s.View(ctx, func(tx Tx) (err error) {
		value, err = read(tx)
		return err
	})
	return value, err
}

// Successor returns the least key after all those with a prefix, or nil if there is none.
func Successor(prefix string) []byte {
	end := []byte(prefix)
	for i := len(end) - 1; i >= 0; i-- {
		if end[i] < 0xff {
			end[i]++
			return end[:i+1]
		}
	}
	return nil
}

// DeleteAll deletes the keys with a prefix.
func DeleteAll(tx Tx, prefix string) error {
	return DeleteIf(tx, prefix, func(string, []byte) bool { return true })
}

// DeleteIf deletes the unwanted records under a prefix. unwanted gets the rest of each key.
func DeleteIf(tx Tx, prefix string, unwanted func(rest string, value []byte) bool) error {
	var keys []string
	err := tx.Scan(prefix, func(key string, value []byte) bool {
		if unwanted(key[len(prefix):], value) {
			keys = append(keys, key)
		}
		return true
	})
	for i := 0; i < len(keys) && err == nil; i++ {
		err = tx.Delete(keys[i])
	}
	return err
}

// Within returns a store whose transactions are all parts of tx. It has no Work and no Close.
func Within(tx Tx) Store { return within{tx: tx} }

type within struct {
	Store
	tx Tx
}

func (w within) View(_ context.Context, read func(Tx) error) error    { return read(w.tx) }
func (w within) Update(_ context.Context, write func(Tx) error) error { return write(w.tx) }
