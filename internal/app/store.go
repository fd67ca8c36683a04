package app

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/locales"
)

func openStore(dir string, clk *clock.Clock) (store.Store, error) {
	path := filepath.Join(dir, "nod.db")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, locales.Fail(err, "store.no_folder", "Path", dir)
	}
	opened, err := bolt.Open(path, clk)
	switch {
	case errors.Is(err, store.ErrLocked):
		return nil, locales.Fail(err, "store.locked", "Path", path)
	case errors.Is(err, store.ErrNewer):
		return nil, locales.Fail(err, "store.newer", "Path", path)
	case err != nil:
		return nil, locales.Fail(err, "store.unreadable", "Path", path, "Cause", err.Error())
	}
	return opened, nil
}

// OpenStore opens an installation's store for a command.
func OpenStore(s configs.Settings, clk *clock.Clock) (store.Store, error) {
	return openStore(s.DataDir, clk)
}

func (a *App) wireSocket(Options, *bot.Options) error { return nil }
