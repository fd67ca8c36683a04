package workspace

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/nod/nod/internal/disk"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// MaxListed bounds the entries that a listing or a search by name looks at.
	MaxListed = 50_000
	maxHints  = 5
)

// Find returns the file that a request names: an attachment, else one in the caller's workspace, else one in an
// added folder. A name in another case, or without its folder or its ending, serves where only one file fits.
func (s Spaces) Find(ctx context.Context, c tools.Caller, name string) (File, error) {
	clean, ok := s.clean(c, name)
	attached, isAttached := attachment(c, name)
	if isAttached && !c.FilesAreOld {
		return attached, nil
	}
	if !ok {
		return File{}, refusal(c, "files.outside", name)
	}
	file, err := s.Stored(ctx, c, clean)
	if err != nil && isAttached {
		return attached, nil
	}
	return file, err
}

func attachment(c tools.Caller, name string) (File, bool) {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	for _, file := range c.Files {
		if strings.EqualFold(file.Name, strings.TrimSpace(name)) {
			found, err := File{Name: file.Name, in: folder{dir: filepath.Dir(file.Path)}, path: filepath.Base(file.Path)}.stat()
			return found, err == nil
		}
	}
	return File{}, false
}

// Stored is Find without the attachments.
func (s Spaces) Stored(ctx context.Context, c tools.Caller, name string) (File, error) {
	clean, ok := s.clean(c, name)
	if !ok {
		return File{}, refusal(c, "files.outside", name)
	}
	for _, place := range []File{s.own(c.Owner).file(clean), s.placed(c, clean)} {
		if file, err := place.stat(); !errors.Is(err, fs.ErrNotExist) {
			return file, worded(c, clean, err)
		}
	}
	all, _ := s.List(ctx, c)
	want := "/" + strings.ToLower(clean)
	for _, short := range []func(string) string{func(name string) string { return name }, stem} {
		fits := slices.DeleteFunc(slices.Clone(all), func(f File) bool { return !strings.HasSuffix("/"+strings.ToLower(short(f.Name)), want) })
		if len(fits) == 1 {
			return fits[0], nil
		} else if len(fits) > 1 {
			return File{}, hinting(c, "files.several", clean, fits)
		}
	}
	if alike := near(all, clean); len(alike) > 0 {
		return File{}, hinting(c, "files.near", clean, alike)
	}
	return File{}, refusal(c, "files.missing", clean)
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// near returns the files whose names hold this one, or are a slip or two from it, nearest first.
func near(all []File, name string) []File {
	want := strings.ToLower(stem(path.Base(name)))
	distance := map[string]int{}
	all = slices.DeleteFunc(all, func(f File) bool {
		own := strings.ToLower(stem(path.Base(f.Name)))
		distance[f.Name] = levenshtein.ComputeDistance(own, want)
		return distance[f.Name] > len([]rune(want))/3 && !strings.Contains(own, want)
	})
	slices.SortStableFunc(all, func(a, b File) int { return distance[a.Name] - distance[b.Name] })
	return all
}

// Open opens the file that Find finds, whatever its size.
func (s Spaces) Open(ctx context.Context, c tools.Caller, name string) (File, *os.File, error) {
	file, err := s.Find(ctx, c, name)
	if err != nil {
		return file, nil, err
	}
	opened, err := file.Open()
	return file, opened, worded(c, file.Name, err)
}

// Read returns the bytes of the file that Find finds. One past MaxFileMB is refused unread.
func (s Spaces) Read(ctx context.Context, c tools.Caller, name string) (File, []byte, error) {
	file, err := s.Find(ctx, c, name)
	if err != nil {
		return file, nil, err
	}
	data, err := file.Bytes()
	return file, data, worded(c, file.Name, err)
}

var errTooLarge = errors.New("the file is too large")

// Bytes reads the file whole, unless it is past MaxFileMB.
func (f File) Bytes() ([]byte, error) {
	if f.Size > MaxFileMB<<20 {
		return nil, errTooLarge
	}
	opened, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, MaxFileMB<<20+1))
	if len(data) > MaxFileMB<<20 {
		return nil, errTooLarge
	}
	return data, err
}

// List returns the caller's files, newest first, and whether those are all.
func (s Spaces) List(ctx context.Context, c tools.Caller) (all []File, whole bool) {
	seen := 0
	whole = true
	for _, f := range append([]folder{s.own(c.Owner)}, s.added(c)...) {
		root, err := f.root()
		if err != nil {
			continue
		}
		err = fs.WalkDir(root.FS(), ".", func(rel string, entry fs.DirEntry, unreadable error) error {
			if seen++; seen > MaxListed {
				return errTooLarge
			}
			if unreadable != nil || rel == "." {
				return ctx.Err()
			}
			info, err := entry.Info()
			barred := err != nil || f.bars(info)
			if barred && entry.IsDir() {
				return fs.SkipDir
			}
			if !barred && !entry.IsDir() && !strings.HasPrefix(entry.Name(), disk.Partial) {
				file := f.file(rel)
				file.Size, file.Modified = info.Size(), info.ModTime()
				all = append(all, file)
			}
			return ctx.Err()
		})
		whole = errors.Join(err, root.Close()) == nil && whole
	}
	slices.SortFunc(all, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(a.Name, b.Name)) })
	return all, whole
}

func refusal(c tools.Caller, key, name string, pairs ...any) *tools.Error {
	pairs = append(pairs, "Name", words.Clip(name, maxName))
	return &tools.Error{Code: tools.Failed, Text: c.Lang.T(key, pairs...), Hint: locales.English.T(key, pairs...)}
}

func hinting(c tools.Caller, key, name string, files []File) *tools.Error {
	var names []string
	for _, file := range files[:min(len(files), maxHints)] {
		names = append(names, "• "+file.Name)
	}
	return refusal(c, key, name, "Names", strings.Join(names, "\n"))
}

// worded turns what the file system said about a file into a sentence.
func worded(c tools.Caller, name string, err error) error {
	if err == nil {
		return nil
	}
	key := "files.failed"
	switch {
	case errors.Is(err, errBarred):
		key = "files.barred"
	case errors.Is(err, errFolder):
		key = "files.is_folder"
	case errors.Is(err, errTooLarge):
		key = "files.too_large"
	case errors.Is(err, fs.ErrNotExist):
		key = "files.missing"
	case errors.Is(err, fs.ErrPermission):
		key = "files.denied"
	}
	failure := refusal(c, key, name, "Limit", MaxFileMB)
	failure.Err = err
	return failure
}
