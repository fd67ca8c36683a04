//go:build unix

package main_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/testserver"
)

// node returns another machine with the same settings, and a data folder of its own.
func (h *home) node() *home {
	other := *h
	other.env = maps.Clone(h.env)
	other.env["NOD_DATA_DIR"] = filepath.Join(h.t.TempDir(), "data")
	return &other
}

func sharedHome(t *testing.T) *home {
	t.Parallel()
	h := newHome(t)
	h.env["NOD_STORE_POSTGRES_URL"] = testserver.Postgres(t).Database(t)
	return h
}

func TestFilesMemoriesAndQuestionsAreTheSameOnEveryNode(t *testing.T) {
	a := sharedHome(t)
	b := a.node()
	large := strings.Repeat("0123456789abcde\n", 40_000)
	a.ok("ask", "--file", a.write("large.txt", large), "--file", a.write("笔记.txt", "first"))
	sent, err := os.ReadFile(regexp.MustCompile(`/\S+large.txt`).FindString(b.ok("tool", "send_file", `{"path":"large.txt"}`)))
	require.NoError(t, err)
	assert.True(t, string(sent) == large)

	b.ok("tool", "write_file", `{"path":"笔记.txt","content":"second"}`, "--yes")
	assert.Contains(t, a.ok("tool", "read_file", `{"path":"笔记.txt"}`), "second")
	a.ok("ask", "/undo", "--yes")
	assert.Contains(t, b.ok("tool", "read_file", `{"path":"笔记.txt"}`), "first")
	a.ok("tool", "delete_file", `{"path":"large.txt"}`, "--yes")
	assert.NotContains(t, b.ok("ask", "/files"), "large")

	a.ok("ask", "/remember I keep bees in Zanzibar")
	assert.Contains(t, b.ok("ask", "/memory"), "Zanzibar")
	b.ok("ask", "/forget bees", "--yes")
	a.ok("erase")
	assert.NotContains(t, b.ok("audit", "--json"), "Zanzibar")

	assert.Contains(t, a.ok("tool", "send_email", `{"to":"Kim, bo@example.org","body":"Hello."}`), "Kim")
	assert.Regexp(t, "kim@example.org.*bo@example.org", b.ok("ask", "kim@example.org"))
}

func TestAccountsOnTwoNodesAreLinkedWithTheirFiles(t *testing.T) {
	a := sharedHome(t)
	b := a.node()
	telegram, slack := a.telegram(), b.slack()
	b.env["NOD_SLACK_ALLOW"] = "UOTHER," + slackOwner
	a.env["NOD_SLACK_ALLOW"], b.env["NOD_TELEGRAM_ALLOW"] = b.env["NOD_SLACK_ALLOW"], a.env["NOD_TELEGRAM_ALLOW"]
	first, second := a.open(telegram), b.open(slack)

	slack.ShareFile(slackOwner, fakeslack.DMChannel(slackOwner), "", fakeslack.File{Name: "note.txt", Content: []byte("in the shed")})
	second.next()
	code := regexp.MustCompile(`[A-Z2-7]{10}`).FindString(first.ask("/link").text)
	second.approve(second.ask(code))
	first.approve(first.awaitText("Slack " + slackOwner))
	first.send(`/tool read_file {"path":"note.txt"}`)
	first.awaitText("in the shed")
}

func TestAnInstallationMovesToPostgresAndBack(t *testing.T) {
	h := sharedHome(t)
	url := h.env["NOD_STORE_POSTGRES_URL"]
	local := h.node()
	local.env["NOD_DATA_DIR"], local.env["NOD_STORE_POSTGRES_URL"] = h.data(), ""
	fixture, err := filepath.Abs(filepath.Join(fixtures, "format-1"))
	require.NoError(t, err)
	local.ok("restore", filepath.Join(fixture, "backup.zip"))
	h.write("data/telegram.json", `{"upgraded":{"-55":-100555}}`)
	h.write("data/routines/mine.txt", "mine")
	assert.Equal(t, 2, local.run("move", "postgres").status)
	assert.Contains(t, h.fails("move", "file"), "holds no installation")
	assert.Contains(t, h.run("doctor", "--quick").stdout, "nod move postgres")

	assert.Regexp(t, `verified \(records: \d{3}, waiting jobs: 4, files: 3\)`, h.ok("move", "postgres"))
	assert.Contains(t, h.fails("move", "postgres"), "--replace")
	other := h.node()
	c := useFixture(other, fixture)
	assert.Contains(t, h.fails("move", "file"), "is running")
	c.process.signal(syscall.SIGTERM)
	other.ok("tool", "write_file", `{"path":"later.txt","content":"made on Postgres"}`, "--yes")

	h.ok("backup", "shared.zip")
	restored := local.node()
	restored.ok("restore", "shared.zip")
	assert.Contains(t, h.ok("move", "file"), "verified")
	for _, home := range []*home{local, restored} {
		assert.Contains(t, home.ok("tool", "read_file", `{"path":"later.txt"}`), "made on Postgres")
		assert.Contains(t, home.ok("tool", "read_file", `{"path":"note.txt"}`), "in the shed")
		assert.Contains(t, home.ok("audit", "--outward"), "Sent to bo@example.org")
		files := home.stored()
		assert.Contains(t, files["telegram.json"], "100555")
		assert.Equal(t, "mine", files["routines/mine.txt"])
		assert.NotContains(t, files["nod.db"], "~file/")
	}
	h.ok("move", "postgres", "--replace")

	h.env["NOD_STORE_POSTGRES_URL"] = strings.Replace(url, "postgres@", "nobody:hunter2-hunter2@", 1)
	got := h.run("ask", "/help")
	assert.NotZero(t, got.status)
	assert.Contains(t, got.stderr, "store.postgres_url")
	assert.NotContains(t, got.stderr, "hunter2")
}

func TestTheDoctorTriesEachModelHostAndWorkGoesToThoseThatAnswer(t *testing.T) {
	t.Parallel()
	h, gone, other := newHome(t), fakeollama.New(), fakeollama.New()
	defer other.Close()
	gone.Close()
	other.SetEmbedSize(64)
	h.env["NOD_MODEL_URL"] = fmt.Sprintf("%s, %s", strings.Replace(gone.URL, "//", "//me:hunter2,x@", 1), h.model.URL)
	h.scripted(fakeollama.Answer{Content: "They hold hands."})
	assert.Contains(t, h.ok("ask", "tell me about otters"), "They hold hands.")

	h.env["NOD_MODEL_URL"] += "," + other.URL
	said := h.run("doctor", "--quick").stdout
	for _, line := range []string{"✗ Ollama " + gone.URL, "✓ Ollama " + h.model.URL, "not the same on every host"} {
		assert.Contains(t, said, line)
	}
	assert.NotContains(t, said, "hunter2")
}
