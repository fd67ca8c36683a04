package reminder

import (
	"context"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

const moveName = "change_reminder"

type moveArgs struct {
	ID   string `json:"id,omitempty" kind:"id"`
	When string `json:"when,omitempty" kind:"time" help:"the new time, in the user's own words"`
	Text string `json:"text,omitempty" kind:"piece" help:"the new text"`
}

type change struct {
	ID string `json:"id"`
	reminder
}

func moveTool(s store.Store) tools.Tool {
	return tools.New(tools.Definition[moveArgs, change]{
		Spec: tools.Spec{Name: moveName, Description: "Move a reminder to another time.", Effect: tools.Local, Hidden: true},
		Prepare: func(ctx context.Context, call tools.Call, args moveArgs) (change, error) {
			entry, err := entryOf(ctx, s, call.Caller, args.ID)
			if err != nil {
				return change{}, err
			}
			next := change{entry.ID, reminder{timing{When: entry.Next, Repeat: entry.When.Repeat, Reading: entry.When}, entry.Text}}
			if args.Text != "" {
				next.Text = args.Text
			}
			if args.When != "" {
				next.timing, err = reviseTime(call.Caller, args.When, entry.When, entry.Next)
			}
			return next, err
		},
		Preview: func(c tools.Caller, next change) string {
			return c.Lang.T("change_reminder.preview", "When", describe(c, next.Reading, next.When), "Text", next.Text)
		},
		Run: func(ctx context.Context, call tools.Call, next change) (tools.Result, error) {
			entry, err := entryOf(ctx, s, call.Caller, next.ID)
			if err != nil {
				return tools.Result{}, err
			}
			entry.When, entry.Next, entry.Text = next.Reading, next.When, next.Text
			entry.Args = tools.JSON(fireArgs{Text: next.Text})
			return tools.Result{
				Card:   call.Lang.T("change_reminder.done", "When", describe(call.Caller, next.Reading, next.When), "Text", next.Text),
				Data:   tools.JSON(show(entry, call.Now)),
				Writes: []tools.Write{save(entry)},
				Revise: new(tools.Ask(moveName, moveArgs{ID: entry.ID})),
			}, nil
		},
	})
}

func entryOf(ctx context.Context, s store.Store, c tools.Caller, id string) (entry schedule.Entry, err error) {
	err = s.View(ctx, func(tx store.Tx) error {
		var ok bool
		if entry, ok, err = store.Get[schedule.Entry](tx, schedule.Key(c.Owner, id)); !ok && err == nil {
			return &tools.Error{Code: tools.Failed, Text: c.Lang.T("reminder.gone"), Hint: "there is no such reminder"}
		}
		return err
	})
	return entry, err
}
