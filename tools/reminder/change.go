package reminder

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
	"github.com/nod/nod/tools/internal/gist"
)

// moving matches a request to move something, up to the word that the new time follows.
var moving = lazy.Compile(`(?i)^(.*\b(?:move|change|shift|push|postpone|delay|reschedule|switch|bring|put|snooze|make)\b.*)\b(?:to|until|till|by)\b(.+)$|` +
	`^(.+)(?:改|挪|换|调|移|推迟|推|延|提前)(?:到|成|为|至)(.+)$`)

type changeArgs struct {
	When  string `json:"when,omitempty" kind:"time" help:"the new time, in the user's own words"`
	Text  string `json:"text,omitempty" kind:"piece" help:"the new text, only if that changes"`
	Which string `json:"which,omitempty" kind:"message" help:"words of the reminder; leave it out for the latest"`
	ID    string `json:"id,omitempty" kind:"id"`
}

type change struct {
	ID string `json:"id"`
	reminder
	// Skip, if set, is left out of a repeat that otherwise stays as it is.
	Skip *schedule.Skip `json:"skip,omitempty"`
	// Event is the call to make instead, where the words name an event.
	Event *tools.Request `json:"event,omitempty"`
}

func changeTool(o Options) tools.Tool {
	s := o.Store
	return tools.New(tools.Definition[changeArgs, change]{
		Spec:     tools.Spec{Name: agenda.ChangeTool, Description: "Move a reminder that is set already to another time.", Effect: tools.Local, Extract: extractMove},
		Examples: examplesOf(agenda.ChangeTool),
		Prepare: func(ctx context.Context, call tools.Call, args changeArgs) (change, error) {
			if which := strings.Replace(args.Which, args.When, "", 1); o.meansEvent(ctx, call.Caller, args.ID, which) {
				return change{Event: new(tools.Ask(agenda.MoveEventTool, changeArgs{Which: which, When: args.When}))}, nil
			}
			entry, err := toChange(ctx, s, call.Caller, args)
			if err != nil {
				return change{}, err
			}
			return changed(call.Caller, entry, args)
		},
		Reads: func(next change) bool { return next.Event != nil },
		Preview: func(c tools.Caller, next change) string {
			if next.Skip != nil {
				return c.Lang.T("cancel_reminder.preview_only", "Day", when.DescribeDay(next.Skip.From, c.Now, c.Lang), "Lines", next.Text)
			}
			return c.Lang.T("change_reminder.preview", "When", agenda.Describe(c, next.Reading, next.When), "Text", next.Text)
		},
		Run: func(ctx context.Context, call tools.Call, next change) (tools.Result, error) {
			if next.Event != nil {
				return tools.Result{Quiet: true, Then: next.Event}, nil
			}
			entry, err := agenda.Load(ctx, s, call.Caller, next.ID)
			if next.Skip != nil {
				return cancel(call.Caller, []schedule.Entry{entry}, next.Skip), err
			}
			key, was := "change_reminder.done", entry.Next
			if entry.When.Repeat == "" && next.Repeat == "" && !was.Equal(next.When) {
				key = "change_reminder.moved"
			}
			entry.When, entry.Next, entry.Paused, entry.Resumes = next.Reading, next.When, false, time.Time{}
			if entry.Kind == schedule.Reminder {
				entry.Text, entry.Args = next.Text, tools.JSON(fireArgs{Text: next.Text})
			}
			return tools.Result{
				Card: call.Lang.T(key, "Was", earlier(call.Caller, was, next.When),
					"When", agenda.Describe(call.Caller, next.Reading, next.When), "Text", entry.Text),
				Data:   tools.JSON(agenda.Show(entry, call.Now)),
				Writes: []tools.Write{agenda.Save(entry)},
				Revise: new(tools.Ask(agenda.ChangeTool, agenda.Ref{ID: entry.ID})),
			}, err
		},
	})
}

// earlier words the old time, by its clock alone where the day stays.
func earlier(c tools.Caller, was, now time.Time) string {
	if when.DescribeDay(was, c.Now, c.Lang) == when.DescribeDay(now, c.Now, c.Lang) {
		return was.In(c.Now.Location()).Format("15:04")
	}
	return when.Describe(was, c.Now, c.Lang)
}

// extractMove tells the new time from an old one that only says which reminder is meant.
func extractMove(message string) json.RawMessage {
	m := moving.FindStringSubmatch(message)
	if m == nil {
		if which, phrase, ok := agenda.Nudge(message); ok {
			return tools.JSON(changeArgs{Which: which, When: phrase})
		}
		return nil
	}
	span, ok := when.FindRevision(m[2]+m[4], time.Now())
	if !ok {
		return nil
	}
	if m[2] != "" && strings.HasSuffix(strings.ToLower(strings.TrimSuffix(message, m[2])), "by") {
		span.Text += map[bool]string{true: " earlier", false: " later"}[words.HasAny(m[1], []string{"forward", "earlier", "up"})]
	}
	return tools.JSON(changeArgs{Which: m[1] + m[3], When: span.Text})
}

func toChange(ctx context.Context, s store.Store, c tools.Caller, args changeArgs) (schedule.Entry, error) {
	which := args.Which
	if args.When != "" {
		which = strings.Replace(which, args.When, " ", 1)
	}
	chosen, err := choose(ctx, s, c, args.ID, which, true)
	switch {
	case err != nil:
		return schedule.Entry{}, err
	case args.Which == "", chosen.unsure && meansLatest(c, which, chosen.entries):
		return latest(chosen.entries), nil
	case len(chosen.entries) == 1 && !chosen.unsure:
		return chosen.entries[0], nil
	}
	return schedule.Entry{}, chosen.question(c, func(id string) tools.Request {
		return tools.Ask(agenda.ChangeTool, changeArgs{ID: id, When: args.When, Text: args.Text})
	})
}

func latest(entries []schedule.Entry) schedule.Entry {
	return slices.MaxFunc(entries, func(a, b schedule.Entry) int { return a.Made.Compare(b.Made) })
}

// meansLatest reports words that give a reason and then name nothing, just after an entry was made.
func meansLatest(c tools.Caller, which string, entries []schedule.Entry) bool {
	const justNow = 10 * time.Minute
	clauses := gist.Clauses(which)
	return len(entries) > 0 && len(clauses) > 1 && len(content(clauses[len(clauses)-1].Text)) == 0 && c.Now.Sub(latest(entries).Made) < justNow
}

func changed(c tools.Caller, entry schedule.Entry, args changeArgs) (next change, err error) {
	next = change{ID: entry.ID, reminder: reminder{
		agenda.Timing{When: entry.Next, Repeat: entry.When.Repeat, Reading: entry.When}, cmp.Or(args.Text, entry.Text),
	}}
	switch {
	case args.When == "" && (args.Text == "" || entry.Kind != schedule.Reminder):
		return next, agenda.AskTime(c.Lang.T("change_reminder.ask.when"), "the new time is required")
	case args.When == "":
		return next, nil
	}
	revised, err := agenda.Revise(c, args.When, entry.When, entry.Next)
	if err == nil {
		next.Timing = revised
		return next, nil
	}
	if day, ok := skippedDay(args.When, c.Now); ok && entry.When.Repeat != "" {
		next.Skip = &day
		return next, nil
	}
	return next, err
}

// skippedDay reads "skip tomorrow", which changes no rule but leaves one day out.
func skippedDay(phrase string, now time.Time) (schedule.Skip, bool) {
	spans := when.Find(without(phrase, "reminder.words.skip"), now)
	if !saysSkip(phrase) || len(spans) != 1 {
		return schedule.Skip{}, false
	}
	reading, err := when.Parse(spans[0].Text, now)
	return stretchOf(reading), err == nil && reading.HasDate && reading.Repeat == ""
}
