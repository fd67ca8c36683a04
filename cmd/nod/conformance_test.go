//go:build unix

package main_test

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
)

// conformance is what every adapter must do, as its user sees it through the real binary.
var conformance = []struct {
	name string
	play func(*conversation)
}{
	{"text stays text", func(c *conversation) {
		const text = "*a* _b_ <b>c</b> & `d` [e](f) @here 浇花 😀"
		assert.Contains(c.t, c.ask("/remind at 23:59 "+text).text, text)
	}},
	{"a button acts once and rewrites its message", func(c *conversation) {
		receipt := c.ask("/remind at 23:58 water the ferns")
		require.Equal(c.t, []string{"Undo"}, receipt.labels)
		require.NoError(c.t, receipt.tap(0))
		undone := c.next()
		assert.True(c.t, strings.HasPrefix(undone.text, "Undone:"), undone.text)
		assert.Empty(c.t, undone.labels)
		assert.NotContains(c.t, c.ask("/reminders").text, "ferns")
	}},
	{"messages are answered in order", func(c *conversation) {
		c.model.Queue(fakeollama.Answer{Content: "The first."}, fakeollama.Answer{Content: "The second."})
		c.send("tell me about owls")
		c.send("tell me about bats")
		assert.Equal(c.t, []string{"The first.", "The second."}, []string{c.next().text, c.next().text})
	}},
	{"Markdown keeps its words and links", func(c *conversation) {
		c.model.Queue(fakeollama.Answer{Content: "**tax_2027.csv** says 3 < 5 & 2*4, see <https://example.org/r>"})
		text := c.ask("tell me about tax").text
		for _, part := range []string{"tax_2027.csv", "says 3 < 5 & 2*4", "https://example.org/r"} {
			assert.Contains(c.t, text, part)
		}
	}},
	{"a long answer arrives whole", func(c *conversation) {
		c.model.Queue(fakeollama.Answer{Content: strings.Repeat("owl ", 4000) + "end"})
		text := c.ask("tell me all about owls").text
		for !strings.HasSuffix(text, "end") {
			text += " " + c.next().text
		}
		assert.Equal(c.t, 4000, strings.Count(text, "owl"))
	}},
	{"stop ends a model call", func(c *conversation) {
		if _, piped := c.surface.(*onTerminal); piped {
			return // piped lines wait for their answers; TestTypedChatCanStopABusyModel types them
		}
		asked := len(c.model.Requests())
		c.model.Queue(fakeollama.Answer{Block: make(chan struct{})})
		c.send("tell me about whales")
		eventually(c.t, "the model call", func() bool { return len(c.model.Requests()) > asked })
		assert.Contains(c.t, c.ask("stop").text, "Stopped")
	}},
	{"a thumb is taken", func(c *conversation) { assert.Equal(c.t, "Thanks, noted.", c.ask("👍").text) }},
	{"Chinese is answered in Chinese", func(c *conversation) { assert.Equal(c.t, "在的。", c.ask("在吗").text) }},
	{"a declined card does nothing", func(c *conversation) {
		card := c.ask("/tool send_email " + mailArgs("No"))
		require.NoError(c.t, card.tap(len(card.labels)-1))
		assert.Contains(c.t, c.next().text, "已取消")
		assert.Empty(c.t, c.smtp.Messages())
	}},
	{"a restart repeats nothing", func(c *conversation) {
		c.restart(syscall.SIGTERM)
		assert.Equal(c.t, "Yes, I'm here.", c.ask("are you there").text)
	}},
}

func TestEveryAdapterConforms(t *testing.T) {
	for name, on := range surfaces {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.env["NOD_MODEL_PLANNER"] = "open"
			c := h.open(on(h))
			for _, check := range conformance {
				t.Log(check.name)
				check.play(c)
			}
		})
	}
}
