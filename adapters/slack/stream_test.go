package slack_test

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/adapters/slack"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

func (w *workspace) draft(to bot.Address, edit bot.MessageID, text string) bot.MessageID {
	w.t.Helper()
	return w.send(bot.Outgoing{To: to, Edit: edit, Text: text, Markdown: true, Passing: true, Draft: true})
}

// restart replaces the adapter with one that keeps to Slack's own rates.
func (w *workspace) restart() {
	w.adapter = slack.New(slack.Options{BotToken: botToken, AppToken: appToken, APIURL: w.APIURL})
}

func TestAnAnswerInAThreadIsStreamed(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	w.Mention(ann, team, "count")
	to := w.next().From
	id := w.draft(to, w.draft(to, "", "One."), "One. Two.")
	assert.True(t, w.only(team).Streaming)
	assert.Equal(t, "One. Two.", w.only(team).Text)
	assert.Equal(t, id, w.send(bot.Outgoing{To: to, Edit: id, Text: "One. Two. Three.", Markdown: true}))
	assert.False(t, w.only(team).Streaming)
	assert.Equal(t, "One. Two. Three.", w.only(team).Text)
	assert.Zero(t, w.Calls("chat.update")+w.Calls("chat.postMessage"))
}

func TestAStreamThatGoesWrongStillEndsInTheAnswer(t *testing.T) {
	failing := func(method string, f fakeslack.Failure) func(*workspace) {
		return func(w *workspace) { w.Fail(method, f) }
	}
	for name, c := range map[string]struct {
		before, between func(*workspace)
		answer, shown   string
		buttons         []bot.Button
	}{
		"refused":      {before: failing("chat.startStream", fakeslack.Failure{Error: "not_allowed"})},
		"start 429":    {before: failing("chat.startStream", fakeslack.Failure{RetryAfter: time.Minute})},
		"append 429":   {between: failing("chat.appendStream", fakeslack.Failure{RetryAfter: time.Minute})},
		"append fails": {between: failing("chat.appendStream", fakeslack.Failure{Status: 502})},
		"stop fails":   {between: failing("chat.stopStream", fakeslack.Failure{Status: 502})},
		"died":         {between: func(w *workspace) { w.ExpireStreams() }},
		"deleted":      {between: func(w *workspace) { w.Delete(team, w.only(team).TS) }},
		"restart":      {between: (*workspace).restart},
		"taken back":   {answer: "None.", shown: "None."},
		"styled":       {answer: "One. Two. **Three.**"},
		"buttons":      {buttons: yesNo()},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t).listen(nil)
			w.Mention(ann, team, "count")
			to := w.next().From
			if c.before != nil {
				c.before(w)
			}
			id := w.draft(to, "", "One.")
			if c.between != nil {
				c.between(w)
			}
			const all = "One. Two. Three."
			id = w.send(bot.Outgoing{To: to, Edit: w.draft(to, id, "One. Two."), Text: cmp.Or(c.answer, all), Markdown: true, Buttons: c.buttons})
			m := w.only(team)
			assert.Equal(t, cmp.Or(c.shown, all), m.Text)
			assert.Equal(t, []string{string(id), to.Thread}, []string{m.TS, m.Thread})
			assert.False(t, m.Streaming)
			assert.Len(t, m.Buttons, len(c.buttons))
			assert.Equal(t, name == "styled", slices.ContainsFunc(m.Runs, func(r fakeslack.Run) bool { return r.Bold }))
		})
	}
}

func TestOutsideAThreadOneMessageGrows(t *testing.T) {
	w := newWorkspace(t)
	to, long := bot.Address{Chat: annDM}, strings.Repeat("A sentence. ", 1500)
	id := w.draft(to, w.draft(to, w.draft(to, "", "A sentence."), long[:12000]), long[:13200])
	assert.Equal(t, 2, w.only(annDM).Edits)
	w.send(bot.Outgoing{To: to, Edit: id, Text: long, Markdown: true})
	messages := w.BotMessages(annDM)
	require.Len(t, messages, 2)
	assert.Equal(t, long, messages[0].Text+messages[1].Text+" ")
	assert.Zero(t, w.Calls("chat.startStream"))
}

func TestPassingStatesLeaveAResponseURLToTheAnswer(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	to := w.slash("CWITHOUTBOT", "hello").From
	var id bot.MessageID
	for range 6 {
		id = w.draft(to, w.send(bot.Outgoing{To: to, Edit: id, Text: "You are next.", Passing: true}), "Hel")
	}
	w.send(bot.Outgoing{To: to, Edit: id, Text: "Hello."})
	messages := w.Messages("CWITHOUTBOT")
	require.Len(t, messages, 2)
	assert.Equal(t, "Hello.", messages[1].Text)
	assert.Empty(t, w.Messages(annDM))
}

func TestAnswersComeBeforePassingStatesAndWaitForTheRates(t *testing.T) {
	w := newWorkspace(t)
	w.restart()
	assert.GreaterOrEqual(t, w.adapter.Pace(toTeam()), time.Minute/50)
	id := w.draft(toTeam(), "", "One.")
	for range 60 {
		assert.Equal(t, id, w.draft(toTeam(), id, "One. Two."))
	}
	w.send(bot.Outgoing{To: toTeam(), Edit: id, Text: "Done."})
	assert.Equal(t, "Done.", w.only(team).Text)

	for method, edit := range map[string]bot.MessageID{"chat.update": id, "chat.postMessage": ""} {
		var err error
		for i := 0; err == nil && i < 50; i++ {
			_, err = w.adapter.Send(w.ctx, bot.Outgoing{To: toTeam(), Edit: edit, Text: "More."})
		}
		limited, ok := errors.AsType[*bot.RetryAfter](err)
		require.True(t, ok, method)
		assert.Positive(t, limited.Wait)
	}
	w.send(bot.Outgoing{To: bot.Address{Chat: annDM}, Text: "Another chat has posts of its own."})
}
