package files

import (
	"context"

	"github.com/nod/nod/tools"
)

type undoArgs struct {
	Change string `json:"change" kind:"id"`
}

// changed is the result of a change that the workspace has kept under the call's key.
func changed(call tools.Call, card string, data any) tools.Result {
	return tools.Result{Card: card, Data: tools.JSON(data), Undo: new(tools.Ask("undo_file_change", undoArgs{call.Key}))}
}

// undoTool is local, and so asks nothing: it only puts back what was there, and may safely run twice.
func (f family) undoTool() tools.Tool {
	return tools.New(tools.Definition[undoArgs, undoArgs]{
		Spec:    tools.Spec{Name: "undo_file_change", Description: "Take back a change to a file.", Effect: tools.Local, Hidden: true},
		Prepare: tools.AsGiven[undoArgs],
		Preview: func(tools.Caller, undoArgs) string { return "" },
		Run: func(_ context.Context, call tools.Call, a undoArgs) (tools.Result, error) {
			restored, removed, err := f.spaces.Undo(call.Caller, a.Change)
			result := tools.Result{Data: tools.JSON(map[string]any{"restored": restored, "removed": removed})}
			if len(restored) > 0 {
				result.Card = call.Lang.T("undo_file_change.restored", "Name", restored[0])
			} else if len(removed) > 0 {
				result.Card = call.Lang.T("undo_file_change.removed", "Name", removed[0])
			}
			return result, err
		},
	})
}
