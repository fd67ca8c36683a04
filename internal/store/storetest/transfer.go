package storetest

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/store"
)

func transferTests() map[string]func(*fixture) {
	return map[string]func(*fixture){
		"a dump loads into another store, jobs and all": dumpLoads,
		"a dump stops at its visitor's error":           dumpStops,
	}
}

func (f *fixture) dump() (items []store.Item) {
	require.NoError(f, store.Dump(f.Context(), f.store, func(item store.Item) error {
		item.Value, item.Due = bytes.Clone(item.Value), item.Due.UTC()
		items = append(items, item)
		return nil
	}))
	return items
}

func dumpLoads(f *fixture) {
	soon := f.in(time.Hour).Truncate(time.Second).UTC()
	want := []store.Item{
		{Key: "a\xff", Value: []byte("\x00\xff")},
		{Key: "empty", Value: []byte{}},
		{Kind: "due/slack", Key: "提醒", Due: soon},
		{Kind: "due/slack", Key: "a", Due: soon.Add(time.Hour)},
	}
	f.update(func(tx store.Tx) {
		require.NoError(f, errors.Join(tx.Put("empty", nil), tx.Put("a\xff", want[0].Value), tx.Put("gone", nil), tx.Delete("gone"),
			tx.Enqueue("due/slack", "a", time.Time{}), tx.Enqueue("due/slack", "a", want[3].Due), tx.Enqueue("due/slack", "提醒", soon)))
	})
	items := f.dump()
	require.Equal(f, want, items)

	other := &fixture{T: f.T, open: f.fresh(f.T), clock: f.clock}
	other.reopen()
	f.Cleanup(func() { require.NoError(f, other.store.Close()) })
	require.NoError(f, store.Load(f.Context(), other.store, func() (item store.Item, err error) {
		if len(items) == 0 {
			return item, io.EOF
		}
		item, items = items[0], items[1:]
		return item, nil
	}))
	assert.Equal(f, want, other.dump())
	w := other.work("due/slack")
	w.expectNone()
	f.clock.Advance(time.Hour)
	w.expect("due/slack/提醒") <- nil
}

func dumpStops(f *fixture) {
	f.enqueue("run", "1", time.Time{})
	f.enqueue("run", "2", time.Time{})
	visits := 0
	require.ErrorIs(f, store.Dump(f.Context(), f.store, func(store.Item) error { visits++; return assert.AnError }), assert.AnError)
	assert.Equal(f, 1, visits)
}
