//go:build unix

package main_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
)

func (h *home) data(name ...string) string {
	return filepath.Join(append([]string{h.env["NOD_DATA_DIR"]}, name...)...)
}

// stored returns the bytes of every file in the data folder, by its name.
func (h *home) stored() map[string]string {
	files := map[string]string{}
	require.NoError(h.t, fs.WalkDir(os.DirFS(h.data()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(h.data(name))
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func (h *home) holds(text string) bool {
	for _, content := range h.stored() {
		if strings.Contains(content, text) {
			return true
		}
	}
	return false
}

// ok runs a command that must succeed, and returns what it printed.
func (h *home) ok(args ...string) string {
	h.t.Helper()
	got := h.run(args...)
	require.Zero(h.t, got.status, "%q: %s%s", args, got.stdout, got.stderr)
	return got.stdout
}

// fails runs a command that must fail, and returns its complaint.
func (h *home) fails(args ...string) string {
	h.t.Helper()
	got := h.run(args...)
	require.Equal(h.t, 1, got.status, "%q: %s%s", args, got.stdout, got.stderr)
	return got.stderr
}

func TestCommandsWorkBesideAServingNod(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	c := h.open(h.telegram())
	c.ask("/remember I keep bees in Zanzibar")

	assert.Contains(t, h.ok("ask", "/memory"), "Zanzibar")
	assert.Contains(t, h.pipe("/remember I row on Sundays\n", "chat").stdout, "Sundays")
	assert.Contains(t, c.ask("/memory").text, "Sundays")
	assert.Contains(t, h.ok("doctor"), "in use by a running Nod")
	h.ok("eval", "add")
	assert.Regexp(t, "^Another Nod is running on .*NOD_DATA_DIR", h.fails("serve"))

	// By its own clock this command is years behind the bot, for which the reminder is due and the card long expired.
	assert.Equal(t, "waiting", h.report(0, "tool", "send_email", mailArgs("Never"), "--now", "2020-03-08T10:00:00+08:00").Status)
	h.ok("ask", "/remind at 11:30 water the ferns", "--now", "2020-03-08T10:00:00+08:00")
	assert.Contains(t, c.next().text, "water the ferns")

	var mails []*process
	for i := range 3 {
		mails = append(mails, h.command("tool", "send_email", mailArgs(fmt.Sprint("Mail ", i)), "--yes").start())
	}
	for _, p := range mails {
		assert.Contains(t, p.result().stdout, "Sent to")
	}
	assert.Len(t, h.smtp.Messages(), 3)

	c.ask("/forget bees")
	require.True(t, h.holds("Zanzibar"))
	assert.Contains(t, h.ok("erase"), "Requests erased")
	assert.False(t, h.holds("Zanzibar"))
	assert.Contains(t, c.ask("/memory").text, "Sundays")

	c.restart(syscall.SIGKILL)
	c.ask("/ping")
	assert.Contains(t, h.ok("ask", "/memory"), "Sundays")
	require.Zero(t, c.process.signal(syscall.SIGTERM).status)
	assert.NoDirExists(t, h.data("run"))
}

func TestAskWorksBesideAChatAndASecondChatIsRefused(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	c := h.open(&onTerminal{})
	c.ask("/ping")
	assert.Contains(t, h.ok("tool", "send_email", mailArgs("Once"), "--yes"), "Sent to")
	assert.Len(t, h.smtp.Messages(), 1)
	assert.Contains(t, h.fails("chat"), "open in another terminal")
}

func TestShortCommandsWaitForEachOther(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	answer := make(chan struct{})
	h.scripted(fakeollama.Answer{Block: answer})
	first := h.command("ask", "tell me a story").start()
	eventually(t, "the model's call", func() bool { return len(h.model.Requests()) == 1 })
	second, third := h.command("ask", "/help").start(), h.command("ask", "/help").start()
	eventually(t, "both wait", func() bool {
		return strings.Contains(second.stderr.String(), "Waiting for another") && strings.Contains(third.stderr.String(), "Waiting for another")
	})
	assert.Contains(t, third.signal(syscall.SIGINT).stderr, "Stopped.")
	first.signal(syscall.SIGINT)
	assert.Contains(t, second.result().stdout, "I'm Nod")
}

func TestACommandSaysSoWhenTheBotStopsUnderIt(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.scripted(fakeollama.Answer{Block: make(chan struct{})})
	c := h.open(h.telegram())
	c.ask("/ping")
	asking := h.command("ask", "tell me a story").start()
	eventually(t, "the model's call", func() bool { return len(h.model.Requests()) == 1 })
	require.Zero(t, c.process.signal(syscall.SIGTERM).status)
	got := asking.result()
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "The running Nod stopped")
}
