package routines

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/textfile"
	"github.com/nod/nod/tools"
)

const (
	maxFileSize = 256 << 10
	maxFiles    = 200
)

// Options are what routines need to know of the installation.
type Options struct {
	Tools *tools.Registry
	// BuiltIn holds Nod's own NAME.yaml, and NAME.txt with its examples. Folder holds the owner's.
	BuiltIn fs.FS
	Folder  string
	Roles   []string
	// Mail returns the address that the caller's mail is sent from, if any, and whether their mailbox can be read.
	Mail func(tools.Caller) (address string, mailbox bool)
	// Claims holds the tools.Spec.Claims of built-in routines, by their names.
	Claims map[string]func(message string, likeliest tools.Spec) bool
}

// Set is the routines of an installation.
type Set struct {
	o         Options
	installed []file
	sources   []Source
	faults    []error
}

// New returns a Set with nothing installed.
func New(o Options) *Set { return &Set{o: o} }

// Install adds the routines to the registry, which must already hold the tools that they call.
// It returns a *locales.Error for each file that it leaves out.
func (s *Set) Install() []error {
	if err := s.o.Tools.Add(s.listTool(), sayTool{}); err != nil {
		s.faults = append(s.faults, err)
	}
	if s.o.BuiltIn != nil {
		s.installAll(s.readAll(s.o.BuiltIn, "", false))
	}
	if s.o.Folder != "" {
		s.installAll(s.readAll(os.DirFS(s.o.Folder), s.o.Folder, true))
	}
	return s.faults
}

// Added counts the owner's routines that are installed.
func (s *Set) Added() int {
	return len(slices.DeleteFunc(slices.Clone(s.installed), func(f file) bool { return !f.added }))
}

func (s *Set) readAll(folder fs.FS, shown string, added bool) (files []file) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.faults = append(s.faults, fault(shown, "folder", ""))
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		ext := strings.ToLower(path.Ext(entry.Name()))
		return entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || ext != ".yaml" && ext != ".yml"
	})
	if len(entries) > maxFiles {
		entries, s.faults = entries[:maxFiles], append(s.faults, fault(shown, "too_many", "*.yaml", fmt.Sprint(maxFiles)))
	}
	for _, entry := range entries {
		f, err := readFile(folder, entry.Name(), filepath.Join(shown, entry.Name()), added)
		if err != nil {
			s.faults = append(s.faults, err)
			continue
		}
		files = append(files, f)
	}
	return files
}

func readFile(folder fs.FS, name, shown string, added bool) (file, error) {
	if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() {
		return file{}, fault(shown, "unreadable", "")
	}
	opened, err := folder.Open(name)
	if err != nil {
		return file{}, fault(shown, "unreadable", "")
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxFileSize+1))
	switch {
	case err != nil:
		return file{}, fault(shown, "unreadable", "")
	case len(data) > maxFileSize:
		return file{}, fault(shown, "large", "", fmt.Sprint(maxFileSize>>10))
	case added:
		f, err := parse(shown, textfile.Decode(data))
		f.added = true
		return f, err
	}
	f, err := parse(shown, string(data))
	examples, _ := fs.ReadFile(folder, f.Name+".txt")
	f.examples += "\n" + string(examples)
	return f, err
}

// installAll installs a routine only after those that it calls, so none can call itself.
func (s *Set) installAll(files []file) {
	for {
		var left []file
		var faults []error
		for _, f := range files {
			if err := s.install(f); err != nil {
				left, faults = append(left, f), append(faults, err)
			}
		}
		if len(left) == len(files) {
			s.faults = append(s.faults, faults...)
			return
		}
		files = left
	}
}

func (s *Set) install(f file) error {
	_, taken := s.spec(f.Name)
	_, alike := s.spec(f.like)
	_, standsIn := s.spec(f.unattended)
	switch {
	case f.Name == "":
		return fault(f.at(""), "lacks", "name")
	case !flow.IsName(f.Name):
		return fault(f.at("name"), "bad_name", f.Name)
	case taken:
		return fault(f.at("name"), "taken", f.Name)
	case f.description == "":
		return fault(f.at("description"), "lacks", "description")
	case f.like != "" && !alike:
		return fault(f.at("like"), "tool", f.like)
	case f.unattended != "" && !standsIn:
		return fault(f.at("unattended"), "tool", f.unattended)
	}
	offered := checkLinks(flow.Links{If: f.offered}, []string{me}, nil, nil, func(string) string { return f.at("offered") })
	if err := cmp.Or(s.check(f.Routine, f.at), offered); err != nil {
		return err
	}
	made, err := s.toolOf(f)
	if err != nil {
		return fault(f.at("examples"), "example", "")
	}
	if err := s.o.Tools.Add(made); err != nil {
		return err
	}
	if f.like != "" {
		s.o.Tools.Relate(f.Name, f.like)
	}
	s.installed = append(s.installed, f)
	return nil
}
