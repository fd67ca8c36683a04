package app

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/logs"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/postgres"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/locales"
)

// copiesFolder holds a node's copies of people's files. They are kept apart from the files of an installation that has not been moved.
const copiesFolder = "copies"

func isShared(s configs.Settings) bool { return s.Store.PostgresURL != "" }

// filesDir is the folder that people's files are opened under.
func filesDir(s configs.Settings) string {
	if isShared(s) {
		return filepath.Join(s.DataDir, copiesFolder)
	}
	return s.DataDir
}

// mirrorOf is nil unless the store is shared.
func mirrorOf(s configs.Settings, opened store.Store) *mirror.Mirror {
	if !isShared(s) || opened == nil {
		return nil
	}
	return &mirror.Mirror{Store: opened, Dir: filesDir(s)}
}

// spaces are where tools find the files that requests name.
func (a *App) spaces() workspace.Spaces {
	s := a.settings
	return workspace.Spaces{DataDir: filesDir(s), Fence: s.DataDir, Mirror: mirrorOf(s, a.Store), ReadOnly: s.Files.ReadOnly, Writable: s.Files.Writable}
}

func openShared(s configs.Settings, clk *clock.Clock) (*postgres.Store, error) {
	if err := makeDataDir(s); err != nil {
		return nil, err
	}
	opened, err := postgres.Open(context.Background(), s.Store.PostgresURL, clk)
	if worded := storeFailure(s, err); worded != nil {
		return nil, worded
	}
	if err != nil {
		tries := cause(err) // a line with TLS, and then one without
		return nil, locales.Fail(err, "scale.unreachable", "Cause", logs.Redactor(s)(tries[strings.LastIndex(tries, "\n")+1:]))
	}
	return opened, nil
}

func isEmpty(ctx context.Context, s store.Store) (bool, error) {
	return store.Read(ctx, s, func(tx store.Tx) (bool, error) {
		empty := true
		err := tx.Scan("person/", func(string, []byte) bool {
			empty = false
			return false
		})
		return empty, err
	})
}

// isUnmoved reports a database that nobody has written to, beside a data folder that has a store of its own.
func isUnmoved(ctx context.Context, s configs.Settings, opened store.Store) bool {
	if _, err := os.Stat(storePath(s)); !isShared(s) || err != nil {
		return false
	}
	empty, err := isEmpty(ctx, opened)
	return empty && err == nil
}

func (a *App) warnIfUnmoved() {
	if isUnmoved(context.Background(), a.settings, a.Store) {
		slog.Warn(a.settings.Language.T("scale.unmoved", "Path", storePath(a.settings)))
	}
}

// Served reports whether another process delivers what falls due: one that holds the file, or a node.
func Served(ctx context.Context, s configs.Settings) bool {
	if !isShared(s) {
		return Running(s)
	}
	shared, err := openShared(s, &clock.Clock{})
	if err != nil {
		return false
	}
	defer shared.Close()
	nodes, _ := shared.Nodes(ctx)
	return nodes > 0
}
