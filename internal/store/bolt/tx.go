package bolt

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"github.com/nod/nod/internal/store"
)

// tx implements store.Tx.
type tx struct {
	bolt     *bbolt.Tx
	records  *bbolt.Bucket
	enqueued map[string]bool // kinds
	damage   error
}

// transact runs body in a transaction. A panic of bbolt's becomes ErrDamaged, while one
// of body's own rolls back and goes on up. Nothing commits once damage has been met.
func transact(ctx context.Context, begin func(func(*bbolt.Tx) error) error, body func(*tx) error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	inBody := false
	defer func() {
		if inBody {
			return
		}
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrDamaged, cause)
		}
	}()
	return begin(func(b *bbolt.Tx) error {
		t := &tx{bolt: b, records: b.Bucket([]byte(recordsBucket))}
		inBody = true
		err := body(t)
		inBody = false
		return cmp.Or(err, t.damage)
	})
}

// try is guard, remembering damage.
func (t *tx) try(use func() error) error {
	err := guard(use)
	if errors.Is(err, ErrDamaged) {
		t.damage = err
	}
	return err
}

func (t *tx) Get(key string) (value []byte, err error) {
	err = t.try(func() error {
		value = t.records.Get([]byte(key))
		return nil
	})
	return value, err
}

func (t *tx) Put(key string, value []byte) error {
	// bbolt holds on to the slice until the commit, and would return a nil one as missing.
	return t.try(func() error { return t.records.Put([]byte(key), append([]byte{}, value...)) })
}

func (t *tx) Delete(key string) error {
	return t.try(func() error { return t.records.Delete([]byte(key)) })
}

// move places a cursor. It yields a nil key at the end.
type move func() (key, value []byte)

func (t *tx) Scan(prefix string, visit func(string, []byte) bool) error {
	cursor := t.records.Cursor()
	return t.walk([]byte(prefix), func() ([]byte, []byte) { return cursor.Seek([]byte(prefix)) }, cursor.Next, visit)
}

func (t *tx) ScanBack(prefix string, visit func(string, []byte) bool) error {
	cursor := t.records.Cursor()
	var first, current []byte
	// Prev also yields nil on a page that this transaction has emptied, so only
	// having been at the first key tells that the walk is over.
	back := func() (key, value []byte) {
		for key == nil && !bytes.Equal(current, first) {
			key, value = cursor.Prev()
		}
		current = key
		return key, value
	}
	last := func() (key, value []byte) {
		if first, _ = cursor.Seek([]byte(prefix)); first == nil || !bytes.HasPrefix(first, []byte(prefix)) {
			return nil, nil
		}
		if end := store.Successor(prefix); end != nil {
			if beyond, _ := cursor.Seek(end); beyond != nil {
				return back()
			}
		}
		current, value = cursor.Last()
		return current, value
	}
	return t.walk([]byte(prefix), last, back, visit)
}

func (t *tx) walk(prefix []byte, start, next move, visit func(string, []byte) bool) error {
	for step := start; ; step = next {
		var key, value []byte
		err := t.try(func() error {
			key, value = step()
			return nil
		})
		if err != nil || key == nil || !bytes.HasPrefix(key, prefix) || !visit(string(key), value) {
			return err
		}
	}
}
