// Package workspace keeps each owner's files apart, and opens the file that a request names.
//
// Its errors are *tools.Error, worded in the caller's language, so a tool can return them as they are.
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/tools"
)

const (
	// MaxFileMB bounds a file that is read whole, changed or sent.
	MaxFileMB = 100
	// maxDepth bounds the elements of a path, and maxName the bytes of each.
	maxDepth = 20
	maxName  = 255
)

// Spaces are all the workspaces, and the folders that the installation's owner added.
type Spaces struct {
	// DataDir holds the workspaces. With a Mirror it is a copy, inside the data folder that Fence names.
	DataDir, Fence     string
	Mirror             *mirror.Mirror
	ReadOnly, Writable []string
}

// File is a file that a caller can reach, or a place for one.
type File struct {
	// Name finds the file again: a path with slashes, which in an added folder starts with that folder's name.
	Name     string
	Size     int64
	Modified time.Time

	in   folder
	path string
	mode fs.FileMode
}

// folder is a workspace, an added folder, or where an attachment lies. Only an added one has a label.
type folder struct {
	label, dir string
	writable   bool
	// fence is the data folder, which an added folder may hold but never leads into.
	fence fs.FileInfo
}

var errBarred = errors.New("the path passes a link, a hidden name or the data folder")

func (s Spaces) own(owner string) folder {
	return folder{dir: filepath.Join(s.DataDir, "workspaces", ids.Of(owner)), writable: true}
}

// added returns the added folders that a caller reaches.
func (s Spaces) added(c tools.Caller) []folder {
	if !c.Admin || !c.Private {
		return nil
	}
	fence, _ := os.Stat(cmp.Or(s.Fence, s.DataDir))
	var all []folder
	for i, dir := range slices.Concat(s.ReadOnly, s.Writable) {
		base := strings.Trim(filepath.Base(dir), `./\ `)
		if base == "" {
			base = "folder"
		}
		label := base
		for n := 2; slices.ContainsFunc(all, func(f folder) bool { return strings.EqualFold(f.label, label) }); n++ {
			label = fmt.Sprintf("%s-%d", base, n)
		}
		all = append(all, folder{label: label, dir: dir, writable: i >= len(s.ReadOnly), fence: fence})
	}
	return all
}

func (f folder) file(rel string) File { return File{Name: path.Join(f.label, rel), in: f, path: rel} }

// bars reports an entry that is neither listed nor opened.
func (f folder) bars(info fs.FileInfo) bool {
	if f.label != "" && hidden(info.Name()) {
		return true
	}
	return !info.Mode().IsRegular() && (!info.IsDir() || f.fence != nil && os.SameFile(info, f.fence))
}

// hidden reports a path in an added folder that may hold secrets.
func hidden(rel string) bool {
	return strings.Contains("/"+rel, "/.") || strings.EqualFold(path.Base(rel), "nod.yaml")
}

// root opens the folder.
func (f folder) root() (*os.Root, error) {
	if info, err := os.Stat(f.dir); err == nil && f.fence != nil && os.SameFile(info, f.fence) {
		return nil, errBarred
	}
	return os.OpenRoot(f.dir)
}

// enter opens the file's folder, and looks at each element of its path. info is nil where nothing is there yet.
func (f File) enter() (root *os.Root, info fs.FileInfo, err error) {
	if root, err = f.in.root(); err != nil {
		return nil, nil, err
	}
	if f.path == "." {
		return nil, nil, errors.Join(errFolder, root.Close())
	}
	at := ""
	for element := range strings.SplitSeq(f.path, "/") {
		at = path.Join(at, element)
		if info, err = root.Lstat(at); errors.Is(err, fs.ErrNotExist) {
			return root, nil, nil
		} else if err == nil && f.in.bars(info) {
			err = errBarred
		}
		if err != nil {
			return nil, nil, errors.Join(err, root.Close())
		}
	}
	return root, info, nil
}

// stat fills in the size and the time of a regular file.
func (f File) stat() (File, error) {
	root, info, err := f.enter()
	if err != nil {
		return f, err
	}
	defer root.Close()
	if info == nil {
		return f, fs.ErrNotExist
	}
	if info.IsDir() {
		return f, errFolder
	}
	f.Size, f.Modified, f.mode = info.Size(), info.ModTime(), info.Mode().Perm()
	return f, nil
}

var errFolder = errors.New("the path is a folder's")

// Open opens the file for reading.
func (f File) Open() (*os.File, error) {
	root, _, err := f.enter()
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return root.Open(f.path)
}

// clean makes a typed name a path that stays inside a folder on every system. A full path must lie in an added folder.
func (s Spaces) clean(c tools.Caller, name string) (string, bool) {
	name = strings.Trim(name, " \t\r\n\"'`“”‘’「」《》")
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		name = filepath.Join(home, name[2:])
	}
	for _, f := range s.added(c) {
		if rel, err := filepath.Rel(f.dir, name); err == nil && filepath.IsAbs(name) && filepath.IsLocal(rel) {
			name = path.Join(f.label, filepath.ToSlash(rel))
		}
	}
	name = strings.ReplaceAll(name, `\`, "/")
	elements := strings.Split(name, "/")
	unfit := func(e string) bool {
		return len(e) > maxName || e != "." && e != "" && strings.Trim(e, ". ") == "" ||
			strings.ContainsFunc(e, func(r rune) bool { return r < ' ' || r == ':' })
	}
	return path.Clean(name), len(elements) <= maxDepth && filepath.IsLocal(name) && !slices.ContainsFunc(elements, unfit)
}

// placed returns where a clean path lies: in the added folder that it starts with, or else in the workspace.
func (s Spaces) placed(c tools.Caller, name string) File {
	first, rest, _ := strings.Cut(name, "/")
	for _, f := range s.added(c) {
		if strings.EqualFold(first, f.label) {
			return f.file(path.Clean(rest))
		}
	}
	return s.own(c.Owner).file(name)
}
