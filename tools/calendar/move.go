package calendar

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

type moveArgs struct {
	When  string `json:"when,omitempty" kind:"time" help:"the new time, in the user's own words"`
	Which string `json:"which,omitempty" kind:"message" help:"words of the event's title, and its present day if the user gave one"`
	ID    string `json:"id,omitempty" kind:"id"`
	Scope string `json:"scope,omitempty" kind:"id"`
}

type move struct {
	target
	To       calendar.Slot `json:"to,omitzero"`
	Warnings string        `json:"warnings,omitempty"`
}

func (o Options) moveTool() tools.Tool {
	return tools.New(tools.Definition[moveArgs, move]{
		Spec:       tools.Spec{Name: moveName, Description: "Move a meeting or another event in the calendar to another time.", Effect: tools.Outward, Extract: extractMove},
		Examples:   examplesOf(moveName),
		Prepare:    o.prepareMove,
		Recipients: move.reach,
		Reads:      func(m move) bool { return m.Reminder != nil },
		Preview:    func(c tools.Caller, m move) string { return lines(m.describe(c), m.Warnings, guestsOf(c, m.Event)) },
		Run: func(ctx context.Context, call tools.Call, m move) (tools.Result, error) {
			if m.Reminder != nil {
				return tools.Result{Quiet: true, Then: m.Reminder}, nil
			}
			to, scope := m.To, onlyOne
			if m.Series {
				scope = wholeSeries
			}
			writes, err := o.open(call.Caller).Move(ctx, m.Event, m.Series, to, call.Now)
			return tools.Result{
				Card: call.Lang.T("move_event.done", "What", m.describe(call.Caller)), Data: tools.JSON(m), Writes: writes,
				Revise: new(tools.Ask(moveName, moveArgs{ID: idOf(m.Event.UID, to.Start), Scope: scope})),
			}, unwritten(call.Caller, err)
		},
	})
}

func (o Options) prepareMove(ctx context.Context, call tools.Call, args moveArgs) (m move, err error) {
	c, which := call.Caller, args.Which
	if args.When != "" {
		which = strings.Replace(which, args.When, " ", 1)
	}
	m.target, err = o.choose(ctx, c, choice{
		which: which, id: args.ID, scope: args.Scope, question: "move_event.scope", all: "move_event.all",
		again: func(id, scope string) tools.Request {
			return tools.Ask(moveName, moveArgs{ID: id, Scope: scope, When: args.When})
		},
		reminder: tools.Ask(agenda.ChangeTool, map[string]string{"which": which, "when": args.When}),
	})
	if err != nil || m.Reminder != nil {
		return m, err
	}
	if args.When == "" {
		return m, agenda.AskTime(c.Lang.T("move_event.to_when", "Event", lineOf(c, m.Event, true)), "the new time is required")
	}
	from := slotOf(m.Event)
	if earlier := (move{}); json.Unmarshal(call.Earlier, &earlier) == nil && earlier.Event.UID == m.Event.UID && !earlier.To.Start.IsZero() {
		from = earlier.To
	}
	reading, err := when.Revise(args.When, readingOf(from, c.Now), c.Now)
	if err != nil {
		return m, unreadable(c, args.When)
	}
	if m.To, err = slotFor(c, reading, from.End.Sub(from.Start)); err != nil {
		return m, err
	}
	if m.To.AllDay && m.To.End.Sub(m.To.Start) < 2*24*time.Hour-time.Hour { // one day names only the first
		m.To.End = m.To.Start.AddDate(0, 0, max(1, int(from.End.Sub(from.Start).Round(24*time.Hour)/(24*time.Hour))))
	}
	m.Series = m.Series || m.Event.Repeats && reading.Repeat != ""
	l, err := o.between(ctx, c, m.To.Start, m.To.End)
	clashes := slices.DeleteFunc(l.Clashes(m.To.Start, m.To.End), func(e calendar.Event) bool {
		return e.UID == m.Event.UID && (m.Series || e.Start.Equal(m.Event.Start))
	})
	m.Warnings = lines(clashesOf(c, clashes), doubtsOf(c, l))
	return m, err
}

func (m move) describe(c tools.Caller) string {
	if m.Reminder != nil {
		return ""
	}
	scope := ""
	if m.Series {
		scope = c.Lang.T("move_event.series")
	} else if m.Event.Repeats {
		scope = c.Lang.T("move_event.once", "Day", dayOf(c, m.Event.Start))
	}
	return lines(titleOf(c, m.Event), timeOf(c, slotOf(m.Event))+" → "+zonedTimeOf(c, m.To), scope)
}
