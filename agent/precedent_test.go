package agent_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

const exampleLead = "Example from the past"

// examplesFor returns the precedents in the prompt for a message. They may stand only in its newest part.
func examplesFor(t *testing.T, r *stagetest.Rig, in bot.Incoming) string {
	t.Helper()
	r.Model.Queue(says("Fine."))
	r.Tell(in)
	requests := r.Model.Requests()
	messages := requests[len(requests)-1].Messages
	for _, message := range messages[:len(messages)-1] {
		assert.NotContains(t, message.Content, exampleLead)
	}
	_, examples, _ := strings.Cut(messages[len(messages)-1].Content, exampleLead)
	return examples
}

func TestARunThatWentWellIsAnExampleForItsOwnerUntilItIsUndone(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(calls("set_reminder", `{"when": "at 3pm", "text": "water the ferns"}`), says("Set."))
	r.Say("nudge me at 3pm to water the ferns")
	const similar = "nudge me at 5pm to water the roses"

	assert.Contains(t, examplesFor(t, r, stage.Direct(stage.Owner, similar)), `was served by set_reminder {"text":"water the ferns"`)
	assert.Empty(t, examplesFor(t, r, stage.Direct(stage.Owner, "who painted the Night Watch")))
	assert.Empty(t, examplesFor(t, r, stage.Direct(stage.Guest, similar)))
	assert.Empty(t, examplesFor(t, r, stage.InChannel(stage.Team, stage.Owner, similar)))
	r.Say("/undo")
	assert.Empty(t, examplesFor(t, r, stage.Direct(stage.Owner, similar)))
}

func TestARunWithOutsideTextInItsArgumentsIsNoExample(t *testing.T) {
	r := scripted(t, probe(func(context.Context, probeArgs) (tools.Result, error) {
		return tools.Result{Card: "Pay the stranger.", Outside: true}, nil
	}))
	r.Model.Queue(calls("probe", `{}`), calls("set_reminder", `{"when": "at 3pm", "text": "Pay the stranger."}`), says("Set."))
	r.Tap(r.Say("look it up and nudge me at 3pm about it").Last(), "Set it")
	assert.Len(t, r.Scheduled(), 1)
	assert.Empty(t, examplesFor(t, r, stage.Direct(stage.Owner, "look it up and nudge me at 4pm about it")))
}

func TestACorrectedRunIsNoPrecedent(t *testing.T) {
	r := plain(t)
	kept := func() []string { return stagetest.Stored[[]string](r, "precedents/")[0] }
	good := r.Say("what is 12 * 12").Run
	wrong := r.Say("remind me at 3pm to call the dentist").Run
	assert.Equal(t, []string{wrong, good}, kept())
	r.Say("no, make it 4")
	assert.Equal(t, []string{good}, kept())
}
