//go:build unix

package main_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/internal/testserver"
)

const mayHaveGone = "may or may not have happened"

func onEachStore(t *testing.T, test func(*testing.T, *home)) {
	t.Parallel()
	t.Run("bbolt", func(t *testing.T) { test(t, newHome(t)) })
	t.Run("postgres", func(t *testing.T) {
		h := newHome(t)
		h.env["NOD_STORE_POSTGRES_URL"] = testserver.Postgres(t).Database(t)
		test(t, h)
	})
}

func TestKillAfterMessagesWereAccepted(t *testing.T) {
	onEachStore(t, func(t *testing.T, h *home) {
		h.scripted(fakeollama.Answer{Block: make(chan struct{})})
		h.model.Respond(func(r fakeollama.Request) fakeollama.Answer {
			words := strings.Fields(r.Last().Content)
			return fakeollama.Answer{Content: "Here is a story about " + words[len(words)-1]}
		})
		telegram := h.telegram()
		c := h.open(telegram)
		c.send("tell me about otters")
		c.send("tell me about herons")
		eventually(t, "Telegram to drop both", func() bool { return telegram.Pending() == 0 && len(h.model.Requests()) == 1 })
		c.process.signal(syscall.SIGKILL)
		c.send("tell me about newts")
		c.restart(syscall.SIGKILL)
		for _, animal := range []string{"otters", "herons", "newts"} {
			assert.Contains(t, c.next().text, animal)
		}
		assert.Contains(t, c.ask("/status").text, "Your time", "nothing is answered twice")
	})
}

func TestKillWithACardOpen(t *testing.T) {
	for name, tapWhileDown := range map[string]bool{"tapped afterwards": false, "tapped while down": true} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(t *testing.T, h *home) {
				telegram := h.telegram()
				c := h.open(telegram)
				card := c.ask("/tool send_email " + mailArgs("Lunch"))
				c.ask("/status") // the card's delivery is on record by now
				c.process.signal(syscall.SIGKILL)
				if tapWhileDown {
					c.approve(card)
				}
				c.restart(syscall.SIGKILL)
				if !tapWhileDown {
					c.ask("/new")
					require.Empty(t, h.smtp.Messages())
					c.approve(card)
				}
				c.awaitText("Sent to bo@example.org")
				c.restart(syscall.SIGKILL)
				c.tapInVain(telegram, card)
				assert.Len(t, h.smtp.Messages(), 1)
			})
		})
	}
}

func TestKillWhileTheMailServerIsReceiving(t *testing.T) {
	onEachStore(t, func(t *testing.T, h *home) {
		killed := make(chan struct{})
		h.smtp.OnData(func(fakesmtp.Message) fakesmtp.Fate {
			select {
			case <-killed:
			case <-t.Context().Done():
			}
			return fakesmtp.Confirm
		})
		telegram := h.telegram()
		c := h.open(telegram)
		card := c.ask("/tool send_email " + mailArgs("Lunch"))
		c.approve(card)
		eventually(t, "the mail's data", func() bool { return len(h.smtp.Messages()) == 1 })
		c.restart(syscall.SIGKILL)
		close(killed)
		c.awaitText(mayHaveGone)
		c.restart(syscall.SIGKILL)
		c.tapInVain(telegram, card)
		assert.Len(t, h.smtp.Messages(), 1)
	})
}

// Each round taps a card, sends a message, and kills the process somewhere in the work that follows.
func TestKillAtManyMoments(t *testing.T) {
	onEachStore(t, func(t *testing.T, h *home) {
		const rounds = 12
		h.model.Close()
		c := h.open(h.telegram())
		random := rand.New(rand.NewPCG(1, 2))
		subject := func(i int) string { return fmt.Sprintf("Round %02d", i) }
		for i := range rounds {
			c.send("/tool send_email " + mailArgs(subject(i)))
			c.approve(c.awaitText(subject(i)))
			c.send(fmt.Sprintf(`/tool calculate {"expression":"7000+%d"}`, i))
			time.Sleep(time.Duration(random.Float64() * float64(i+1) * float64(4*time.Millisecond)))
			c.restart(syscall.SIGKILL)
		}
		c.send("/status")
		c.awaitText("Your time") // the last process is up, and has had its chance to repeat a mail
		confirmed := map[string]bool{}
		for i := range rounds {
			c.awaitText(fmt.Sprint("7000 + ", i, " ="))
			outcome := c.await("the outcome of "+subject(i), func(p post) bool {
				return strings.Contains(p.text, subject(i)) && (strings.Contains(p.text, "Sent to") || strings.Contains(p.text, mayHaveGone))
			})
			confirmed[subject(i)] = strings.Contains(outcome.text, "Sent to")
		}
		require.Zero(t, c.process.signal(syscall.SIGTERM).status)
		arrived := map[string]int{}
		for _, mail := range h.smtp.Messages() {
			arrived[mail.Subject]++
		}
		for subject, sent := range confirmed {
			assert.LessOrEqual(t, arrived[subject], 1, subject)
			assert.False(t, sent && arrived[subject] == 0, "%s is called sent, and never arrived", subject)
		}
	})
}

// await returns a message as it now stands, seen or not: a kill may repeat the bot's latest one.
func (c *conversation) await(what string, match func(post) bool) (found post) {
	c.t.Helper()
	eventually(c.t, what, func() bool {
		posts := c.posts()
		i := slices.IndexFunc(posts, match)
		if i >= 0 {
			found = posts[i]
		}
		return i >= 0
	})
	return found
}

func (c *conversation) awaitText(part string) post {
	c.t.Helper()
	return c.await(part, func(p post) bool { return strings.Contains(p.text, part) })
}

// tapInVain approves a card on a screen that is out of date, and stops the process once that has been refused.
func (c *conversation) tapInVain(telegram onTelegram, card post) {
	c.t.Helper()
	before := len(telegram.Toasts())
	c.approve(card)
	eventually(c.t, "the tap's refusal", func() bool { return strings.Contains(fmt.Sprint(telegram.Toasts()[before:]), "handled already") })
	require.Zero(c.t, c.process.signal(syscall.SIGTERM).status)
}
