package recall

import (
	"cmp"
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/nod/nod/internal/document"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	maxNotes = 5000
	// maxEntries bounds the walk through a folder that holds mostly other things.
	maxEntries = 200000
)

func (o Options) given(ctx context.Context, owner string) ([]memory.Document, error) {
	return store.Read(ctx, o.Store, func(tx store.Tx) ([]memory.Document, error) { return memory.Documents(tx, owner) })
}

// latest leaves one document of each name.
func latest(all []memory.Document) (kept []memory.Document) {
	seen := map[string]bool{}
	for _, d := range all {
		if !seen[d.Name] {
			seen[d.Name], kept = true, append(kept, d)
		}
	}
	return kept
}

// sources returns the files that a caller may search, newest gift first, and what to say of a folder that is not all there.
func (o Options) sources(ctx context.Context, c tools.Caller) (sources []memory.Source, warning string, err error) {
	all, err := o.given(ctx, c.Owner)
	for _, d := range latest(all) {
		sources = append(sources, memory.Source{Name: d.Name, Path: filepath.Join(o.DataDir, filepath.FromSlash(d.Path))})
	}
	notes, warning := o.notes(c)
	return append(sources, notes...), warning, err
}

// notes passes over hidden files, the lock files of Office, and links, which could lead out of the folder.
func (o Options) notes(c tools.Caller) (sources []memory.Source, warning string) {
	if o.Notes == "" || !c.Admin || !c.Private {
		return nil, ""
	}
	root, err := filepath.EvalSymlinks(o.Notes)
	if err != nil {
		return nil, c.Lang.T("search_documents.folder_gone")
	}
	data, _ := filepath.EvalSymlinks(cmp.Or(o.Fence, o.DataDir)) // it holds other people's files
	if data != "" {
		data, _ = filepath.Abs(data)
	}
	entries := 0
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case path == root && (err != nil || !entry.IsDir() || path == data):
			warning = c.Lang.T("search_documents.folder_gone")
			return fs.SkipAll
		case path == root, err != nil:
		case strings.HasPrefix(entry.Name(), "."), strings.HasPrefix(entry.Name(), "~$"), path == data:
			if entry.IsDir() {
				return fs.SkipDir
			}
		case len(sources) == maxNotes, entries > maxEntries:
			warning = c.Lang.T("search_documents.folder_full", "Limit", maxNotes)
			return fs.SkipAll
		case entry.Type().IsRegular() && document.Known(path):
			name, _ := filepath.Rel(filepath.Dir(root), path)
			sources = append(sources, memory.Source{Name: filepath.ToSlash(name), Path: path})
		}
		return nil
	})
	return sources, warning
}
