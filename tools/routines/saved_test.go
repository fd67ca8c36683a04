package routines_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func savedRoutines(r *stagetest.Rig) []record.Routine {
	return stagetest.Stored[record.Routine](r, "routine/")
}

func TestASavedRunReplaysWithNewValuesAndStillAsks(t *testing.T) {
	t.Parallel()
	r := stagetest.New(t)
	assert.Contains(t, r.Say("save this as a routine").Text(), "nothing to save")
	card := r.Say("what's the weather in London and email it to kim@example.org").Last()
	assert.Contains(t, r.Say("save this as a routine called sky note").Text(), "not finished")
	r.Tap(card, "Send")

	receipt := r.Say("save this as a routine called sky note").Last()
	assert.Contains(t, receipt.Text, "• place = London\n• to = kim@example.org")
	r.Tap(receipt, "Undo")
	assert.Empty(t, savedRoutines(r))
	r.Say("save this as a routine")
	assert.Contains(t, r.Say("sky note").Text(), "Saved the routine “sky note”")

	replay := r.Say("sky note for Paris to lee@example.org")
	assert.Zero(t, replay.Report.ModelCalls)
	card = replay.Last()
	require.Len(t, r.SMTP.Messages(), 1)
	assert.Regexp(t, `(?s)lee@example.org.*Paris`, card.Text, "the mail takes the new forecast")
	r.Tap(card, "Send")
	assert.Len(t, r.SMTP.Messages(), 2)
	assert.Contains(t, r.Say("run sky note with example.com").Text(), "can't tell what “example.com” should change")

	assert.Contains(t, r.Tap(r.Say("/routines").Last(), "sky note").Text(), "London")
	assert.NotContains(t, r.Tell(stage.Direct(stage.Guest, "/routines")).Text(), "sky note")
	assert.NotContains(t, r.Tell(stage.InChannel(stage.Team, stage.Owner, "/routines")).Text(), "sky note")

	assert.Contains(t, r.Say("run sky note for Paris every Tuesday at 9").Text(), "09:00")
	assert.Regexp(t, `(?s)kim@example.org.*Paris`, r.Wait(23*time.Hour).Text())
	assert.Len(t, r.SMTP.Messages(), 2)

	assert.Contains(t, r.Say("delete my sky note routine").Text(), "Deleted")
	assert.Empty(t, savedRoutines(r))
	assert.Contains(t, r.Wait(7*24*time.Hour).Text(), "no routine called")
}

func TestARoutineGoesWithWhatIsForgotten(t *testing.T) {
	t.Parallel()
	r := stagetest.New(t)
	r.Say("remember that I am allergic to peanuts")
	r.Say("what's the weather in London")
	r.Say("save this as a routine called sky")
	require.Len(t, savedRoutines(r), 1)
	forget := r.Say("forget everything about me").Last()
	r.Tap(forget, forget.Labels()[0])
	assert.NotContains(t, r.Say("/routines").Text(), "sky")
	assert.NotContains(t, r.Say("/why").Text(), "London")

	require.NoError(t, r.Stop())
	_, err := app.Erase(t.Context(), r.Options.Settings, r.Clock)
	require.NoError(t, err)
	require.NoError(t, r.Start(t.Context()))
	assert.Empty(t, savedRoutines(r))
}
