// Package pending keeps what a tool must know when the answer to its question comes, which may be on another node.
package pending

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// Prefix is that of all notes.
const Prefix = "pending/"

type note struct {
	Until time.Time       `json:"until"`
	Value json.RawMessage `json:"value"`
}

// Key names a note.
func Key(parts ...string) string { return Prefix + ids.Of(parts...) }

// Put keeps a note for a time, and deletes those whose time is up.
func Put(ctx context.Context, s store.Store, key string, value any, now time.Time, lasts time.Duration) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.Update(ctx, func(tx store.Tx) error {
		err := store.DeleteIf(tx, Prefix, func(_ string, value []byte) bool {
			var old note
			return json.Unmarshal(value, &old) != nil || !now.Before(old.Until)
		})
		return errors.Join(err, store.Put(tx, key, note{now.Add(lasts), data}))
	})
}

// Get returns a note, and reports whether there is one that still holds.
func Get[T any](ctx context.Context, s store.Store, key string, now time.Time) (value T, ok bool, err error) {
	err = s.View(ctx, func(tx store.Tx) error {
		n, _, err := store.Get[note](tx, key)
		if ok = now.Before(n.Until); !ok {
			return err
		}
		return json.Unmarshal(n.Value, &value)
	})
	return value, ok, err
}

// Drop deletes a note.
func Drop(ctx context.Context, s store.Store, key string) error {
	return s.Update(ctx, func(tx store.Tx) error { return tx.Delete(key) })
}
