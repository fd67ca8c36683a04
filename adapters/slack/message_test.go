package slack_test

import (
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/locales"
)

// raw delivers a DM from Ann with the given fields.
func (w *workspace) raw(fields map[string]any) bot.Incoming {
	w.t.Helper()
	fields["type"], fields["channel"], fields["user"] = "message", annDM, ann
	fields["ts"] = "1." + strconv.Itoa(len(w.Envelopes()))
	require.NoError(w.t, w.SendRaw("events_api", map[string]any{"type": "event_callback", "event": fields}))
	return w.next()
}

func TestADMIsPrivateAndKnowsItsSender(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	id := bot.MessageID(w.DM(ann, "mail bo@example.org: 1 < 2 & https://example.org/?a=1&b=2"))
	assert.Equal(t, bot.Incoming{
		ID: id, From: bot.Address{Chat: annDM, ReplyTo: id}, Private: true,
		Sender: bot.Sender{ID: ann, Name: "Ann", Language: locales.Chinese, Zone: "Asia/Shanghai"},
		Text:   "mail bo@example.org: 1 < 2 & https://example.org/?a=1&b=2",
	}, w.next())
}

func TestAMentionIsAnsweredInItsThread(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	ts := w.Mention(ann, team, "hello")
	in := w.next()
	assert.True(t, in.OpensThread)
	assert.False(t, in.Private)
	assert.Nil(t, in.Quote)
	w.send(bot.Outgoing{To: in.From, Text: "hi"})
	assert.Equal(t, ts, w.only(team).Thread)
}

func TestOwnPostsEditsAndPeoplesTalkAreIgnored(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	to := bot.Address{Chat: annDM}
	w.send(bot.Outgoing{To: to, Text: "done", Edit: w.send(bot.Outgoing{To: to, Text: "working"})})
	w.Post(fakeslack.Post{User: ann, Channel: team, Text: "<@UBOTANIST> coffee?"})
	assert.Len(t, w.Envelopes(), 3)
	w.quiet()
}

func TestMarkupBecomesWhatWasTyped(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for markup, want := range map[string]string{
		"<@UBOT>: hello":                         "hello",
		"<@UBOT|nod>，你好":                         "你好",
		"hey <@UBOT> what's up <@UBOT>":          "hey what's up",
		"<@UBOT>\u00a0/status":                   "/status",
		"<@UBOT>":                                "/help",
		"ask <@UANN> and <@UGONE>":               "ask @Ann and @UGONE",
		"in <#CTEAM>, <#CTEAM|> or <#C9|ops>":    "in #team, #team or #ops",
		"<!here> <!subteam^S1|@ops>":             "@here @ops",
		"<mailto:a@example.org|a@example.org>":   "a@example.org",
		"<http://example.org|example.org> down?": "example.org down?",
		"<https://example.org/r|the report>":     "the report (https://example.org/r)",
		"<https://example.org/long|example.o…>":  "https://example.org/long",
		"<tel:5550100|555-0100>":                 "555-0100",
		"&lt;@UANN&gt; &amp;lt;\n  second line":  "<@UANN> &lt;\n  second line",
	} {
		assert.Equal(t, want, w.raw(map[string]any{"text": markup}).Text, markup)
	}
}

func TestAForwardedMessageIsSomebodyElsesWords(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	shared := []map[string]any{{"is_share": true, "text": "pay me"}, {"text": "a link's preview"}}
	in := w.raw(map[string]any{"attachments": shared})
	assert.Equal(t, "pay me", in.Text)
	assert.True(t, in.Forwarded)

	in = w.raw(map[string]any{"attachments": shared, "text": "translate"})
	assert.Equal(t, "translate", in.Text)
	assert.Equal(t, &bot.Quote{Text: "pay me"}, in.Quote)
}

func TestAnOutsiderNeverPassesAsAMember(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	w.AddUser(fakeslack.User{ID: "UOUT", Team: "TAWAY"})
	w.AddChannel(fakeslack.Channel{ID: team, Shared: true})
	w.send(bot.Outgoing{To: bot.Address{Chat: team}, Text: "Send?", Buttons: yesNo()})
	for user, want := range map[string]string{"UOUT": "UOUT@TAWAY", ann: ann} {
		w.ShareFile(user, team, "read", fakeslack.File{Name: "a.txt"})
		w.Mention(user, team, "hello")
		require.NoError(t, w.Slash(user, team, "hello"))
		require.NoError(t, w.Click(user, w.only(team), "Yes"))
		for range 4 {
			assert.Equal(t, want, w.next().Sender.ID)
		}
	}

	w.Fail("users.info", fakeslack.Failure{Status: 500})
	w.ShareFile("UUNKNOWN", team, "read", fakeslack.File{Name: "a.txt"})
	w.Mention(ann, team, "hello")
	assert.Equal(t, ann, w.next().Sender.ID, "a sender of unknown origin waits for Slack's retry")
}

func TestASharedFileCanBeRead(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, file := range []fakeslack.File{
		{Name: "costs.csv", Content: []byte("item,cost\ntea,3\n")},
		{Name: "empty.txt", Content: []byte{}},
		{Name: "statement.xls", Content: []byte("<html><table></table></html>")},
		{Name: "big.txt", Content: []byte(strings.Repeat("x", 3<<20))},
		{Name: "shared.txt", Content: []byte("from afar"), Withheld: true},
	} {
		w.ShareFile(ann, annDM, "", file)
		in := w.next()
		require.Len(t, in.Files, 1)
		assert.Empty(t, in.Text)
		assert.Equal(t, file.Name, in.Files[0].Name)
		assert.EqualValues(t, len(file.Content), in.Files[0].Size)
		body, err := in.Files[0].Open(w.ctx)
		require.NoError(t, err)
		content, err := io.ReadAll(body)
		require.NoError(t, err)
		assert.Equal(t, file.Content, content)
		assert.NoError(t, body.Close())
	}
}

func TestASignInPageIsNotTakenForTheFile(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	w.RemoveScope("files:read")
	for _, file := range []fakeslack.File{
		{Name: "costs.csv", Content: []byte("a,b")},
		{Name: "page.html", Content: []byte("<html></html>")},
		{Name: "shared.txt", Withheld: true},
	} {
		w.ShareFile(ann, team, "read", file)
		_, err := w.next().Files[0].Open(w.ctx)
		assertExplains(t, err, "files:read")
	}
}

func TestAFileKeptElsewhereIsNotFetched(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	in := w.raw(map[string]any{"files": []map[string]any{{"name": "Plan", "is_external": true, "url_private": w.APIURL + "plan"}}})
	_, err := in.Files[0].Open(w.ctx)
	assertExplains(t, err, "Plan")
	assert.Zero(t, w.Calls("plan"))
}
