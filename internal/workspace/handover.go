package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
)

// HandOver gives one owner's workspace, attachments and undo records to another.
// Where a name is taken, what arrives is called "name (1).txt" or the next free number.
func (s Spaces) HandOver(from, to string) error {
	return s.alter(func() (err error) {
		for _, kind := range mirror.Folders() {
			err = errors.Join(err, pour(filepath.Join(s.DataDir, kind, ids.Of(from)), filepath.Join(s.DataDir, kind, ids.Of(to))))
		}
		return err
	}, mirror.Of(from), mirror.Of(to))
}

func pour(source, target string) error {
	moving, err := os.Lstat(source)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	there, err := os.Lstat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return os.Rename(source, target)
	case err != nil:
		return err
	case !moving.IsDir() || !there.IsDir():
		in := folder{dir: filepath.Dir(target)}
		return os.Rename(source, filepath.Join(in.dir, in.free(filepath.Base(target)).path))
	}
	entries, err := os.ReadDir(source)
	for _, entry := range entries {
		err = errors.Join(err, pour(filepath.Join(source, entry.Name()), filepath.Join(target, entry.Name())))
	}
	if err != nil {
		return err
	}
	return os.Remove(source)
}
