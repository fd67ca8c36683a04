package bolt

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.etcd.io/bbolt"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/storetest"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Open {
		path := filepath.Join(t.TempDir(), "nod.db")
		return func(clk *clock.Clock) (store.Store, error) { return Open(path, clk) }
	})
}

func mustOpen(tb testing.TB, path string) *Store {
	s, err := Open(path, &clock.Clock{})
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, s.Close()) })
	return s
}

// filled returns a closed file with as many records as future jobs.
func filled(tb testing.TB, count int) string {
	path := filepath.Join(tb.TempDir(), "data", "nod.db")
	s := mustOpen(tb, path)
	require.NoError(tb, s.Update(tb.Context(), func(tx store.Tx) (err error) {
		for i := range count {
			key := fmt.Sprintf("reminder/%06d", i)
			err = errors.Join(err, tx.Put(key, make([]byte, 100)), tx.Enqueue("remind", key, time.Now().Add(time.Hour)))
		}
		return err
	}))
	require.NoError(tb, s.Close())
	return path
}

func contents(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func assertRefused(t *testing.T, path string, want error) {
	t.Helper()
	before := contents(t, path)
	_, err := Open(path, &clock.Clock{})
	assert.ErrorIs(t, err, want)
	assert.True(t, bytes.Equal(before, contents(t, path)), "the file changed")
}

func TestOnlyTheOwnerCanReadTheFile(t *testing.T) {
	file, err := os.Stat(filled(t, 1))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), file.Mode())
}

func TestAFileInUseIsRefused(t *testing.T) {
	t.Parallel()
	path := filled(t, 1)
	mustOpen(t, path)
	assertRefused(t, path, store.ErrLocked)
}

func TestMigrationsRunOnceAndOlderVersionsRefuseTheResult(t *testing.T) {
	path := filled(t, 1)
	s, runs := mustOpen(t, path), 0
	next := append(migrations(), func(*bbolt.Tx) error { runs++; return nil })
	require.NoError(t, migrate(s.db.Load(), next))
	require.NoError(t, migrate(s.db.Load(), next))
	assert.Equal(t, 1, runs)
	require.NoError(t, s.Close())
	assertRefused(t, path, store.ErrNewer)
}

func TestAFailedMigrationChangesNothing(t *testing.T) {
	path := filled(t, 1)
	before := contents(t, path)
	err := migrate(mustOpen(t, path).db.Load(), append(migrations(),
		func(tx *bbolt.Tx) error { return tx.DeleteBucket([]byte(recordsBucket)) },
		func(*bbolt.Tx) error { return assert.AnError }))
	require.ErrorIs(t, err, assert.AnError)
	assert.True(t, bytes.Equal(before, contents(t, path)))
}

func TestADamagedFileIsRefused(t *testing.T) {
	whole, page := contents(t, filled(t, 1000)), os.Getpagesize()
	for name, data := range map[string][]byte{
		"text":              []byte("not a database"),
		"zeroes":            make([]byte, len(whole)),
		"cut to one page":   whole[:page],
		"cut to its header": whole[:2*page],
		"cut short":         whole[:10*page],
		"overwritten":       append(bytes.Clone(whole[:2*page]), bytes.Repeat([]byte{0xa5}, len(whole))...),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "nod.db")
			require.NoError(t, os.WriteFile(path, data, 0o600))
			assertRefused(t, path, ErrDamaged)
			assertRefused(t, path, ErrDamaged)
		})
	}
}

func TestAnotherProgramsFileIsRefused(t *testing.T) {
	path := filled(t, 1)
	s := mustOpen(t, path)
	require.NoError(t, s.db.Load().Update(func(tx *bbolt.Tx) error { return tx.DeleteBucket([]byte(metaBucket)) }))
	require.NoError(t, s.Close())
	assertRefused(t, path, ErrDamaged)
}

func TestDamageMetLaterIsAnErrorAndCommitsNothing(t *testing.T) {
	path := filled(t, 1000)
	data, page := contents(t, path), os.Getpagesize()
	for at := 0; at < len(data); at += page {
		if block := data[at : at+page]; bytes.Contains(block, []byte("reminder/000501")) && !bytes.Contains(block, []byte("reminder/000000")) {
			clear(block)
		}
	}
	require.NoError(t, os.WriteFile(path, data, 0o600))
	s := mustOpen(t, path)
	err := s.Update(t.Context(), func(tx store.Tx) error {
		assert.ErrorIs(t, tx.Scan("", func(string, []byte) bool { return true }), ErrDamaged)
		return tx.Put("new", nil)
	})
	require.ErrorIs(t, err, ErrDamaged)
	assert.True(t, bytes.Equal(data, contents(t, path)))
}

func TestTheFormatOfItemsIsThatOfTheFile(t *testing.T) {
	assert.Len(t, migrations(), store.Format)
}

func TestARewriteLosesNoWriteAndLeavesNoTrace(t *testing.T) {
	t.Parallel()
	path := filled(t, 100)
	s := mustOpen(t, path)
	require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error { return tx.Put("secret", []byte("Zanzibar")) }))
	const writes = 50
	count := func(tx store.Tx) (int, error) {
		n, _, err := store.Get[int](tx, "count")
		return n, err
	}
	var others sync.WaitGroup
	others.Go(func() {
		for i := range writes {
			assert.NoError(t, s.Update(t.Context(), func(tx store.Tx) error {
				n, err := count(tx)
				return errors.Join(err, store.Put(tx, "count", n+1))
			}))
			n, err := store.Read(t.Context(), s, count)
			assert.NoError(t, err)
			assert.Equal(t, i+1, n)
		}
	})
	for range 3 {
		require.NoError(t, s.Rewrite(t.Context(), func(tx store.Tx) error { return tx.Delete("secret") }))
	}
	others.Wait()
	assert.False(t, bytes.Contains(contents(t, path), []byte("Zanzibar")))
	assertRefused(t, path, store.ErrLocked)
}

func TestARewriteWaitsForRunningJobs(t *testing.T) {
	s := mustOpen(t, filled(t, 1))
	require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error { return tx.Enqueue("run", "1", time.Time{}) }))
	ctx, stop := context.WithCancel(t.Context())
	require.NoError(t, s.Work(ctx, map[string]store.Handler{"run": func(ctx context.Context, _ string) error {
		defer stop()
		brief, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		defer cancel()
		assert.ErrorIs(t, s.Rewrite(brief, func(store.Tx) error { return assert.AnError }), context.DeadlineExceeded)
		return nil
	}}))
}

func TestBackOffDoublesUpToALimit(t *testing.T) {
	assert.Equal(t, []time.Duration{store.BackOff(0), 2 * store.BackOff(0), 5 * time.Minute}, []time.Duration{store.BackOff(0), store.BackOff(1), store.BackOff(1 << 31)})
}

func BenchmarkFutureJobs(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		path := filled(b, count)
		b.Run("start/"+strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				s, err := Open(path, &clock.Clock{})
				require.NoError(b, err)
				_, _, err = s.due(b.Context(), time.Now(), "remind", nil)
				require.NoError(b, errors.Join(err, s.Close()))
			}
		})
		b.Run("idle/"+strconv.Itoa(count), func(b *testing.B) {
			s := mustOpen(b, path)
			for b.Loop() {
				_, _, err := s.due(b.Context(), time.Now(), "remind", nil)
				require.NoError(b, err)
			}
		})
		b.Run("enqueue and run/"+strconv.Itoa(count), func(b *testing.B) { benchmarkJob(b, mustOpen(b, path)) })
	}
}

func benchmarkJob(b *testing.B, s *Store) {
	ctx, cancel := context.WithCancel(b.Context())
	ran, ended := make(chan struct{}), make(chan error)
	go func() {
		ended <- s.Work(ctx, map[string]store.Handler{"remind": func(context.Context, string) error {
			ran <- struct{}{}
			return nil
		}})
	}()
	for b.Loop() {
		require.NoError(b, s.Update(ctx, func(tx store.Tx) error { return tx.Enqueue("remind", "now", time.Time{}) }))
		<-ran
	}
	cancel()
	require.NoError(b, <-ended)
}
