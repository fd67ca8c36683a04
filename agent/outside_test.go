package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

const pageText = "The shop has moved to Mill Lane."

var (
	page      = probe(gives(tools.Result{Card: pageText, Outside: true}))
	remembers = calls("remember", `{"text": "the shop has moved"}`)
)

func TestOutsideTextMakesALocalChangeAsk(t *testing.T) {
	t.Parallel()
	// Each scene ends with the message for which the model calls remember.
	for name, scene := range map[string]func(*stagetest.Rig) bot.Incoming{
		"in a result": func(r *stagetest.Rig) bot.Incoming {
			r.Model.Queue(calls("probe", ""))
			return stage.Direct(stage.Owner, "read the page")
		},
		"in a quoted message": func(*stagetest.Rig) bot.Incoming {
			in := stage.Direct(stage.Owner, "what about this?")
			in.Quote = &bot.Quote{ID: "forwarded", Text: pageText}
			return in
		},
		"in an earlier answer": func(r *stagetest.Rig) bot.Incoming {
			r.Model.Queue(calls("probe", ""), says(pageText))
			r.Say("read the page")
			return stage.Direct(stage.Owner, "thanks")
		},
		"in a result that is replied to": func(r *stagetest.Rig) bot.Incoming {
			return r.Say("/tool probe").Last().Reply(stage.Owner, "what about this?")
		},
		"in another person's line": func(r *stagetest.Rig) bot.Incoming {
			r.Model.Queue(says("I see."))
			r.Tell(stage.InChannel("team", stage.Guest, pageText))
			return stage.InChannel("team", stage.Owner, "thanks")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, page)
			r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says("") })
			in := scene(r)
			r.Model.Queue(remembers)

			card := r.Tell(in).Last()

			assert.Empty(t, facts(r))
			r.Tap(card, "Remember")
			assert.Len(t, facts(r), 1)
		})
	}
}

func TestOutsideTextThatNoPromptHoldsMakesNothingAsk(t *testing.T) {
	r := scripted(t, page)
	r.Model.Queue(calls("probe", ""), says(pageText), remembers, says(""))
	r.Say("read the page")

	r.Say("/remember I like tea")
	r.Say("/new")
	r.Say("the shop has moved, you know")

	assert.Len(t, facts(r), 2)
}

func TestACorrectionOfACardAsksAgain(t *testing.T) {
	r := plain(t, probe(gives(tools.Result{
		Card: pageText, Outside: true, Then: new(tools.Ask("set_reminder", map[string]string{"when": "2pm", "text": "visit Mill Lane"})),
	})))
	r.Say("/tool probe")

	card := r.Say("no, make it 4").Last()

	assert.Contains(t, card.Text, "16:00")
	assert.Equal(t, []string{"Set it", "Edit", "Cancel"}, card.Labels())
	assert.Empty(t, r.Scheduled())
}
