//go:build unix

// These tests run the built binary, as a person or a script does.
package main_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/internal/fake/fakeweather"
)

// patience bounds every wait. It is for a busy machine, and no measure of speed.
const patience = time.Minute

// scratch holds the binary and the router's cache, for all tests.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "nod-test-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	m.Run()
}

// binary builds Nod once, as people get it. The race detector would make its hundreds of starts take minutes.
var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "nod")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

// home is one installation. Every address in its settings is a stand-in's, and nothing of the machine's own reaches it.
type home struct {
	t       testing.TB
	dir     string
	env     map[string]string
	model   *fakeollama.Server
	smtp    *fakesmtp.Server
	weather *fakeweather.Server
	// patience bounds the wait for a message.
	patience time.Duration
}

func newHome(t testing.TB) *home {
	h := &home{t: t, patience: patience, dir: t.TempDir(), model: fakeollama.New(), smtp: fakesmtp.New(), weather: fakeweather.New(time.Now)}
	t.Cleanup(func() {
		h.model.Close()
		h.smtp.Close()
		h.weather.Close()
	})
	h.env = map[string]string{
		"HOME": h.dir, "GORACE": "atexit_sleep_ms=0",
		"NOD_DATA_DIR": filepath.Join(h.dir, "data"), "NOD_CACHE_DIR": filepath.Join(scratch, "cache"),
		"NOD_TIMEZONE": "Asia/Shanghai", "NOD_DASHBOARD_LISTEN": "off",
		"NOD_MODEL_URL": h.model.URL, "NOD_MODEL_CHAT": fakeollama.ChatModel, "NOD_MODEL_EMBED": fakeollama.EmbedModel, "NOD_MODEL_PLANNER": "guided",
		"NOD_MAIL_ADDRESS": "owner@example.com", "NOD_MAIL_SMTP": h.smtp.URL,
		"NOD_WEATHER_FORECAST_URL": h.weather.ForecastURL, "NOD_WEATHER_GEOCODING_URL": h.weather.GeocodingURL,
	}
	return h
}

// scripted sends every message to the stand-in model, whatever the router makes of it.
func (h *home) scripted(answers ...fakeollama.Answer) {
	h.env["NOD_MODEL_PLANNER"] = "open"
	h.model.Queue(answers...)
}

func (h *home) write(name, content string) string {
	path := filepath.Join(h.dir, name)
	require.NoError(h.t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(h.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// recorder keeps what a process writes, each write apart.
type recorder struct {
	mu     sync.Mutex
	writes []string
}

func (r *recorder) Write(p []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.writes = append(r.writes, string(p))
	return len(p), nil
}

func (r *recorder) all() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.writes)
}

func (r *recorder) String() string { return strings.Join(r.all(), "") }

type process struct {
	*exec.Cmd
	t              testing.TB
	stdout, stderr recorder
	ended          chan struct{}
}

// command returns a process that has not started.
func (h *home) command(args ...string) *process {
	path, err := binary()
	require.NoError(h.t, err)
	p := &process{Cmd: exec.Command(path, args...), t: h.t, ended: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = h.dir, &p.stdout, &p.stderr
	for name, value := range h.env {
		p.Env = append(p.Env, name+"="+value)
	}
	return p
}

func (p *process) start() *process {
	require.NoError(p.t, p.Start())
	go func() {
		_ = p.Wait() // the exit status is read from ProcessState
		close(p.ended)
	}()
	p.t.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		assert.NotContains(p.t, p.stderr.String(), "DATA RACE")
		if p.t.Failed() {
			p.t.Logf("nod %q\nstdout: %s\nstderr: %s", p.Args[1:], &p.stdout, tail(p.stderr.String()))
		}
	})
	return p
}

func tail(log string) string { return log[max(len(log)-8000, 0):] }

type result struct {
	stdout, stderr string
	status         int
}

func (p *process) result() result {
	select {
	case <-p.ended:
	case <-time.After(patience):
		require.FailNow(p.t, "the process does not end")
	}
	return result{p.stdout.String(), p.stderr.String(), p.ProcessState.ExitCode()}
}

func (p *process) signal(signal syscall.Signal) result {
	_ = p.Process.Signal(signal) // it may have ended
	return p.result()
}

// run runs a command with nothing on standard input.
func (h *home) run(args ...string) result { return h.command(args...).start().result() }

func (h *home) pipe(input string, args ...string) result {
	p := h.command(args...)
	p.Stdin = strings.NewReader(input)
	return p.start().result()
}

type report struct {
	Status       string
	Reply        string
	ModelCalls   int `json:"model_calls"`
	PromptTokens int `json:"prompt_tokens"`
	OutputTokens int `json:"output_tokens"`
	Seconds      float64
	Steps        []struct {
		Tool, Status string
		Args, Data   map[string]any
	}
}

// report runs a command with --json, which must exit so and print one object.
func (h *home) report(status int, args ...string) (r report) {
	h.t.Helper()
	out := h.run(append(args, "--json")...)
	require.Equal(h.t, status, out.status)
	require.NoError(h.t, json.Unmarshal([]byte(out.stdout), &r))
	return r
}

func within(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	require.True(t, within(patience, holds), "waiting for: %s", what)
}

func mailArgs(subject string) string {
	return fmt.Sprintf(`{"to":"bo@example.org","subject":%q,"body":"See you at noon."}`, subject)
}
