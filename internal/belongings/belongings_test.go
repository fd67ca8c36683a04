package belongings

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/workspace"
	"github.com/nod/nod/memory"
)

// Every "name/" that starts a key in the source must be moved, or be listed here as nobody's own.
func TestNoKeyFamilyOrFolderIsForgotten(t *testing.T) {
	nobodys := strings.Fields(`run event turn place fresh summary spoken button outbox sent post catchup upload menu knock version rated
		login code pending ledger facet total prompt upkeep
		person account examples text image audio multipart xl zoneinfo posix files`)
	folders := []string{"workspaces", "undo", "files", "oauth", "bills"}
	key := regexp.MustCompile(`"([a-z_]+)/" *\+|(?m:^(?:const)?\s*\w+ += "([a-z_]+)/"$)|Sprintf\("([a-z_]+)/%`)
	folder := regexp.MustCompile(`Join\((?:[\w.]+, )?"([a-z_]+)", ids\.Of\(`)
	vectors := regexp.MustCompile(`\wKind += "([a-z]+)"`)
	seen := map[string]bool{"vector": true}
	require.NoError(t, fs.WalkDir(os.DirFS("../.."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && slices.Contains([]string{".git", "_scratch", "fake", "adapters", "storetest", "eval", "mirror"}, entry.Name()) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(filepath.Join("../..", path))
		for _, m := range key.FindAllStringSubmatch(string(source), -1) {
			name := m[1] + m[2] + m[3]
			seen[name] = true
			assert.True(t, families[name] != nil || slices.Contains(nobodys, name), "%s: the keys %s/…", path, name)
		}
		for _, m := range folder.FindAllStringSubmatch(string(source), -1) {
			assert.Contains(t, folders, m[1], path)
		}
		for _, m := range vectors.FindAllStringSubmatch(string(source), -1) {
			if strings.HasPrefix(path, "memory/") {
				seen["vector"+m[1]] = true
				assert.Contains(t, families, "vector"+m[1], path)
			}
		}
		return err
	}))
	for name := range families {
		assert.True(t, seen[name], "the search misses %s", name)
	}
}

func moved(t *testing.T, dir string, records map[string]string, then func(store.Tx)) map[string]string {
	s, err := bolt.Open(filepath.Join(dir, "nod.db"), &clock.Clock{})
	require.NoError(t, err)
	defer s.Close()
	after := map[string]string{}
	require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error {
		for key, value := range records {
			require.NoError(t, tx.Put(key, []byte(value)))
		}
		require.NoError(t, Move(tx, workspace.Spaces{DataDir: dir}, "slack:U1", "owner"))
		then(tx)
		return tx.Scan("", func(key string, value []byte) bool { after[key] = string(value); return true })
	}))
	return after
}

func TestRecordsMoveAndNoneIsOverwritten(t *testing.T) {
	after := moved(t, t.TempDir(), map[string]string{
		"fact/slack:U1/a":         `{"text":"\"by\":\"slack:U1\"","by":"slack:U1"}`,
		"fact/slack:U12/a":        `{"by":"slack:U12"}`,
		"schedule/chat:c/a":       `{"person":"slack:U1","owner":"chat:c"}`,
		"contact/slack:U1/bo":     `{"address":"b@example.org"}`,
		"contact/owner/bo":        `{"address":"a@example.org"}`,
		"profile/slack:U1":        `{"city":"Oslo","zone":"UTC"}`,
		"profile/owner":           `{"city":"Rome"}`,
		"lessons/slack:U1":        `[2]`,
		"lessons/owner":           `[1]`,
		"rule/slack:U1/send/own":  `{"person":"slack:U1","mode":"off"}`,
		"rule/owner/send/own":     `{"person":"owner","mode":"allow"}`,
		stem("bills", "slack:U1"): `{"run":"r"}`,
	}, func(store.Tx) {})

	assert.Equal(t, map[string]string{
		"fact/owner/a":         `{"text":"\"by\":\"slack:U1\"","by":"owner"}`,
		"fact/slack:U12/a":     `{"by":"slack:U12"}`,
		"schedule/chat:c/a":    `{"person":"owner","owner":"chat:c"}`,
		"contact/slack:U1/bo":  `{"address":"b@example.org"}`,
		"contact/owner/bo":     `{"address":"a@example.org"}`,
		"profile/owner":        `{"city":"Rome","zone":"UTC"}`,
		"lessons/owner":        `[1,2]`,
		"rule/owner/send/own":  `{"person":"owner","mode":"off"}`,
		stem("bills", "owner"): `{"run":"r"}`,
	}, after)
}

func TestWhatOneForgotStaysForgottenAndTakesNothingOfTheOthers(t *testing.T) {
	dir, early := t.TempDir(), time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	path := "files/" + ids.Of("slack:U1") + "/r/lease.txt"
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, path), nil, 0o600))

	moved(t, dir, map[string]string{
		"forgotten/owner/a":               `{"at":"2027-02-01T00:00:00Z","all":true}`,
		"run/mine":                        `{"id":"mine","owner":"owner","at":"2027-01-01T00:00:00Z"}`,
		"run/theirs":                      `{"id":"theirs","owner":"slack:U1","at":"2027-01-01T00:00:00Z"}`,
		"document/owner/" + ids.Of("old"): `{"name":"old.txt","path":"old","at":"2027-01-01T00:00:00Z"}`,
		"document/slack:U1/a":             `{"name":"lease.txt","path":"` + path + `","at":"2027-01-01T00:00:00Z"}`,
	}, func(tx store.Tx) {
		gone, err := memory.Forgotten(tx, "owner")
		require.NoError(t, err)
		assert.True(t, gone.Hides("mine", early, ""))
		assert.False(t, gone.Hides("theirs", early, ""))
		documents, err := memory.Documents(tx, "owner")
		require.NoError(t, err)
		require.Len(t, documents, 1)
		assert.FileExists(t, filepath.Join(dir, documents[0].Path))
		assert.Contains(t, documents[0].Path, ids.Of("owner"))
	})
}
