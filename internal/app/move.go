package app

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/store/postgres"
	"github.com/nod/nod/locales"
)

var errDiffers = errors.New("the copy differs from the original")

// Moved is what a move has copied and then found to be the same.
type Moved struct {
	store.Digest
	Files int
	// Aside is the folder that holds what the data folder had, if anything.
	Aside string
}

// openIdle opens the shared store, on which no node may be at work.
func openIdle(ctx context.Context, s configs.Settings, clk *clock.Clock) (*postgres.Store, error) {
	if !isShared(s) {
		return nil, errors.Join(ErrSettings, locales.Fail(nil, "move.no_url"))
	}
	shared, err := openShared(s, clk)
	if err != nil {
		return nil, err
	}
	if nodes, err := shared.Nodes(ctx); nodes > 0 || err != nil {
		return nil, errors.Join(locales.Fail(err, "move.running"), shared.Close())
	}
	return shared, nil
}

// verify reads both sides through.
func (m *Moved) verify(ctx context.Context, shared store.Tx, file store.Store, dir string) (err error) {
	there, thereErr := store.DigestOf(ctx, store.Within(shared), mirror.Prefix)
	if m.Digest, err = store.DigestOf(ctx, file, mirror.Prefix); err != nil || thereErr != nil {
		return errors.Join(err, thereErr)
	}
	if m.Digest != there {
		return errDiffers
	}
	m.Files, err = mirror.Compare(shared, dir)
	return err
}

// MoveToPostgres copies the data folder's store and files into the database, in one transaction, and leaves the folder as it is.
func MoveToPostgres(ctx context.Context, s configs.Settings, clk *clock.Clock, replace bool) (moved Moved, err error) {
	shared, err := openIdle(ctx, s, clk)
	if err != nil {
		return moved, err
	}
	defer shared.Close()
	if empty, err := isEmpty(ctx, shared); !empty && !replace || err != nil {
		return moved, locales.Fail(err, "move.not_empty")
	}
	s.Store.PostgresURL = ""
	file, err := openExisting(s, clk)
	if err != nil {
		return moved, err
	}
	defer file.Close()
	if file.lender != nil {
		return moved, locales.Fail(nil, "move.running")
	}
	err = shared.Replace(ctx, func(tx store.Tx) error {
		if err := errors.Join(store.Copy(ctx, file, store.Within(tx)), mirror.Import(ctx, tx, s.DataDir)); err != nil {
			return err
		}
		return moved.verify(ctx, tx, file, s.DataDir)
	})
	if err != nil {
		return moved, locales.Fail(err, "move.failed", "Cause", err.Error())
	}
	return moved, nil
}

// MoveToFile copies the database into the data folder, whose own store and files it keeps aside. It leaves the database as it is.
func MoveToFile(ctx context.Context, s configs.Settings, clk *clock.Clock) (moved Moved, err error) {
	shared, err := openIdle(ctx, s, clk)
	if err != nil {
		return moved, err
	}
	defer shared.Close()
	if empty, err := isEmpty(ctx, shared); empty || err != nil {
		return moved, locales.Fail(err, "move.empty")
	}
	layout := layoutOf(s)
	present, err := os.ReadDir(s.DataDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return moved, locales.Fail(err, "move.failed", "Cause", err.Error())
	}
	for _, entry := range present {
		if !slices.Contains(append(mirror.Folders(), storeFile, mirror.TelegramState), entry.Name()) {
			layout.Local = append(layout.Local, entry.Name())
		}
	}
	done, err := replaceData(ctx, s, clk, layout, func(fresh *bolt.Store, dir string) error {
		return shared.View(ctx, func(tx store.Tx) error {
			if err := store.Copy(ctx, store.Within(tx), fresh); err != nil {
				return err
			}
			return errors.Join(unpackFiles(ctx, fresh, dir), moved.verify(ctx, tx, fresh, dir))
		})
	})
	moved.Aside = done.Aside
	return moved, err
}
