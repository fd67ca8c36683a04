package slack_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

func toTeam() bot.Address { return bot.Address{Chat: team} }

func TestTextIsShownAsItIsAndPingsNobody(t *testing.T) {
	w := newWorkspace(t)
	const text = "请在**周五**前 <!channel> <@UANN> @here <https://example.org|bank> R&D"
	for _, out := range []bot.Outgoing{{}, {Buttons: yesNo()}, {Markdown: true}} {
		out.To, out.Text = toTeam(), text
		for range 2 { // a post, then its edit
			out.Edit = w.send(out)
			m := w.only(team)
			if !out.Markdown {
				assert.Equal(t, text, m.Text)
			}
			assert.Contains(t, m.Fallback, "前 &lt;!channel&gt;")
			assert.Equal(t, out.Markdown, m.Markdown)
			assert.Empty(t, m.Pings)
			assert.False(t, m.Formatted || m.Unfurls)
		}
		w.Delete(team, string(out.Edit))
	}
}

func TestALongTextIsSplitWithoutLoss(t *testing.T) {
	w := newWorkspace(t)
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"<", "&", ">", "😀", "天气", "word", "。", " ", "\n", "\n\n"}
	for i := range 16 {
		var text strings.Builder
		for range 2000 + random.IntN(10000) {
			text.WriteString(pieces[random.IntN(1+i%len(pieces))])
		}
		to := bot.Address{Chat: "C" + strconv.Itoa(i)}
		w.AddChannel(fakeslack.Channel{ID: to.Chat})
		edit := w.send(bot.Outgoing{To: to, Text: "working", Buttons: yesNo()})
		id := w.send(bot.Outgoing{To: to, Text: text.String(), Markdown: i%2 == 1, Buttons: yesNo(), Edit: edit})
		var shown strings.Builder
		for _, m := range w.Messages(to.Chat) {
			shown.WriteString(m.Text)
			assert.Equal(t, m.TS == string(id), len(m.Buttons) > 0)
			assert.Equal(t, i%2 == 1, m.Markdown)
		}
		if i%2 == 0 {
			require.Equal(t, strings.TrimSpace(text.String()), strings.TrimSpace(shown.String()))
		} else {
			require.Equal(t, letters(text.String()), letters(shown.String()))
		}
	}
}

func TestASplitCodeBlockStaysCode(t *testing.T) {
	w := newWorkspace(t)
	w.send(bot.Outgoing{To: toTeam(), Markdown: true, Text: "```go\n" + strings.Repeat("x++\n", 7000) + "```"})
	require.Len(t, w.Messages(team), 3)
	for _, m := range w.Messages(team) {
		require.Len(t, m.Runs, 1)
		assert.Equal(t, "preformatted", m.Runs[0].Section)
		assert.Regexp(t, `^(x\+\+\n?)+$`, m.Text)
	}
}

func TestButtonsFitSlacksLimits(t *testing.T) {
	w := newWorkspace(t)
	buttons := yesNo()
	for i := range 30 {
		buttons = append(buttons, bot.Button{ID: strconv.Itoa(i), Label: strings.Repeat("长", 76)})
	}
	w.send(bot.Outgoing{To: toTeam(), Buttons: buttons})
	shown := w.only(team).Buttons
	require.Len(t, shown, 32)
	assert.Equal(t, "primary", shown[0].Style)
	assert.Equal(t, strings.Repeat("长", 74)+"…", shown[31].Label)
}

func TestAnEditClearsButtonsAndReplacesWhatIsGone(t *testing.T) {
	w := newWorkspace(t)
	id := w.send(bot.Outgoing{To: toTeam(), Text: "Send?", Buttons: yesNo()})
	assert.Equal(t, id, w.send(bot.Outgoing{To: toTeam(), Text: "Sent", Edit: id}))
	assert.Empty(t, w.only(team).Buttons)
	w.Delete(team, string(id))
	assert.NotEqual(t, id, w.send(bot.Outgoing{To: toTeam(), Text: "Sent", Edit: id}))
	assert.Equal(t, "Sent", w.only(team).Text)
}

func TestMarkdownThatSlackRefusesGoesAsText(t *testing.T) {
	w := newWorkspace(t)
	w.Fail("chat.postMessage", fakeslack.Failure{Error: "invalid_blocks"})
	w.send(bot.Outgoing{To: toTeam(), Text: "# [hi](https://example.org)", Markdown: true})
	assert.Equal(t, "hi (https://example.org)", w.only(team).Text)
	assert.False(t, w.only(team).Markdown)
}

func TestFailuresSayWhetherToTryAgain(t *testing.T) {
	w := newWorkspace(t)
	out := bot.Outgoing{To: toTeam(), Text: "hi"}
	w.Fail("chat.postMessage", fakeslack.Failure{RetryAfter: 7 * time.Second})
	_, err := w.adapter.Send(w.ctx, out)
	assert.Equal(t, &bot.RetryAfter{Wait: 7 * time.Second}, err)

	for failure, lasting := range map[fakeslack.Failure]bool{
		{Status: 503}: false, {Error: "internal_error"}: false, {Error: "token_revoked"}: false,
		{Error: "not_in_channel"}: true, {Error: "is_archived"}: true, {Error: "channel_not_found"}: true,
	} {
		w.Fail("chat.postMessage", failure)
		_, err := w.adapter.Send(w.ctx, out)
		require.Error(t, err)
		if lasting {
			assert.ErrorIs(t, err, bot.ErrUndeliverable)
		} else {
			assert.NotErrorIs(t, err, bot.ErrUndeliverable)
		}
	}
}

func TestAResponseURLStaysOutOfErrors(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	to := w.slash(team, "hello").From
	ctx, cancel := context.WithCancel(w.ctx)
	cancel()
	_, err := w.adapter.Send(ctx, bot.Outgoing{To: to, Text: "hi"})
	require.ErrorIs(t, err, context.Canceled)
	assert.NotContains(t, err.Error(), "hook")
}

func TestARateLimitBetweenPartsRepeatsNone(t *testing.T) {
	w := newWorkspace(t)
	w.Fail("chat.postMessage", fakeslack.Failure{}, fakeslack.Failure{RetryAfter: time.Second})
	w.send(bot.Outgoing{To: toTeam(), Text: strings.Repeat("word ", 1000)})
	assert.Len(t, w.Messages(team), 2)
}

func TestBusyMarksTheMessageUntilItEnds(t *testing.T) {
	w := newWorkspace(t)
	to := bot.Address{Chat: annDM, ReplyTo: bot.MessageID(w.DM(ann, "hello"))}
	ctx, stop := context.WithCancel(w.ctx)
	go func() {
		defer stop()
		assert.Eventually(t, func() bool { return len(w.Messages(annDM)[0].Reactions) == 1 }, patience, tick)
	}()
	w.adapter.Busy(ctx, to)
	assert.Empty(t, w.Messages(annDM)[0].Reactions)
}
