package agent_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/stage"
)

func TestALocalChangeRunsAtOnceAndItsButtonUndoesIt(t *testing.T) {
	r := plain(t)
	receipt := r.Say("/remind 5pm call the bank").Last()
	require.Len(t, r.Scheduled(), 1)
	r.Restart(0)

	r.Tap(receipt, "Undo")

	assert.Equal(t, "Undone:\n"+receipt.Text, r.Now(receipt).Text)
	assert.Contains(t, r.Tap(receipt, "Undo").Notice, "handled already")
	assert.Empty(t, r.Wait(24*time.Hour).Posts)
}

func TestASettingMakesLocalChangesAskAndUndoStillWorks(t *testing.T) {
	r := plain(t, confirmLocal)

	card := r.Say("/remember I like tea").Last()
	assert.Empty(t, facts(r))
	r.Tap(card, "Remember")
	assert.Equal(t, []string{"I like tea"}, facts(r))

	r.Tap(r.Now(card), "Undo")
	assert.Empty(t, facts(r))
}

func TestUndoGoesBackOneChangeAtATime(t *testing.T) {
	r := plain(t)
	r.Say("/remember I like tea")
	r.Say("/remember I cycle to work")

	assert.Contains(t, r.Say("/undo").Text(), "I cycle to work")
	assert.Equal(t, []string{"I like tea"}, facts(r))
	assert.Contains(t, r.Say("undo").Text(), "I like tea")
	assert.Equal(t, "There is nothing to undo.", r.Say("/undo").Text())
}

func TestUndoingAMoveBringsBackTheOldTime(t *testing.T) {
	r := plain(t)
	receipt := r.Say("/remind 2pm dentist").Last()
	moved := r.Say("make it 4").Last()

	assert.Contains(t, r.Tap(receipt, "Undo").Notice, "has changed since")
	r.Tap(moved, "Undo")

	assert.Equal(t, "⏰ dentist", r.Wait(4*time.Hour).Text())
	assert.Empty(t, r.Wait(24*time.Hour).Posts)
}

func TestWhatCannotBeUndoneIsSaid(t *testing.T) {
	r := plain(t)
	r.Say("/remember I like tea")
	r.Say("/remind in 5 min oven")
	r.Wait(time.Hour)
	assert.Contains(t, r.Say("/undo").Text(), "can't be undone")

	r.Tap(mailCard(t, r), "Send")
	assert.Contains(t, r.Say("/undo").Text(), "This can't be taken back:\nSent to kim@example.org")
	assert.Len(t, facts(r), 1, "an older change is not undone in its place")
}

func TestNobodyUndoesAnotherPersonsChange(t *testing.T) {
	r := plain(t)
	receipt := r.Tell(stage.InChannel("team", stage.Owner, "/remind 5pm stand-up")).Last()

	assert.Equal(t, "Only Ann can decide this.", r.Tell(r.TapOf(stage.Guest, receipt, "Undo")).Notice)
	assert.Equal(t, "There is nothing to undo.", r.Tell(stage.InChannel("team", stage.Guest, "/undo")).Text())
	assert.Len(t, r.Scheduled(), 1)
}

func TestUndoWithACardOpenCancelsTheCardAndNothingOlder(t *testing.T) {
	r := plain(t)
	r.Say("/remember I like tea")
	card := mailCard(t, r)

	assert.Contains(t, r.Say("oops, take that back").Text(), "had not been done yet")
	assert.Empty(t, r.Now(card).Labels())
	assert.Len(t, facts(r), 1)
}

func TestUndoingAnInvitationOffersToCallItOff(t *testing.T) {
	r := plain(t)
	r.Tap(r.Say(`/tool create_event {"when": "friday 2pm", "with": "kim@example.org", "invite": "yes"}`).Last(), "Do both")
	r.Tap(r.Say("/undo").Last(), "Cancel")

	card := r.Say("/undo").Last()
	assert.Contains(t, card.Text, "the mail has gone")
	assert.Equal(t, []string{"Remove + send", "Remove only", "Cancel"}, card.Labels())
	assert.Equal(t, "undo_event:done send_email:done", steps(r.Tap(card, "Remove + send")))
}

func TestUndoReachesWhatASubAgentDid(t *testing.T) {
	r := scripted(t, shop(0), collecting, collector(configs.Role{Tools: []string{"set_reminder"}}))
	r.Model.Queue(calls("set_reminder", `{"when": "5pm", "text": "restock"}`), says(""))
	r.Say("/tool collect")
	require.Len(t, r.Scheduled(), 1)

	assert.Regexp(t, `(?s)^Undone:.*restock`, r.Say("/undo").Text())
	assert.Empty(t, r.Scheduled())
}
