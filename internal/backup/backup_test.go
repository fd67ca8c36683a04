package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
)

var noon = time.Date(2027, 3, 8, 12, 0, 0, 0, time.UTC)

func folder(tb testing.TB, files map[string]string) Layout {
	l := Layout{Dir: tb.TempDir(), Store: "nod.db", Local: []string{"cache"}, Secrets: []string{".env", "nod.yaml"}, Peoples: []string{"files"}}
	for name, content := range files {
		path := filepath.Join(l.Dir, name)
		require.NoError(tb, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)))
	}
	return l
}

func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func storeIn(tb testing.TB, dir string) store.Store {
	s, err := bolt.Open(filepath.Join(dir, "nod.db"), &clock.Clock{})
	require.NoError(tb, err)
	tb.Cleanup(func() { _ = s.Close() })
	return s
}

func dump(t *testing.T, s store.Store) (items []string) {
	require.NoError(t, store.Dump(t.Context(), s, func(item store.Item) error {
		items = append(items, fmt.Sprint(item))
		return nil
	}))
	return items
}

func backedUp(t *testing.T, l Layout) (string, store.Store, Written) {
	s := storeIn(t, l.Dir)
	require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error {
		return errors.Join(tx.Put("事实/\xff", []byte("\x00bees")), tx.Put("empty", nil), tx.Enqueue("due/slack", "a", noon), tx.Enqueue("run/slack", "b", time.Time{}))
	}))
	path := filepath.Join(t.TempDir(), "nod.zip")
	written, err := Write(t.Context(), path, s, l, noon)
	require.NoError(t, err)
	return path, s, written
}

func staged(t *testing.T, path string, l Layout) (*Archive, *Staged) {
	a, err := Open(t.Context(), path, l)
	require.NoError(t, err)
	t.Cleanup(func() { _ = a.Close() })
	s, err := Stage(a.layout)
	require.NoError(t, errors.Join(err, a.Unpack(t.Context(), s.Dir)))
	return a, s
}

func TestARestoreBringsAllBackAndKeepsWhatWasThere(t *testing.T) {
	from := folder(t, map[string]string{"files/a/账单.csv": "1,2", "files/a/b\\c": "", "cache/x": "x", ".env": "old", "nod.yaml": "old", "nod.db.draft": "x"})
	require.NoError(t, errors.Join(os.Symlink("账单.csv", filepath.Join(from.Dir, "files/a/link")), os.Mkdir(filepath.Join(from.Dir, "files/empty"), 0o700)))
	path, original, written := backedUp(t, from)
	assert.Equal(t, Summary{Made: noon, Records: 2, Jobs: 2, Files: 4, Secrets: []string{".env", "nod.yaml"}}, written.Summary)
	assert.Equal(t, []string{"files/a/link"}, written.Skipped)
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode())

	to := folder(t, map[string]string{"files/b": "newer", "cache/y": "y", ".env": "own", "nod.db": "damaged"})
	a, s := staged(t, path, to)
	assert.Equal(t, written.Summary, a.Summary)
	done, err := s.Swap(noon)
	require.NoError(t, err)
	s.Discard()
	const aside = "before-restore-2027-03-08-120000"
	assert.Equal(t, Restored{Aside: filepath.Join(to.Dir, aside), Kept: []string{".env"}}, done)
	assert.Equal(t, map[string]string{
		"files/a/账单.csv": "1,2", "files/a/b\\c": "", "cache/y": "y", ".env": "own", "nod.yaml": "old", aside + "/files/b": "newer", aside + "/nod.db": "damaged",
	}, filesIn(t, to.Dir))
	assert.DirExists(t, filepath.Join(to.Dir, "files/empty"))
	loaded := storeIn(t, to.Dir)
	require.NoError(t, a.Load(t.Context(), loaded))
	assert.Equal(t, dump(t, original), dump(t, loaded))

	_, s = staged(t, path, to)
	done, err = s.Swap(noon)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(to.Dir, aside+"-2"), done.Aside)
	assert.FileExists(t, filepath.Join(to.Dir, aside, "files/b"))
}

func TestASwapThatFailsAnywhereIsTakenBack(t *testing.T) {
	path, _, _ := backedUp(t, folder(t, map[string]string{"files/a": "old", "undo/a": "old"}))
	before := map[string]string{"files/a": "new", "nod.db": "new"}
	for failing := range 4 {
		to := folder(t, before)
		_, s := staged(t, path, to)
		calls := 0
		s.rename = func(from, to string) error {
			if calls++; calls == failing+1 {
				return assert.AnError
			}
			return os.Rename(from, to)
		}
		_, err := s.Swap(noon)
		require.ErrorIs(t, err, assert.AnError)
		s.Discard()
		assert.Equal(t, before, filesIn(t, to.Dir))
	}
}

func TestABackupReplacesOnlyABackupAndOnlyWhenWhole(t *testing.T) {
	l := folder(t, map[string]string{"backups/thesis.zip": "mine"})
	s, dir := storeIn(t, l.Dir), filepath.Join(l.Dir, "backups")
	_, err := Write(t.Context(), filepath.Join(dir, "thesis.zip"), s, l, noon)
	require.ErrorIs(t, err, ErrTaken)
	for range 2 {
		written, err := Write(t.Context(), filepath.Join(dir, "nod.zip"), s, l, noon)
		require.NoError(t, err)
		assert.Equal(t, 1, written.Files, "a backup holds no backup")
	}
	before := filesIn(t, dir)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Write(ended, filepath.Join(dir, "nod.zip"), s, l, noon)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, filesIn(t, dir))
	assert.Equal(t, []string{"nod.zip", "thesis.zip"}, slices.Sorted(maps.Keys(before)))
}

func TestNoCutOrChangedByteRestoresWrongData(t *testing.T) {
	t.Parallel()
	l := folder(t, map[string]string{"files/a": "hello"})
	path, _, written := backedUp(t, l)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	try := func(data []byte) (*Archive, error) {
		require.NoError(t, os.WriteFile(path, data, 0o600))
		return Open(t.Context(), path, l)
	}
	for at := range whole {
		_, err := try(whole[:at])
		require.ErrorIs(t, err, map[bool]error{true: ErrForeign, false: ErrDamaged}[at < 45], "cut at %d", at)
		changed := bytes.Clone(whole)
		changed[at] ^= 0x11
		if a, err := try(changed); err == nil { // a byte that nothing reads
			dir := t.TempDir()
			require.NoError(t, errors.Join(a.Unpack(t.Context(), dir), a.Close()))
			require.Equal(t, written.Summary, a.Summary, "byte %d", at)
			require.Equal(t, map[string]string{"files/a": "hello"}, filesIn(t, dir), "byte %d", at)
		}
	}
}

// forged returns an archive with a true digest and one more entry.
func forged(t *testing.T, head, name string, mode fs.FileMode) string {
	var data bytes.Buffer
	w := &writer{zip: zip.NewWriter(&data), digest: sha256.New()}
	add := func(name, content string, mode fs.FileMode) {
		require.NoError(t, w.add(name, noon, mode, func(to io.Writer) error { _, err := io.WriteString(to, content); return err }))
	}
	add(manifestEntry, head, 0o600)
	add(itemsEntry, "", 0o600)
	add(name, "x", mode)
	add(digestEntry, fmt.Sprintf("%x\n", w.digest.Sum(nil)), 0o600)
	path := filepath.Join(t.TempDir(), "nod.zip")
	require.NoError(t, errors.Join(w.zip.Close(), os.WriteFile(path, data.Bytes(), 0o600)))
	return path
}

func TestWhatIsNewerForeignOrOutOfPlaceIsRefused(t *testing.T) {
	const current = `{"format":1,"store":1}`
	l := folder(t, map[string]string{"text": "hello", "empty.zip": "PK\x05\x06" + string(make([]byte, 18))})
	open := func(path string) error {
		a, err := Open(t.Context(), path, l)
		if err == nil {
			return a.Close()
		}
		return err
	}
	require.NoError(t, open(forged(t, current, "data/a", 0o600)))
	for _, name := range []string{"data/../a", "data//a", "/a", "a", "data/.", "data/a/../../b", "data/nod.db", "data/NOD.DB", "data/cache/a", "data/before-restore-1/a"} {
		assert.ErrorIs(t, open(forged(t, current, name, 0o600)), ErrUnsafe, name)
	}
	assert.ErrorIs(t, open(forged(t, current, "data/a", fs.ModeSymlink|0o600)), ErrUnsafe)
	assert.ErrorIs(t, open(forged(t, `{"format":2,"store":1}`, "new", 0o600)), ErrNewer)
	assert.ErrorIs(t, open(forged(t, `{"format":1,"store":99}`, "data/a", 0o600)), ErrNewer)
	assert.ErrorIs(t, open(filepath.Join(l.Dir, "text")), ErrForeign)
	assert.ErrorIs(t, open(filepath.Join(l.Dir, "empty.zip")), ErrForeign)
	assert.ErrorIs(t, open(filepath.Join(l.Dir, "missing")), fs.ErrNotExist)
}

func BenchmarkMillionRecords(b *testing.B) {
	l, n := folder(b, nil), 0
	s, path := storeIn(b, l.Dir), filepath.Join(b.TempDir(), "nod.zip")
	require.NoError(b, store.Load(b.Context(), s, func() (store.Item, error) {
		if n++; n > 1e6 {
			return store.Item{}, io.EOF
		}
		return store.Item{Key: fmt.Sprintf("%09d", n), Value: fmt.Appendf(nil, `{"kind":"said","text":"%x%100d"}`, sha256.Sum256(fmt.Append(nil, n)), n)}, nil
	}))
	b.Run("back up", func(b *testing.B) {
		for b.Loop() {
			_, err := Write(b.Context(), path, s, l, noon)
			require.NoError(b, err)
		}
	})
	b.Run("check and load", func(b *testing.B) {
		for b.Loop() {
			a, err := Open(b.Context(), path, l)
			require.NoError(b, err)
			require.NoError(b, errors.Join(a.Load(b.Context(), storeIn(b, b.TempDir())), a.Close()))
		}
	})
}
