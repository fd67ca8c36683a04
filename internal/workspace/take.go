package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// Take copies a file that was sent in chat into its owner's workspace.
// A different file of that name stays, as "name (1).txt" or the next free number. With a mirror, call it inside a Change, as EraseCopies.
func (s Spaces) Take(owner, source string) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	changing.Lock()
	defer changing.Unlock()
	sent, own, name := &content{data: data, mode: 0o600}, s.own(owner), filepath.Base(source)
	earlier, err := own.file(name).content()
	switch {
	case err != nil: // a folder has the name
		return own.free(name).set(sent)
	case earlier != nil && earlier.sum() != sent.sum():
		if err := own.free(name).set(earlier); err != nil {
			return err
		}
	}
	return own.file(name).set(sent)
}

// free returns a place that is named after name, and holds nothing.
func (f folder) free(name string) File {
	for n := 1; ; n++ {
		file := f.file(fmt.Sprintf("%s (%d)%s", stem(name), n, path.Ext(name)))
		if _, err := os.Lstat(filepath.Join(f.dir, file.path)); err != nil {
			return file
		}
	}
}

// EraseCopies removes what a workspace, and its undo records, hold of an attachment that is to be erased.
// stored is "files/OWNER/…", below the data folder.
func (s Spaces) EraseCopies(stored string) error {
	sent, err := folder{dir: s.DataDir}.file(stored).content()
	if sent == nil || err != nil {
		return err
	}
	owner, _, _ := strings.Cut(strings.TrimPrefix(stored, "files/"), "/")
	for _, kind := range []string{"workspaces", "undo"} {
		in := folder{dir: filepath.Join(s.DataDir, kind, owner)}
		err = errors.Join(err, fs.WalkDir(os.DirFS(in.dir), ".", func(rel string, _ fs.DirEntry, _ error) error {
			file, err := in.file(rel).stat()
			if err == nil && file.Size == int64(len(sent.data)) {
				if held, _ := file.content(); held.sum() == sent.sum() {
					return file.set(nil)
				}
			}
			return nil
		}))
	}
	return err
}
