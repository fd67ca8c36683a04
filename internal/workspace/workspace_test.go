package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/tools"
)

var (
	owner   = tools.Caller{Owner: "owner", Admin: true, Private: true}
	guest   = tools.Caller{Owner: "guest", Private: true}
	channel = tools.Caller{Owner: "chat:1", Admin: true}
)

func put(t *testing.T, text string, elements ...string) string {
	t.Helper()
	path := filepath.Join(elements...)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func write(t *testing.T, s Spaces, c tools.Caller, name, text string) (key string) {
	t.Helper()
	was, err := s.Current(c, name)
	require.NoError(t, err)
	key = ids.Random()
	require.NoError(t, s.Write(tools.Call{Caller: c, Key: key}, was, []byte(text)))
	return key
}

// read returns a file's text, or the refusal.
func read(t *testing.T, s Spaces, c tools.Caller, name string) string {
	t.Helper()
	_, data, err := s.Read(t.Context(), c, name)
	if err != nil {
		var failure *tools.Error
		require.ErrorAs(t, err, &failure)
		return failure.Text
	}
	return string(data)
}

func names(t *testing.T, s Spaces, c tools.Caller) (all []string) {
	files, whole := s.List(t.Context(), c)
	assert.True(t, whole)
	for _, file := range files {
		all = append(all, file.Name)
	}
	return all
}

func TestNoPathOrLinkLeavesTheWorkspace(t *testing.T) {
	s := Spaces{DataDir: t.TempDir()}
	write(t, s, guest, "sub/mine.txt", "mine")
	own := s.own(guest.Owner).dir
	outside := put(t, "beyond", own, "..", "x.txt")
	require.NoError(t, os.Symlink(outside, filepath.Join(own, "link.txt")))
	require.NoError(t, os.Symlink("..", filepath.Join(own, "up")))
	require.NoError(t, os.Symlink("../new.txt", filepath.Join(own, "dangling.txt")))
	mine, err := s.Current(guest, "sub/mine.txt")
	require.NoError(t, err)
	call := tools.Call{Caller: guest, Key: "k"}
	for _, name := range []string{
		"../x.txt", "sub/../../x.txt", outside, `..\x.txt`, `sub\..\..\x.txt`, `C:\x.txt`, "C:x.txt", `\\host\share\x.txt`, `\x.txt`,
		".. /x.txt", "x.txt:stream", "x\x00.txt", "", "link.txt", "up/x.txt", "up/new.txt", "dangling.txt",
		strings.Repeat("a/", maxDepth) + "x", strings.Repeat("a", maxName+1),
	} {
		assert.Regexp(t, "is outside|is a link", read(t, s, guest, name), name)
		assert.Error(t, s.Write(call, Version{Name: name}, []byte("changed")), name)
		assert.Error(t, s.Move(call, mine, name), name)
		assert.Error(t, s.Delete(call, Version{Name: name, Sum: (&content{data: []byte("beyond")}).sum()}), name)
	}
	assert.Equal(t, []string{"sub/mine.txt"}, names(t, s, guest))
	assert.NoFileExists(t, filepath.Join(own, "..", "new.txt"))
	data, _ := os.ReadFile(outside)
	assert.Equal(t, "beyond", string(data))
}

func TestNobodyReachesAnothersFiles(t *testing.T) {
	home := t.TempDir()
	s := Spaces{DataDir: filepath.Join(home, "data"), Writable: []string{home}}
	key := write(t, s, guest, "diary.txt", "the guest's")
	write(t, s, owner, "plan.txt", "the owner's")
	label := filepath.Base(home)
	put(t, "shared", home, "paper.txt")
	put(t, "token", home, ".env")
	put(t, "token", home, "nod.yaml")

	assert.ElementsMatch(t, []string{"plan.txt", label + "/paper.txt"}, names(t, s, owner))
	assert.Equal(t, []string{"diary.txt"}, names(t, s, guest))
	assert.Empty(t, names(t, s, channel))
	for _, name := range []string{label + "/.env", label + "/nod.yaml", filepath.Join(s.own(guest.Owner).dir, "diary.txt")} {
		assert.Contains(t, read(t, s, owner, name), "leave it alone", name)
	}
	assert.Error(t, s.Write(tools.Call{Caller: owner}, Version{Name: label + "/.profile"}, nil))
	assert.Equal(t, "shared", read(t, s, owner, filepath.Join(home, "paper.txt")))
	for _, c := range []tools.Caller{guest, channel} {
		for _, name := range []string{"plan.txt", "paper.txt", label + "/paper.txt", filepath.Join(home, "paper.txt"), "../" + ids.Of("owner") + "/plan.txt"} {
			assert.Regexp(t, "no file called “[^”]+”. Send|is outside", read(t, s, c, name), name)
		}
	}
	_, _, err := s.Undo(owner, key)
	assert.Error(t, err)
	assert.Equal(t, "the guest's", read(t, s, guest, "diary.txt"))
}

func TestANameIsLookedUpInOrderAndNearOnesAreOffered(t *testing.T) {
	docs := filepath.Join(t.TempDir(), "Docs")
	s := Spaces{DataDir: t.TempDir(), ReadOnly: []string{docs}}
	put(t, "folder", docs, "2026", "Budget.csv")
	assert.Equal(t, "folder", read(t, s, owner, "budget"))
	_, err := s.Current(owner, "docs/2026/Budget.csv")
	assert.ErrorContains(t, err, "only read")
	write(t, s, owner, "Budget.csv", "workspace")
	assert.Equal(t, "workspace", read(t, s, owner, "Budget.csv"))
	assert.Regexp(t, "(?s)Several.*Docs/2026/Budget.csv", read(t, s, owner, "budget"))
	assert.Regexp(t, "(?s)come close.*Budget.csv", read(t, s, owner, "budgte.csv"))
	sender := owner
	sender.Files = []tools.File{{Name: "Budget.csv", Path: put(t, "attached", t.TempDir(), "Budget.csv")}}
	assert.Equal(t, "attached", read(t, s, sender, "some/where/budget.csv"))
}

func TestAFilePastTheLimitIsRefusedUnread(t *testing.T) {
	s := Spaces{DataDir: t.TempDir()}
	require.NoError(t, os.Truncate(put(t, "", s.own(guest.Owner).dir, "huge.txt"), 8<<30))
	assert.Contains(t, read(t, s, guest, "huge.txt"), "larger than 100 MB")
	_, err := s.Current(guest, "huge.txt")
	assert.ErrorContains(t, err, "larger than 100 MB")
}

func TestASecondFileOfTheSameNameLosesNothing(t *testing.T) {
	s := Spaces{DataDir: t.TempDir()}
	for _, text := range []string{"first", "second", "second", "third"} {
		require.NoError(t, s.Take(guest.Owner, put(t, text, s.DataDir, "files", ids.Of(guest.Owner), text, "a.txt")))
	}
	assert.Len(t, names(t, s, guest), 3)
	for name, text := range map[string]string{"a.txt": "third", "a (1).txt": "first", "a (2).txt": "second"} {
		assert.Equal(t, text, read(t, s, guest, name))
	}
	require.NoError(t, s.EraseCopies("files/"+ids.Of(guest.Owner)+"/first/a.txt"))
	assert.ElementsMatch(t, []string{"a.txt", "a (2).txt"}, names(t, s, guest))
}

func TestChangesAreUndoneUnlessTheFileHasChangedSince(t *testing.T) {
	s := Spaces{DataDir: t.TempDir()}
	created, replaced := write(t, s, guest, "a.txt", "one"), write(t, s, guest, "a.txt", "two")
	_, _, err := s.Undo(guest, created)
	assert.ErrorContains(t, err, "has changed since")
	assert.ErrorContains(t, s.Write(tools.Call{Caller: guest}, Version{Name: "a.txt"}, nil), "has changed since I showed")

	was, _ := s.Current(guest, "a.txt")
	require.NoError(t, s.Move(tools.Call{Caller: guest, Key: "moved"}, was, "old/b.txt"))
	was.Name = "old/b.txt"
	require.NoError(t, s.Delete(tools.Call{Caller: guest, Key: "deleted"}, was))
	assert.Empty(t, names(t, s, guest))
	for _, step := range [][3]string{{"deleted", "old/b.txt", "two"}, {"moved", "a.txt", "two"}, {replaced, "a.txt", "one"}} {
		_, _, err := s.Undo(guest, step[0])
		require.NoError(t, err)
		assert.Equal(t, []string{step[1]}, names(t, s, guest))
		assert.Equal(t, step[2], read(t, s, guest, step[1]))
	}
	_, removed, err := s.Undo(guest, created)
	require.NoError(t, err)
	assert.Equal(t, []string{"a.txt"}, removed)
	_, _, err = s.Undo(guest, created)
	assert.ErrorContains(t, err, "undone already")
}
