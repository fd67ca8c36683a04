package slack_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

func yesNo() []bot.Button {
	return []bot.Button{{ID: "yes1", Label: "Yes", Primary: true}, {ID: "no1", Label: "No"}}
}

func TestTheSlashCommandIsACommandOrAMessage(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for typed, want := range map[string]string{
		"":                                "/help",
		" Status ":                        "/status",
		"remind　at 5 mail bo@example.org": "/remind at 5 mail bo@example.org",
		"reminders are useful":            "reminders are useful",
		"plan my week":                    "plan my week",
	} {
		assert.Equal(t, want, w.slash(team, typed).Text)
	}
	w.quiet()
	assert.Empty(t, w.Messages(team), "it is acknowledged before any answer")
}

func TestASlashCommandShowsASignOfLifeInItsAcknowledgement(t *testing.T) {
	bothWays(t, func(t *testing.T, w *workspace) {
		w.slash("CWITHOUTBOT", "tell <!here> 1 < 2")
		w.quiet()
		assert.JSONEq(t, `{"response_type": "ephemeral", "mrkdwn": false, "text": "👀 收到：tell @here 1 &lt; 2"}`, w.Envelopes()[0].Reply)
		assert.Zero(t, w.Calls(fakeslack.ResponseURL))
	})
}

func TestASlashCommandInTheBotsDMIsPartOfThatChat(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	in := w.slash(annDM, "hello")
	assert.True(t, in.Private)
	assert.Equal(t, bot.Address{Chat: annDM}, in.From)
	w.send(bot.Outgoing{To: in.From, Text: "hi"})
	assert.Empty(t, w.only(annDM).EphemeralTo)
}

func TestASlashCommandElsewhereIsAnsweredToItsUserAlone(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, channel := range []string{team, "CWITHOUTBOT", "DTWOPEOPLE"} {
		in := w.slash(channel, "hello")
		assert.False(t, in.Private)
		w.send(bot.Outgoing{To: in.From, Text: "**hi** <!here>", Markdown: true})
		m := w.only(channel)
		assert.Equal(t, "hi <!here>", m.Text)
		assert.Equal(t, ann, m.EphemeralTo)
		assert.Empty(t, m.Pings)
	}
}

func TestAnAnswerGoesToTheDMOnceTheResponseURLIsSpent(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	to := w.slash("DTWOPEOPLE", "hello").From
	var id bot.MessageID
	for range 6 {
		id = w.send(bot.Outgoing{To: to, Text: "used up"})
	}
	assert.Len(t, w.Messages("DTWOPEOPLE"), 5)
	w.send(bot.Outgoing{To: to, Text: "edited", Edit: id})
	assert.Equal(t, "edited", w.only(annDM).Text)

	to = w.slash("CWITHOUTBOT", "hello").From
	w.ExpireResponseURLs()
	w.send(bot.Outgoing{To: to, Text: "expired"})
	to.Via = ""
	w.send(bot.Outgoing{To: to, Text: "days later"})
	assert.Len(t, w.BotMessages(annDM), 3)
}

func TestATapNamesItsButtonAndPlace(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, to := range []bot.Address{{Chat: annDM}, {Chat: team, Thread: "1.5"}} {
		card := w.send(bot.Outgoing{To: to, Text: "Send?", Buttons: yesNo()})
		first, second := w.click(w.only(to.Chat), "No"), w.click(w.only(to.Chat), "No")
		assert.Equal(t, "no1", first.Button)
		assert.NotEqual(t, first.ID, second.ID)
		assert.Equal(t, to.Thread, first.From.Thread)
		assert.Equal(t, to.Chat == annDM, first.Private)
		w.send(bot.Outgoing{To: first.From, Text: "Not sent", Edit: card})
		assert.Equal(t, "Not sent", w.only(to.Chat).Text)
	}
}

func TestAnEphemeralCardIsEditedOnlyThroughItsOwnTap(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	asked := w.slash("CWITHOUTBOT", "mail")
	card := w.send(bot.Outgoing{To: asked.From, Text: "Send?", Buttons: yesNo()})
	other := w.send(bot.Outgoing{To: asked.From, Text: "Another?", Buttons: yesNo()})
	w.ExpireResponseURLs()
	tap := w.click(w.Messages("CWITHOUTBOT")[0], "Yes")
	assert.Equal(t, asked.From.Thread, tap.From.Thread)

	assert.Equal(t, card, w.send(bot.Outgoing{To: tap.From, Text: "Sent", Edit: card}))
	w.send(bot.Outgoing{To: tap.From, Text: "Expired", Edit: other})
	messages := w.Messages("CWITHOUTBOT")
	require.Len(t, messages, 3)
	assert.Equal(t, "Sent", messages[0].Text)
	assert.Empty(t, messages[0].Buttons)
	assert.Equal(t, "Expired", messages[2].Text)
}

func TestANoticeReachesItsUserAloneAndSparesTheCard(t *testing.T) {
	w := newWorkspace(t).listen(func(context.Context, bot.Incoming) (string, error) { return "not yours", nil })
	notice := func(channel string) fakeslack.Message {
		m, err := w.WaitText(w.ctx, channel, "not yours")
		require.NoError(t, err)
		return m
	}
	w.DM(ann, "hello")
	assert.Equal(t, notice(annDM), w.only(annDM))
	w.slash("CWITHOUTBOT", "hello")
	assert.Equal(t, ann, notice("CWITHOUTBOT").EphemeralTo)

	for channel, failure := range map[string]fakeslack.Failure{"CWORKS": {}, "CFAILS": {Error: "not_in_channel"}} {
		w.AddChannel(fakeslack.Channel{ID: channel})
		w.Fail("chat.postEphemeral", failure)
		w.send(bot.Outgoing{To: bot.Address{Chat: channel}, Text: "Send?", Buttons: yesNo()})
		card := w.only(channel)
		w.click(card, "Yes")
		assert.Equal(t, ann, notice(channel).EphemeralTo)
		assert.Equal(t, card, w.Messages(channel)[0])
	}
}
