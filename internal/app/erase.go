package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/pending"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools/bills"
)

const (
	eraseCall = "erase"
	// eraseWait bounds an erasure, which in a running Nod first waits for what is under way.
	eraseWait = 10 * time.Minute
)

// rewriter is a store that can make a change and keep no trace of what was there.
type rewriter interface {
	Rewrite(context.Context, func(store.Tx) error) error
}

// Erase removes what has been forgotten from the data folder, for good. A running Nod does that itself.
// It fails with store.ErrLocked while another command holds the file.
func Erase(ctx context.Context, s configs.Settings, clk *clock.Clock) (agent.Erased, error) {
	opened, err := openExisting(s, clk)
	if err != nil {
		return agent.Erased{}, err
	}
	defer func() { _ = opened.Close() }()
	if opened.lender == nil {
		return opened.erase(ctx, clk)
	}
	return call[agent.Erased](ctx, opened, eraseCall)
}

// openExisting is openStore for a command that would make no sense on a new installation.
func openExisting(s configs.Settings, clk *clock.Clock) (*installed, error) {
	if _, err := os.Stat(storePath(s)); errors.Is(err, fs.ErrNotExist) && !isShared(s) {
		return nil, locales.Fail(err, "erase.no_store", "Path", s.DataDir)
	}
	return openStore(s, clk)
}

// erase fails only with a *locales.Error.
func (i *installed) erase(ctx context.Context, clk *clock.Clock) (erased agent.Erased, err error) {
	ctx, cancel := context.WithTimeout(ctx, eraseWait)
	defer cancel()
	err = i.Store.(rewriter).Rewrite(ctx, func(tx store.Tx) (err error) {
		if erased, err = agent.Erase(tx, clk); err != nil {
			return err
		}
		return errors.Join(bills.Erase(tx, erased.Files), store.DeleteAll(tx, pending.Prefix))
	})
	switch {
	case errors.Is(err, store.ErrDamaged):
		return erased, storeFailure(i.settings, err)
	case errors.Is(err, context.DeadlineExceeded):
		return erased, locales.Fail(err, "store.too_busy")
	case err != nil:
		return erased, locales.Fail(err, "erase.failed", "Cause", err.Error())
	}
	dir := filesDir(i.settings)
	for _, file := range erased.Files {
		err = errors.Join(err, mirrorOf(i.settings, i).Change(ctx, func() error {
			err := workspace.Spaces{DataDir: dir}.EraseCopies(file)
			if failure := os.Remove(filepath.Join(dir, filepath.FromSlash(file))); !errors.Is(failure, fs.ErrNotExist) {
				return errors.Join(err, failure)
			}
			return err
		}, mirror.Holding(file)))
	}
	if i.shared != nil && len(erased.Files) > 0 { // the files were records too
		err = errors.Join(err, i.shared.Rewrite(ctx, func(store.Tx) error { return nil }))
	}
	if err != nil {
		return erased, locales.Fail(err, "erase.files_left", "Cause", err.Error())
	}
	return erased, nil
}
