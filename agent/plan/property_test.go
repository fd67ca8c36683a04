package plan_test

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

func TestAnyMixOfWordsCanBePlannedForAnyTool(t *testing.T) {
	r := stagetest.New(t)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says("[{}]") })
	client, err := ollama.New(ollama.Options{URL: r.Model.URL, Chat: fakeollama.ChatModel, Embed: "absent"})
	require.NoError(t, err)
	planner := plan.New(plan.Options{Mode: plan.Guided, Model: client, Tools: r.App.Tools, Router: r.App.Router})
	specs, random := r.App.Tools.Specs(), rand.New(rand.NewPCG(7, 7))
	piece := func(spec tools.Spec) string {
		text := []rune(spec.Examples[random.IntN(len(spec.Examples))].Text)
		start := random.IntN(len(text)) * random.IntN(2)
		return string(text[start : start+1+random.IntN(len(text)-start)])
	}
	for range 400 {
		spec, other := specs[random.IntN(len(specs))], specs[random.IntN(len(specs))]
		in := plan.Input{Caller: tools.Caller{Person: "owner", Owner: "owner", Private: true, Now: stagetest.Start()}}
		in.Message = piece(spec) + []string{" ", ", ", "，", ""}[random.IntN(4)] + piece(other)
		switch random.IntN(3) {
		case 0:
			in.Chosen = spec.Name
		case 1:
			in.Earlier = []plan.Earlier{{Ref: "run/1", Request: tools.Request{Tool: spec.Name}}}
		}
		require.NotPanics(t, func() {
			next, err := planner.Plan(t.Context(), in)
			require.NoError(t, err)
			for _, step := range next.Steps {
				require.True(t, step.Args == nil || json.Valid(step.Args))
			}
		}, "%s: %q", spec.Name, in.Message)
	}
}
