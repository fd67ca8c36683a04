// Package mirror keeps files in a store that several nodes share. A node's folder is then only a copy, for tools to open.
package mirror

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// Prefix is that of all the mirror's records. It sorts after every other, so a scan of all records can stop short of the files.
const Prefix = "~file/"

// Group is the files that are copied together: one owner's, or the Platform's.
type Group string

// Platform is the group of TelegramState.
const Platform Group = "platform"

// TelegramState is the one file that is no owner's.
const TelegramState = "telegram.json"

// Folders hold a folder for each owner.
func Folders() []string { return []string{"files", "workspaces", "undo"} }

// Of returns an owner's group.
func Of(owner string) Group { return Group(ids.Of(owner)) }

// Holding returns the group of a path in one of the Folders.
func Holding(path string) Group {
	_, rest, _ := strings.Cut(path, "/")
	name, _, _ := strings.Cut(rest, "/")
	return Group(name)
}

func (g Group) roots() (roots []string) {
	if g == Platform {
		return []string{TelegramState}
	}
	for _, folder := range Folders() {
		roots = append(roots, folder+"/"+string(g))
	}
	return roots
}

// Mirror is one node's copy. With a nil one, the folder itself is the truth.
type Mirror struct {
	Store store.Store
	Dir   string
	// inTx reports that Store is a transaction, for which whoever has a group's lock may be waiting.
	inTx bool
}

// Within returns the mirror for use inside a writing transaction.
func (m *Mirror) Within(tx store.Tx) *Mirror {
	if m == nil {
		return nil
	}
	return &Mirror{Store: store.Within(tx), Dir: m.Dir, inTx: true}
}

// stamp is the file that names the version of a group that the folder holds.
func (m *Mirror) stamp(g Group) string { return filepath.Join(m.Dir, "versions", ids.Of(string(g))) }

// Sync brings a group's files up to date. If they are, it costs one read.
func (m *Mirror) Sync(ctx context.Context, g Group) error {
	if m == nil {
		return nil
	}
	version, err := store.Read(ctx, m.Store, func(tx store.Tx) (string, error) { return versionOf(tx, g) })
	if have, _ := os.ReadFile(m.stamp(g)); err != nil || string(have) == version {
		return err
	}
	return m.Change(ctx, func() error { return nil }, g)
}

// KeepFresh brings the folder's groups up to date now and then, until ctx ends, so that what is erased leaves it too.
func (m *Mirror) KeepFresh(ctx context.Context) error {
	const every = 10 * time.Minute
	for clock.Sleep(ctx, every) == nil {
		groups, err := groupsIn(m.Dir)
		for _, g := range groups {
			err = errors.Join(err, m.Sync(ctx, g))
		}
		if err != nil && ctx.Err() == nil {
			slog.Warn("cannot bring the copies of files up to date", "error", err)
		}
	}
	return nil
}

// Change brings some groups up to date, lets change alter their files, and stores what it has altered.
// After a failure or a crash, the next use takes the alterations back.
func (m *Mirror) Change(ctx context.Context, change func() error, groups ...Group) error {
	if m == nil {
		return change()
	}
	var copies []*groupCopy
	for _, g := range slices.Compact(slices.Sorted(slices.Values(groups))) {
		unlock, err := m.lock(ctx, g)
		if err != nil {
			return fmt.Errorf("lock files: %w", err)
		}
		defer unlock()
		_ = os.Remove(m.stamp(g))
		c := &groupCopy{dir: m.Dir, group: g}
		if err := m.Store.View(ctx, c.pull); err != nil {
			return fmt.Errorf("fetch files: %w", err)
		}
		copies = append(copies, c)
	}
	if err := change(); err != nil {
		return err
	}
	for _, c := range copies {
		if err := c.push(context.WithoutCancel(ctx), m.Store); err != nil {
			return fmt.Errorf("store files: %w", err)
		}
		_ = os.WriteFile(m.stamp(c.group), []byte(c.version), 0o600) // without it the files are compared again
	}
	return nil
}

// lock also keeps out other processes that share the folder.
func (m *Mirror) lock(ctx context.Context, g Group) (unlock func(), err error) {
	if m.inTx {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, time.Second)
		defer cancel()
	}
	if err := os.MkdirAll(filepath.Dir(m.stamp(g)), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(m.stamp(g) + ".lock")
	if got, err := lock.TryLockContext(ctx, 5*time.Millisecond); !got {
		return nil, errors.Join(err, lock.Close())
	}
	return func() { _ = lock.Close() }, nil
}
