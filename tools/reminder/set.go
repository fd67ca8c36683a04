package reminder

import (
	"context"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const setName = "set_reminder"

type setArgs struct {
	When string `json:"when" kind:"time" help:"when, in the user's own words"`
	Text string `json:"text" kind:"piece" help:"what to remind of"`
}

type reminder struct {
	agenda.Timing
	Text string `json:"text"`
}

func setTool() tools.Tool {
	return tools.New(tools.Definition[setArgs, reminder]{
		Spec:     tools.Spec{Name: setName, Description: "Remind the user of something, once or on a repeat.", Effect: tools.Local, Command: "remind", Picks: pickText, Claims: claimsReminder},
		Examples: examplesOf(setName),
		Prepare: func(_ context.Context, call tools.Call, args setArgs) (reminder, error) {
			at, err := agenda.ReadTime(call, args.When)
			return reminder{inTheMorning(call.Caller, at, args.Text), args.Text}, err
		},
		Preview: func(c tools.Caller, r reminder) string {
			return c.Lang.T("set_reminder.preview", "When", agenda.Describe(c, r.Reading, r.When), "Text", r.Text)
		},
		Run: set,
	})
}

var (
	waking    = lazy.Compile(`(?i)\b(?:alarm|wake|get up)\b|起床|闹钟|叫醒`)
	afternoon = lazy.Compile(`(?i)p\.?m\b|noon|evening|night|\b(?:1[3-9]|2[0-3])\s*[:：.点时h]|下午|晚|中午|夜`)
)

// inTheMorning reads a wake-up call's bare "6:15" as morning, where that is still to come. Any other would be evening.
func inTheMorning(c tools.Caller, at agenda.Timing, text string) agenda.Timing {
	early := at.When.Add(-12 * time.Hour)
	if !waking.MatchString(text) || afternoon.MatchString(at.Phrase) || !at.Reading.FollowsWallClock() || at.When.Hour() < 16 || !early.After(c.Now) {
		return at
	}
	if morning, err := agenda.Revise(c, early.Format("3:04pm"), at.Reading, at.When); err == nil {
		morning.Phrase = at.Phrase
		return morning
	}
	return at
}

func set(_ context.Context, call tools.Call, r reminder) (tools.Result, error) {
	entry := agenda.NewEntry(call, schedule.Reminder, r.Timing, r.Text)
	entry.Tool, entry.Args = fireName, tools.JSON(fireArgs{Text: r.Text})
	result := tools.Result{
		Card:   call.Lang.T("set_reminder.done", "When", agenda.Describe(call.Caller, r.Reading, r.When), "Text", r.Text) + workdayNote(call.Caller, r.Phrase),
		Data:   tools.JSON(agenda.Show(entry, call.Now)),
		Writes: []tools.Write{agenda.Save(entry)},
		Revise: new(tools.Ask(agenda.ChangeTool, agenda.Ref{ID: entry.ID})),
	}
	if r.Reading.SmallHours {
		// Said after midnight, "tomorrow morning" may still mean the day after.
		later := r.When.In(call.Now.Location()).AddDate(0, 0, 1)
		result.Buttons = []tools.Button{{
			Label:   call.Lang.T("set_reminder.other_day", "Day", when.DescribeDay(later, call.Now, call.Lang)),
			Request: tools.Ask(agenda.ChangeTool, changeArgs{ID: entry.ID, When: later.Format(time.RFC3339)}),
		}}
	}
	return result, nil
}
