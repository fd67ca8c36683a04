package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/storetest"
	"github.com/nod/nod/internal/testserver"
)

func TestTheContract(t *testing.T) {
	t.Parallel()
	server := testserver.Postgres(t)
	storetest.Run(t, func(t *testing.T) storetest.Open {
		url := server.Database(t)
		return func(clk *clock.Clock) (store.Store, error) { return Open(context.Background(), url, clk) }
	})
}

func open(t testing.TB, url string) *Store {
	s, err := Open(t.Context(), url, &clock.Clock{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// holding has a node work a job that lasts until the test ends, and yields the context of each start.
func holding(t *testing.T, s *Store) <-chan context.Context {
	started, ended := make(chan context.Context, 10), make(chan error)
	go func() {
		ended <- s.Work(t.Context(), map[string]store.Handler{"job": func(ctx context.Context, _ string) error {
			started <- ctx
			<-t.Context().Done()
			return nil
		}})
	}()
	t.Cleanup(func() { assert.NoError(t, <-ended) })
	return started
}

func put(ctx context.Context, s *Store, value string) error {
	return s.Update(ctx, func(tx store.Tx) error { return tx.Put("key", []byte(value)) })
}

func TestWhatOnlyASharedStoreDoes(t *testing.T) {
	t.Parallel()
	server := testserver.Postgres(t)
	t.Run("a node whose lease has run out loses its job and its writes", func(t *testing.T) {
		url := server.Database(t)
		first, second := open(t, url), open(t, url)
		require.NoError(t, first.Update(t.Context(), func(tx store.Tx) error { return tx.Enqueue("job", "1", time.Time{}) }))
		stale := <-holding(t, first)
		require.NoError(t, put(stale, first, "first"))
		first.node.stop() // as if it were frozen
		fresh := <-holding(t, second)
		require.NoError(t, put(fresh, second, "second"))
		assert.ErrorIs(t, put(context.WithoutCancel(stale), first, "late"), errTakenOver)
		assert.Error(t, stale.Err())
	})
	t.Run("nodes that start together lose no update", func(t *testing.T) {
		url, done := server.Database(t), make(chan *Store)
		for range 3 {
			go func() {
				s := open(t, url)
				for range 20 {
					assert.NoError(t, s.Update(t.Context(), func(tx store.Tx) error {
						count, _, err := store.Get[int](tx, "count")
						return errors.Join(err, store.Put(tx, "count", count+1))
					}))
				}
				done <- s
			}()
		}
		_, _, s := <-done, <-done, <-done
		count, err := store.Read(t.Context(), s, func(tx store.Tx) ([]int, error) { return store.List[int](tx, "count") })
		require.NoError(t, err)
		assert.Equal(t, []int{60}, count)
	})
	t.Run("large values and long keys", func(t *testing.T) {
		s := open(t, server.Database(t))
		require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error {
			assert.ErrorContains(t, tx.Put(strings.Repeat("k", maxKey+1), nil), "too long")
			for i := range 11 {
				require.NoError(t, tx.Put(fmt.Sprint("big/", i), make([]byte, 1<<20)))
			}
			return nil
		}))
		digest, err := store.DigestOf(t.Context(), s, "none")
		require.NoError(t, err)
		assert.Equal(t, 11, digest.Records)
	})
	t.Run("a newer format is refused", func(t *testing.T) {
		url := server.Database(t)
		_, err := open(t, url).pool.Exec(t.Context(), `update nod_meta set version = version + 1`)
		require.NoError(t, err)
		_, err = Open(t.Context(), url, &clock.Clock{})
		assert.ErrorIs(t, err, store.ErrNewer)
	})
	t.Run("a restart fails only the transaction that it breaks", func(t *testing.T) {
		s := open(t, server.Database(t))
		assert.ErrorIs(t, s.Update(t.Context(), func(tx store.Tx) error {
			server.Restart(0)
			_, err := tx.Get("key")
			return fmt.Errorf("an echo: %s", err.Error())
		}), store.ErrUnreachable)
		assert.NoError(t, put(t.Context(), s, "after"))
	})
}
