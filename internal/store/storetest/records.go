package storetest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/store"
)

func recordTests() map[string]func(*fixture) {
	return map[string]func(*fixture){
		"records survive a restart":             recordsSurvive,
		"a failed update changes nothing":       failedUpdateChangesNothing,
		"a view cannot write":                   viewCannotWrite,
		"scans agree with a sorted list":        scansAgreeWithSortedList,
		"scans skip what the same update drops": scansSkipDeleted,
		"a scan stops when told":                scanStops,
		"a visit may read":                      visitMayRead,
		"concurrent updates lose nothing":       concurrentUpdatesLoseNothing,
	}
}

func (f *fixture) get(tx store.Tx, key string) []byte {
	value, err := tx.Get(key)
	require.NoError(f, err)
	return value
}

func (f *fixture) assertKeys(tx store.Tx, prefix string, want []string) {
	f.Helper()
	var forward, backward []string
	require.NoError(f, tx.Scan(prefix, func(key string, _ []byte) bool {
		forward = append(forward, key)
		return true
	}))
	require.NoError(f, tx.ScanBack(prefix, func(key string, _ []byte) bool {
		backward = append(backward, key)
		return true
	}))
	slices.Reverse(backward)
	assert.Equal(f, want, forward, "forward under %q", prefix)
	assert.Equal(f, want, backward, "backward under %q", prefix)
}

func recordsSurvive(f *fixture) {
	check := func(tx store.Tx) {
		assert.Equal(f, []byte("海鲜\x00"), f.get(tx, "记忆/1"))
		assert.Equal(f, []byte{}, f.get(tx, "empty"))
		assert.Nil(f, f.get(tx, "deleted"))
	}
	f.update(func(tx store.Tx) {
		reused := []byte("海鲜\x00")
		require.NoError(f, errors.Join(tx.Put("记忆/1", reused), tx.Put("empty", nil),
			tx.Put("deleted", reused), tx.Delete("deleted"), tx.Delete("never there")))
		clear(reused)
		check(tx)
	})
	f.reopen()
	f.view(check)
}

func failedUpdateChangesNothing(f *fixture) {
	write := func(tx store.Tx) error {
		return errors.Join(tx.Put("a", []byte("1")), tx.Enqueue("kind", "a", time.Time{}))
	}
	err := f.store.Update(f.Context(), func(tx store.Tx) error { return errors.Join(write(tx), assert.AnError) })
	require.ErrorIs(f, err, assert.AnError)
	assert.PanicsWithValue(f, "bug", func() {
		_ = f.store.Update(f.Context(), func(tx store.Tx) error {
			require.NoError(f, write(tx))
			panic("bug")
		})
	})
	ended, cancel := context.WithCancel(f.Context())
	cancel()
	require.ErrorIs(f, f.store.Update(ended, write), context.Canceled)

	f.view(func(tx store.Tx) { f.assertKeys(tx, "", nil) })
	f.work("kind").expectNone()
}

func viewCannotWrite(f *fixture) {
	assert.Error(f, f.store.View(f.Context(), func(tx store.Tx) error { return tx.Put("a", nil) }))
	assert.Error(f, f.store.View(f.Context(), func(tx store.Tx) error { return tx.Delete("a") }))
	assert.Error(f, f.store.View(f.Context(), func(tx store.Tx) error { return tx.Enqueue("kind", "a", time.Time{}) }))
}

func scansAgreeWithSortedList(f *fixture) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", "B", "/", "%", "_", "天", "\xff"}
	text := func(length int) (s string) {
		for range length {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	stored := map[string]bool{}
	for range 10 {
		f.update(func(tx store.Tx) {
			for range 100 {
				put, drop := text(1+random.IntN(3)), text(1+random.IntN(3))
				require.NoError(f, errors.Join(tx.Put(put, make([]byte, 500)), tx.Delete(drop)))
				stored[put] = true
				delete(stored, drop)
			}
			for range 30 {
				prefix := text(random.IntN(3))
				var want []string
				for _, key := range slices.Sorted(maps.Keys(stored)) {
					if strings.HasPrefix(key, prefix) {
						want = append(want, key)
					}
				}
				f.assertKeys(tx, prefix, want)
			}
		})
	}
}

func scansSkipDeleted(f *fixture) {
	each := func(do func(key string) error) {
		for i := range 600 {
			require.NoError(f, do(fmt.Sprintf("%c/%03d", 'a'+i/200, i%200)))
		}
	}
	f.update(func(tx store.Tx) { each(func(key string) error { return tx.Put(key, make([]byte, 200)) }) })
	kept := []string{"a/050", "a/150", "b/100"}
	f.update(func(tx store.Tx) {
		each(func(key string) error {
			if slices.Contains(kept, key) {
				return nil
			}
			return tx.Delete(key)
		})
		f.assertKeys(tx, "", kept)
		f.assertKeys(tx, "a/", kept[:2])
		f.assertKeys(tx, "b/", kept[2:])
		f.assertKeys(tx, "c/", nil)
	})
}

func scanStops(f *fixture) {
	var seen []string
	visit := func(key string, value []byte) bool {
		seen = append(seen, key+"="+string(value))
		return false
	}
	f.update(func(tx store.Tx) {
		require.NoError(f, errors.Join(tx.Put("a", []byte("1")), tx.Put("b", []byte("2"))))
		require.NoError(f, errors.Join(tx.Scan("", visit), tx.ScanBack("", visit)))
	})
	assert.Equal(f, []string{"a=1", "b=2"}, seen)
}

func visitMayRead(f *fixture) {
	const count = 100
	f.update(func(tx store.Tx) {
		for i := range count {
			require.NoError(f, errors.Join(tx.Put(fmt.Sprint("index/", i), fmt.Append(nil, "run/", i, "/")), tx.Put(fmt.Sprint("run/", i, "/"), []byte("x"))))
		}
	})
	seen := 0
	f.view(func(tx store.Tx) {
		require.NoError(f, tx.Scan("index/", func(_ string, key []byte) bool {
			f.assertKeys(tx, string(key), []string{string(key)})
			seen += len(f.get(tx, string(key)))
			return true
		}))
	})
	assert.Equal(f, count, seen)
}

func concurrentUpdatesLoseNothing(f *fixture) {
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			assert.NoError(f, f.store.Update(f.Context(), func(tx store.Tx) error {
				count, _, err := store.Get[int](tx, "count")
				return errors.Join(err, store.Put(tx, "count", count+1))
			}))
		})
	}
	writers.Wait()
	f.view(func(tx store.Tx) { assert.Equal(f, "20", string(f.get(tx, "count"))) })
}
