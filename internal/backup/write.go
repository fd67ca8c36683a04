package backup

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/nod/nod/internal/store"
)

// ErrTaken refuses to write over anything but an earlier backup.
var ErrTaken = errors.New("something else has that name")

// Written is a finished backup.
type Written struct {
	Summary
	Size int64
	// Skipped are links and other entries that are no plain files.
	Skipped []string
}

// Write archives a store and its folder at path, whole or not at all. The store is read at one
// moment and the files after it, so every attachment that a record names is there.
func Write(ctx context.Context, path string, s store.Store, l Layout, now time.Time) (_ Written, err error) {
	if info, err := os.Lstat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > 0 && !isArchive(path)) {
		return Written{}, ErrTaken
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".nod-backup-*")
	if err != nil {
		return Written{}, err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	w := &writer{Layout: l, zip: zip.NewWriter(file), digest: sha256.New(), written: Written{Summary: Summary{Made: now}}}
	if w.own, err = file.Stat(); err != nil {
		return Written{}, err
	}
	if err := w.all(ctx, s); err != nil {
		return Written{}, err
	}
	w.written.Size, err = file.Seek(0, io.SeekCurrent)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return Written{}, err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return Written{}, err
	}
	syncFolder(filepath.Dir(path))
	return w.written, nil
}

type writer struct {
	Layout
	zip     *zip.Writer
	digest  hash.Hash
	own     fs.FileInfo
	written Written
}

func (w *writer) all(ctx context.Context, s store.Store) error {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // it refuses only a wrong level
	w.zip.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		packer.Reset(to)
		return packer, nil
	})
	made := w.written.Made
	err := w.add(manifestEntry, made, 0o600, func(to io.Writer) error {
		return json.NewEncoder(to).Encode(manifest{Format: format, Store: store.Format, Made: made})
	})
	if err == nil {
		err = w.add(itemsEntry, made, 0o600, func(to io.Writer) error { return w.items(ctx, s, to) })
	}
	if err == nil {
		err = w.files(ctx)
	}
	if err != nil {
		return err
	}
	sum := fmt.Sprintf("%x\n", w.digest.Sum(nil))
	err = w.add(digestEntry, made, 0o600, func(to io.Writer) error {
		_, err := io.WriteString(to, sum)
		return err
	})
	return errors.Join(err, w.zip.Close())
}

func (w *writer) add(name string, modified time.Time, mode fs.FileMode, fill func(io.Writer) error) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
	header.SetMode(mode)
	entry, err := w.zip.CreateHeader(header)
	if err != nil {
		return err
	}
	content := sha256.New()
	if err := fill(io.MultiWriter(entry, content)); err != nil {
		return err
	}
	note(w.digest, header, content)
	return nil
}

// note adds an entry to the archive's digest. A zip's own checksums cover neither names nor missing entries.
func note(digest hash.Hash, header *zip.FileHeader, content hash.Hash) {
	fmt.Fprintf(digest, "%x %x %o\n", content.Sum(nil), header.Name, uint32(header.Mode()))
}

func (w *writer) items(ctx context.Context, s store.Store, to io.Writer) error {
	buffered := bufio.NewWriterSize(to, 64<<10)
	err := store.Dump(ctx, s, func(item store.Item) error {
		w.written.count(item)
		return writeItem(buffered, item)
	})
	if err != nil {
		return err
	}
	return buffered.Flush()
}

// files follows links at the folder's top, as Nod itself does, and no others.
func (w *writer) files(ctx context.Context) error {
	tops, err := os.ReadDir(w.Dir)
	for _, top := range tops {
		if err != nil || !w.archives(top.Name()) {
			continue
		}
		before := w.written.Files
		err = w.walk(ctx, top.Name(), os.Stat)
		if w.written.Files > before && slices.Contains(w.Secrets, top.Name()) {
			w.written.Secrets = append(w.written.Secrets, top.Name())
		}
	}
	return err
}

func (w *writer) walk(ctx context.Context, name string, stat func(string) (fs.FileInfo, error)) (err error) {
	defer func() {
		if errors.Is(err, fs.ErrNotExist) { // the bot has deleted it meanwhile
			err = nil
		}
	}()
	path := filepath.Join(w.Dir, filepath.FromSlash(name))
	info, err := stat(path)
	switch {
	case err != nil || ctx.Err() != nil:
		return errors.Join(ctx.Err(), err)
	case info.IsDir():
		entries, err := os.ReadDir(path)
		if err == nil && len(entries) == 0 {
			return w.add(filesFolder+"/"+name+"/", info.ModTime(), fs.ModeDir|0o700, func(io.Writer) error { return nil })
		}
		for i := 0; i < len(entries) && err == nil; i++ {
			err = w.walk(ctx, name+"/"+entries[i].Name(), os.Lstat)
		}
		return err
	case !info.Mode().IsRegular() || !restorable(name):
		w.written.Skipped = append(w.written.Skipped, name)
		return nil
	case os.SameFile(info, w.own) || !slices.Contains(w.Peoples, topOf(name)) && isArchive(path):
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	w.written.Files++
	return w.add(filesFolder+"/"+name, info.ModTime(), info.Mode()&0o700, func(to io.Writer) error {
		_, err := io.Copy(to, interruptible{ctx, file})
		return err
	})
}

type interruptible struct {
	ctx  context.Context
	from io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.from.Read(p)
}

// syncFolder makes renames durable, where the system lets a folder be synced.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}
