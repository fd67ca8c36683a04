package calendar

import (
	"context"
	"errors"
	"strconv"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

type several struct {
	Events []booked `json:"events"`
}

func (o Options) severalTool() tools.Tool {
	return tools.New(tools.Definition[agenda.Several, several]{
		Spec: tools.Spec{Name: agenda.CreateSeveralTool, Description: "Put several events in the calendar.", Effect: tools.Outward, Hidden: true},
		Prepare: func(ctx context.Context, call tools.Call, args agenda.Several) (s several, err error) {
			if !args.Valid() {
				return s, &tools.Error{Code: tools.Invalid, Text: call.Lang.T("planning.uneven", "Limit", agenda.MaxSeveral), Hint: "give one time for each text"}
			}
			for i, title := range args.Texts {
				one := call
				one.Key, one.Earlier = ids.Of(call.Key, strconv.Itoa(i)), nil
				b, err := o.prepareEvent(ctx, one, createArgs{Title: title, When: args.Times[i]})
				if failure, ok := errors.AsType[*tools.Error](err); ok && failure.Param == "when" {
					continue // it is over by now
				} else if err != nil {
					return s, err
				}
				s.Events = append(s.Events, b)
			}
			if len(s.Events) == 0 {
				return s, &tools.Error{Code: tools.Failed, Text: call.Lang.T("create_events.stale"), Hint: "the times have passed or cannot be read"}
			}
			return s, nil
		},
		Preview: func(c tools.Caller, s several) string { return s.describe(c, true) },
		Run:     o.createSeveral,
	})
}

// createSeveral stops at the first event that fails. Those before it stay, and the card says so.
func (o Options) createSeveral(ctx context.Context, call tools.Call, s several) (tools.Result, error) {
	var result tools.Result
	var made several
	rest := ""
	for _, b := range s.Events {
		writes, err := o.open(call.Caller).Create(ctx, b.draft(call.Now), call.Now)
		if err != nil && len(made.Events) == 0 {
			return result, unwritten(call.Caller, err)
		} else if err != nil {
			cause, _ := causeOf(call.Caller, err)
			rest = call.Lang.T("create_events.stopped", "Title", b.Title, "Cause", cause)
			break
		}
		result.Writes, made.Events = append(result.Writes, writes...), append(made.Events, b)
	}
	result.Card, result.Data = lines(call.Lang.T("create_events.done", "Count", len(made.Events)), made.describe(call.Caller, false), rest), tools.JSON(made)
	return result, nil
}

func (s several) describe(c tools.Caller, warn bool) string {
	var all []string
	for _, b := range s.Events {
		if all = append(all, "• "+zonedTimeOf(c, b.Slot)+" "+b.Title); warn {
			all = append(all, b.Warnings)
		}
	}
	return lines(all...)
}
