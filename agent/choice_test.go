package agent_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

// askedWhich has a bot ask what is meant. Two of its tools are described alike, so no router can be sure.
func askedWhich(t *testing.T) (*stagetest.Rig, stage.Post) {
	t.Helper()
	twin := func(name string) tools.Tool {
		return tools.New(tools.Definition[struct{}, struct{}]{
			Spec:    tools.Spec{Name: name, Description: "Polish the brass sextant.", Effect: tools.Read},
			Prepare: tools.AsGiven[struct{}],
			Run: func(context.Context, tools.Call, struct{}) (tools.Result, error) {
				return tools.Result{Card: name + " ran"}, nil
			},
		})
	}
	r := plain(t, stagetest.Tools(twin("twin_a"), twin("twin_b")))
	reply := r.Say("brass sextant")
	require.Equal(t, agent.Waiting, reply.Report.Status, reply.Text())
	return r, reply.Last()
}

func TestATapSaysWhatWasMeant(t *testing.T) {
	r, asked := askedWhich(t)
	r.Restart(time.Minute)

	reply := r.Tap(asked, "twin_b")

	assert.Equal(t, "twin_b ran", reply.Last().Text)
	assert.Equal(t, "→ twin_b", r.Now(asked).Text)
	assert.Contains(t, r.Tap(asked, "twin_a").Notice, "handled already")
}

func TestAQuestionOfMeaningLosesItsButtonsWhenItIsStoppedOrExpires(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(*stagetest.Rig){
		"stopped": func(r *stagetest.Rig) { r.Say("/stop") },
		"expired": func(r *stagetest.Rig) { r.Wait(25 * time.Hour) },
	} {
		t.Run(name, func(t *testing.T) {
			r, asked := askedWhich(t)

			end(r)
			late := r.Tap(asked, "twin_b")

			assert.Empty(t, r.Now(asked).Buttons)
			assert.Equal(t, "This button no longer works.", late.Notice)
			assert.Empty(t, late.Posts)
		})
	}
}
