package record_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func mail(r *stagetest.Rig, to, body, tap string) stage.Post {
	card := r.Say(`/tool send_email {"to": "` + to + `", "body": "` + body + `"}`).Last()
	if tap != "" {
		r.Tap(card, tap)
	}
	return r.Now(card)
}

func TestWhyShowsTheLastRunOrTheOneRepliedToAndNobodyElses(t *testing.T) {
	t.Parallel()
	r := stagetest.New(t)
	assert.Contains(t, r.Say("/why").Text(), "no record")
	sent := mail(r, "kim@example.org", "The keys are in the shed.", "Send")
	r.Say("remind me at 3pm to call the dentist")
	r.Say("/undo")

	for _, question := range []string{"/why", "what did you just do"} {
		why := r.Say(question).Text()
		assert.Regexp(t, `(?s)10:00\nYou asked: “remind me at 3pm to call the dentist”\n\n↩ .*dentist.*undone.*No model calls\.$`, why)
	}
	assert.Regexp(t, `(?s)^Done\..*✓ .*kim@example.org.*\n   You approved it\..*From a command`, r.Tell(sent.Reply(stage.Owner, "/why")).Text())

	for _, text := range []string{"/why", "did the mail to Kim go out?"} {
		assert.Contains(t, r.Tell(stage.Direct(stage.Guest, text)).Text(), "no record")
		assert.Contains(t, r.Tell(stage.InChannel(stage.Team, stage.Owner, text)).Text(), "no record")
	}
	assert.NotContains(t, r.Tell(sent.Reply(stage.Guest, "/why")).Text(), "kim@")
	assert.Contains(t, r.Say("你刚才做了什么").Text(), "没有调用模型")
	assert.Empty(t, r.Model.Requests())
}

func TestAQuestionFindsItsOwnMail(t *testing.T) {
	t.Parallel()
	r := stagetest.New(t)
	mail(r, "bo@example.org", "The invoice is ready.", "Send")
	r.Wait(24 * time.Hour)
	r.Say("remind me in 5 minutes to send the contract")
	r.Wait(10 * time.Minute)
	mail(r, "kim@example.org", "Bo has the keys.", "Cancel")
	mail(r, "lee@example.org", "周报在附件里。", "")

	for question, answer := range map[string]string{
		"did my mail to Bo go through":          `^Yes.*\nYesterday.*bo@example.org`,
		"were the invoices sent yesterday?":     `^Yes`,
		"was the invoice sent today?":           `(?s)^I have no record.*closest.*Yesterday`,
		"why didn't the email to kim go out":    `^No\. You cancelled it`,
		"did it go out":                         `^Not yet\. It waits for your approval`,
		"周报发出去了吗":                               `^(还没有|Not yet)`,
		"did the mail to Sam get sent":          `^I have no record`,
		"has the contract been sent":            `^I have no record[^\n]*$`,
		"did the contract reminder ever fire??": `^Yes, it ran`,
	} {
		assert.Regexp(t, answer, r.Say(`/tool check_record {"question": "`+question+`"}`).Text(), question)
	}
}

func TestAChannelMemberHearsWhyTheReportFailedAndRetriesAsThemselves(t *testing.T) {
	t.Parallel()
	r := stagetest.New(t, func(r *stagetest.Rig) {
		r.Options.Settings.Mail.Password = "secret"
		r.Share(r.Options.Settings.Mail, configs.Calendar{})
	})
	r.Web.Set("example.org", fakesite.Page(200, "text/html", "ok"))
	steps := `[{\"tool\": \"mail_site_report\", \"args\": {\"to\": \"ops@example.org\", \"urls\": [\"example.org\"]}}]`
	r.Tap(r.Tell(stage.InChannel(stage.Team, stage.Owner, `/tool schedule_task {"when": "every day at 9am", "request": "`+steps+`"}`)).Last(), "Confirm")
	ask := func() stagetest.Reply {
		in := stage.InChannel(stage.Team, stage.Guest, "did the report go out??")
		in.From.Thread = "another"
		return r.Tell(in)
	}
	assert.Contains(t, ask().Text(), "no record")

	r.SMTP.RefuseLogins("no")
	r.Wait(24 * time.Hour)
	answer := ask()
	assert.Regexp(t, `^No\. The mail server refused the login.*\nToday .*09:00.*\nI told Ann\. The file is attached\.$`, answer.Text())
	require.Len(t, answer.Last().Files, 1)
	assert.True(t, strings.HasSuffix(answer.Last().Files[0].Name, ".html"))

	r.Wait(24 * time.Hour)
	answer = ask()
	assert.Regexp(t, `^No\..*\nToday .*10 Mar`, answer.Text(), "a failure that is not told again is on record")

	r.SMTP.RefuseLogins("")
	card := r.Tell(r.TapOf(stage.Guest, answer.Last(), "Retry")).Last()
	assert.Contains(t, r.Tap(card, "Send").Notice, "Only Ben")
	assert.Empty(t, r.SMTP.Messages())
	r.Tell(r.TapOf(stage.Guest, card, "Send"))
	assert.Len(t, r.SMTP.Messages(), 1)
	assert.Regexp(t, `(?s)^Yes.*You approved it`, ask().Text())
	assert.Empty(t, r.Model.Requests())
}
