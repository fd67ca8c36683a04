package calendar

import (
	"context"

	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

type cancelArgs struct {
	Which string `json:"which,omitempty" kind:"message" help:"words of the event's title, and its day if the user gave one"`
	ID    string `json:"id,omitempty" kind:"id"`
	Scope string `json:"scope,omitempty" kind:"id"`
}

func (o Options) cancelTool() tools.Tool {
	again := func(id, scope string) tools.Request { return tools.Ask(cancelName, cancelArgs{ID: id, Scope: scope}) }
	return tools.New(tools.Definition[cancelArgs, target]{
		Spec:     tools.Spec{Name: cancelName, Description: "Cancel a meeting or another event in the calendar.", Effect: tools.Outward, Extract: agenda.ExtractCancel},
		Examples: examplesOf(cancelName),
		Prepare: func(ctx context.Context, call tools.Call, args cancelArgs) (target, error) {
			return o.choose(ctx, call.Caller, choice{
				which: args.Which, id: args.ID, scope: args.Scope, again: again, question: "cancel_event.scope", all: "cancel_event.for_good",
				reminder: tools.Ask(agenda.CancelTool, map[string]string{"which": args.Which}),
			})
		},
		Recipients: target.reach,
		Reads:      func(t target) bool { return t.Reminder != nil },
		Preview:    func(c tools.Caller, t target) string { return lines(t.cancelled(c), guestsOf(c, t.Event)) },
		Run: func(ctx context.Context, call tools.Call, t target) (tools.Result, error) {
			if t.Reminder != nil {
				return tools.Result{Quiet: true, Then: t.Reminder}, nil
			}
			writes, err := o.open(call.Caller).Cancel(ctx, t.Event, t.Series, call.Now)
			result := tools.Result{Card: call.Lang.T("cancel_event.done", "What", t.cancelled(call.Caller)), Data: tools.JSON(t), Writes: writes}
			if t.Event.Repeats && !t.Series {
				result.Buttons = []tools.Button{{Label: call.Lang.T("cancel_event.for_good"), Request: again(idOf(t.Event.UID, t.Event.Start), wholeSeries), Stay: true}}
			}
			return result, unwritten(call.Caller, err)
		},
	})
}

// reach returns the guests, whom the calendar's server may tell of a change.
func (t target) reach() ([]string, bool) { return t.Event.Attendees, len(t.Event.Attendees) > 0 }

func (t target) cancelled(c tools.Caller) string {
	e := t.Event
	switch {
	case t.Reminder != nil:
		return ""
	case t.Series:
		return c.Lang.T("cancel_event.onward", "Title", titleOf(c, e), "Day", dayOf(c, e.Start), "Hours", hoursOf(c, slotOf(e)))
	case e.Repeats:
		return c.Lang.T("cancel_event.once", "Title", titleOf(c, e), "Day", dayOf(c, e.Start), "Hours", hoursOf(c, slotOf(e)))
	}
	return titleOf(c, e) + "\n" + zonedTimeOf(c, slotOf(e))
}
