// Package storetest is the suite that every store passes.
package storetest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
)

// Open opens the same stored data each time that it is called.
type Open func(*clock.Clock) (store.Store, error)

// Run checks the contracts of store.Store. fresh makes empty storage for one test.
func Run(t *testing.T, fresh func(*testing.T) Open) {
	for _, suite := range []map[string]func(*fixture){recordTests(), jobTests(), transferTests()} {
		for name, test := range suite {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				f := &fixture{T: t, fresh: fresh, open: fresh(t), clock: clock.At(time.Date(2027, 3, 8, 10, 0, 0, 0, time.UTC))}
				f.reopen()
				t.Cleanup(func() { require.NoError(t, f.store.Close()) })
				test(f)
			})
		}
	}
}

type fixture struct {
	*testing.T
	fresh func(*testing.T) Open
	open  Open
	clock *clock.Clock
	store store.Store
}

func (f *fixture) reopen() {
	if f.store != nil {
		require.NoError(f, f.store.Close())
	}
	var err error
	f.store, err = f.open(f.clock)
	require.NoError(f, err)
}

func (f *fixture) update(write func(store.Tx)) {
	f.Helper()
	require.NoError(f, f.store.Update(f.Context(), func(tx store.Tx) error {
		write(tx)
		return nil
	}))
}

func (f *fixture) view(read func(store.Tx)) {
	f.Helper()
	require.NoError(f, f.store.View(f.Context(), func(tx store.Tx) error {
		read(tx)
		return nil
	}))
}
