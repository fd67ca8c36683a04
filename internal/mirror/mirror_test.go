package mirror

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/store/bolt"
)

const group Group = "someone"

type node struct {
	*Mirror
	t *testing.T
}

func twoNodes(t *testing.T) (a, b node) {
	s, err := bolt.Open(filepath.Join(t.TempDir(), "nod.db"), &clock.Clock{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return node{&Mirror{Store: s, Dir: t.TempDir()}, t}, node{&Mirror{Store: s, Dir: t.TempDir()}, t}
}

func (n node) path(name string) string {
	return filepath.Join(n.Dir, "workspaces", string(group), name)
}

func (n node) write(name, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(n.path(name)), 0o700), os.WriteFile(n.path(name), []byte(text), 0o600))
}

func (n node) change(do func() error) error { return n.Change(n.t.Context(), do, group) }

func (n node) keep(name, text string) {
	require.NoError(n.t, n.change(func() error { return n.write(name, text) }))
}

func (n node) read(name string) string {
	require.NoError(n.t, n.Sync(n.t.Context(), group))
	data, _ := os.ReadFile(n.path(name))
	return string(data)
}

func TestAChangeThatFailsIsTakenBack(t *testing.T) {
	a, _ := twoNodes(t)
	a.keep("note", "first")
	assert.Error(t, a.change(func() error { return errors.Join(a.write("note", "half"), a.write("new", "half"), assert.AnError) }))
	assert.Equal(t, []string{"first", ""}, []string{a.read("note"), a.read("new")})
}

func TestOfTwoChangesAtOnceOnlyAClashIsRefused(t *testing.T) {
	a, b := twoNodes(t)
	meanwhile := func(mine, theirs string) error {
		return a.change(func() error {
			b.keep(theirs, "from b")
			return a.write(mine, "from a")
		})
	}
	require.NoError(t, meanwhile("one", "two"))
	assert.Equal(t, []string{"from b", "from a"}, []string{a.read("two"), b.read("one")})
	assert.ErrorIs(t, meanwhile("one", "one"), ErrConflict)
	assert.Equal(t, "from b", a.read("one"))
}

func TestAFileTakesTheNameOfAnEmptiedFolder(t *testing.T) {
	a, b := twoNodes(t)
	a.keep("reports/march", "old")
	require.Equal(t, "old", b.read("reports/march"))
	require.NoError(t, a.change(func() error { return os.Remove(a.path("reports/march")) }))
	b.keep("reports", "a file")
	assert.Equal(t, "a file", a.read("reports"))
}

func TestALostCopyDeletesNothing(t *testing.T) {
	a, b := twoNodes(t)
	a.keep("note", "first")
	require.NoError(t, os.RemoveAll(filepath.Join(a.Dir, "workspaces")))
	a.keep("other", "second")
	assert.Equal(t, "first", b.read("note"))
}
