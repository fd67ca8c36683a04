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
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/locales"
)

func layoutOf(s configs.Settings) backup.Layout {
	l := backup.Layout{
		Dir: s.DataDir, Store: storeFile, Local: []string{socketFolder, "cache"},
		Secrets: []string{"nod.yaml", ".env", "oauth"}, Peoples: []string{"files", "workspaces", "undo"},
	}
	if filepath.Dir(s.CacheDir) == s.DataDir {
		l.Local = append(l.Local, filepath.Base(s.CacheDir))
	}
	return l
}

// Backup writes the installation into an archive, whether or not a Nod is running on it.
func Backup(ctx context.Context, s configs.Settings, clk *clock.Clock, path string, secrets bool) (backup.Written, error) {
	var opened *installed
	err := Patiently(ctx, s, func() (err error) {
		opened, err = openExisting(s, clk)
		return err
	})
	if err != nil {
		return backup.Written{}, err
	}
	defer func() { _ = opened.Close() }()
	layout := layoutOf(s)
	if !secrets {
		layout.Local = append(layout.Local, layout.Secrets...)
	}
	written, err := backup.Write(ctx, path, opened, layout, clk.Now())
	switch {
	case err == nil || IsStoreFailure(err):
		return written, err
	case errors.Is(err, backup.ErrTaken):
		return written, locales.Fail(err, "backup.taken", "Path", path)
	case errors.Is(err, fs.ErrNotExist):
		return written, locales.Fail(err, "backup.no_folder", "Path", filepath.Dir(path))
	case store.IsFull(err):
		return written, locales.Fail(err, "backup.full", "Path", path)
	}
	return written, locales.Fail(err, "backup.failed", "Path", path, "Cause", err.Error())
}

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
func Restore(ctx context.Context, s configs.Settings, clk *clock.Clock, archive *backup.Archive) (done backup.Restored, err error) {
	defer func() { _ = archive.Close() }()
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
	switch done, err = restore(ctx, s, clk, archive, release); {
	case err == nil:
		return done, nil
	case errors.Is(err, backup.ErrHalfway):
		return done, locales.Fail(err, "restore.halfway", "Path", done.Aside, "Cause", err.Error())
	case store.IsFull(err):
		return done, locales.Fail(err, "restore.full", "Path", s.DataDir)
	}
	return done, locales.Fail(err, "restore.failed", "Cause", err.Error())
}

func restore(ctx context.Context, s configs.Settings, clk *clock.Clock, archive *backup.Archive, release func()) (none backup.Restored, err error) {
	staged, err := archive.Stage(ctx)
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
	if err := errors.Join(archive.Load(ctx, fresh), ctx.Err()); err != nil {
		return none, err
	}
	if Running(s) { // it started on a folder that had no store to reserve
		return none, store.ErrLocked
	}
	// Both stores stay locked until all is in place, except on Windows, which renames no open file.
	if runtime.GOOS == "windows" {
		release()
		_, _ = fresh.Close(), archive.Close()
	}
	return staged.Swap(clk.Now().In(s.Zone()))
}
