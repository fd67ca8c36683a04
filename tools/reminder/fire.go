package reminder

import (
	"cmp"
	"context"
	"time"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
)

const (
	fireName = "show_reminder"
	doneName = "finish_reminder"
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
			if schedule.Late(call.Due, call.Now) {
				card += "\n" + call.Lang.T("task.late", "When", when.Describe(call.Due, call.Now, call.Lang))
			}
			clock := cmp.Or(call.Due, call.Now).In(call.Now.Location()).Format("15:04")
			return tools.Result{
				Card: card, Data: tools.JSON(args), Revise: new(tools.Ask(setName, args)),
				Buttons: []tools.Button{
					{Label: call.Lang.T("show_reminder.done"), Request: tools.Ask(doneName, args)},
					{Label: call.Lang.T("show_reminder.snooze"), Request: tools.Ask(setName, setArgs{"in 10 minutes", args.Text})},
					{Label: call.Lang.T("show_reminder.tomorrow"), Request: tools.Ask(setName, setArgs{
						call.Now.AddDate(0, 0, 1).Format(time.DateOnly) + "T" + clock, args.Text,
					})},
				},
			}, nil
		},
	})
}

func doneTool() tools.Tool {
	return tools.New(tools.Definition[fireArgs, fireArgs]{
		Spec:    tools.Spec{Name: doneName, Description: "Mark a reminder that has come as done.", Effect: tools.Read, Hidden: true},
		Prepare: tools.AsGiven[fireArgs],
		Run: func(_ context.Context, call tools.Call, args fireArgs) (tools.Result, error) {
			return tools.Result{Card: call.Lang.T("finish_reminder.done", "Text", args.Text)}, nil
		},
	})
}
