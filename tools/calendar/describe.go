package calendar

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const clockLayout = "15:04"

func slotOf(e calendar.Event) calendar.Slot {
	return calendar.Slot{Start: e.Start, End: e.End, AllDay: e.AllDay}
}

func dayOf(c tools.Caller, t time.Time) string { return when.DescribeDay(t, c.Now, c.Lang) }

func clockOf(c tools.Caller, t time.Time) string { return t.In(c.Now.Location()).Format(clockLayout) }

// daysOf words the days that a time touches.
func daysOf(c tools.Caller, from, to time.Time) string {
	if first, last := dayOf(c, from), dayOf(c, to.Add(-time.Second)); to.After(from) && first != last {
		return first + " – " + last
	}
	return dayOf(c, from)
}

// hoursOf words a time without its first day.
func hoursOf(c tools.Caller, s calendar.Slot) string {
	switch {
	case s.AllDay:
		return c.Lang.T("calendars.all_day")
	case !s.End.After(s.Start):
		return clockOf(c, s.Start)
	case daysOf(c, s.Start, s.End) != dayOf(c, s.Start):
		return clockOf(c, s.Start) + " – " + when.Describe(s.End, c.Now, c.Lang)
	}
	return clockOf(c, s.Start) + "–" + clockOf(c, s.End)
}

func timeOf(c tools.Caller, s calendar.Slot) string {
	if s.AllDay {
		return daysOf(c, s.Start, s.End) + " " + hoursOf(c, s)
	}
	return dayOf(c, s.Start) + " " + hoursOf(c, s)
}

// zonedTimeOf names the zone where people in other zones may read it.
func zonedTimeOf(c tools.Caller, s calendar.Slot) string {
	if c.Private || s.AllDay {
		return timeOf(c, s)
	}
	return timeOf(c, s) + " (" + cityOf(c, c.Now.Location()) + ")"
}

func cityOf(c tools.Caller, zone *time.Location) string {
	city := zone.String()[strings.LastIndex(zone.String(), "/")+1:]
	if name, ok := c.Lang.Lookup("calendars.city." + strings.ToLower(city)); ok {
		return name
	}
	return strings.ReplaceAll(city, "_", " ")
}

func titleOf(c tools.Caller, e calendar.Event) string {
	return words.Clip(cmp.Or(e.Title, c.Lang.T("calendars.untitled")), 80)
}

func lineOf(c tools.Caller, e calendar.Event, withDay bool) string {
	line := hoursOf(c, slotOf(e))
	if withDay {
		line = timeOf(c, slotOf(e))
	}
	if line += " " + titleOf(c, e); e.Place != "" {
		line += " · " + words.Clip(e.Place, 50)
	}
	return line
}

// listOf words events, as many as fit a screen. Those that start on the day of under need no date.
func listOf(c tools.Caller, events []calendar.Event, under time.Time) string {
	const most = 15
	var lines []string
	for _, e := range events[:min(len(events), most)] {
		lines = append(lines, "• "+lineOf(c, e, under.IsZero() || dayOf(c, e.Start) != dayOf(c, under)))
	}
	if len(events) > most {
		lines = append(lines, c.Lang.T("calendars.more", "Count", len(events)-most))
	}
	return strings.Join(lines, "\n")
}

// doubtsOf says what in a listing cannot be relied on.
func doubtsOf(c tools.Caller, l calendar.Listing) string {
	var doubts []string
	if l.Unreadable > 0 {
		doubts = append(doubts, c.Lang.T("calendars.unreadable", "Count", l.Unreadable))
	}
	if i := slices.IndexFunc(l.Events, func(e calendar.Event) bool { return e.UnknownZone != "" }); i >= 0 {
		doubts = append(doubts, c.Lang.T("calendars.unknown_zone", "Title", titleOf(c, l.Events[i]), "Zone", words.Clip(l.Events[i].UnknownZone, 60)))
	}
	return lines(doubts...)
}

func clashesOf(c tools.Caller, clashes []calendar.Event) string {
	const most = 3
	var each []string
	for _, e := range clashes[:min(len(clashes), most)] {
		each = append(each, c.Lang.T("calendars.clash", "Event", lineOf(c, e, true)))
	}
	if len(clashes) > most {
		each = append(each, c.Lang.T("calendars.more", "Count", len(clashes)-most))
	}
	return lines(each...)
}

// lines joins the texts that are not empty.
func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
