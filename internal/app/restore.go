package app

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"runtime"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/backup"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/locales"
)

// OpenBackup reads an archive through, and returns it if it can be restored.
func OpenBackup(ctx context.Context, s configs.Settings, path string) (*backup.Archive, error) {
	archive, err := backup.Open(ctx, path, layoutOf(s))
	if err == nil {
		return archive, nil
	}
	key := "restore.unreadable"
	switch {
	case errors.Is(err, fs.ErrNotExist):
		key = "cli.no_file"
	case errors.Is(err, backup.ErrForeign):
		key = "restore.foreign"
	case errors.Is(err, backup.ErrDamaged):
		key = "restore.damaged"
	case errors.Is(err, backup.ErrNewer):
		key = "restore.newer"
	case errors.Is(err, backup.ErrUnsafe):
		key = "restore.unsafe"
	}
	return nil, locales.Fail(err, key, "Path", path, "Cause", err.Error())
}

// Restore puts an archive in the place of the installation's data, which it keeps aside. It closes the archive.
// It writes the data folder even where the store is on Postgres.
func Restore(ctx context.Context, s configs.Settings, clk *clock.Clock, archive *backup.Archive) (backup.Restored, error) {
	defer func() { _ = archive.Close() }()
	return replaceData(ctx, s, clk, layoutOf(s), func(fresh *bolt.Store, dir string) error {
		if err := errors.Join(archive.Unpack(ctx, dir), archive.Load(ctx, fresh), archive.Close()); err != nil {
			return err
		}
		return unpackFiles(ctx, fresh, dir)
	})
}

// unpackFiles turns the files in a store that came from Postgres into a folder's.
func unpackFiles(ctx context.Context, fresh *bolt.Store, dir string) error {
	holds := false
	err := fresh.View(ctx, func(tx store.Tx) error {
		err := tx.Scan(mirror.Prefix, func(string, []byte) bool {
			holds = true
			return false
		})
		if !holds {
			return err
		}
		return mirror.Export(tx, dir)
	})
	if !holds || err != nil {
		return err
	}
	return fresh.Rewrite(ctx, func(tx store.Tx) error { return store.DeleteAll(tx, mirror.Prefix) })
}

// replaceData has fill make a store and its files beside the data folder's own, and then swaps them.
func replaceData(ctx context.Context, s configs.Settings, clk *clock.Clock, layout backup.Layout, fill func(*bolt.Store, string) error) (done backup.Restored, err error) {
	s.Store.PostgresURL = ""
	var release func()
	err = Patiently(ctx, s, func() (err error) {
		if Running(s) {
			return locales.Fail(nil, "restore.running", "Path", s.DataDir)
		}
		if release, err = bolt.Reserve(storePath(s)); err != nil {
			return storeFailure(s, err)
		}
		return nil
	})
	if err != nil {
		return done, err
	}
	defer release()
	if err := makeDataDir(s); err != nil {
		return done, err
	}
	switch done, err = swapIn(ctx, s, clk, layout, fill, release); {
	case err == nil:
		return done, nil
	case errors.Is(err, backup.ErrHalfway):
		return done, locales.Fail(err, "restore.halfway", "Path", done.Aside, "Cause", err.Error())
	case store.IsFull(err):
		return done, locales.Fail(err, "restore.full", "Path", s.DataDir)
	}
	return done, locales.Fail(err, "restore.failed", "Cause", err.Error())
}

func swapIn(ctx context.Context, s configs.Settings, clk *clock.Clock, layout backup.Layout, fill func(*bolt.Store, string) error, release func()) (none backup.Restored, err error) {
	staged, err := backup.Stage(layout)
	if err != nil {
		return none, err
	}
	defer staged.Discard()
	path := filepath.Join(staged.Dir, storeFile)
	fresh, err := bolt.Open(path, clk)
	if err != nil {
		return none, err
	}
	defer func() { _ = fresh.Close() }()
	if err := errors.Join(fill(fresh, staged.Dir), ctx.Err()); err != nil {
		return none, err
	}
	if Running(s) { // it started on a folder that had no store to reserve
		return none, store.ErrLocked
	}
	// Both stores stay locked until all is in place, except on Windows, which renames no open file.
	if runtime.GOOS == "windows" {
		release()
		_ = fresh.Close()
	}
	return staged.Swap(clk.Now().In(s.Zone()))
}
