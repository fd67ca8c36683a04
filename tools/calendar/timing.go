package calendar

import (
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

func unreadable(c tools.Caller, phrase string) error {
	return agenda.AskTime(c.Lang.T("when.unknown", "Phrase", words.Clip(phrase, 60)), "the time cannot be read")
}

// readingOf returns the start of a slot as something that a follow-up can revise.
func readingOf(s calendar.Slot, now time.Time) when.Reading {
	r := when.Reading{Time: s.Start.In(now.Location()), HasDate: true, HasClock: !s.AllDay, Zone: now.Location().String()}
	if _, r.Offset = r.Time.Zone(); s.AllDay {
		r.End = r.Time.AddDate(0, 0, 1)
	}
	return r
}

// slotFor returns the time that a reading gives an event. Days with no clock are taken whole.
func slotFor(c tools.Caller, r when.Reading, length time.Duration) (calendar.Slot, error) {
	const longest = 23 * time.Hour
	if length >= longest && r.HasClock && length%(24*time.Hour) == 0 {
		length = time.Hour // a whole day that is given a clock
	}
	s := calendar.Slot{Start: r.Time.In(c.Now.Location())}
	switch {
	case isLength(r):
		return s, agenda.AskTime(c.Lang.T("create_event.ask.when"), "a length is not a time")
	case !r.HasClock && r.Part == "":
		s.Start, s.AllDay = clock.Midnight(s.Start), true
		if s.End = s.Start.AddDate(0, 0, 1); r.Repeat == "" && r.End.After(s.End) {
			s.End = r.End
		}
	case !r.HasClock:
		s.Start = r.Moment(c.Now).In(c.Now.Location())
		s.End = s.Start.Add(length)
	case r.End.After(r.Time):
		s.End = r.End
	default:
		s.End = s.Start.Add(length)
	}
	if s.End = s.End.In(c.Now.Location()); s.End.Before(c.Now) {
		return s, agenda.AskTime(c.Lang.T("reminder.past", "When", timeOf(c, s)), "that time has passed")
	}
	return s, nil
}

func interval(s calendar.Slot) string {
	return s.Start.Format(time.RFC3339) + "/" + s.End.Format(time.RFC3339)
}
