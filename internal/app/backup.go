package app

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/backup"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

func layoutOf(s configs.Settings) backup.Layout {
	l := backup.Layout{
		Dir: s.DataDir, Store: storeFile, Local: []string{socketFolder, copiesFolder, "cache"},
		Secrets: []string{"nod.yaml", ".env", "oauth"}, Peoples: mirror.Folders(),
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
	if isShared(s) { // the folder's own are from before the move
		layout.Local = append(append(layout.Local, layout.Peoples...), mirror.TelegramState)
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
