package mirror

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nod/nod/internal/store"
)

// groupsIn lists the owners' groups that a folder has, some of them twice.
func groupsIn(dir string) (groups []Group, err error) {
	for _, folder := range Folders() {
		owners, readErr := os.ReadDir(filepath.Join(dir, folder))
		if !errors.Is(readErr, fs.ErrNotExist) {
			err = errors.Join(err, readErr)
		}
		for _, owner := range owners {
			groups = append(groups, Group(owner.Name()))
		}
	}
	return groups, err
}

// eachGroup visits those that a store or a folder has.
func eachGroup(tx store.Tx, dir string, do func(*groupCopy) error) error {
	groups, err := groupsIn(dir)
	err = errors.Join(err, tx.Scan(versionPrefix, func(key string, _ []byte) bool {
		groups = append(groups, Group(strings.TrimPrefix(key, versionPrefix)))
		return true
	}))
	for _, g := range slices.Compact(slices.Sorted(slices.Values(append(groups, Platform)))) {
		if err == nil {
			err = do(&groupCopy{dir: dir, group: g})
		}
	}
	return err
}

// Import stores all the files of a data folder.
func Import(ctx context.Context, tx store.Tx, dir string) error {
	return eachGroup(tx, dir, func(c *groupCopy) error { return errors.Join(ctx.Err(), c.push(ctx, store.Within(tx))) })
}

// Export writes all the stored files into a folder that has none.
func Export(tx store.Tx, dir string) error {
	return eachGroup(tx, dir, func(c *groupCopy) error { return c.pull(tx) })
}

// Compare counts the files, and fails unless a store and a data folder have the same, byte for byte.
func Compare(tx store.Tx, dir string) (files int, _ error) {
	err := eachGroup(tx, dir, func(c *groupCopy) error {
		entries, listErr := store.List[entry](tx, entryPrefix(c.group))
		local, err := c.list()
		if err = errors.Join(err, listErr); err == nil && len(local) != len(entries) {
			err = fmt.Errorf("%s has %d files in the folder and %d in the store", c.group, len(local), len(entries))
		}
		for i := 0; i < len(entries) && err == nil; i, files = i+1, files+1 {
			err = c.compare(tx, entries[i])
		}
		return err
	})
	return files, err
}

func (c *groupCopy) compare(tx store.Tx, e entry) error {
	file, err := os.Open(c.local(e.Path))
	if err != nil {
		return err
	}
	defer file.Close()
	here, there := sha256.New(), sha256.New()
	_, err = io.Copy(here, file)
	if err = errors.Join(err, e.writeTo(tx, there)); err == nil && !bytes.Equal(here.Sum(nil), there.Sum(nil)) {
		err = fmt.Errorf("the two copies of %s differ", e.Path)
	}
	return err
}
