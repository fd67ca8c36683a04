// Package disk replaces files in one step, and tells how much room a file system has.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Partial starts the name of a file that is being written.
const Partial = ".nod-part-"

// Replace gives a file what write writes, whole or not at all. It makes the folder if there is none.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	// Whoever may read the file may enter the folder.
	if err := os.MkdirAll(filepath.Dir(path), 0o700|mode&0o044|mode&0o044>>2); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), Partial+"*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	if err := errors.Join(write(file), file.Chmod(mode), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// Free returns the bytes that this user may still write where a folder is.
func Free(folder string) (uint64, error) { return free(folder) }
