package telegram

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
)

var confirm = []bot.Button{{ID: "y", Label: "Send", Primary: true}, {ID: "n", Label: "Cancel"}}

func texts(messages []faketelegram.Message) (all []string) {
	for _, m := range messages {
		all = append(all, m.Text)
	}
	return all
}

func TestPlainTextIsSentAsItIs(t *testing.T) {
	r := sending(t)
	text := `"**a_b** <i> & [x](y) \ @ben_w https://example.org"`
	r.send(bot.Outgoing{To: bot.Address{Chat: toAnn.Chat, ReplyTo: r.adapter.messageID(ann.ID, 1)}, Text: text})
	m := r.only(ann.ID)
	assert.Equal(t, text, m.Text)
	assert.False(t, m.Preview)
	assert.Zero(t, m.ReplyTo, "a private chat needs no quoting")
	assert.NotContains(t, r.Calls("sendMessage")[0].Fields, "entities")
}

func TestMarkdownArrivesOnceAndReadable(t *testing.T) {
	r := sending(t)
	r.send(bot.Outgoing{To: toAnn, Markdown: true, Text: "🙂 **tax_2027.csv** says 3 < 5 & 2*4\n## Next\n" +
		"- **注意：**明天\n- see [the `report`](https://example.org/r) and `a*b`\n- ask [Ben](tg://user?id=7)"})
	m := r.only(ann.ID)
	assert.Equal(t, "🙂 tax_2027.csv says 3 < 5 & 2*4\n\nNext\n\n• 注意：明天\n• see the report and a*b\n• ask Ben", m.Text)
	assert.Equal(t, []string{"tax_2027.csv", "Next", "注意："}, m.Formatted("bold"))
	assert.Equal(t, []string{"the report"}, m.Formatted("text_link"))
	assert.Equal(t, []string{"a*b"}, m.Formatted("code"))
	assert.Len(t, r.Calls("sendMessage"), 1)
}

func TestRefusedFormattingIsSentOnceMoreAsPlainText(t *testing.T) {
	r := sending(t)
	out := bot.Outgoing{To: toAnn, Markdown: true, Text: "**Open** [it](http://intranet/x)", Buttons: confirm}
	r.send(out)
	assert.Equal(t, "Open it (http://intranet/x)", r.only(ann.ID).Text)
	assert.Equal(t, []string{"Send", "Cancel"}, r.only(ann.ID).Labels())

	r.Fail("sendMessage", faketelegram.RefusedEntities(), faketelegram.RefusedEntities())
	_, err := r.adapter.Send(t.Context(), out)
	assert.ErrorIs(t, err, bot.ErrUndeliverable)
	assert.Len(t, r.Calls("sendMessage"), 4)
}

func TestNobodyInAGroupIsPinged(t *testing.T) {
	r := newRig(t)
	text := "你好@ben_w, mail bo@example.org or see https://example.org/@ben_w"
	r.send(bot.Outgoing{To: toGroup, Text: text})
	assert.Equal(t, text, r.only(group).Text)
	assert.Equal(t, []string{"@ben_w"}, r.only(group).Formatted("code"))
	r.send(bot.Outgoing{To: toGroup, Text: "@**ben_w** and &#64;ann_x", Markdown: true})
	r.Fail("sendMessage", faketelegram.RefusedEntities())
	r.send(bot.Outgoing{To: toGroup, Text: text})
	for _, m := range r.BotMessages(group) {
		assert.Empty(t, m.Formatted("mention"), m.Text)
	}
}

func TestALongTextIsSplitCleanly(t *testing.T) {
	for name, c := range map[string]struct{ unit, end string }{
		"paragraphs": {"One line.\nAnother line.\n\n", "\n\n"},
		"sentences":  {"It is 3.5 km away. ", "away. "},
		"Chinese":    {"明天有雨，记得带伞。", "。"},
		"emoji":      {"👨‍👩‍👧", "👧"},
		"one word":   {"x", "x"},
	} {
		t.Run(name, func(t *testing.T) {
			r := sending(t)
			text := strings.Repeat(c.unit, 9000/len([]rune(c.unit)))
			id := r.send(bot.Outgoing{To: toAnn, Text: text, Buttons: confirm})
			parts := r.BotMessages(ann.ID)
			assert.Equal(t, text, strings.Join(texts(parts), ""))
			for i, part := range parts {
				assert.True(t, strings.HasSuffix(part.Text, c.end))
				assert.Equal(t, i == len(parts)-1, part.Keyboard != nil)
			}
			assert.Equal(t, parts[len(parts)-1].ID, r.adapter.messageNumber(ann.ID, id))
		})
	}
}

func TestFormattingContinuesAcrossParts(t *testing.T) {
	r := sending(t)
	r.send(bot.Outgoing{To: toAnn, Markdown: true, Text: "```go\n" + strings.Repeat("\tprint(\"🙂\")\n", 500) + "```"})
	require.Len(t, r.BotMessages(ann.ID), 2)
	for _, part := range r.BotMessages(ann.ID) {
		assert.Equal(t, []string{part.Text}, part.Formatted("pre"))
		assert.True(t, strings.HasPrefix(part.Text, "\tprint"))
	}
}

func TestAnyMarkdownIsAcceptedAtTheFirstTry(t *testing.T) {
	r := newRig(t)
	pieces := strings.Split("**|*|_|`|```|~~|\n|\n\n|> |- |1. |# | |[|](https://example.org/a) |](tg://user?id=1) |<b>|</b>|<code>|</code>|"+
		"🙂|注意：|word|@ben_w|\\|&amp;|\xff|"+strings.Repeat("long 🙂", 200), "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		source := "x"
		for range random.IntN(50) {
			source += pieces[random.IntN(len(pieces))]
		}
		r.send(bot.Outgoing{To: toGroup, Text: source, Markdown: true})
		require.Len(t, r.Calls("sendMessage"), len(r.BotMessages(group)), source)
	}
	for _, m := range r.BotMessages(group) {
		assert.Empty(t, m.Formatted("mention"), m.Text)
	}
}

func TestShortLabelsShareARow(t *testing.T) {
	r := sending(t)
	r.send(bot.Outgoing{To: toAnn, Text: "?", Buttons: append(confirm[:2:2],
		bot.Button{ID: "a", Label: "查看明天北京的天气"}, bot.Button{ID: "b", Label: "是"}, bot.Button{ID: "c", Label: "否"})})
	assert.Equal(t, [][]faketelegram.Button{
		{{Label: "Send", Data: "y", Style: "primary"}, {Label: "Cancel", Data: "n"}},
		{{Label: "查看明天北京的天气", Data: "a"}},
		{{Label: "是", Data: "b"}, {Label: "否", Data: "c"}},
	}, r.only(ann.ID).Keyboard)
}

func TestAnEditReplacesTheMessageOrPostsANewOne(t *testing.T) {
	r := sending(t)
	id := r.send(bot.Outgoing{To: toAnn, Text: "Send it?", Buttons: confirm})
	edit := bot.Outgoing{To: toAnn, Text: "Sent.", Edit: id}
	assert.Equal(t, id, r.send(edit))
	assert.Equal(t, id, r.send(edit), "no change is no failure")
	m := r.only(ann.ID)
	assert.Equal(t, "Sent.", m.Text)
	assert.Equal(t, 1, m.Edits)
	assert.Empty(t, m.Keyboard)

	r.Delete(m)
	edit.Edit = r.send(edit)
	assert.NotEqual(t, id, edit.Edit)
	assert.Equal(t, "Sent.", r.only(ann.ID).Text)

	edit.Text = strings.Repeat("x", maxText+1)
	r.send(edit)
	assert.Equal(t, []string{edit.Text[1:], "x"}, texts(r.BotMessages(ann.ID)))
}

func TestFloodControlPausesOnlyThatChat(t *testing.T) {
	r := sending(t)
	r.Fail("sendMessage", faketelegram.TooManyRequests(20))
	for range 2 {
		_, err := r.adapter.Send(t.Context(), bot.Outgoing{To: toAnn, Text: "hi"})
		var retry *bot.RetryAfter
		require.ErrorAs(t, err, &retry)
		assert.InDelta(t, 20, retry.Wait.Seconds(), 5)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	r.adapter.Busy(ctx, toAnn)
	assert.Len(t, r.Calls(), 1)
	r.send(bot.Outgoing{To: toGroup, Text: "hi"})
}

func TestARetryDoesNotRepeatThePartsThatArrived(t *testing.T) {
	r := sending(t)
	r.FailAfter("sendMessage", 1, faketelegram.Dropped(), faketelegram.TooManyRequests(1))
	out := bot.Outgoing{To: toAnn, Text: strings.Repeat("a", maxText) + "b"}
	r.eventually(func() bool {
		_, err := r.adapter.Send(t.Context(), out)
		assert.NotErrorIs(t, err, bot.ErrUndeliverable)
		return err == nil
	})
	assert.Equal(t, []string{out.Text[:maxText], "b"}, texts(r.BotMessages(ann.ID)))
	assert.Len(t, r.Calls("sendMessage"), 4)
}

func TestWhatCanNeverArriveIsUndeliverable(t *testing.T) {
	r := sending(t)
	r.Block(ann.ID)
	r.Block(-9)
	for _, out := range []bot.Outgoing{
		{To: toAnn, Text: "blocked"},
		{To: bot.Address{Chat: "-9"}, Text: "kicked"},
		{To: bot.Address{Chat: "77"}, Text: "never wrote"},
		{To: bot.Address{Chat: toGroup.Chat, Thread: "8"}, Text: "no such topic"},
		{To: bot.Address{Chat: "C01"}, Text: "not an id"},
		{To: toGroup, Text: " \n"},
	} {
		_, err := r.adapter.Send(t.Context(), out)
		assert.ErrorIs(t, err, bot.ErrUndeliverable, out.Text)
	}
}

func TestAnUpgradedGroupIsFollowed(t *testing.T) {
	r := newRig(t)
	r.AddGroup(-5)
	old, upgraded := bot.Address{Chat: "-5"}, int64(-1009876543210)
	card := r.send(bot.Outgoing{To: old, Text: "Send it?"})
	r.Migrate(-5, upgraded)
	reminder := r.send(bot.Outgoing{To: old, Text: "Tea"}) // has the card's number in the new chat
	r.send(bot.Outgoing{To: old, Text: "Sent.", Edit: card})
	r.send(bot.Outgoing{To: old, Text: "Tea: done", Edit: reminder})
	assert.Equal(t, []string{"Tea: done", "Sent."}, texts(r.BotMessages(upgraded)))
}

func TestTypingShowsInTheTopicAndOutlastsAFailure(t *testing.T) {
	r := newRig(t)
	r.adapter.typing = 5 * time.Millisecond
	r.Fail("sendChatAction", faketelegram.Dropped())
	go r.adapter.Busy(t.Context(), bot.Address{Chat: toGroup.Chat, Thread: "7"})
	r.eventually(func() bool { return len(r.Typing()) > 1 })
	assert.Equal(t, faketelegram.Typing{Chat: group, Topic: 7}, r.Typing()[1])
}

func BenchmarkCompose(b *testing.B) {
	out := bot.Outgoing{Markdown: true, Text: strings.Repeat("- **注意：**明天 see [this](https://example.org) and `that`\n", 1000)}
	b.SetBytes(int64(len(out.Text)))
	for b.Loop() {
		for _, part := range compose(out, true).split() {
			part.entities()
		}
	}
}
