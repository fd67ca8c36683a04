package stagetest

import (
	"context"
	"encoding/json"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/tools"
)

// Routine installs a hidden tool that runs some steps, which are given as a JSON list.
func Routine(name, steps string) Option {
	f := flow.Flow{Title: name}
	if err := json.Unmarshal([]byte(steps), &f.Steps); err != nil {
		panic(err)
	}
	return Tools(tools.New(tools.Definition[struct{}, struct{}]{
		Spec:    tools.Spec{Name: name, Effect: tools.Read, Hidden: true},
		Prepare: tools.AsGiven[struct{}],
		Run: func(context.Context, tools.Call, struct{}) (tools.Result, error) {
			return tools.Result{Quiet: true, Flow: &f}, nil
		},
	}))
}
