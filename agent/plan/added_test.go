package plan_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

type tidesArguments struct {
	Harbour string `json:"harbour" kind:"name" help:"the harbour"`
}

func tides() tools.Tool {
	return tools.New(tools.Definition[tidesArguments, tidesArguments]{
		Spec:    tools.Spec{Name: "tide_table", Label: "Tides", Description: "Look up the tide table of a harbour: high tide and low tide.", Effect: tools.Read, Added: true},
		Prepare: tools.AsGiven[tidesArguments],
		Run: func(_ context.Context, _ tools.Call, a tidesArguments) (tools.Result, error) {
			return tools.Result{Card: "Tides of " + a.Harbour}, nil
		},
	})
}

func guided(r *stagetest.Rig) { r.Options.Settings.Model.Planner = "guided" }

func TestAnAddedToolIsCalledOnceForEachValueThatTheRequestGives(t *testing.T) {
	r := stagetest.New(t, stagetest.Tools(tides()), guided)
	r.Model.Queue(stagetest.Says(`[{"harbour":"Brest"},{"harbour":"Cork"},{"harbour":"Cork"},{"harbour":"Dover"}]`))
	reply := r.Say("look up the tide table of the harbours Brest and Cork")
	assert.Equal(t, []string{"tide_table Brest", "tide_table Cork"}, called(t, reply.Report, "harbour"), reply.Text())
}

func TestTheCircumstancesOfAnAddedToolsRequestAreNoRequests(t *testing.T) {
	r := stagetest.New(t, stagetest.Tools(tides()), guided)
	r.Model.Queue(stagetest.Says(`[{"harbour":"Brest"}]`))
	reply := r.Say("Look up the tide table of the harbour Brest with high tide or low tide. What is 12 - 3 then?")
	assert.Equal(t, []string{"tide_table Brest"}, called(t, reply.Report, "harbour"), reply.Text())

	r.Say("/new")
	r.Model.Queue(stagetest.Says(`[{"harbour":"Cork"}]`))
	reply = r.Say("look up the tide table of the harbour Cork, also add rope to my shopping list")
	assert.Equal(t, []string{"tide_table Cork", "add_to_list"}, called(t, reply.Report, "harbour"), reply.Text())
}
