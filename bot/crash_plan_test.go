package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// The routine has a step for each item, a sub-agent, a local change and an outward action.
var forecastForKim = stagetest.Routine("forecast_for_kim", `[
	{"id": "sky", "tool": "get_weather", "each": "['Oslo', 'Paris']", "with": {"place": "${item}"}, "quiet": true},
	{"id": "note", "role": "writer", "args": {"task": "Sum it up."}, "with": {"material": "${sky}"}, "quiet": true},
	{"id": "later", "tool": "set_reminder", "args": {"when": "5pm", "text": "ask Kim"}, "after": ["sky"]},
	{"tool": "send_email", "args": {"to": "kim@example.org"}, "with": {"body": "${note}"}, "after": ["later"]}]`)

func TestARoutineWithASubAgentDoesEachThingOnceWhereverTheBotCrashes(t *testing.T) {
	atEveryWrite(t, func(t *testing.T, c crashing) {
		c.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says("Oslo and Paris are dry.") })
		receipt := c.deliver(stage.Direct(stage.Owner, "/tool forecast_for_kim"))
		log := c.Chat.Log()
		slices.Reverse(log)
		at := slices.IndexFunc(log, func(p stage.Post) bool { return strings.Contains(p.Text, "Oslo and Paris are dry.") })
		require.GreaterOrEqual(t, at, 0, fmt.Sprint(log))
		assert.Empty(t, c.SMTP.Messages())

		c.deliver(c.TapOf(stage.Owner, log[at], "Send"))

		if status := c.report(receipt).Status; status != agent.Unknown {
			assert.Equal(t, agent.Done, status)
			assert.Len(t, c.SMTP.Messages(), 1)
		}
		assert.LessOrEqual(t, len(c.SMTP.Messages()), 1)
		assert.Equal(t, 1, c.reminders())
		assert.LessOrEqual(t, len(c.Model.Requests()), 2, "only a call in flight is made again")
	}, forecastForKim)
}

func TestAModelsPlanIsFinishedWhereverTheBotCrashes(t *testing.T) {
	atEveryWrite(t, func(t *testing.T, c crashing) {
		callThenSay(c, stagetest.Calls("make_plan", `{"steps": [{"id": "sky", "tool": "get_weather", "args": {"place": "Oslo"}},
			{"tool": "set_reminder", "if": "sky.ok", "args": {"when": "5pm", "text": "${sky}"}}]}`), "It is dry.")

		receipt := c.deliver(stage.Direct(stage.Owner, "look at the weather in Oslo, then remind me of it at 5pm"))

		assert.Equal(t, agent.Done, c.report(receipt).Status)
		assert.Equal(t, 1, c.reminders())
	}, stagetest.OpenPlanner)
}
