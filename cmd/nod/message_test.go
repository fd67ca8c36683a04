//go:build unix

package main_test

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakesmtp"
)

func TestJSONHasTheDocumentedShape(t *testing.T) {
	h := newHome(t)
	got := h.run("tool", "set_reminder", `{"when":"tomorrow 3pm","text":"tea & <cake>"}`, "--json", "--now", "2027-03-08T10:00:00+08:00")
	require.Zero(t, got.status)
	var object map[string]any
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &object))
	assert.Subset(t, slices.Collect(maps.Keys(object)), strings.Fields("status reply model_calls prompt_tokens output_tokens seconds steps"))
	assert.Equal(t, "done", object["status"])
	assert.Contains(t, object["reply"], "tea & <cake>")
	assert.Equal(t, 0.0, object["model_calls"])
	require.Len(t, object["steps"], 1)
	step := object["steps"].([]any)[0].(map[string]any)
	assert.Equal(t, "set_reminder", step["tool"])
	assert.Equal(t, "done", step["status"])
	assert.Subset(t, step["args"], map[string]any{"when": "2027-03-09T15:00:00+08:00"})
	assert.Subset(t, step["data"], map[string]any{"when": "2027-03-09T15:00:00+08:00"})
	assert.Empty(t, h.model.Requests())
	assert.Empty(t, h.model.Embedded())
}

func TestAskContinuesTheTerminalConversation(t *testing.T) {
	h := newHome(t)
	h.scripted(fakeollama.Answer{Content: "Nice to hear about the heron."}, fakeollama.Answer{Content: "It was a heron."})
	assert.Contains(t, h.pipe("I saw a heron\n", "chat").stdout, "Nice to hear")
	got := h.report(0, "ask", "which", "bird", "was", "it?")
	assert.Equal(t, "done", got.Status)
	assert.Equal(t, "It was a heron.", got.Reply)
	assert.Equal(t, 1, got.ModelCalls)
	assert.Positive(t, got.PromptTokens)
	assert.Positive(t, got.OutputTokens)
	assert.Positive(t, got.Seconds)
	assert.NotNil(t, got.Steps, "no steps are an empty list")
	prompt := h.model.Requests()[1].Text()
	assert.Contains(t, prompt, "I saw a heron")
	assert.Contains(t, prompt, "which bird was it?")
}

func TestOnlyTheReplyIsPrinted(t *testing.T) {
	assert.Equal(t, result{stdout: "6 × 7 = 42\n"}, newHome(t).run("tool", "calculate", `{"expression":"6*7"}`))
}

func TestACardWithoutYesOrATerminalRunsNothing(t *testing.T) {
	h := newHome(t)
	got := h.pipe("1\nyes\n", "tool", "send_email", mailArgs("First"))
	assert.Zero(t, got.status)
	for _, part := range []string{"bo@example.org", "First", "See you at noon."} {
		assert.Contains(t, got.stdout, part)
	}
	assert.Contains(t, got.stderr, "--yes")

	waiting := h.report(0, "tool", "send_email", mailArgs("Second"))
	assert.Equal(t, "waiting", waiting.Status)
	require.Len(t, waiting.Steps, 1)
	assert.Equal(t, "waiting", waiting.Steps[0].Status)
	assert.Empty(t, h.smtp.Messages())

	assert.Equal(t, "done", h.report(0, "--now", time.Now().Format(time.RFC3339), "tool", "--yes", "send_email", mailArgs("Third")).Status)
	require.Len(t, h.smtp.Messages(), 1, "--yes approves no card of an earlier command")
	assert.Equal(t, "Third", h.smtp.Messages()[0].Subject)
}

func TestYesApprovesEveryCard(t *testing.T) {
	h := newHome(t)
	calls := []fakeollama.Call{{Name: "send_email", Args: mailArgs("One")}, {Name: "send_email", Args: mailArgs("Two")}}
	h.scripted(fakeollama.Answer{Calls: calls}, fakeollama.Answer{Content: "Anything else?"})
	got := h.report(0, "ask", "--yes", "send two emails to bo@example.org, One and Two: See you at noon.")
	assert.Equal(t, "done", got.Status)
	assert.Len(t, got.Steps, 2)
	assert.Len(t, h.smtp.Messages(), 2)
}

func TestYesDoesNotAnswerAQuestion(t *testing.T) {
	got := newHome(t).report(0, "tool", "set_reminder", `{"text":"stretch"}`, "--yes")
	assert.Equal(t, "waiting", got.Status)
	assert.Contains(t, got.Reply, "When")
	require.Len(t, got.Steps, 1)
	assert.Equal(t, "waiting", got.Steps[0].Status)
}

func TestAFailureExitsWith1(t *testing.T) {
	h := newHome(t)
	assert.Equal(t, "failed", h.report(1, "tool", "calculate", `{"colour":"red"}`).Status)
	assert.Equal(t, "failed", h.report(1, "tool", "calculate", `[1]`).Status)
	assert.Equal(t, "failed", h.report(1, "ask", "/teleport").Status)
	assert.Equal(t, "failed", h.report(1, "ask", "/tool teleport").Status)
	for fate, status := range map[fakesmtp.Fate]string{fakesmtp.Reject: "failed", fakesmtp.Drop: "unknown"} {
		h.smtp.OnData(func(fakesmtp.Message) fakesmtp.Fate { return fate })
		assert.Equal(t, status, h.report(1, "tool", "send_email", mailArgs(status), "--yes").Status)
	}
	assert.Len(t, h.smtp.Messages(), 1, "--yes does not try again")
}

func TestFilesAreKeptUnderTheirBaseNames(t *testing.T) {
	h := newHome(t)
	h.write("bills/march, final.csv", "a,b")
	got := h.run("tool", "--file", "bills/march, final.csv", "calculate", `{"expression":"1"}`, "--file", h.write("账单.txt", "一"))
	require.Zero(t, got.status)
	for name, content := range map[string]string{"march, final.csv": "a,b", "账单.txt": "一"} {
		paths, err := filepath.Glob(filepath.Join(h.env["NOD_DATA_DIR"], "files", "*", "*", name))
		require.NoError(t, err)
		require.Len(t, paths, 1, name)
		kept, err := os.ReadFile(paths[0])
		require.NoError(t, err)
		assert.Equal(t, content, string(kept))
	}
}

// atTerminal starts a command whose standard input and error are a terminal, and returns its keys and screen.
func (h *home) atTerminal(args ...string) (*process, io.Writer, *recorder) {
	keys, tty, err := pty.Open()
	require.NoError(h.t, err)
	h.t.Cleanup(func() { keys.Close() })
	defer tty.Close()
	p := h.command(args...)
	p.Stdin, p.Stderr = tty, tty
	go func() { _, _ = io.Copy(&p.stderr, keys) }()
	return p.start(), keys, &p.stderr
}

func TestACardIsAnsweredAtATerminal(t *testing.T) {
	for _, c := range []struct {
		typed, status string
		mails         int
	}{{"1\n", "done", 1}, {"１\n", "done", 1}, {"A\n", "done", 1}, {"3\n", "declined", 0}, {"\n", "waiting", 0}, {"7\n", "waiting", 0}, {"\x04", "waiting", 0}} {
		h := newHome(t)
		p, keys, screen := h.atTerminal("tool", "send_email", mailArgs("Lunch"), "--json")
		eventually(t, "the card", func() bool {
			return strings.Contains(screen.String(), "[1] Send  [2] Edit  [a] Allow for an hour  [b] Always, for this recipient  [3] Cancel")
		})
		assert.Empty(t, h.smtp.Messages())
		_, err := io.WriteString(keys, c.typed)
		require.NoError(t, err)
		got := p.result()
		assert.Zero(t, got.status)
		assert.Contains(t, got.stdout, `{"status":"`+c.status+`"`, "%q", c.typed)
		assert.Len(t, h.smtp.Messages(), c.mails, "%q", c.typed)
	}
}

func TestAnInterruptAtACardEndsTheCommand(t *testing.T) {
	h := newHome(t)
	p, _, screen := h.atTerminal("tool", "send_email", mailArgs("Lunch"))
	eventually(t, "the card", func() bool { return strings.Contains(screen.String(), "[1] Send") })
	assert.Equal(t, 1, p.signal(syscall.SIGINT).status)
	assert.Empty(t, h.smtp.Messages())
}

func TestAnInterruptedMessageIsTakenBack(t *testing.T) {
	h := newHome(t)
	h.scripted(fakeollama.Answer{Block: make(chan struct{})})
	p := h.command("ask", "tell me a story").start()
	eventually(t, "the model's call", func() bool { return len(h.model.Requests()) == 1 })
	got := p.signal(syscall.SIGINT)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "Stopped.")

	assert.Equal(t, result{stdout: "1 + 1 = 2\n"}, h.run("tool", "calculate", `{"expression":"1+1"}`))
	assert.Len(t, h.model.Requests(), 1)
}

func TestWhatAKilledCommandLeftGoesToStandardError(t *testing.T) {
	h := newHome(t)
	h.scripted(fakeollama.Answer{Block: make(chan struct{})}, fakeollama.Answer{Content: "Once upon a time."})
	p := h.command("ask", "tell me a story").start()
	eventually(t, "the model's call", func() bool { return len(h.model.Requests()) == 1 })
	p.signal(syscall.SIGKILL)

	got := h.run("tool", "calculate", `{"expression":"1+1"}`)
	assert.Equal(t, "1 + 1 = 2\n", got.stdout)
	assert.Contains(t, got.stderr, "Once upon a time.")
}
