package reminder

import (
	"context"
	"slices"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const listName = "list_reminders"

type listArgs struct {
	When string `json:"when,omitempty" kind:"time" help:"a day or days; leave it out for all"`
}

func listTool(s store.Store) tools.Tool {
	return tools.New(tools.Definition[listArgs, listArgs]{
		Spec:     tools.Spec{Name: listName, Description: "List the reminders, scheduled tasks and watches.", Effect: tools.Read, Personal: true, Command: "reminders"},
		Examples: examplesOf(listName),
		Prepare:  tools.AsGiven[listArgs],
		Run: func(ctx context.Context, call tools.Call, args listArgs) (tools.Result, error) {
			entries, err := agenda.All(ctx, s, call.Caller)
			result, whole := tools.Result{Card: call.Lang.T("list_reminders.none")}, true
			if reading, err := when.Parse(args.When, call.Now); err == nil && (!reading.End.IsZero() || !reading.HasDate) {
				entries = slices.DeleteFunc(entries, func(e schedule.Entry) bool { return !comesAt(e, reading, call.Now) })
				result.Card, whole = call.Lang.T("list_reminders.none_then", "When", args.When), false
			}
			if result.Data = tools.JSON(shownAll(entries, call.Now)); len(entries) > 0 {
				// Numbers count in the whole list, so a part of it shows none.
				result.Card = call.Lang.T("list_reminders.some", "Count", len(entries)) + "\n" + lines(call.Caller, entries, whole)
			}
			for _, e := range entries[:min(len(entries), maxChoices)] {
				result.Buttons = append(result.Buttons, tools.Button{
					Label: call.Lang.T("list_reminders.cancel", "Text", words.Clip(e.Text, 20)), Stay: true,
					Request: tools.Ask(agenda.CancelTool, agenda.Ref{ID: e.ID}),
				})
			}
			return result, err
		},
	})
}
