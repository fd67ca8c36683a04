package app

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/store/postgres"
	"github.com/nod/nod/internal/store/remote"
	"github.com/nod/nod/locales"
)

const (
	storeFile = "nod.db"
	// storeWait is how long one command waits for another that holds the file.
	storeWait = 10 * time.Minute
)

func storePath(s configs.Settings) string { return filepath.Join(s.DataDir, storeFile) }

// installed is an installation's store. It words the failures that a person can mend.
type installed struct {
	store.Store
	settings configs.Settings
	// One is set: this process holds the file, another does and lends it, or the store is on Postgres.
	file   *bolt.Store
	lender *remote.Client
	shared *postgres.Store
	// alarms, in a process that stays up, gets a full disk or damage, now and then.
	alarms chan *locales.Error
	alarm  rate.Sometimes
	// onTrouble, if set, is told in the place of the alarm.
	onTrouble atomic.Pointer[func(error)]
}

// OpenStore opens an installation's store for a command. If a running Nod holds it, that one
// lends it. If another short command does, OpenStore waits for that to end.
func OpenStore(s configs.Settings, clk *clock.Clock) (opened store.Store, err error) {
	err = Patiently(context.Background(), s, func() error {
		found, err := openStore(s, clk)
		if err == nil {
			opened = found
		}
		return err
	})
	return opened, err
}

// Patiently tries again while another command holds the store's file. A try at the file itself takes a second.
func Patiently(ctx context.Context, s configs.Settings, try func() error) error {
	start := time.Now()
	for told := false; ; {
		err := try()
		if !errors.Is(err, store.ErrLocked) || ctx.Err() != nil || time.Since(start) > storeWait {
			return err
		}
		if !told && time.Since(start) > 2*time.Second {
			told = true
			slog.Warn(s.Language.T("store.waiting", "Path", s.DataDir))
		}
	}
}

func openStore(s configs.Settings, clk *clock.Clock) (*installed, error) {
	opened := &installed{settings: s, alarm: rate.Sometimes{Interval: alarmPause}}
	var err error
	if isShared(s) {
		if opened.shared, err = openShared(s, clk); err != nil {
			return nil, err
		}
		opened.Store = opened.shared
		return opened, nil
	}
	if opened.lender, err = remote.Dial(socketPath(s), clk); err == nil {
		opened.Store = opened.lender
		return opened, nil
	}
	if errors.Is(err, remote.ErrVersion) {
		return nil, locales.Fail(err, "store.other_version", "Path", s.DataDir)
	}
	if err := makeDataDir(s); err != nil {
		return nil, err
	}
	opened.file, err = bolt.Open(storePath(s), clk)
	if worded := storeFailure(s, err); worded != nil {
		return nil, worded
	}
	if err != nil {
		return nil, locales.Fail(err, "store.unreadable", "Path", storePath(s), "Cause", err.Error())
	}
	opened.Store = opened.file
	return opened, nil
}

func makeDataDir(s configs.Settings) error {
	switch err := os.MkdirAll(s.DataDir, 0o700); {
	case store.IsFull(err):
		return locales.Fail(errors.Join(store.ErrFull, err), "store.full", "Path", s.DataDir)
	case err != nil:
		return locales.Fail(err, "store.no_folder", "Path", s.DataDir)
	}
	return nil
}

// storeFailure words a failure of the store itself, and returns nil for any other.
func storeFailure(s configs.Settings, err error) *locales.Error {
	switch {
	case errors.Is(err, store.ErrUnreachable):
		return locales.Fail(err, "scale.gone")
	case isShared(s) && errors.Is(err, store.ErrNewer):
		return locales.Fail(err, "store.newer", "Path", "Postgres")
	case isShared(s) && errors.Is(err, store.ErrFull):
		return locales.Fail(err, "store.full", "Path", "Postgres")
	case errors.Is(err, store.ErrLocked):
		return locales.Fail(err, "store.locked", "Path", storePath(s))
	case errors.Is(err, store.ErrNewer):
		return locales.Fail(err, "store.newer", "Path", storePath(s))
	case errors.Is(err, store.ErrDamaged):
		return locales.Fail(err, "store.damaged", "Path", storePath(s))
	case errors.Is(err, store.ErrFull):
		return locales.Fail(err, "store.full", "Path", s.DataDir)
	case errors.Is(err, remote.ErrGone), errors.Is(err, remote.ErrVersion):
		return locales.Fail(err, "store.gone")
	}
	return nil
}

// IsStoreFailure reports that the store, and not the settings, failed a command.
func IsStoreFailure(err error) bool { return storeFailure(configs.Settings{}, err) != nil }

func (i *installed) View(ctx context.Context, read func(store.Tx) error) error {
	return i.word(i.Store.View(ctx, read))
}

func (i *installed) Update(ctx context.Context, write func(store.Tx) error) error {
	return i.word(i.Store.Update(ctx, write))
}

func (i *installed) Work(ctx context.Context, handlers map[string]store.Handler) error {
	return i.word(i.Store.Work(ctx, handlers))
}

func (i *installed) word(err error) error {
	worded := storeFailure(i.settings, err)
	if worded == nil {
		return err
	}
	if tell := i.onTrouble.Load(); tell != nil {
		(*tell)(worded)
	} else if errors.Is(err, store.ErrFull) || errors.Is(err, store.ErrDamaged) {
		i.alarm.Do(func() {
			select {
			case i.alarms <- worded:
			default:
			}
		})
	}
	return worded
}

// OnStoreTrouble has tell called with each failure of the store itself, such as a full disk, until stop is called.
func (a *App) OnStoreTrouble(tell func(error)) (stop func()) {
	held, ok := a.Store.(*installed)
	if !ok {
		return func() {}
	}
	held.onTrouble.Store(&tell)
	return func() { held.onTrouble.Store(nil) }
}
