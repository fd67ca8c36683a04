package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
)

// Erase removes what has been forgotten from the data folder, for good. The bot must have stopped.
func Erase(ctx context.Context, s configs.Settings, clk *clock.Clock) (erased agent.Erased, err error) {
	if _, err := os.Stat(filepath.Join(s.DataDir, "nod.db")); errors.Is(err, fs.ErrNotExist) {
		return erased, locales.Fail(err, "erase.no_store", "Path", s.DataDir)
	}
	opened, err := openStore(s.DataDir, clk)
	if err != nil {
		return erased, err
	}
	err = opened.(*bolt.Store).Rewrite(ctx, func(tx store.Tx) (err error) {
		erased, err = agent.Erase(tx, clk)
		return err
	})
	if err != nil {
		return erased, locales.Fail(err, "erase.failed", "Cause", err.Error())
	}
	for _, file := range erased.Files {
		err = errors.Join(err, workspace.Spaces{DataDir: s.DataDir}.EraseCopies(file))
		if failure := os.Remove(filepath.Join(s.DataDir, filepath.FromSlash(file))); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	if err != nil {
		return erased, locales.Fail(err, "erase.files_left", "Cause", err.Error())
	}
	return erased, nil
}
