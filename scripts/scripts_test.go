// Package scripts_test runs scripts/run against stand-ins for Nod, Ollama and Hugging Face.
package scripts_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	defaultChat  = "qwen3:4b-instruct"
	defaultEmbed = "qwen3-embedding:0.6b"
	// A model file here is its own answer to /api/show, after the GGUF mark.
	chatModel  = `GGUF{"capabilities":["completion","tools"]}`
	embedModel = `GGUF{"capabilities":["embedding"]}`
	qwenModel  = `GGUF{"capabilities":["completion"],"model_info":{"general.architecture":"qwen3"}}`
)

// machine is a home folder with a checkout, in which Ollama's library is out of reach.
type machine struct {
	t    *testing.T
	home string
	env  []string
	// hubChat is the default chat model on Hugging Face, which refuses everything else.
	hubChat string
}

func newMachine(t *testing.T) *machine {
	m := &machine{t: t, home: t.TempDir()}
	require.NoError(t, os.CopyFS(m.path("nod/scripts"), os.DirFS(".")))
	require.NoError(t, os.CopyFS(m.path("nod/locales/scripts"), os.DirFS("../locales/scripts")))
	require.NoError(t, os.CopyFS(m.path("nod/bin"), os.DirFS("testdata")))
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.env = []string{
		"HOME=" + m.home, "PATH=" + m.path("nod/bin") + ":" + os.Getenv("PATH"),
		"NOD_MODEL_URL=" + server.URL, "HF_ENDPOINT=" + server.URL,
	}
	return m
}

func (m *machine) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.URL.Path == "/api/version":
		_, _ = w.Write([]byte(`{"version":"0.24.0"}`))
	case r.URL.Path == "/api/show":
		var request struct{ Model string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		http.ServeFile(w, r, m.path("models/"+request.Model))
	case m.hubChat != "" && strings.Contains(r.URL.Path, "Qwen3-4B"):
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(m.hubChat))
	default:
		w.WriteHeader(http.StatusForbidden)
	}
}

func (m *machine) path(name string) string { return filepath.Join(m.home, name) }

func (m *machine) write(name, text string) {
	require.NoError(m.t, os.MkdirAll(filepath.Dir(m.path(name)), 0o755))
	require.NoError(m.t, os.WriteFile(m.path(name), []byte(text), 0o644))
}

func (m *machine) read(name string) string {
	data, err := os.ReadFile(m.path(name))
	require.NoError(m.t, err)
	return string(data)
}

func (m *machine) install(models ...string) {
	for _, name := range models {
		m.write("models/"+name, "{}")
	}
}

// run starts scripts/run with no terminal and "hello" on its standard input.
func (m *machine) run(args ...string) (stdout, stderr string, status int) {
	var out, log strings.Builder
	cmd := exec.Command(m.path("nod/scripts/run"), args...)
	cmd.Dir, cmd.Env = m.home, m.env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("hello"), &out, &log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	require.NoError(m.t, cmd.Start())
	_ = cmd.Wait()
	return out.String(), log.String(), cmd.ProcessState.ExitCode()
}

func TestReadyOllamaIsUsedAsItIs(t *testing.T) {
	m := newMachine(t)
	m.install(defaultChat, defaultEmbed)
	out, log, status := m.run("ask", "--yes", "two words")
	assert.Equal(t, defaultChat+" "+defaultEmbed+" [ask][--yes][two words] hello", out)
	assert.Empty(t, log)
	assert.Zero(t, status)
}

func TestNothingIsDownloadedWithoutAYes(t *testing.T) {
	m := newMachine(t)
	m.hubChat = chatModel
	m.env = append(m.env, "LANG=zh_CN.UTF-8")
	out, log, status := m.run()
	assert.Empty(t, out)
	assert.Contains(t, log, "没有终端")
	assert.Equal(t, 1, status)
	assert.NoDirExists(t, m.path("models"))
}

func TestDefaultResumesFromHuggingFaceAndGetsTools(t *testing.T) {
	m := newMachine(t)
	m.install(defaultEmbed, "test-chat")
	m.hubChat = "????" + qwenModel[4:]
	m.write("cache/work/default-chat/model.gguf.part", "GGUF")
	out, log, _ := m.run("--yes", "chat")
	require.Equal(t, defaultChat+" "+defaultEmbed+" [chat] hello", out, log)
	assert.Equal(t, qwenModel, m.read("models/"+defaultChat))
	assert.Contains(t, m.read("Modelfile"), ".ToolCalls")
	assert.NoDirExists(t, m.path("cache/work/default-chat"))
	assert.NoFileExists(t, m.path("data/.env"))
}

func TestBrokenOffDownloadIsNoReasonForAWeakerModel(t *testing.T) {
	m := newMachine(t)
	m.install(defaultEmbed, "test-chat")
	m.write("cache/work/default-chat/model.gguf.part", "GGUF")
	_, log, status := m.run("--yes")
	assert.Equal(t, 1, status, log)
	assert.NoFileExists(t, m.path("data/.env"))
}

func TestFallbackWarnsAndKeepsOtherSettings(t *testing.T) {
	m := newMachine(t)
	m.install("test-chat", "test-embed")
	m.write("data/.env", "# mine\nexport NOD_MODEL_CHAT = old\nNOD_TELEGRAM_TOKEN=secret")
	out, log, _ := m.run("--yes", "chat")
	assert.Equal(t, "test-chat test-embed [chat] hello", out)
	assert.Contains(t, log, "much weaker")
	assert.Equal(t, "# mine\nNOD_TELEGRAM_TOKEN=secret\nNOD_MODEL_CHAT=test-chat\nNOD_MODEL_EMBED=test-embed\n", m.read("data/.env"))
	info, err := os.Stat(m.path("data/.env"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
}

func TestChosenModelIsNeverReplaced(t *testing.T) {
	m := newMachine(t)
	m.install("test-chat", defaultEmbed)
	m.env = append(m.env, "NOD_MODEL_CHAT=qwne3")
	_, log, status := m.run("--yes")
	assert.Contains(t, log, "Could not get the model qwne3")
	assert.Equal(t, 1, status)
}

func TestOwnFilesAreImportedAndRecorded(t *testing.T) {
	m := newMachine(t)
	m.write("my model.gguf", chatModel)
	m.write("e.gguf", embedModel)
	out, log, _ := m.run("--chat-model", "my model.gguf", "--embed-model=e.gguf", "chat")
	require.Regexp(t, `^nod-chat:my_model-\d+ nod-embed:e-\d+ \[chat\] hello$`, out, log)
	names := strings.Fields(out)
	assert.Equal(t, "NOD_MODEL_CHAT="+names[0]+"\nNOD_MODEL_EMBED="+names[1]+"\n", m.read("data/.env"))

	m.write("e.gguf", embedModel+"\n")
	out, _, _ = m.run("--chat-model", "my model.gguf", "--embed-model", "e.gguf")
	assert.Contains(t, out, names[0])
	assert.NotContains(t, out, names[1], "another file of the same name is another model")
}

func TestWrongFileIsRefusedWithItsCause(t *testing.T) {
	m := newMachine(t)
	m.write("page.gguf", "<html>")
	m.write("e.gguf", embedModel)
	for file, cause := range map[string]string{
		"": "needs the path", "missing.gguf": "Cannot read", "page.gguf": "not a GGUF file", "e.gguf": "not a chat model",
	} {
		_, log, status := m.run("--chat-model", file)
		assert.Contains(t, log, cause)
		assert.NotZero(t, status)
	}
	assert.NoFileExists(t, m.path("data/.env"))
	models, err := os.ReadDir(m.path("models"))
	require.NoError(t, err)
	assert.Empty(t, models)
}

func TestBothLanguagesHaveTheSameTextsAndValues(t *testing.T) {
	values := func(language string) map[string]int {
		data, err := os.ReadFile("../locales/scripts/" + language + ".sh")
		require.NoError(t, err)
		counts := map[string]int{}
		for _, text := range regexp.MustCompile(`(?m)^(text_\w+)='([^']*)'$`).FindAllStringSubmatch(string(data), -1) {
			counts[text[1]] = strings.Count(text[2], "%s")
		}
		return counts
	}
	require.NotEmpty(t, values("en"))
	assert.Equal(t, values("en"), values("zh"))
}
