package viewtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

const (
	annDM = "DBOTUANN"
	mail  = `/tool send_email {"to":"kim@example.org","subject":"Lunch","body":"Fish & chips <today>?"}`
)

func TestAModalReplacesADraftAndSendsNothing(t *testing.T) {
	r := start(t)
	old := r.ask(ann, mail, "Lunch")
	r.do(r.Click(ann, old, "Edit"))
	form := r.Modal(ann)
	require.Equal(t, map[string]string{"To": "kim@example.org", "Cc": "", "Subject": "Lunch", "Text": "Fish & chips <today>?"}, form.Inputs)

	r.nod.Restart(0)
	require.NoError(t, r.WaitConnection(r.ctx, 2))
	assert.Regexp(t, `"errors".*1\.subject`, r.do(r.Submit(ann, form, map[string]string{"Subject": strings.Repeat("long ", 50)})))
	assert.Contains(t, r.do(r.Submit(ben, form, map[string]string{"To": "ben@example.org"})), "errors")
	assert.Empty(t, r.do(r.Submit(ann, form, map[string]string{"Cc": "lu@example.org", "Text": "Noodles\ntomorrow?"})))
	card := r.sees(annDM, "Noodles\ntomorrow?", "lu@example.org", "Lunch")
	assert.Empty(t, r.sees(annDM, "Replaced", "Fish").Buttons)
	assert.Contains(t, r.do(r.Submit(ann, form, map[string]string{"Text": "Again"})), "no longer waits")
	r.do(r.Click(ann, old, "Send"))
	r.settle(bot.Address{Chat: annDM})
	assert.Empty(t, r.nod.SMTP.Messages())

	r.do(r.Click(ann, card, "Send"))
	r.sees(annDM, "Sent")
	require.Len(t, r.nod.SMTP.Messages(), 1)
	assert.ElementsMatch(t, []string{"kim@example.org", "lu@example.org"}, r.nod.SMTP.Messages()[0].To)
}

func TestEditingAnEventRenewsItsInvitation(t *testing.T) {
	r := start(t)
	card := r.ask(ann, `/tool create_event {"title":"Review","when":"tomorrow 3pm","with":"kim@example.org","invite":"yes"}`, "Review", "15:00")
	r.do(r.Click(ann, card, "Edit"))
	require.Equal(t, map[string]string{"Title": "Review", "When": "tomorrow 3pm", "With": "kim@example.org"}, r.Modal(ann).Inputs)
	assert.Contains(t, r.do(r.Submit(ann, r.Modal(ann), map[string]string{"When": "banana"})), "1.when")
	assert.Empty(t, r.do(r.Submit(ann, r.Modal(ann), map[string]string{"When": "tomorrow 5pm"})))
	card = r.sees(annDM, "Review", "17:00")
	r.do(r.Click(ann, card, card.Buttons[0].Label))
	r.sees(annDM, "Sent")
	r.settle(bot.Address{Chat: annDM})
	require.Len(t, r.nod.SMTP.Messages(), 1)
	assert.Contains(t, r.nod.SMTP.Messages()[0].Body, "17:00")
}

func TestWithoutAModalEditAsksInWords(t *testing.T) {
	r := start(t)
	r.Mention(ann, team, mail)
	card := r.sees(team, "Lunch")
	r.do(r.Click(ben, card, "Edit"))
	assert.Equal(t, ben, r.sees(team, "Ann").EphemeralTo)
	r.DelayTriggers()
	r.do(r.Click(ann, card, "Edit"))
	r.sees(team, "What should change?")
	assert.Empty(t, r.Modal(ann).ID+r.Modal(ben).ID)
}

func TestATextTooLongForAModalIsEditedInWords(t *testing.T) {
	r := start(t)
	r.DM(ann, `/tool write_file {"path":"a.txt","content":"`+strings.Repeat("word ", 700)+`"}`)
	card, err := r.WaitMessage(r.ctx, annDM, func(m fakeslack.Message) bool { return len(m.Buttons) > 0 })
	require.NoError(t, err, "%+v", r.BotMessages(annDM))
	r.do(r.Click(ann, card, "Edit"))
	r.sees(annDM, "What should change?")
	assert.Zero(t, r.Calls("views.open"))
}
