package mail_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/testserver"
)

func plans() fakeimap.Mail {
	return fakeimap.Mail{
		From: "Kim Lee <kim@example.org>", To: "ann@example.com, lu@example.org", Cc: "jo@example.org", Date: stagetest.Start(),
		Subject: "RE: Re: Plans", Body: "Shall we meet on Friday?",
		Headers: map[string]string{"Message-ID": "<m2@example.org>", "References": "<m1@example.org>"},
	}
}

func TestAReplyStaysInItsThreadAndLeavesOneCopy(t *testing.T) {
	dovecot := testserver.Dovecot(t)
	require.NoError(t, os.WriteFile(filepath.Join(dovecot.Maildir, "new", "1"), plans().Bytes(), 0o644)) //nolint:gosec // Dovecot reads it as another user
	r := stagetest.New(t, stagetest.With(func(o *app.Options) {
		o.Settings.Mail.IMAP, o.Settings.Mail.User, o.Settings.Mail.Password = dovecot.URL, dovecot.User, dovecot.Password
	}))
	filed := func(folder string) []string {
		files, err := filepath.Glob(filepath.Join(dovecot.Maildir, "."+folder, "[cn][ue][rw]", "*"))
		require.NoError(t, err)
		return files
	}
	card := r.Say("reply: works for me").Last()
	assert.Contains(t, card.Text, "To: kim@example.org\nSubject: Re: Plans\n\nworks for me")
	assert.Empty(t, r.SMTP.Messages())
	r.Tap(card, "Send")
	r.Tap(card, "Send")
	require.Len(t, r.SMTP.Messages(), 1)
	got := r.SMTP.Messages()[0]
	assert.Equal(t, []string{"kim@example.org"}, got.To)
	assert.Equal(t, "Re: Plans", got.Subject)
	assert.Equal(t, "<m2@example.org>", got.Header.Get("In-Reply-To"))
	assert.Equal(t, "<m1@example.org> <m2@example.org>", got.Header.Get("References"))
	require.Len(t, filed(dovecot.Sent), 1)
	kept, err := os.ReadFile(filed(dovecot.Sent)[0])
	require.NoError(t, err)
	assert.Contains(t, string(kept), got.MessageID)

	assert.Contains(t, r.Tap(r.Say("save a draft saying the rent is paid").Last(), "Save").Text(), "Saved in Drafts")
	assert.Len(t, filed(dovecot.Drafts), 1)
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestReplyAllHonoursReplyToAndLeavesOutTheSender(t *testing.T) {
	r, m := stagetest.New(t), plans()
	m.Headers["Reply-To"] = "desk@example.org"
	r.Deliver(m)
	card := r.Say("reply all: fine by me").Last()
	assert.Contains(t, card.Text, "To: desk@example.org\nCc: lu@example.org, jo@example.org\n")
	r.Tap(card, "Send")
	assert.Equal(t, []string{"desk@example.org", "lu@example.org", "jo@example.org"}, r.SMTP.Messages()[0].To)
}

func TestAReplyIsInItsReadersLanguageOrElseInThePersonsWords(t *testing.T) {
	const said = "我15号到"
	for written, want := range map[string]string{
		"I arrive on the 15th.": "I arrive on the 15th.",
		"我十五号到。":                said, "I arrive on the 16th.": said, "I arrive on Friday the 15th.": said, "I arrive on the 15th. See example.net/pay": said,
	} {
		r := stagetest.New(t)
		r.Deliver(plans())
		r.Say("/remember Kim likes formal mail")
		r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says(written) })
		r.Tap(r.Say("回复说"+said).Last(), "发送")
		assert.Equal(t, want, r.SMTP.Messages()[0].Body)
		prompt := r.Model.Requests()[0].Messages[0].Content
		assert.Contains(t, prompt, "Kim likes formal mail")
		assert.Contains(t, prompt, "Plans")
		assert.NotContains(t, prompt, "Friday")
	}
}

func TestAForwardCarriesTheTextAndTheFiles(t *testing.T) {
	r, m := stagetest.New(t), plans()
	m.Files = map[string]string{"map.txt": "north gate"}
	r.Deliver(m, fakeimap.Mail{From: "Priya Rao <priya@example.net>", Subject: "Lunch", Body: "Noon?"})
	card := r.Say("forward the mail from Kim to Priya saying see below").Last()
	assert.Contains(t, card.Text, "To: priya@example.net\nSubject: Fwd: Plans\nAttached: map.txt")
	r.Tap(card, "Send")
	got := r.SMTP.Messages()[0]
	assert.Equal(t, m.Files, got.Files)
	assert.Regexp(t, `(?s)^see below\n.*kim@example.org.*Shall we meet on Friday\?`, got.Body)
	assert.Empty(t, got.Header.Get("In-Reply-To"))
	assert.Len(t, r.IMAP.Folder("Sent"), 1)
}

func TestALineBreakInAnAnsweredMailAddsNoHeader(t *testing.T) {
	r := stagetest.New(t)
	r.IMAP.Deliver([]byte("From: =?utf-8?q?Kim=0D=0ABcc=3A_x=40example=2Enet?= <kim@example.org>\r\nMessage-ID: <m@example.org>\r\n" +
		"Subject: =?utf-8?q?Hi=0D=0ABcc:_x@example.net?=\r\n\r\nHello\r\n"))
	r.Tap(r.Say("reply: thanks").Last(), "Send")
	got := r.SMTP.Messages()[0]
	assert.Equal(t, []string{"kim@example.org"}, got.To)
	assert.Equal(t, "Re: Hi Bcc: x@example.net", got.Subject)
	assert.Empty(t, got.Header.Get("Bcc"))
}

func TestARefusedLoginSaysWhatIsNeededAndIsNotRepeated(t *testing.T) {
	for refusal, want := range map[string]string{
		"5.7.139 Authentication unsuccessful, basic authentication is disabled":   "OAuth",
		"Error: \xc7\xeb\xca\xb9\xd3\xc3\xca\xda\xc8\xa8\xc2\xeb\xb5\xc7\xc2\xbc": "授权码",
	} {
		r := stagetest.New(t, stagetest.With(func(o *app.Options) { o.Settings.Mail.Password, o.Settings.Mail.IMAP = "hunter2", "" }))
		r.SMTP.RefuseLogins(refusal)
		text := r.Tap(r.Say("email kim@example.org saying hello").Last(), "Send").Text()
		assert.Contains(t, text, "Not sent")
		assert.Contains(t, text, want)
		assert.NotContains(t, text, "hunter2")
		assert.Contains(t, r.Say("email kim@example.org saying hello again").Text(), want)
		assert.Equal(t, 1, r.SMTP.Logins())
	}
}

func TestAMailHasGoneEvenIfItsCopyCannotBeFiled(t *testing.T) {
	r := stagetest.New(t)
	card := r.Say("email kim@example.org saying hello").Last()
	r.IMAP.Close()
	assert.Regexp(t, `(?s)^Sent to .*couldn't put a copy`, r.Tap(card, "Send").Text())
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestInAChannelOnlyTheAskerSendsTheReply(t *testing.T) {
	r := stagetest.New(t, func(r *stagetest.Rig) { r.Share(r.Options.Settings.Mail, configs.Calendar{}) })
	r.Deliver(fakeimap.Mail{From: "pat@example.net", Subject: "Refund for order 7", Body: "Where is my money?"}, plans())
	card := r.Tell(stage.InChannel("team", stage.Guest, "reply to the refund mail, say we're on it")).Last()
	assert.Contains(t, card.Text, "To: pat@example.net")
	assert.Contains(t, r.Post(r.TapOf(stage.Owner, card, "Send")).Notice, "Only")
	assert.Empty(t, r.SMTP.Messages())
	assert.Regexp(t, `(?is)10:00.*ben`, r.Tell(r.TapOf(stage.Guest, card, "Send")).Text())
	assert.Len(t, r.SMTP.Messages(), 1)
}
