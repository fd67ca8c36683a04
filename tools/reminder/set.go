package reminder

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
)

type setArgs struct {
	When string `json:"when" kind:"time" help:"when, in the user's own words"`
	Text string `json:"text" kind:"piece" help:"what to remind of"`
}

// timing is a time phrase once it has been read.
type timing struct {
	When    time.Time    `json:"when"`
	Repeat  string       `json:"repeat"`
	Phrase  string       `json:"phrase"`
	Reading when.Reading `json:"reading"`
}

type reminder struct {
	timing
	Text string `json:"text"`
}

// shown is a reminder as scripts see it.
type shown struct {
	ID     string    `json:"id"`
	When   time.Time `json:"when"`
	Repeat string    `json:"repeat"`
	Text   string    `json:"text"`
}

func show(e schedule.Entry, now time.Time) shown {
	return shown{ID: e.ID, When: e.Next.In(now.Location()), Repeat: e.When.Repeat, Text: e.Text}
}

func setTool() tools.Tool {
	return tools.New(tools.Definition[setArgs, reminder]{
		Spec:     tools.Spec{Name: "set_reminder", Description: "Remind the user of something at a time.", Effect: tools.Local, Command: "remind"},
		Examples: examplesOf("set_reminder"),
		Prepare: func(_ context.Context, call tools.Call, args setArgs) (reminder, error) {
			at, err := readTime(call, args.When)
			return reminder{at, args.Text}, err
		},
		Preview: func(c tools.Caller, r reminder) string {
			return c.Lang.T("set_reminder.preview", "When", describe(c, r.Reading, r.When), "Text", r.Text)
		},
		Run: set,
	})
}

func set(_ context.Context, call tools.Call, r reminder) (tools.Result, error) {
	entry := newEntry(call, schedule.Reminder, r.timing, r.Text)
	entry.Tool, entry.Args = fireName, tools.JSON(fireArgs{Text: r.Text})
	result := tools.Result{
		Card:   call.Lang.T("set_reminder.done", "When", describe(call.Caller, r.Reading, r.When), "Text", r.Text),
		Data:   tools.JSON(show(entry, call.Now)),
		Writes: []tools.Write{save(entry)},
		Revise: new(tools.Ask(moveName, moveArgs{ID: entry.ID})),
	}
	if r.Reading.SmallHours {
		// Said after midnight, "tomorrow morning" may still mean the day after.
		later := r.When.In(call.Now.Location()).AddDate(0, 0, 1)
		result.Buttons = []tools.Button{{
			Label:   call.Lang.T("set_reminder.other_day", "Day", when.DescribeDay(later, call.Now, call.Lang)),
			Request: tools.Ask(moveName, moveArgs{ID: entry.ID, When: later.Format(time.RFC3339)}),
		}}
	}
	return result, nil
}

func newEntry(call tools.Call, kind schedule.Kind, at timing, text string) schedule.Entry {
	return schedule.Entry{
		ID: call.Key, Kind: kind, Text: text, When: at.Reading, Next: at.When,
		Person: call.Person, Owner: call.Owner, Destination: call.Destination, Lang: call.Lang,
	}
}

func save(e schedule.Entry) tools.Write {
	return tools.Write{Key: schedule.Key(e.Owner, e.ID), Value: tools.JSON(e), Job: schedule.Job(e.Destination)}
}

// readTime reads a phrase by itself, or as a change to the time of the call that this one corrects.
func readTime(call tools.Call, phrase string) (timing, error) {
	var earlier timing
	if json.Unmarshal(call.Earlier, &earlier) == nil && !earlier.When.IsZero() {
		if earlier.Phrase == phrase {
			return earlier, nil
		}
		return reviseTime(call.Caller, phrase, earlier.Reading, earlier.When)
	}
	reading, err := when.Parse(phrase, call.Now)
	if err != nil { // an answer to "when?" may be as bare as "4" or "an hour later"
		return reviseTime(call.Caller, phrase, when.Reading{HasDate: true, HasClock: true}, call.Now)
	}
	return timingOf(call.Caller, phrase, reading)
}

func reviseTime(c tools.Caller, phrase string, earlier when.Reading, next time.Time) (timing, error) {
	earlier.Time, earlier.HasClock = next.In(c.Now.Location()), true
	reading, err := when.Revise(phrase, earlier, c.Now)
	if err != nil {
		return timing{}, &tools.Error{
			Code: tools.Missing, Param: "when", Text: c.Lang.T("reminder.unreadable", "Phrase", phrase),
			Hint: "the time cannot be read", Err: err,
		}
	}
	return timingOf(c, phrase, reading)
}

func timingOf(c tools.Caller, phrase string, reading when.Reading) (timing, error) {
	at := reading.Moment(c.Now).In(c.Now.Location())
	if !at.After(c.Now) {
		return timing{}, &tools.Error{
			Code: tools.Missing, Param: "when", Text: c.Lang.T("reminder.past", "When", when.Describe(at, c.Now, c.Lang)),
			Hint: "that time has passed",
		}
	}
	return timing{When: at, Repeat: reading.Repeat, Phrase: phrase, Reading: reading}, nil
}

// describe echoes weekday, date, and once or every.
func describe(c tools.Caller, reading when.Reading, next time.Time) string {
	key := "reminder.once"
	if reading.Repeat != "" {
		key = "reminder.repeating"
	}
	return c.Lang.T(key, "Next", when.Describe(next, c.Now, c.Lang), "Repeat", when.DescribeRepeat(reading, c.Lang))
}
