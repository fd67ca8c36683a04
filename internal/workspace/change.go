package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/tools"
)

// changing lets one change at a time compare files and then alter them.
var changing sync.Mutex

// alter makes a change to some owners' files, for every node.
func (s Spaces) alter(change func() error, owners ...mirror.Group) error {
	return s.Mirror.Change(context.Background(), func() error {
		changing.Lock()
		defer changing.Unlock()
		return change()
	}, owners...)
}

// Version is a file as it was when a card was written. Sum is empty where there was none.
type Version struct {
	Name    string
	Sum     string
	Content []byte
}

// content is what a place holds. Where it holds nothing, it is nil.
type content struct {
	data     []byte
	mode     fs.FileMode
	modified time.Time
}

func (c *content) sum() string {
	if c == nil {
		return ""
	}
	sum := sha256.Sum256(c.data)
	return hex.EncodeToString(sum[:])
}

func (f File) content() (*content, error) {
	f, err := f.stat()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil //nolint:nilnil // an empty place is no fault
	} else if err != nil {
		return nil, err
	}
	data, err := f.Bytes()
	return &content{data: data, mode: f.mode, modified: f.Modified}, err
}

// set fills a place whole or not at all, or empties it.
func (f File) set(to *content) error {
	if f.in.label == "" {
		if err := os.MkdirAll(f.in.dir, 0o700); err != nil {
			return err
		}
	}
	root, _, err := f.enter()
	if err != nil {
		return err
	}
	defer root.Close()
	if to == nil {
		return root.Remove(f.path)
	}
	if err := root.MkdirAll(path.Dir(f.path), 0o750); err != nil {
		return err
	}
	part := path.Join(path.Dir(f.path), disk.Partial+ids.Random())
	out, err := root.OpenFile(part, os.O_WRONLY|os.O_CREATE|os.O_EXCL, to.mode)
	if err != nil {
		return err
	}
	defer func() { _ = root.Remove(part) }()
	_, err = out.Write(to.data)
	if err = errors.Join(err, out.Sync(), out.Close(), root.Chtimes(part, time.Time{}, to.modified)); err != nil {
		return err
	}
	return root.Rename(part, f.path)
}

// changeable returns the place of exactly this name, and what it holds, if the caller may change that.
func (s Spaces) changeable(c tools.Caller, name string) (File, *content, error) {
	clean, ok := s.clean(c, name)
	if !ok {
		return File{}, nil, refusal(c, "files.outside", name)
	}
	file, err := s.own(c.Owner).file(clean).stat()
	if err != nil {
		file = s.placed(c, clean)
	}
	switch {
	case !file.in.writable:
		return file, nil, refusal(c, "files.read_only", file.Name)
	case file.path == ".":
		return file, nil, worded(c, file.Name, errFolder)
	case strings.Contains(file.path, disk.Partial) || file.in.label != "" && hidden(file.path):
		return file, nil, worded(c, file.Name, errBarred)
	}
	now, err := file.content()
	return file, now, worded(c, file.Name, err)
}

// Current returns what stands under exactly this name, for a change that the caller may make.
func (s Spaces) Current(c tools.Caller, name string) (Version, error) {
	file, now, err := s.changeable(c, name)
	if now == nil || err != nil {
		return Version{Name: file.Name}, err
	}
	return Version{Name: file.Name, Sum: now.sum(), Content: now.data}, nil
}

// IsFolder reports whether a name is that of a folder within the caller's reach.
func (s Spaces) IsFolder(c tools.Caller, name string) bool {
	clean, ok := s.clean(c, name)
	_, err := s.placed(c, clean).stat()
	return ok && errors.Is(err, errFolder)
}

// edit is what a change does to one place.
type edit struct {
	file     File
	from, to *content
}

// unchanged begins an edit of a file that still is as its card showed it.
func (s Spaces) unchanged(c tools.Caller, was Version) (edit, error) {
	file, now, err := s.changeable(c, was.Name)
	if err == nil && now.sum() != was.Sum {
		err = refusal(c, "files.changed", file.Name)
	}
	return edit{file: file, from: now}, err
}

// Write gives a file new bytes. Like Move and Delete, it can be undone by the call's Key.
func (s Spaces) Write(call tools.Call, was Version, data []byte) error {
	return s.alter(func() error {
		e, err := s.unchanged(call.Caller, was)
		if err != nil {
			return err
		}
		if len(data) > MaxFileMB<<20 {
			return worded(call.Caller, was.Name, errTooLarge)
		}
		if e.to = (&content{data: data, mode: 0o600}); e.from != nil {
			e.to.mode = e.from.mode
		}
		return s.apply(call, e)
	}, mirror.Of(call.Owner))
}

// Move gives a file a name that no other has.
func (s Spaces) Move(call tools.Call, was Version, name string) error {
	return s.alter(func() error {
		from, err := s.unchanged(call.Caller, was)
		if err != nil {
			return err
		}
		to, err := s.unchanged(call.Caller, Version{Name: name})
		if err != nil {
			return err
		}
		to.to = from.from
		return s.apply(call, to, from)
	}, mirror.Of(call.Owner))
}

// Delete removes a file.
func (s Spaces) Delete(call tools.Call, was Version) error {
	return s.alter(func() error {
		e, err := s.unchanged(call.Caller, was)
		if err != nil {
			return err
		}
		return s.apply(call, e)
	}, mirror.Of(call.Owner))
}

// apply makes all the edits or none, once what they replace is safe.
func (s Spaces) apply(call tools.Call, edits ...edit) error {
	if err := s.keep(call, edits); err != nil {
		return worded(call.Caller, edits[0].file.Name, err)
	}
	for i, e := range edits {
		if err := e.file.set(e.to); err != nil {
			for _, made := range edits[:i] {
				err = errors.Join(err, made.file.set(made.from))
			}
			return worded(call.Caller, e.file.Name, err)
		}
	}
	return nil
}
