//go:build unix

package main_test

import (
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
)

func TestNodServesWhereATokenIsSet(t *testing.T) {
	h := newHome(t)
	telegram := h.telegram()
	c := &conversation{home: h, surface: telegram, process: h.command().start()}
	assert.Contains(t, c.ask("/help").text, "I'm Nod")
	got := c.process.signal(syscall.SIGTERM)
	assert.Zero(t, got.status)
	assert.Empty(t, got.stdout)
}

func TestNodChatsWhereNoTokenIsSet(t *testing.T) {
	got := newHome(t).pipe("/help\n")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stdout, "I'm Nod")
	assert.Contains(t, got.stderr, "No token is set")
}

func TestAMailGoesOnceAndOnlyAfterTheTap(t *testing.T) {
	for name, on := range surfaces {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			playMail(h.open(on(h)), "/tool send_email "+mailArgs("Lunch"))
		})
	}
}

// playMail asks for a mail to bo@example.org, and approves it.
func playMail(c *conversation, request string) {
	card := c.ask(request)
	require.Contains(c.t, card.text, "bo@example.org")
	require.Equal(c.t, []string{"Send", "Edit", "Allow for an hour", "Always, for this recipient", "Cancel"}, card.labels)
	c.ask("/status") // a round trip, in which a mail that did not wait would arrive
	require.Empty(c.t, c.smtp.Messages())
	c.approve(card)
	assert.Contains(c.t, c.next().text, "Sent to bo@example.org")
	require.Zero(c.t, c.process.signal(syscall.SIGTERM).status)
	mails := c.smtp.Messages()
	require.Len(c.t, mails, 1)
	assert.Equal(c.t, []string{"bo@example.org"}, mails[0].To)
	assert.Contains(c.t, card.text, mails[0].Body)
}

func TestAReminderOutlivesTheProcessAndNeedsNoModel(t *testing.T) {
	for name, on := range surfaces {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.model.Close()
			c := h.open(on(h), "--now", "2027-03-08T10:00:00+08:00")
			assert.Contains(t, c.ask("/remind at 11:30 water the ferns").text, "11:30")
			c.restart(syscall.SIGTERM, "--now", "2027-03-08T11:29:59+08:00")
			assert.Equal(t, "⏰ water the ferns", c.next().text)
		})
	}
}

func TestChatShowsWhatFellDueWhileItWasClosed(t *testing.T) {
	h := newHome(t)
	require.Zero(t, h.run("ask", "/remind at 11:30 water the ferns", "--now", "2027-03-08T10:00:00+08:00").status)
	assert.Contains(t, h.run("chat", "--now", "2027-03-08T15:00:00+08:00").stdout, "⏰ water the ferns")
	assert.Empty(t, h.run("chat", "--now", "2027-03-08T15:01:00+08:00").stdout)
}

func TestPipedChatAnswersEachLineInTurn(t *testing.T) {
	h := newHome(t)
	lines := []string{"/tool send_email " + mailArgs("No"), "3", "", "/tool send_email " + mailArgs("Yes"), "1"}
	got := h.pipe(strings.Join(lines, "\r\n"), "chat")
	assert.Zero(t, got.status)
	assert.Regexp(t, `(?s)\[1\] Send  \[2\] Edit  .*\[3\] Cancel.*Cancelled.*\[1\] Send  \[2\] Edit.*Sent to`, got.stdout)
	require.Len(t, h.smtp.Messages(), 1)
	assert.Equal(t, "Yes", h.smtp.Messages()[0].Subject)
}

func TestTypedChatCanStopABusyModel(t *testing.T) {
	h := newHome(t)
	h.scripted(fakeollama.Answer{Block: make(chan struct{})})
	p, keys, _ := h.atTerminal("chat")
	press := func(text string) {
		_, err := io.WriteString(keys, text)
		require.NoError(t, err)
	}
	press("tell me a story\n")
	eventually(t, "the model's call", func() bool { return len(h.model.Requests()) == 1 })
	press("stop\n\x04")
	got := p.result()
	assert.Zero(t, got.status)
	assert.Regexp(t, `(?s)Nod is listening.*Stopped\.`, got.stdout)
}
