package viewtest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

func deliver(r *stagetest.Rig, box *fakeimap.Server, subject string) {
	box.Deliver(fakeimap.Mail{From: "pat@example.net", To: "us@example.com", Subject: subject, Date: r.Clock.Now(), Body: "Hello"}.Bytes())
}

func TestMyInboxInAChannelIsMineAndPrivate(t *testing.T) {
	support := fakeimap.New("support@example.com", "")
	t.Cleanup(support.Close)
	r := start(t, func(r *stagetest.Rig) {
		r.Options.Settings.Accounts = []configs.Account{{
			Name: "support", Channel: []string{"slack:" + team}, Mail: configs.Mail{Address: "support@example.com", IMAP: support.URL, SMTP: r.SMTP.URL},
		}}
		deliver(r, support, "Refund")
		deliver(r, r.IMAP, "Biopsy")
	})
	r.Mention(ben, team, "whats in my inbox")
	assert.Equal(t, ben, r.sees(team, "Your mailbox is not connected", "support").EphemeralTo)
	r.Mention(ann, team, "whats in my inbox")
	assert.Equal(t, ann, r.sees(team, "Biopsy").EphemeralTo)
	r.Mention(ben, team, "whats in the support inbox")
	assert.Empty(t, r.sees(team, "Refund").EphemeralTo)
	for _, m := range r.BotMessages(team) {
		assert.Equal(t, m.EphemeralTo == ann, strings.Contains(m.Text, "Biopsy"), m.Text)
	}
	for _, run := range stagetest.Stored[agent.Run](r.nod, "run/") {
		if !run.Private {
			assert.NotContains(t, run.Text, "my inbox")
			assert.NotContains(t, string(tools.JSON(stagetest.Stored[json.RawMessage](r.nod, "event/"+run.ID+"/"))), "Biopsy")
		}
	}
}

func TestAPrivateAnswersButtonsWorkInPrivate(t *testing.T) {
	r := start(t)
	r.ask(ann, "/remind tomorrow 9am dentist", "dentist")
	r.Mention(ann, team, "what are my reminders?")
	list := r.sees(team, "dentist")
	r.do(r.Click(ann, list, list.Buttons[0].Label))
	r.sees(team, "Cancelled")
	assert.Empty(t, r.nod.Scheduled())
	r.do(r.Slash(ann, team, "settings"))
	r.sees(team, "Asia/Shanghai")
	for _, m := range r.BotMessages(team) {
		assert.Equal(t, ann, m.EphemeralTo, m.Text)
	}
}

func TestWithoutEphemeralsTheAnswerGoesToThePrivateChat(t *testing.T) {
	r := stagetest.New(t)
	r.Say("remember that I am allergic to peanuts")
	for text, chat := range map[string]string{
		"what do you know about me": stage.Owner, "what's on my calendar today?": stage.Owner, "/settings": stage.Owner,
		"我有哪些提醒": stage.Owner, "看看我的日程": stage.Owner,
		"show me the reminders": stage.Team, "what's on our calendar today?": stage.Team, "帮我看看有哪些提醒": stage.Team, "我们今天有什么日程": stage.Team,
	} {
		in := stage.InChannel(stage.Team, stage.Owner, text)
		in.From.Thread = string(in.ID)
		posts := r.Tell(in).Posts
		require.Len(t, posts, 1, text)
		assert.Equal(t, chat, posts[0].To.Chat, "%s: %s", text, posts[0].Text)
		assert.Empty(t, r.Tell(in).Posts, "a second delivery")
	}

	r.Chat.Refuse(func(out bot.Outgoing) error { return map[string]error{stage.Owner: bot.ErrUndeliverable}[out.To.Chat] })
	reply := r.Tell(stage.InChannel(stage.Team, stage.Owner, "export everything you remember about me"))
	require.Len(t, reply.Posts, 1)
	assert.Contains(t, reply.Text(), "Ann, that is private")
	assert.Empty(t, reply.Last().Files)
}
