package calendar

import (
	"context"

	"github.com/nod/nod/tools"
)

const undoName = "undo_event"

type undoArgs struct {
	ID string `json:"id" kind:"id"`
	// Mail is the call that tells the People who were invited.
	Mail   string `json:"mail,omitempty" kind:"id"`
	People string `json:"people,omitempty" kind:"id"`
}

type unbooking struct {
	target
	Mail   *tools.Request `json:"mail,omitempty"`
	People string         `json:"people,omitempty"`
}

// undoBoth returns the call that takes back an event whose invitation has gone.
func (b booked) undoBoth() *tools.Request {
	if b.CallOff == nil {
		return nil
	}
	return new(tools.Ask(undoName, undoArgs{ID: idOf(b.UID, b.Start), Mail: string(tools.JSON([]tools.Request{*b.CallOff})), People: capital(b.With)}))
}

// undoTool removes an event that has just been added, and offers to tell those who were invited.
func (o Options) undoTool() tools.Tool {
	return tools.New(tools.Definition[undoArgs, unbooking]{
		Spec: tools.Spec{Name: undoName, Description: "Take back an event that was just added.", Effect: tools.Outward, Hidden: true, PartOf: cancelName},
		Prepare: func(ctx context.Context, call tools.Call, args undoArgs) (u unbooking, err error) {
			if mails, ok := tools.Requests(args.Mail); ok {
				u.Mail, u.People = &mails[0], args.People
			}
			u.target, err = o.choose(ctx, call.Caller, choice{id: args.ID, scope: wholeSeries})
			return u, err
		},
		Question: func(c tools.Caller, u unbooking) string {
			if u.Mail == nil {
				return ""
			}
			return c.Lang.T("undo_event.mail_gone", "People", u.People)
		},
		Preview: func(c tools.Caller, u unbooking) string { return u.cancelled(c) },
		Also:    func(_ tools.Caller, u unbooking) *tools.Request { return u.Mail },
		Run: func(ctx context.Context, call tools.Call, u unbooking) (tools.Result, error) {
			writes, err := o.open(call.Caller).Cancel(ctx, u.Event, u.Series, call.Now)
			card := call.Lang.T("cancel_event.done", "What", u.cancelled(call.Caller))
			return tools.Result{Card: card, Data: tools.JSON(u.target), Writes: writes}, unwritten(call.Caller, err)
		},
	})
}
