package slack_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

type fields = map[string]any

func TestAThreadsEarlierMessagesComeWithNames(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	w.AddUser(fakeslack.User{ID: "UBEN", Name: "Ben"})
	root := w.BotPost("Alerts", team, "", fields{"text": "disk 91% on build-2"})
	w.BotPost("Pager", team, root, fields{"attachments": []fields{
		{"title": "Paged", "fallback": "short", "fields": []fields{{"title": "Host", "value": "build-2"}}}, {"fallback": "only this"},
	}})
	w.BotPost("Deploys", team, root, fields{"blocks": []fields{
		{"type": "header", "text": fields{"type": "plain_text", "text": "Rolled back"}},
		{"type": "context", "elements": []fields{{"type": "mrkdwn", "text": "by <@UBEN>"}}},
		{"type": "actions", "elements": []fields{{"type": "button", "text": fields{"type": "plain_text", "text": "Undo"}}}},
	}})
	ben := w.Post(fakeslack.Post{User: "UBEN", Channel: team, Thread: root, Text: "<@UANN> logs & caches"})
	w.Unfurl(team, ben, "https://example.org", "a page's words")
	w.send(bot.Outgoing{To: bot.Address{Chat: team, Thread: root}, Text: "my own"})
	w.Reply(ann, team, root, "summarise")
	in := w.next()
	w.Post(fakeslack.Post{User: "UBEN", Channel: team, Thread: root, Text: "<@UANN> later"})
	assert.Nil(t, in.Quote)
	assert.Equal(t, []bot.Line{
		{Name: "Alerts", Text: "disk 91% on build-2"},
		{Name: "Pager", Text: "Paged\nHost: build-2\nonly this"},
		{Name: "Deploys", Text: "Rolled back\nby @Ben"},
		{Name: "Ben", Text: "@Ann logs & caches"},
	}, in.Earlier(w.ctx))

	for _, failure := range []fakeslack.Failure{{Error: "missing_scope"}, {RetryAfter: time.Minute}} {
		w.Fail("conversations.replies", failure)
		assert.Empty(t, in.Earlier(w.ctx))
	}
}

func TestALongThreadKeepsItsFirstPostAndItsEnd(t *testing.T) {
	w := newWorkspace(t)
	root := w.BotPost("Alerts", team, "", fields{"text": "first"})
	for i := range 250 {
		w.BotPost("Alerts", team, root, fields{"text": strconv.Itoa(i)})
	}
	w.listen(nil).Reply(ann, team, root, "summarise")
	lines := w.next().Earlier(w.ctx)
	require.Len(t, lines, 50)
	assert.Equal(t, []string{"first", "201", "249"}, []string{lines[0].Text, lines[1].Text, lines[49].Text})
}

func TestAReplyToTheBotsOwnPostNamesIt(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, channel := range []string{team, annDM} {
		root := w.send(bot.Outgoing{To: bot.Address{Chat: channel}, Text: "tea"})
		w.Reply(ann, channel, string(root), "at 4")
		in := w.next()
		assert.Equal(t, &bot.Quote{ID: root}, in.Quote)
		assert.Equal(t, string(root), in.From.Thread)
		assert.False(t, in.OpensThread || in.Unaddressed)
	}
}

func TestAReplyThatMentionsNobodyIsPassedOnWithoutACall(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	root := w.Mention(ann, team, "remind me at 3")
	sender := w.next().Sender
	for _, text := range []string{"<@UBEN> coffee?", "<!here> lunch", "<!subteam^S1|@ops> look", "make it 4"} {
		w.Post(fakeslack.Post{User: ann, Channel: team, Thread: root, Text: text})
	}
	in := w.next()
	assert.True(t, in.Unaddressed)
	assert.Equal(t, "make it 4", in.Text)
	assert.Equal(t, sender, in.Sender)
	assert.Equal(t, root, in.From.Thread)

	w.Post(fakeslack.Post{User: "UNEW", Channel: team, Thread: root, Text: "nice"})
	assert.Equal(t, "UNEW", w.next().Sender.ID)
	w.quiet()
	assert.Equal(t, 1, w.Calls("users.info"))
	assert.Zero(t, w.Calls("conversations.replies"))
}

func TestOnlyAPersonsNewTextIsAnEdit(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	ts := w.DM(ann, "at 3")
	assert.False(t, w.next().Edited)
	for _, text := range []string{"at 4", "at 3", "at 4"} {
		w.Edit(annDM, ts, text)
		w.Unfurl(annDM, ts, "https://example.org", "preview")
		in := w.next()
		assert.True(t, in.Edited)
		assert.Equal(t, bot.MessageID(ts), in.ID)
		assert.Equal(t, text, in.Text)
		w.quiet()
	}
	w.Redeliver(ts)
	talk := w.Post(fakeslack.Post{User: ann, Channel: team, Text: "helo"})
	w.Edit(team, talk, "hello")
	w.quiet()
	w.Edit(team, talk, "<@UBOT> hello")
	assert.True(t, w.next().OpensThread)
}

func TestThumbsOnTheBotsMessagesAreScores(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	answer := w.send(bot.Outgoing{To: toTeam(), Text: "42"})
	for emoji, score := range map[string]int{"+1": 1, "+1::skin-tone-4": 1, "-1": -1, "-1::skin-tone-2": -1} {
		w.React(ann, team, string(answer), emoji)
		w.Unreact(ann, team, string(answer), emoji)
		assert.Equal(t, &bot.Reaction{To: answer, Score: score}, w.next().Reaction)
		assert.Equal(t, &bot.Reaction{To: answer}, w.next().Reaction)
	}
	w.React(ann, team, string(answer), "tada")
	w.React(ann, team, w.Post(fakeslack.Post{User: "UBEN", Channel: team, Text: "lunch?"}), "+1")
	w.quiet()
}

func TestAClipIsAVoiceNoteAndAnAudioFileIsNot(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, voice := range []bool{true, false} {
		w.ShareFile(ann, annDM, "", fakeslack.File{Name: "audio.m4a", Voice: voice})
		assert.Equal(t, voice, w.next().Files[0].Voice)
	}
}
