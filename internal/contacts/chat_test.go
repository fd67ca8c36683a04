package contacts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeimap"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func TestTwoMatchesGiveButtonsAndTheChoiceIsKept(t *testing.T) {
	r := stagetest.New(t)
	r.Deliver(fakeimap.Mail{From: "王伟 <wei@example.org>", Subject: "周报"}, fakeimap.Mail{From: "王芳 <fang@example.org>", Subject: "报销"})
	question := r.Say("给小王发邮件说会议取消了").Last()
	assert.Equal(t, "哪位小王？", question.Text)
	require.ElementsMatch(t, []string{"王伟 wei@example.org", "王芳 fang@example.org"}, question.Labels())
	r.Tap(r.Tap(question, "王芳").Last(), "发送")
	assert.Equal(t, []string{"fang@example.org"}, r.SMTP.Messages()[0].To)
	r.Restart(0)
	assert.Contains(t, r.Say("给小王发邮件说改到明天").Text(), "收件人：fang@example.org")
}

func TestATypedAnswerCompletesTheListAndIsKept(t *testing.T) {
	r := stagetest.New(t)
	r.Say("Kim's email is kim@example.org")
	r.Deliver(fakeimap.Mail{From: "Alice Ng <ng@example.org>"}, fakeimap.Mail{From: "Alice Wu <wu@example.org>"})
	assert.Contains(t, r.Say("email Kim and Alice that the roof is fixed").Text(), "Which Alice?")
	r.Tap(r.Say("al@example.org").Last(), "Send")
	assert.Equal(t, []string{"kim@example.org", "al@example.org"}, r.SMTP.Messages()[0].To)
	assert.Equal(t, "Alice al@example.org", r.Say("what's alice's email").Text())
}

func TestTheSameRequestForSomeoneElseTeachesNothing(t *testing.T) {
	r := stagetest.New(t)
	r.Say("email Alice that the roof is fixed")
	r.Tap(r.Say("email bo@example.org that the roof is fixed").Last(), "Send")
	assert.Contains(t, r.Say("what's Alice's email").Text(), "no address")
}

func TestSavingAContactAnswersTheQuestion(t *testing.T) {
	r := stagetest.New(t)
	r.Say("email Alice that the roof is fixed")
	r.Tap(r.Say("Alice's email is al@example.org").Last(), "Send")
	assert.Equal(t, []string{"al@example.org"}, r.SMTP.Messages()[0].To)
}

func TestContactsBelongToTheirOwner(t *testing.T) {
	r := stagetest.New(t)
	r.Deliver(fakeimap.Mail{From: "Priya Rao <priya@example.net>", Subject: "Lunch"})
	assert.Contains(t, r.Say("Alice's email is al@example.org").Text(), "Saved Alice: al@example.org")
	for _, ask := range []string{"what's Alice's email", "what's Priya's email"} {
		assert.Contains(t, r.Say(ask).Text(), "@example.")
		assert.Contains(t, r.Tell(stage.Direct(stage.Guest, ask)).Text(), "no address")
		assert.Contains(t, r.Tell(stage.InChannel("general", stage.Owner, ask)).Text(), "no address")
	}
}
