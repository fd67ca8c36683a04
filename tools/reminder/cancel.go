package reminder

import (
	"context"
	"slices"
	"time"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

type cancelArgs struct {
	Which string `json:"which,omitempty" kind:"message" help:"words of the reminder, its time, or \"all\""`
	ID    string `json:"id,omitempty" kind:"id"`
	// Only is an ISO interval, to which the cancelling of a repeat is confined.
	Only string `json:"only,omitempty" kind:"id"`
}

type cancellation struct {
	batch
	Only *schedule.Skip `json:"only,omitempty"`
	// Event is the call to make instead, where the words name an event.
	Event *tools.Request `json:"event,omitempty"`
}

func cancelTool(o Options) tools.Tool {
	s := o.Store
	return tools.New(tools.Definition[cancelArgs, cancellation]{
		Spec:     tools.Spec{Name: agenda.CancelTool, Description: "Cancel a reminder, a scheduled task or a watch.", Effect: tools.Local, Extract: agenda.ExtractCancel},
		Examples: examplesOf(agenda.CancelTool),
		Prepare: func(ctx context.Context, call tools.Call, args cancelArgs) (cancellation, error) {
			if o.meansEvent(ctx, call.Caller, args.ID, args.Which) {
				return cancellation{Event: new(tools.Ask(agenda.CancelEventTool, cancelArgs{Which: args.Which}))}, nil
			}
			chosen, err := choose(ctx, s, call.Caller, args.ID, args.Which, true)
			if err != nil {
				return cancellation{}, err
			}
			if reading, err := when.Parse(args.Only, call.Now); err == nil {
				return cancellation{batch: batchOf(call.Caller, chosen.entries), Only: new(stretchOf(reading))}, nil
			}
			if !chosen.settled() {
				return cancellation{}, chosen.question(call.Caller, func(id string) tools.Request {
					return tools.Ask(agenda.CancelTool, cancelArgs{ID: id, Only: interval(chosen.during)})
				})
			}
			if e := chosen.entries[0]; chosen.during != nil && !chosen.all && e.When.Repeat != "" && !saysSkip(args.Which) {
				return cancellation{}, askScope(call.Caller, e, chosen.during)
			}
			return cancellation{batch: batchOf(call.Caller, chosen.entries), Only: chosen.during}, nil
		},
		Reads: func(x cancellation) bool { return x.Event != nil },
		Preview: func(c tools.Caller, x cancellation) string {
			if x.Only != nil {
				return c.Lang.T("cancel_reminder.preview_only", "Day", when.DescribeDay(x.Only.From, c.Now, c.Lang), "Lines", x.Lines)
			}
			return c.Lang.T("cancel_reminder.preview", "Lines", x.Lines)
		},
		Run: func(ctx context.Context, call tools.Call, x cancellation) (tools.Result, error) {
			if x.Event != nil {
				return tools.Result{Quiet: true, Then: x.Event}, nil
			}
			entries, _, err := x.load(ctx, s, call.Caller)
			return cancel(call.Caller, entries, x.Only), err
		},
	})
}

func saysSkip(text string) bool { return words.HasAny(text, locales.Words("reminder.words.skip")) }

func interval(stretch *schedule.Skip) string {
	if stretch == nil {
		return ""
	}
	return stretch.From.Format(time.RFC3339) + "/" + stretch.Until.Format(time.RFC3339)
}

// askScope asks whether one occurrence of a repeat is meant, or all of it.
func askScope(c tools.Caller, e schedule.Entry, during *schedule.Skip) error {
	at, _ := within(e, *during)
	return &tools.Error{
		Code: tools.Missing, Param: "id", Hint: "ask whether only that occurrence is meant",
		Text: c.Lang.T("cancel_reminder.scope", "Text", e.Text, "When", when.Describe(at, c.Now, c.Lang)),
		Choices: []tools.Button{
			{Label: c.Lang.T("cancel_reminder.this_one"), Request: tools.Ask(agenda.CancelTool, cancelArgs{ID: e.ID, Only: interval(during)})},
			{Label: c.Lang.T("cancel_reminder.for_good"), Request: tools.Ask(agenda.CancelTool, cancelArgs{ID: e.ID})},
		},
	}
}

// cancel removes entries or, if only is set, what the repeats among them have in that time.
func cancel(c tools.Caller, entries []schedule.Entry, only *schedule.Skip) tools.Result {
	result := tools.Result{Data: tools.JSON(shownAll(entries, c.Now))}
	var gone, kept []schedule.Entry
	for _, e := range entries {
		later, goesOn := e, false
		if only != nil && e.When.Repeat != "" {
			later.Skips = append(slices.Clone(e.Skips), *only)
			later.Next, goesOn = later.After(e.Next.Add(-time.Nanosecond))
		}
		if goesOn {
			kept, result.Writes = append(kept, later), append(result.Writes, agenda.Save(later))
		} else {
			gone, result.Writes = append(gone, e), append(result.Writes, agenda.Remove(e)...)
		}
	}
	if len(gone) > 0 {
		result.Card = c.Lang.T("cancel_reminder.done", "Lines", lines(c, gone, false))
	}
	if len(kept) > 0 {
		if result.Card != "" {
			result.Card += "\n"
		}
		days := when.DescribeDay(only.From, c.Now, c.Lang)
		if last := when.DescribeDay(only.Until.Add(-time.Nanosecond), c.Now, c.Lang); last != days {
			days += " – " + last
		}
		result.Card += c.Lang.T("cancel_reminder.skipped", "Days", days, "Lines", lines(c, kept, false))
	}
	return result
}
