package telegram

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
)

// restart gives the rig a new adapter that knows only what its file holds.
func (r *rig) restart(folder string, webhook Webhook) {
	r.adapter = New(Options{Token: token, APIURL: r.URL, RateUnit: time.Nanosecond, StateFile: filepath.Join(folder, "state.json"), Webhook: webhook})
}

func TestAnEditArrivesUnderItsMessagesID(t *testing.T) {
	r := listening(t)
	m := r.Say(ann, "remind me at 3pm")
	want := r.next()
	r.Edit(m, "remind me at 4pm")
	want.Text, want.Edited = "remind me at 4pm", true
	assert.Equal(t, want, r.next())

	r.SetPrivacy(false)
	r.Edit(r.Post(faketelegram.Input{From: ann, Chat: group, Text: "lunch?"}), "dinner?")
	r.quiet()
}

func TestThumbsArriveAndGetNoNotice(t *testing.T) {
	r := sending(t)
	r.listen("noted")
	r.next()
	r.eventually(func() bool { return len(r.BotMessages(ann.ID)) == 1 })
	id := r.send(bot.Outgoing{To: toAnn, Text: "answer"})
	answer := r.BotMessages(ann.ID)[1]
	for _, emojis := range [][]string{{"🔥"}, {"👍"}, {"👍", "🔥"}, {"👎"}, {}} {
		r.React(ann, answer, emojis...)
	}
	for _, score := range []int{1, -1, 0} {
		in := r.next()
		assert.Equal(t, &bot.Reaction{To: id, Score: score}, in.Reaction)
		assert.Equal(t, toAnn.Chat, in.From.Chat)
	}
	r.eventually(func() bool { return r.Pending() == 0 })
	assert.Len(t, r.BotMessages(ann.ID), 2)
}

func TestALocationArrivesRoundedAndOnce(t *testing.T) {
	r := listening(t)
	at := object{"latitude": 30.274084, "longitude": -120.15507, "live_period": 900}
	live := r.Post(faketelegram.Input{From: ann, Extra: object{"location": at}})
	r.Edit(live, "")
	r.Post(faketelegram.Input{From: ann, Forwarded: true, Extra: object{"location": at, "venue": object{"location": at, "title": "Café", "address": "1 Road"}}})
	for range 2 {
		in := r.next()
		assert.Equal(t, "📍 30.27, -120.16", in.Text)
		assert.False(t, in.Edited || in.Forwarded)
	}
	r.quiet()
}

func TestABlockedBotGivesUpUntilItIsUnblocked(t *testing.T) {
	r := listening(t)
	r.quiet()
	r.send(drafted(toAnn, "One.", ""))
	r.Block(ann.ID)
	r.eventually(func() bool {
		_, open := r.adapter.drafts.open.Load(place{chat: ann.ID})
		return !open
	})
	_, err := r.adapter.Send(t.Context(), bot.Outgoing{To: toAnn, Text: "lost"})
	require.ErrorIs(t, err, bot.ErrUndeliverable)
	r.Unblock(ann.ID)
	r.quiet()
	r.send(bot.Outgoing{To: toAnn, Text: "back"})
	assert.Equal(t, "back", r.only(ann.ID).Text)
}

func TestAnUpgradedGroupKeepsItsFirstIDAcrossARestart(t *testing.T) {
	const small, super = int64(-55), int64(-100555)
	r, folder := newRig(t), t.TempDir()
	r.AddGroup(small)
	r.restart(folder, Webhook{})
	stop := r.listen("")
	r.Migrate(small, super)
	r.quiet()
	r.eventually(func() bool { return r.Pending() == 0 })
	stop()

	r.restart(folder, Webhook{})
	r.listen("")
	asked := r.Post(faketelegram.Input{From: ann, Chat: super, Text: "/memory" + atBot})
	in := r.next()
	assert.Equal(t, "-55", in.From.Chat)
	id := r.send(bot.Outgoing{To: in.From, Text: "first"})
	r.send(bot.Outgoing{To: in.From, Text: "second", Edit: id})
	assert.Equal(t, "second", r.only(super).Text)
	assert.Equal(t, asked.ID, r.only(super).ReplyTo)
	assert.Len(t, r.Calls("sendMessage"), 1)
}
