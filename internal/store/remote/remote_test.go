package remote

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/store/storetest"
)

type lender struct {
	*Server
	path string
	stop func()
}

// lend serves a store whose own clock is the real one, whatever its clients' are.
func lend(tb testing.TB, dir string, pause time.Duration) lender {
	file, err := bolt.Open(filepath.Join(dir, "nod.db"), &clock.Clock{})
	require.NoError(tb, err)
	l := lender{Server: &Server{Store: file, WritePause: pause, ReadPause: pause, Held: []string{"own"}}, path: filepath.Join(dir, "run", "nod.sock")}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- l.Serve(ctx, l.path) }()
	l.stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(tb, errors.Join(<-ended, file.Close()))
	})
	tb.Cleanup(l.stop)
	require.Eventually(tb, func() bool {
		c, err := Dial(l.path, nil)
		return err == nil && c.Close() == nil
	}, time.Minute, time.Millisecond)
	return l
}

func (l lender) client(tb testing.TB) *Client {
	c, err := Dial(l.path, &clock.Clock{})
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = c.Close() })
	return c
}

func put(key string) func(store.Tx) error {
	return func(tx store.Tx) error { return tx.Put(key, []byte("1")) }
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Open {
		l := lend(t, t.TempDir(), time.Minute)
		return func(clk *clock.Clock) (store.Store, error) { return Dial(l.path, clk) }
	})
}

func TestTheSocketIsTheOwnersAloneAtAnyDepthAndIsRemoved(t *testing.T) {
	l := lend(t, filepath.Join(t.TempDir(), strings.Repeat("目录", 30)), time.Minute)
	for path, mode := range map[string]os.FileMode{l.path: 0o600, filepath.Dir(l.path): 0o700} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode().Perm())
	}
	require.NoError(t, l.client(t).Update(t.Context(), put("a")))
	l.stop()
	assert.NoDirExists(t, filepath.Dir(l.path))
}

func TestADeadProcesssSocketIsReplaced(t *testing.T) {
	dir := t.TempDir()
	dead, err := listen(filepath.Join(dir, "run", "nod.sock"))
	require.NoError(t, err)
	require.NoError(t, dead.Close())
	_, err = Dial(filepath.Join(dir, "run", "nod.sock"), nil)
	require.ErrorIs(t, err, ErrGone)
	require.NoError(t, lend(t, dir, time.Minute).client(t).Update(t.Context(), put("a")))
}

func TestAnotherVersionIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "nod.sock")
	listener, err := listen(path)
	require.NoError(t, err)
	defer listener.Close()
	go func() {
		if conn, err := net.Listener(listener).Accept(); err == nil {
			l := newLink(conn)
			_, _ = l.receive()
			_, _ = l.send(message{Number: version + 1}), l.Close()
		}
	}()
	_, err = Dial(path, nil)
	require.ErrorIs(t, err, ErrVersion)
}

func TestAClientThatStallsInATransactionIsRolledBack(t *testing.T) {
	t.Parallel()
	l := lend(t, t.TempDir(), 300*time.Millisecond)
	err := l.client(t).Update(t.Context(), func(tx store.Tx) error {
		_ = put("stalled")(tx)
		return l.Store.Update(t.Context(), put("bot")) // it gets its turn only once this client is cut off
	})
	require.ErrorIs(t, err, ErrGone)
	var keys []string
	require.NoError(t, store.Dump(t.Context(), l.Store, func(item store.Item) error { keys = append(keys, item.Key); return nil }))
	assert.Equal(t, []string{"bot"}, keys)
}

func TestAnOpenReadDoesNotKeepTheFileFromGrowing(t *testing.T) {
	if bolt.ReadsHoldUpWrites {
		t.Skip("here it does, until the reader is cut off")
	}
	l := lend(t, t.TempDir(), 20*time.Second)
	require.NoError(t, l.client(t).View(t.Context(), func(store.Tx) error {
		return l.Store.Update(t.Context(), func(tx store.Tx) error { return tx.Put("big", make([]byte, 2<<20)) })
	}))
}

func TestAServerThatStopsInterruptsItsClientsAndKeepsTheirJobs(t *testing.T) {
	dir := t.TempDir()
	l := lend(t, dir, time.Minute)
	c := l.client(t)
	require.NoError(t, c.Update(t.Context(), func(tx store.Tx) error { return tx.Enqueue("run", "1", time.Time{}) }))
	err := c.Work(t.Context(), map[string]store.Handler{"run": func(ctx context.Context, _ string) error {
		l.stop()
		<-ctx.Done()
		return nil
	}})
	require.ErrorIs(t, err, ErrGone)
	require.ErrorIs(t, c.Update(t.Context(), put("a")), ErrGone)

	ctx, ran := context.WithTimeout(t.Context(), time.Minute)
	defer ran()
	require.NoError(t, lend(t, dir, time.Minute).client(t).Work(ctx, map[string]store.Handler{"run": func(context.Context, string) error { ran(); return nil }}))
	assert.ErrorIs(t, ctx.Err(), context.Canceled)
}

func TestANameHasOneHolder(t *testing.T) {
	t.Parallel()
	c := lend(t, t.TempDir(), time.Minute).client(t)
	release, err := c.Hold(t.Context(), "turn")
	require.NoError(t, err)
	for _, name := range []string{"turn", "own"} {
		_, err = c.TryHold(t.Context(), name)
		require.ErrorIs(t, err, store.ErrHeld)
	}
	time.AfterFunc(10*time.Millisecond, release)
	release, err = c.Hold(t.Context(), "turn")
	require.NoError(t, err)
	release()
}

func BenchmarkClient(b *testing.B) {
	l := lend(b, b.TempDir(), time.Minute)
	require.NoError(b, l.Store.Update(b.Context(), func(tx store.Tx) (err error) {
		for i := range 100_000 {
			err = errors.Join(err, tx.Put(strconv.Itoa(1e6+i), make([]byte, 200)))
		}
		return err
	}))
	c := l.client(b)
	b.Run("read one", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, c.View(b.Context(), func(tx store.Tx) error { _, err := tx.Get("1000007"); return err }))
		}
	})
	b.Run("scan 100000", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, store.Dump(b.Context(), c, func(store.Item) error { return nil }))
		}
	})
}
