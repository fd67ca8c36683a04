package agenda

import (
	"encoding/json"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// shortest is the shortest repeat.
const shortest = time.Minute

// Timing is a time phrase once it has been read.
type Timing struct {
	When    time.Time    `json:"when"`
	Repeat  string       `json:"repeat"`
	Phrase  string       `json:"phrase"`
	Reading when.Reading `json:"reading"`
}

// ReadTime reads a phrase by itself, or as a change to the time of the call that this one corrects.
func ReadTime(call tools.Call, phrase string) (Timing, error) {
	var earlier Timing
	if json.Unmarshal(call.Earlier, &earlier) == nil && !earlier.When.IsZero() {
		if earlier.Phrase == phrase {
			return earlier, nil
		}
		return Revise(call.Caller, phrase, earlier.Reading, earlier.When)
	}
	reading, err := when.Parse(phrase, call.Now)
	if err != nil { // an answer to "when?" may be as bare as "4" or "an hour later"
		return Revise(call.Caller, phrase, when.Reading{HasDate: true, HasClock: true}, call.Now)
	}
	return TimingOf(call.Caller, phrase, reading)
}

// Revise reads a phrase as a change to a reading that next comes at a time.
func Revise(c tools.Caller, phrase string, earlier when.Reading, next time.Time) (Timing, error) {
	earlier.Time, earlier.HasClock = next.In(c.Now.Location()), true
	reading, err := when.Revise(phrase, earlier, c.Now)
	if err != nil {
		return Timing{}, AskTime(c.Lang.T("reminder.unreadable", "Phrase", words.Clip(phrase, 60)), "the time cannot be read")
	}
	return TimingOf(c, phrase, reading)
}

// TimingOf returns when a reading first comes, or asks for another time if it cannot.
func TimingOf(c tools.Caller, phrase string, reading when.Reading) (Timing, error) {
	at := reading.Moment(c.Now).In(c.Now.Location())
	if !at.After(c.Now) {
		return Timing{}, AskTime(c.Lang.T("reminder.past", "When", when.Describe(at, c.Now, c.Lang)), "that time has passed")
	}
	if second, ok := reading.Next(at); ok && reading.Repeat != "" && second.Sub(at) < shortest {
		return Timing{}, AskTime(c.Lang.T("reminder.too_often"), "a repeat must be a minute or more")
	}
	return Timing{When: at, Repeat: reading.Repeat, Phrase: phrase, Reading: reading}, nil
}

// AskTime asks for the argument "when" again.
func AskTime(text, hint string) error {
	return &tools.Error{Code: tools.Missing, Param: "when", Text: text, Hint: hint}
}

// Describe echoes weekday, date, and once or every. It names the zone of a repeat that others, or other zones, read.
func Describe(c tools.Caller, reading when.Reading, next time.Time) string {
	if reading.Repeat == "" {
		return c.Lang.T("reminder.once", "Next", when.Describe(next, c.Now, c.Lang))
	}
	repeat := when.DescribeRepeat(reading, c.Lang)
	if reading.Zone != "" && reading.FollowsWallClock() && (!c.Private || reading.Zone != c.Now.Location().String()) {
		repeat = c.Lang.T("reminder.in_zone", "Repeat", repeat, "Zone", reading.Zone)
	}
	return c.Lang.T("reminder.repeating", "Next", when.Describe(next, c.Now, c.Lang), "Repeat", repeat)
}
