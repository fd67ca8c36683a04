package telegram

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/locales"
)

type object = map[string]any

func TestAPrivateMessageArrivesAsTyped(t *testing.T) {
	r := listening(t)
	r.Say(ann, "**2*4** <b>\n  & 明天")
	in := r.next()
	assert.Equal(t, bot.Incoming{
		ID: in.ID, From: bot.Address{Chat: toAnn.Chat, ReplyTo: in.ID}, Private: true, Text: "**2*4** <b>\n  & 明天",
		Sender: bot.Sender{ID: "5000000001", Name: "Ann", Language: locales.Chinese},
	}, in)
	r.Redeliver()
	assert.Equal(t, in, r.next())
}

func TestAnotherBotsMessagesHaveOtherIDs(t *testing.T) {
	before, after := New(Options{Token: "1:a"}), New(Options{Token: "2:a"})
	assert.NotEqual(t, before.messageID(ann.ID, 1), after.messageID(ann.ID, 1))
	assert.Zero(t, after.messageNumber(ann.ID, before.messageID(ann.ID, 1)))
}

func TestInAGroupOnlyWhatAddressesTheBotArrives(t *testing.T) {
	r := listening(t)
	r.SetPrivacy(false)
	r.send(bot.Outgoing{To: toGroup, Text: "hello"})
	fromBot := r.only(group).ID
	fromAnn := r.Post(faketelegram.Input{From: ann, Chat: group, Text: "lunch?"}).ID
	for _, c := range []struct {
		in   faketelegram.Input
		want string // empty: ignored
	}{
		{faketelegram.Input{Text: "/remind 5pm tea"}, "/remind 5pm tea"},
		{faketelegram.Input{Text: "/remind" + strings.ToUpper(atBot) + " 5pm"}, "/remind 5pm"},
		{faketelegram.Input{Text: "/help@other_bot", ReplyTo: fromBot}, ""},
		{faketelegram.Input{Text: "try /help"}, ""},
		{faketelegram.Input{Text: atBot + ", /help"}, "/help"},
		{faketelegram.Input{Text: "🙂🙂 天气 " + atBot + " 怎么样 @ben_w"}, "🙂🙂 天气 怎么样 @ben_w"},
		{faketelegram.Input{Text: atBot + "2 hi"}, ""},
		{faketelegram.Input{Text: atBot + " hi", Forwarded: true}, ""},
		{faketelegram.Input{Text: atBot + " sum", File: &faketelegram.File{Name: "a.csv"}}, "sum"},
		{faketelegram.Input{Text: "make it 4", ReplyTo: fromBot}, "make it 4"},
		{faketelegram.Input{Sticker: true, ReplyTo: fromBot}, ""},
		{faketelegram.Input{Text: "yes", ReplyTo: fromAnn}, ""},
		{faketelegram.Input{Text: "chatter in the bot's topic", Topic: 7}, ""},
	} {
		c.in.From, c.in.Chat = ann, group
		r.Post(c.in)
		if c.want != "" {
			in := r.next()
			assert.Equal(t, c.want, in.Text)
			assert.False(t, in.Private)
		}
		r.quiet()
	}
}

func TestAnswersGoToTheTopicAndNeverToAChainOfReplies(t *testing.T) {
	r := listening(t)
	asked := r.Post(faketelegram.Input{From: ann, Chat: group, Topic: 7, Text: "/help" + atBot})
	in := r.next()
	assert.Nil(t, in.Quote)
	r.send(bot.Outgoing{To: in.From, Text: "in the topic"})
	assert.Equal(t, 7, r.only(group).Topic)
	assert.Equal(t, asked.ID, r.only(group).ReplyTo)

	r.send(bot.Outgoing{To: bot.Address{Chat: toGroup.Chat, Thread: "1"}, Text: "in General"})
	asked = r.Post(faketelegram.Input{From: ann, Chat: group, Text: "more", ReplyTo: r.BotMessages(group)[1].ID})
	in = r.next()
	assert.Empty(t, in.From.Thread)
	r.Delete(asked)
	r.send(bot.Outgoing{To: in.From, Text: "sent although the question is gone"})
	assert.Zero(t, r.BotMessages(group)[2].Topic)
}

func TestAReplyCarriesWhatItQuotes(t *testing.T) {
	r := listening(t)
	r.quiet()
	id := r.send(bot.Outgoing{To: toAnn, Text: "⏰ water the plants"})
	reply := faketelegram.Input{From: ann, Text: "again in 1h", ReplyTo: r.only(ann.ID).ID}
	r.Post(reply)
	assert.Equal(t, &bot.Quote{ID: id, Text: "⏰ water the plants"}, r.next().Quote)

	reply.Extra = object{"quote": object{"text": "plants", "position": 12, "is_manual": true}}
	r.Post(reply)
	assert.Equal(t, &bot.Quote{ID: id, Text: "plants"}, r.next().Quote)
}

func TestAForwardIsMarkedAndItsLinksSpelledOut(t *testing.T) {
	r := listening(t)
	r.Post(faketelegram.Input{From: ann, Text: "🙂 read this now", Forwarded: true, Extra: object{
		"entities": []faketelegram.Entity{{Type: "text_link", Offset: 8, Length: 4, URL: "https://example.org/a"}},
	}})
	in := r.next()
	assert.True(t, in.Forwarded)
	assert.Equal(t, "🙂 read this (https://example.org/a) now", in.Text)
}

func TestAStickerArrivesEmptyButEventsDoNotArrive(t *testing.T) {
	r := listening(t)
	r.Post(faketelegram.Input{From: ann, Sticker: true})
	in := r.next()
	assert.Empty(t, in.Text)
	assert.Empty(t, in.Files)

	r.Post(faketelegram.Input{From: ann, Extra: object{"message_auto_delete_timer_changed": object{"message_auto_delete_time": 60}}})
	r.Push("message", object{"message_id": "unreadable"})
	r.quiet()
}

func TestAnAnonymousSenderIsToldAndNotServed(t *testing.T) {
	r := listening(t)
	r.Post(faketelegram.Input{From: ann, Chat: group, Text: "/remind" + atBot + " 五点喝茶", Anonymous: true})
	r.quiet()
	assert.Equal(t, locales.Chinese.T("telegram.anonymous"), r.only(group).Text)
}

func TestEveryKindOfFileCanBeOpened(t *testing.T) {
	r := listening(t)
	for kind, name := range map[string]string{
		"document": `^given$`, "audio": `^given$`, "video": `^given$`,
		"photo": `^photo_\d+\.jpg$`, "voice": `^voice_\d+\.ogg$`, "video_note": `^video_\d+\.mp4$`,
	} {
		r.Post(faketelegram.Input{From: ann, Text: "look", File: &faketelegram.File{Kind: kind, Name: "given", Data: []byte(kind)}})
		in := r.next()
		require.Len(t, in.Files, 1)
		assert.Equal(t, "look", in.Text)
		assert.Regexp(t, name, in.Files[0].Name)
		assert.Equal(t, kind == "voice" || kind == "video_note", in.Files[0].Voice)
		assert.EqualValues(t, len(kind), in.Files[0].Size)
		assert.Equal(t, kind, content(t, in.Files[0]))
	}
}

func TestAFileThatCannotBeHadSaysWhy(t *testing.T) {
	r := listening(t)
	r.Post(faketelegram.Input{From: ann, File: &faketelegram.File{Name: "big.zip", Size: maxDownload + 1}})
	_, err := r.next().Files[0].Open(t.Context())
	assert.ErrorContains(t, err, "big.zip is over 20 MB")
	_, err = r.adapter.open(t.Context(), "0", "big.zip", 0)
	assert.ErrorContains(t, err, "big.zip is over 20 MB", "also where the size was not given")

	r.Post(faketelegram.Input{From: ann, File: &faketelegram.File{Name: "a.csv"}})
	r.Fail("download", faketelegram.Fault{Code: http.StatusBadGateway})
	_, err = r.next().Files[0].Open(t.Context())
	assert.Equal(t, "telegram.file_failed", keyOf(err))
}

func TestAnAlbumIsOneInput(t *testing.T) {
	r := newRig(t)
	for i := range maxBatch - 1 { // the album straddles the end of a batch
		r.Say(ann, strconv.Itoa(i))
	}
	r.Post(faketelegram.Input{From: ann, Album: "a", File: &faketelegram.File{Name: "jan.csv"}})
	r.Post(faketelegram.Input{From: ann, Album: "a", Text: "compare", File: &faketelegram.File{Name: "feb.csv"}})
	r.listen("")
	for i := range maxBatch - 1 {
		require.Equal(t, strconv.Itoa(i), r.next().Text)
	}
	r.eventually(func() bool { return r.Pending() == 2 }) // the adapter has seen two parts
	r.Post(faketelegram.Input{From: ann, Album: "a", File: &faketelegram.File{Name: "mar.csv"}})
	in := r.next()
	assert.Equal(t, "compare", in.Text)
	assert.Len(t, in.Files, 3)
	r.quiet()
}

func TestATapIsAnsweredWithTheNotice(t *testing.T) {
	r := newRig(t)
	r.listen(strings.Repeat("不是你的", 60))
	to := bot.Address{Chat: toGroup.Chat, Thread: "7"}
	to.ReplyTo = r.send(bot.Outgoing{To: to, Text: "Send it?", Buttons: []bot.Button{{ID: "yes1", Label: "Send"}}})
	card := r.only(group)
	id, err := r.Tap(ann, card, "Send")
	require.NoError(t, err)
	in := r.next()
	assert.Equal(t, bot.Incoming{
		ID: bot.MessageID(id), From: to, Button: "yes1", Sender: bot.Sender{ID: "5000000001", Name: "Ann", Language: locales.Chinese},
	}, in)
	r.Redeliver()
	assert.Equal(t, in, r.next())
	require.Len(t, r.Toasts(), 1)
	assert.Regexp(t, "^不是你的.*…$", r.Toasts()[0].Text)

	r.Delete(card)
	_, err = r.Tap(ann, card, "Send")
	require.NoError(t, err)
	assert.Equal(t, "yes1", r.next().Button, "the message may be inaccessible")
}

func TestANoticeForAMessageIsSentPlain(t *testing.T) {
	r := newRig(t)
	r.listen("Your id is *5*")
	r.Say(ann, "hi")
	r.eventually(func() bool { return r.Pending() == 0 })
	assert.Equal(t, "Your id is *5*", r.only(ann.ID).Text)
}
