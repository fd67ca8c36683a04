package agent_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

var writing = stagetest.Routine("brief", `[{"id": "a", "tool": "probe", "args": {"n": 7}, "quiet": true}, {"role": "writer", "args": {"task": "Sum it up."}, "with": {"material": "${a}"}}]`)

func collector(role configs.Role) stagetest.Option {
	return stagetest.With(func(o *app.Options) { o.Settings.Roles.Collector = role })
}

var collecting = stagetest.Routine("collect", `[{"id": "a", "role": "collector", "args": {"task": "get the figures to kim@example.org"}}, {"tool": "probe", "after": ["a"], "args": {"n": 1}}]`)

func TestTheCheckerSendsAWritersWorkBackOnce(t *testing.T) {
	r := plain(t, shop(0), writing)
	r.Model.Queue(says("Of product 7, 45 are left."), says("Of product 7, 21 are left."))
	reply := r.Say("/tool brief")
	assert.Equal(t, "Of product 7, 21 are left.", reply.Report.Reply)
	assert.Equal(t, 2, reply.Report.ModelCalls)
	second := r.Model.Requests()[1]
	assert.Len(t, second.Messages, 2, "its context is its own")
	assert.Contains(t, second.Last().Content, "Leave out what the text does not say: 45.")

	r.Model.Queue(says("See https://example.org/made-up."), says(""))
	reply = r.Say("/tool brief")
	assert.Equal(t, agent.Failed, reply.Report.Status)
	assert.Contains(t, reply.Report.Reply, "nothing that the sources bear out")
	assert.NotContains(t, reply.Text(), "made-up")
	assert.Len(t, r.Model.Requests(), 4)
}

func TestARoleCanHaveItsOwnModel(t *testing.T) {
	r := plain(t, shop(0), writing, stagetest.With(func(o *app.Options) { o.Settings.Roles.Writer = configs.Role{Model: "poet", Instruction: "Rhyme."} }))
	r.Model.Install("poet", fakeollama.Model{Capabilities: []string{"completion"}, Window: 8192})
	r.Model.Queue(says("21 are left."))
	r.Say("/tool brief")
	assert.Equal(t, "poet", r.Model.Requests()[0].Model)
	assert.Contains(t, r.Model.Requests()[0].Messages[0].Content, "Rhyme.")
}

func TestStopReachesASubAgentInTheMiddleOfAModelCall(t *testing.T) {
	r := plain(t, shop(0), writing)
	answer, _ := held(says("never"))
	r.Model.Queue(answer)
	r.Post(stage.Direct(stage.Owner, "/tool brief"))
	untilAsked(r, 1)
	assert.Contains(t, r.Say("停 算了").Text(), "停了，什么都没动。")
	assert.Contains(t, r.Chat.Shown()[0].Text, "➖ Write it up: stopped")
}

func TestASubAgentCannotPassTheGate(t *testing.T) {
	r := scripted(t, shop(0), collecting, collector(configs.Role{Tools: []string{"send_email"}}))
	r.Model.Queue(calls("send_email", mailArgs), says(""))

	r.Say("/tool collect")
	card := r.UntilSaid(question)
	assert.Equal(t, []string{"send_email"}, r.Model.Requests()[0].ToolNames())
	assert.Empty(t, r.SMTP.Messages())
	assert.Contains(t, r.Post(r.TapOf(stage.Guest, card, "Send")).Notice, "Only Ann")
	r.Restart(time.Hour)

	assert.Contains(t, r.Tap(card, "Send").Text(), "product 1", "the plan goes on")
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestADeclinedOrExpiredCardOfASubAgentEndsItsPlan(t *testing.T) {
	r := scripted(t, shop(0), collecting, collector(configs.Role{Tools: []string{"send_email"}}))
	for _, end := range []func(){func() { r.Tap(r.Say("/tool collect").Last(), "Cancel") }, func() { r.Say("/tool collect"); r.Restart(25 * time.Hour) }} {
		r.Model.Queue(calls("send_email", mailArgs))
		end()
	}
	assert.Len(t, r.Model.Requests(), 2)
	assert.NotContains(t, fmt.Sprint(r.Chat.Log()), "product 1")
	assert.NotContains(t, fmt.Sprint(r.Chat.Shown()), "Stop")
}

func TestASubAgentHasNoToolThatItsRoleOrItsParentLacks(t *testing.T) {
	r := scripted(t, shop(0), collecting, collector(configs.Role{Tools: []string{"get_weather", "calculate"}}))
	r.Say("/settings tool get_weather off")
	r.Model.Respond(func(request fakeollama.Request) fakeollama.Answer {
		if request.Last().Role == "tool" {
			return says("")
		}
		return calls("send_email", mailArgs, "get_weather", `{"place": "Oslo"}`, "make_plan", `{"steps": [{"role": "writer"}]}`, "set_reminder", `{"when": "5pm", "text": "x"}`)
	})

	reply := r.Say("/tool collect")

	require.Equal(t, agent.Failed, reply.Report.Status, reply.Text())
	assert.NotContains(t, reply.Text(), question)
	assert.Zero(t, r.Weather.Forecasts("Oslo"))
	assert.Empty(t, r.Scheduled())
}
