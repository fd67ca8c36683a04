package reminder

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const (
	pauseName  = "pause_reminders"
	resumeName = "resume_reminders"
)

type pauseArgs struct {
	Which string `json:"which,omitempty" kind:"message" help:"words of what to pause, or \"all\""`
	When  string `json:"when,omitempty" kind:"time" help:"until when or for how long; leave it out for no end"`
	ID    string `json:"id,omitempty" kind:"id"`
}

// pause holds from From, if that is set, until Until, if that is.
type pause struct {
	batch
	From  time.Time `json:"from,omitzero"`
	Until time.Time `json:"until,omitzero"`
}

func pauseTool(s store.Store) tools.Tool {
	return tools.New(tools.Definition[pauseArgs, pause]{
		Spec:     tools.Spec{Name: pauseName, Description: "Pause reminders, scheduled tasks or watches.", Effect: tools.Local},
		Examples: examplesOf(pauseName),
		Prepare: func(ctx context.Context, call tools.Call, args pauseArgs) (pause, error) {
			p, err := readPause(call.Caller, args.When)
			if err != nil {
				return p, err
			}
			chosen, err := choose(ctx, s, call.Caller, args.ID, args.Which, false)
			if chosen.all = true; err == nil && !chosen.settled() { // a pause loses nothing, so "the reminders" are all of them
				err = chosen.question(call.Caller, func(id string) tools.Request { return tools.Ask(pauseName, pauseArgs{ID: id, When: args.When}) })
			}
			p.batch = batchOf(call.Caller, chosen.entries)
			return p, err
		},
		Preview: func(c tools.Caller, p pause) string {
			return c.Lang.T("pause_reminders.preview", "Span", p.describe(c), "Lines", p.Lines)
		},
		Run: func(ctx context.Context, call tools.Call, p pause) (tools.Result, error) {
			entries, others, err := p.load(ctx, s, call.Caller)
			var result tools.Result
			for i, e := range entries {
				entries[i] = p.apply(e)
				result.Writes = append(result.Writes, agenda.Save(entries[i]))
			}
			result.Data = tools.JSON(shownAll(entries, call.Now))
			result.Card = call.Lang.T("pause_reminders.done", "Span", p.describe(call.Caller), "Lines", lines(call.Caller, entries, false))
			if others = slices.DeleteFunc(others, func(e schedule.Entry) bool { return e.Paused }); len(others) > 0 {
				result.Card += "\n\n" + call.Lang.T("pause_reminders.running", "Lines", lines(call.Caller, others, false))
			}
			return result, err
		},
	})
}

func readPause(c tools.Caller, phrase string) (pause, error) {
	if phrase == "" {
		return pause{}, nil
	}
	reading, err := when.Parse(phrase, c.Now)
	p := pause{Until: reading.Time}
	if !reading.End.IsZero() {
		p.Until = reading.End
		if reading.Time.After(c.Now.Add(time.Minute)) {
			p.From = reading.Time
		}
	}
	if err != nil || reading.Repeat != "" || !p.Until.After(c.Now) {
		return p, agenda.AskTime(c.Lang.T("pause_reminders.ask.when"), "the end of the pause cannot be read")
	}
	return p, nil
}

func (p pause) describe(c tools.Caller) string {
	day := func(t time.Time) string {
		return strings.TrimSpace(strings.TrimSuffix(when.Describe(t, c.Now, c.Lang), "00:00"))
	}
	switch {
	case p.Until.IsZero():
		return c.Lang.T("pause_reminders.open_ended")
	case p.From.IsZero():
		return c.Lang.T("pause_reminders.until", "Until", day(p.Until))
	}
	return c.Lang.T("pause_reminders.between", "From", day(p.From), "Until", day(p.Until))
}

// apply pauses an entry. One that would end within the pause comes after it, at its own time of day.
func (p pause) apply(e schedule.Entry) schedule.Entry {
	if p.Until.IsZero() {
		e.Paused, e.Resumes = true, time.Time{}
		return e
	}
	if p.From.IsZero() {
		e.Paused, e.Resumes = true, p.Until
	} else if e.When.Repeat != "" {
		e.Skips = append(slices.Clone(e.Skips), schedule.Skip{From: p.From, Until: p.Until})
	}
	if e.Next.Before(p.From) || !e.Next.Before(p.Until) {
		return e
	}
	if next, ok := e.After(p.Until.Add(-time.Nanosecond)); ok {
		e.Next = next
		return e
	}
	own := e.Next.In(p.Until.Location())
	if e.Next = time.Date(p.Until.Year(), p.Until.Month(), p.Until.Day(), own.Hour(), own.Minute(), 0, 0, own.Location()); e.Next.Before(p.Until) {
		e.Next = p.Until
	}
	return e
}

type resumeArgs struct {
	Which string `json:"which,omitempty" kind:"message" help:"words of what to resume; leave it out for all"`
	ID    string `json:"id,omitempty" kind:"id"`
}

func resumeTool(s store.Store) tools.Tool {
	return tools.New(tools.Definition[resumeArgs, batch]{
		Spec:     tools.Spec{Name: resumeName, Description: "Resume paused reminders, scheduled tasks or watches.", Effect: tools.Local},
		Examples: examplesOf(resumeName),
		Prepare: func(ctx context.Context, call tools.Call, args resumeArgs) (batch, error) {
			chosen, err := choose(ctx, s, call.Caller, args.ID, args.Which, false)
			chosen.entries, chosen.all = slices.DeleteFunc(chosen.entries, func(e schedule.Entry) bool { return !e.Paused && len(e.Skips) == 0 }), true
			switch {
			case err != nil:
			case len(chosen.entries) == 0:
				err = &tools.Error{Code: tools.Failed, Text: call.Lang.T("resume_reminders.none"), Hint: "nothing is paused"}
			case !chosen.settled():
				err = chosen.question(call.Caller, func(id string) tools.Request { return tools.Ask(resumeName, resumeArgs{ID: id}) })
			}
			return batchOf(call.Caller, chosen.entries), err
		},
		Preview: func(c tools.Caller, b batch) string { return c.Lang.T("resume_reminders.preview", "Lines", b.Lines) },
		Run: func(ctx context.Context, call tools.Call, b batch) (tools.Result, error) {
			entries, _, err := b.load(ctx, s, call.Caller)
			var result tools.Result
			for i := range entries {
				e := &entries[i]
				e.Paused, e.Resumes, e.Skips = false, time.Time{}, nil
				if next, ok := e.After(call.Now); ok { // one that has passed comes now, marked as late
					e.Next = next
				} else if e.Next.After(call.Now) {
					e.Next = e.When.Time
				}
				result.Writes = append(result.Writes, agenda.Save(*e))
			}
			result.Card, result.Data = call.Lang.T("resume_reminders.done", "Lines", lines(call.Caller, entries, false)), tools.JSON(shownAll(entries, call.Now))
			return result, err
		},
	})
}
