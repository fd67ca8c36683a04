package backup

import (
	"archive/zip"
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/json"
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

// Archive is a backup that has been read through and found whole.
type Archive struct {
	Summary
	layout Layout
	zip    *zip.ReadCloser
}

// Open checks all of an archive, and writes nothing.
func Open(ctx context.Context, path string, l Layout) (*Archive, error) {
	opened, err := zip.OpenReader(path)
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable && !isArchive(path) {
		return nil, err
	}
	if opened == nil {
		if isArchive(path) {
			return nil, damaged(err)
		}
		return nil, ErrForeign
	}
	a := &Archive{layout: l, zip: opened}
	if err := a.check(ctx, isArchive(path)); err != nil {
		_ = opened.Close()
		return nil, errors.Join(ctx.Err(), err)
	}
	return a, nil
}

// Close releases the archive's file.
func (a *Archive) Close() error { return a.zip.Close() }

func (a *Archive) check(ctx context.Context, beginsRight bool) error {
	entries := a.zip.File
	if len(entries) == 0 || entries[0].Name != manifestEntry {
		if beginsRight {
			return ErrDamaged
		}
		return ErrForeign
	}
	var m manifest
	if err := read(ctx, entries[0], func(r io.Reader) error { return damaged(json.NewDecoder(io.LimitReader(r, 1<<20)).Decode(&m)) }); err != nil {
		return err
	}
	switch a.Made = m.Made; {
	case m.Format > format || m.Store > store.Format:
		return ErrNewer
	case m.Format < 1 || m.Store < 1 || len(entries) < 3 || entries[1].Name != itemsEntry || entries[len(entries)-1].Name != digestEntry:
		return ErrDamaged
	}
	if err := a.checkDigest(ctx); err != nil {
		return err
	}
	for _, entry := range a.files() {
		name, ok := nameOf(entry)
		if !ok || !restorable(name) || !a.layout.archives(topOf(name)) || entry.Mode().Type()&^fs.ModeDir != 0 {
			return fmt.Errorf("%w: %q", ErrUnsafe, entry.Name)
		}
		if entry.Mode().IsDir() {
			continue
		}
		if a.Files++; slices.Contains(a.layout.Secrets, topOf(name)) && !slices.Contains(a.Secrets, topOf(name)) {
			a.Secrets = append(a.Secrets, topOf(name))
		}
	}
	return nil
}

func (a *Archive) checkDigest(ctx context.Context) error {
	last, digest := len(a.zip.File)-1, sha256.New()
	for i, entry := range a.zip.File[:last] {
		content := sha256.New()
		err := read(ctx, entry, func(r io.Reader) error {
			if r = io.TeeReader(r, content); i == 1 {
				return a.countItems(bufio.NewReader(r))
			}
			_, err := io.Copy(io.Discard, r)
			return damaged(err)
		})
		if err != nil {
			return err
		}
		note(digest, &entry.FileHeader, content)
	}
	return read(ctx, a.zip.File[last], func(r io.Reader) error {
		if stated, _ := io.ReadAll(io.LimitReader(r, 100)); string(stated) != fmt.Sprintf("%x\n", digest.Sum(nil)) {
			return fmt.Errorf("%w: its digest differs", ErrDamaged)
		}
		return nil
	})
}

func (a *Archive) countItems(r *bufio.Reader) error {
	for {
		item, err := readItem(r)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return damaged(err)
		}
		a.count(item)
	}
}

func (a *Archive) files() []*zip.File { return a.zip.File[2 : len(a.zip.File)-1] }

// nameOf returns an entry's path below the data folder.
func nameOf(entry *zip.File) (string, bool) {
	return strings.CutPrefix(strings.TrimSuffix(entry.Name, "/"), filesFolder+"/")
}

// restorable reports a plain path that stays below its folder on this system.
func restorable(name string) bool {
	_, err := filepath.Localize(name)
	return err == nil && name != "."
}

func read(ctx context.Context, entry *zip.File, use func(io.Reader) error) error {
	r, err := entry.Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = r.Close() }()
	return use(interruptible{ctx, r})
}

// Load puts the archive's records and jobs into a store.
func (a *Archive) Load(ctx context.Context, s store.Store) error {
	return read(ctx, a.zip.File[1], func(r io.Reader) error {
		buffered := bufio.NewReader(r)
		return store.Load(ctx, s, func() (store.Item, error) { return readItem(buffered) })
	})
}

// Unpack writes the files into a folder.
func (a *Archive) Unpack(ctx context.Context, dir string) error {
	for _, entry := range a.files() {
		name, _ := nameOf(entry)
		if err := unpack(ctx, entry, filepath.Join(dir, filepath.FromSlash(name))); err != nil {
			return err
		}
	}
	return nil
}

func unpack(ctx context.Context, entry *zip.File, path string) error {
	if entry.Mode().IsDir() {
		return os.MkdirAll(path, 0o700)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, entry.Mode()&0o700|0o600)
	if err != nil {
		return err
	}
	err = read(ctx, entry, func(r io.Reader) error {
		_, err := io.Copy(file, r)
		return err
	})
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Chtimes(path, entry.Modified, entry.Modified)
}
