//go:build unix

package main_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInitTriesItsFlagsAndKeepsSecretsApart(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.telegram()
	token := h.env["NOD_TELEGRAM_TOKEN"]
	delete(h.env, "NOD_TELEGRAM_TOKEN")
	delete(h.env, "NOD_TIMEZONE")

	got := h.pipe("999:wrong-token\n", "init", "--telegram-token-file", "-")
	assert.Equal(t, 1, got.status)
	assert.NotContains(t, got.stdout+got.stderr, "wrong-token")
	assert.NoFileExists(t, h.data(".env"))

	h.write("data/nod.yaml", "# mine\ntimezone: Mars/Olympus\nrun:\n  max_steps: 4\n")
	got = h.pipe(token+"\n", "init", "--telegram-token-file", "-", "--timezone", "Europe/Lisbon", "--language", "zh")
	require.Zero(t, got.status)
	assert.Contains(t, got.stdout, "nod serve")
	files := h.stored()
	assert.Regexp(t, `(?s)# mine.*Europe/Lisbon.*max_steps: 4`, files["nod.yaml"])
	assert.NotContains(t, files["nod.yaml"]+got.stdout, token)
	assert.Contains(t, files[".env"], token)
	info, err := os.Stat(h.data(".env"))
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())
	assert.Contains(t, h.ok("doctor", "--quick"), "✓ Telegram")
}

func TestInitSaysWhatIsWrongWithItsFlags(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	for flags, want := range map[string]string{
		"": "--yes", "--set model.chta=x": "model.chat", "--timezone Mars/Olympus": "Mars/Olympus", "--mail-password-file absent": "absent",
	} {
		got := h.run(strings.Fields("init " + flags)...)
		assert.Equal(t, 2, got.status, flags)
		assert.Contains(t, got.stderr, want)
	}
	assert.NoDirExists(t, h.data())
}

func TestTheWizardAsksTriesAndWrites(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.telegram()
	token := h.env["NOD_TELEGRAM_TOKEN"]
	delete(h.env, "NOD_TELEGRAM_TOKEN")
	delete(h.env, "NOD_TIMEZONE")
	screen, p := h.onScreen("init")
	const enter, down, wipe = "\r", "\x1b[B", "\x15"
	seen := 0
	for _, step := range [][2]string{
		{"English", enter}, {"IANA", wipe + "Europe/Lisbon" + enter}, {"two models", enter}, {"Leave it", enter}, {"A larger", enter}, {"It finds", enter},
		{"your phone", down + enter}, {"BotFather", "999:wrong-token" + enter}, {"Correct my", enter}, {"BotFather", token + enter},
		{"workspace", enter}, {"read your mail", enter}, {"own calendar", enter},
	} {
		eventually(t, step[0], func() bool { return strings.Contains(p.stdout.String()[seen:], step[0]) })
		seen = len(p.stdout.String())
		_, err := io.WriteString(screen, step[1])
		require.NoError(t, err)
	}
	got := p.result()
	require.Zero(t, got.status)
	assert.NotContains(t, got.stdout, token)
	assert.Contains(t, h.stored()["nod.yaml"], "Europe/Lisbon")
	assert.Contains(t, h.stored()[".env"], token)
}

// onScreen starts a command whose input and output are both a terminal.
func (h *home) onScreen(args ...string) (io.Writer, *process) {
	screen, tty, err := pty.Open()
	require.NoError(h.t, err)
	require.NoError(h.t, pty.Setsize(screen, &pty.Winsize{Rows: 40, Cols: 160}))
	h.env["TERM"] = "vt100"
	p := h.command(args...)
	p.Stdin, p.Stdout = tty, tty
	p.start()
	h.t.Cleanup(func() { _, _ = tty.Close(), screen.Close() })
	go func() { _, _ = io.Copy(&p.stdout, screen) }()
	return screen, p
}
