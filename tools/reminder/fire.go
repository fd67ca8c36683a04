package reminder

import (
	"context"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
)

const (
	fireName = "show_reminder"
	// late is the delay from which a reminder says when it was due.
	late = 2 * time.Minute
)

type fireArgs struct {
	Text string `json:"text" kind:"piece"`
}

// fireTool is what a due reminder runs. Its text is shown, and never read as a request.
func fireTool() tools.Tool {
	return tools.New(tools.Definition[fireArgs, fireArgs]{
		Spec:    tools.Spec{Name: fireName, Description: "Show a reminder that is due.", Effect: tools.Read, Hidden: true},
		Prepare: tools.AsGiven[fireArgs],
		Run: func(_ context.Context, call tools.Call, args fireArgs) (tools.Result, error) {
			card := call.Lang.T("show_reminder.due", "Text", args.Text)
			if !call.Due.IsZero() && call.Now.Sub(call.Due) > late {
				card += "\n" + call.Lang.T("show_reminder.late", "When", when.Describe(call.Due, call.Now, call.Lang))
			}
			return tools.Result{Card: card, Data: tools.JSON(args), Revise: new(tools.Ask("set_reminder", args))}, nil
		},
	})
}
