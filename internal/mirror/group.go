package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// ErrConflict reports a change that was not stored, because another node changed one of its files first.
var ErrConflict = errors.New("another node has changed the file meanwhile")

const pieceSize = 256 << 10

// entry describes a stored file. Its content is in numbered pieces.
type entry struct {
	Path     string      `json:"path"`
	Size     int64       `json:"size"`
	Mode     fs.FileMode `json:"mode"`
	Modified time.Time   `json:"modified"`
}

const versionPrefix = Prefix + "version/"

func entryPrefix(g Group) string           { return Prefix + "entry/" + string(g) + "/" }
func piecePrefix(name string) string       { return Prefix + "piece/" + ids.Of(name) + "/" }
func pieceKey(name string, n int64) string { return fmt.Sprintf("%s%08d", piecePrefix(name), n) }

func versionOf(tx store.Tx, g Group) (string, error) {
	version, _, err := store.Get[string](tx, versionPrefix+string(g))
	return cmp.Or(version, "none"), err
}

// groupCopy is a group's files in a folder, as they were at a version.
type groupCopy struct {
	dir     string
	group   Group
	version string
	entries map[string]entry
	files   map[string]fs.FileInfo
}

func (c *groupCopy) local(name string) string { return filepath.Join(c.dir, filepath.FromSlash(name)) }

// list returns the plain files that the folder has now.
func (c *groupCopy) list() (files map[string]fs.FileInfo, err error) {
	files = map[string]fs.FileInfo{}
	for _, root := range c.group.roots() {
		err = errors.Join(err, fs.WalkDir(os.DirFS(c.dir), root, func(name string, found fs.DirEntry, err error) error {
			if err == nil && found.Type().IsRegular() {
				files[name], err = found.Info()
			}
			if name == root && errors.Is(err, fs.ErrNotExist) {
				return nil
			}
			return err
		}))
	}
	return files, err
}

// pull makes the folder hold what the store does.
func (c *groupCopy) pull(tx store.Tx) (err error) {
	entries, listErr := store.List[entry](tx, entryPrefix(c.group))
	extra, walkErr := c.list()
	if c.version, err = versionOf(tx, c.group); cmp.Or(err, listErr, walkErr) != nil {
		return cmp.Or(err, listErr, walkErr)
	}
	var lacking []entry
	c.entries = map[string]entry{}
	for _, e := range entries {
		c.entries[e.Path] = e
		if have := extra[e.Path]; have == nil || have.Size() != e.Size || !have.ModTime().Equal(e.Modified) {
			lacking = append(lacking, e)
		}
		delete(extra, e.Path)
	}
	for name := range extra {
		if err := os.Remove(c.local(name)); err != nil {
			return err
		}
		for folder := path.Dir(name); folder != "." && Holding(folder) != "" && os.Remove(c.local(folder)) == nil; {
			folder = path.Dir(folder)
		}
	}
	for _, e := range lacking {
		if err := c.fetch(tx, e); err != nil {
			return err
		}
	}
	c.files, err = c.list()
	return err
}

// fetch replaces a file in one step.
func (c *groupCopy) fetch(tx store.Tx, e entry) error {
	if !filepath.IsLocal(e.Path) || e.Path != TelegramState && Holding(e.Path) != c.group {
		return fmt.Errorf("%w: the file %q is out of place", store.ErrDamaged, e.Path)
	}
	if there, err := os.Lstat(c.local(e.Path)); err == nil && there.IsDir() { // this node emptied it, so no pull has removed it
		_ = os.RemoveAll(c.local(e.Path))
	}
	if err := disk.Replace(c.local(e.Path), e.Mode, func(w io.Writer) error { return e.writeTo(tx, w) }); err != nil {
		return err
	}
	return os.Chtimes(c.local(e.Path), time.Time{}, e.Modified)
}

func (e entry) writeTo(tx store.Tx, w io.Writer) error {
	for n := int64(0); n*pieceSize < e.Size; n++ {
		piece, err := tx.Get(pieceKey(e.Path, n))
		if err == nil && piece == nil {
			err = fmt.Errorf("%w: the file %q lacks a piece", store.ErrDamaged, e.Path)
		}
		if err != nil {
			return err
		}
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	return nil
}

// push stores what has changed in the folder since the pull.
func (c *groupCopy) push(ctx context.Context, s store.Store) error {
	changed, err := c.list()
	gone := maps.Clone(c.files)
	maps.DeleteFunc(gone, func(name string, _ fs.FileInfo) bool { return changed[name] != nil })
	maps.DeleteFunc(changed, func(name string, now fs.FileInfo) bool {
		was := c.files[name]
		return was != nil && os.SameFile(was, now) && was.Size() == now.Size() && was.ModTime().Equal(now.ModTime())
	})
	if err != nil || len(gone)+len(changed) == 0 {
		return err
	}
	return s.Update(ctx, func(tx store.Tx) error {
		version, err := versionOf(tx, c.group)
		for _, name := range slices.Concat(slices.Collect(maps.Keys(gone)), slices.Collect(maps.Keys(changed))) {
			now, _, readErr := store.Get[entry](tx, entryPrefix(c.group)+ids.Of(name))
			if was := c.entries[name]; now.Size != was.Size || !now.Modified.Equal(was.Modified) || readErr != nil {
				return cmp.Or(readErr, ErrConflict)
			}
		}
		for name := range gone {
			err = errors.Join(err, tx.Delete(entryPrefix(c.group)+ids.Of(name)), store.DeleteAll(tx, piecePrefix(name)))
		}
		for name, info := range changed {
			err = errors.Join(err, c.keep(tx, entry{name, info.Size(), info.Mode().Perm(), info.ModTime()}))
		}
		next := ids.Random()
		if version == c.version { // else the folder lacks another node's change
			c.version = next
		}
		return errors.Join(err, store.Put(tx, versionPrefix+string(c.group), next))
	})
}

func (c *groupCopy) keep(tx store.Tx, e entry) error {
	file, err := os.Open(c.local(e.Path))
	if err != nil {
		return err
	}
	defer file.Close()
	// A file system's clock ticks slowly, and a copy's time must tell its content from any other of that size. An import leaves its files alone.
	if c.entries != nil {
		e.Modified = e.Modified.Add(time.Duration(1+rand.IntN(10_000)) * 100 * time.Nanosecond)
		err = os.Chtimes(c.local(e.Path), time.Time{}, e.Modified)
	}
	err = errors.Join(err, store.DeleteAll(tx, piecePrefix(e.Path)), store.Put(tx, entryPrefix(c.group)+ids.Of(e.Path), e))
	for n := int64(0); n*pieceSize < e.Size && err == nil; n++ {
		piece := make([]byte, min(pieceSize, e.Size-n*pieceSize))
		if _, err = io.ReadFull(file, piece); err == nil {
			err = tx.Put(pieceKey(e.Path, n), piece)
		}
	}
	return err
}
