// Package agenda holds what the tools for reminders, tasks and watches share: their times, their records and their wording.
package agenda

import (
	"context"
	"slices"
	"time"

	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// The tools that act on any entry.
const (
	ChangeTool = "change_reminder"
	TaskTool   = "schedule_task"
	CancelTool = "cancel_reminder"
)

// The calendar's tools for the same requests, which only the records tell apart.
const (
	MoveEventTool   = "move_event"
	CancelEventTool = "cancel_event"
)

// Ref names an entry as a tool's argument.
type Ref struct {
	ID string `json:"id"`
}

// Shown is an entry as scripts see it.
type Shown struct {
	ID     string        `json:"id"`
	Kind   schedule.Kind `json:"kind"`
	When   time.Time     `json:"when"`
	Repeat string        `json:"repeat"`
	Text   string        `json:"text"`
	Paused bool          `json:"paused"`
}

// Show returns an entry for scripts.
func Show(e schedule.Entry, now time.Time) Shown {
	return Shown{ID: e.ID, Kind: e.Kind, When: e.Next.In(now.Location()), Repeat: e.When.Repeat, Text: e.Text, Paused: e.Paused}
}

// NewEntry returns an entry that goes where the call came from.
func NewEntry(call tools.Call, kind schedule.Kind, at Timing, text string) schedule.Entry {
	return schedule.Entry{
		ID: call.Key, Kind: kind, Text: text, When: at.Reading, Next: at.When, Made: call.Now,
		Person: call.Person, Owner: call.Owner, Destination: call.Destination, Lang: call.Lang,
	}
}

// Save stores an entry and sets its alarm.
func Save(e schedule.Entry) tools.Write {
	return tools.Write{Key: schedule.Key(e.Owner, e.ID), Value: tools.JSON(e), Job: schedule.Job(e.Destination)}
}

// StateKey is where a watch keeps what it last saw.
func StateKey(owner, id string) string { return "watch/" + owner + "/" + id }

// Remove deletes an entry and all that belongs to it.
func Remove(e schedule.Entry) []tools.Write {
	writes := []tools.Write{
		{Key: schedule.Key(e.Owner, e.ID), Job: schedule.Job(e.Destination)},
		{Key: schedule.FailingKey(e.Owner, e.ID)},
		{Key: StateKey(e.Owner, e.ID)},
	}
	for i := range e.Steps {
		writes = append(writes, tools.Write{Key: permit.GrantKey(e.Person, permit.StepID(e.ID, i))})
	}
	return writes
}

// Load returns one of the caller's entries, or an error that says that it is gone.
func Load(ctx context.Context, s store.Store, c tools.Caller, id string) (schedule.Entry, error) {
	return store.Read(ctx, s, func(tx store.Tx) (schedule.Entry, error) {
		entry, ok, err := store.Get[schedule.Entry](tx, schedule.Key(c.Owner, id))
		if !ok && err == nil {
			err = &tools.Error{Code: tools.Failed, Text: c.Lang.T("reminder.gone"), Hint: "there is no such reminder"}
		}
		return entry, err
	})
}

// All returns the caller's entries, soonest first: the person's in private, and the channel's in a channel.
func All(ctx context.Context, s store.Store, c tools.Caller) ([]schedule.Entry, error) {
	entries, err := store.Read(ctx, s, func(tx store.Tx) ([]schedule.Entry, error) {
		return store.List[schedule.Entry](tx, schedule.Key(c.Owner, ""))
	})
	slices.SortStableFunc(entries, func(a, b schedule.Entry) int { return a.Next.Compare(b.Next) })
	return entries, err
}

// Line words an entry for a list.
func Line(c tools.Caller, e schedule.Entry) string {
	const maxText = 80
	at := Describe(c, e.When, e.Next)
	switch {
	case e.Paused && e.Resumes.IsZero():
		at = c.Lang.T("reminder.paused", "Repeat", when.DescribeRepeat(e.When, c.Lang))
	case e.Paused:
		at = c.Lang.T("reminder.resting", "When", at)
	}
	return c.Lang.T("reminder.line."+string(e.Kind), "Text", words.Clip(e.Text, maxText), "When", at)
}
