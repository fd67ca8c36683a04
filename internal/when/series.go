package when

import (
	"fmt"
	"slices"
	"time"
)

// Series is a repeat in the form that Next works from. It is exported only to be stored.
type Series struct {
	// Unit is "elapsed", "day", "week", "month" or "year", and Interval counts it.
	Unit     string `json:"unit"`
	Interval int    `json:"interval,omitempty"`
	// Every is the elapsed time between occurrences, or the step that Clocks were made with.
	Every time.Duration `json:"every,omitempty"`
	// Start is the first occurrence, from which intervals count. None comes after Until.
	Start time.Time `json:"start"`
	Until time.Time `json:"until,omitzero"`
	// Clocks are the times of day, in order, as a wall clock shows them.
	Clocks []time.Duration `json:"clocks,omitempty"`
	// Weekdays has a bit for each day, Monday's the lowest; 0 is any day.
	Weekdays weekdaySet `json:"weekdays,omitempty"`
	// Nth picks one of the month's Weekdays, and Days are days of the month; -1 is the last.
	Nth   int   `json:"nth,omitempty"`
	Days  []int `json:"days,omitempty"`
	Month int   `json:"month,omitempty"`
	Lunar bool  `json:"lunar,omitempty"`
	// LeadDays is how many days early each occurrence comes.
	LeadDays int `json:"lead_days,omitempty"`
}

const (
	elapsedUnit = "elapsed"
	dayUnit     = "day"
	weekUnit    = "week"
	monthUnit   = "month"
	yearUnit    = "year"
)

// maxPeriods is how far next looks. The rarest day, a fifth weekday of February, comes within 40 years.
const maxPeriods = 48

func (s Series) next(after time.Time, zone *time.Location) (time.Time, bool) {
	if after.Before(s.Start) {
		after = s.Start.Add(-time.Nanosecond)
	}
	find := s.nextOnCalendar
	if s.Unit == elapsedUnit {
		find = s.nextElapsed
	}
	t, ok := find(after.In(zone))
	return t, ok && (s.Until.IsZero() || !t.After(s.Until))
}

func (s Series) nextElapsed(after time.Time) (time.Time, bool) {
	if s.Every <= 0 {
		return time.Time{}, false
	}
	for range maxPeriods {
		t := s.Start.In(after.Location())
		if !after.Before(t) {
			t = t.Add(after.Sub(t) / s.Every * s.Every).Add(s.Every)
		}
		if s.allows(dateOf(t)) {
			return t, true
		}
		after = (dateOf(t) + 1).at(0, t.Location()).Add(-time.Nanosecond)
	}
	return time.Time{}, false
}

func (s Series) allows(d date) bool { return s.Weekdays == 0 || s.Weekdays.has(d) }

func (s Series) nextOnCalendar(after time.Time) (time.Time, bool) {
	zone, lead, interval := after.Location(), date(s.LeadDays), max(s.Interval, 1)
	from := dateOf(after)
	first, period := s.period(dateOf(s.Start.In(zone))+lead), s.period(from+lead)
	if s.Lunar { // a lunar year runs on into the next solar one
		period--
	} else {
		period = first + max(period-first, 0)/interval*interval
	}
	for range maxPeriods {
		for _, d := range s.daysIn(period) {
			if d -= lead; d < from {
				continue
			}
			for _, wall := range s.Clocks {
				if t := d.at(wall, zone); t.After(after) {
					return t, true
				}
			}
		}
		period += interval
	}
	return time.Time{}, false
}

// period numbers the day, week, month or year that a date is in.
func (s Series) period(d date) int {
	switch {
	case s.Lunar || s.Unit == yearUnit:
		return d.year()
	case s.Unit == monthUnit:
		return d.year()*12 + d.month() - 1
	case s.Unit == weekUnit:
		return int(d.monday()+3) / 7
	}
	return int(d)
}

func (s Series) daysIn(period int) []date {
	var inMonths []stretch
	var found []date
	switch {
	case s.Lunar || s.Unit == yearUnit:
		inMonths = monthsIn(period, s.Month, s.Lunar)
	case s.Unit == monthUnit:
		inMonths = []stretch{monthOf(period/12, period%12+1)}
	case s.Unit == weekUnit:
		for i := range 7 {
			found = append(found, date(period*7-3+i))
		}
	default:
		found = []date{date(period)}
	}
	found = slices.DeleteFunc(found, func(d date) bool { return !s.allows(d) })
	for _, month := range inMonths {
		if d, ok := month.nthOf(s.Nth, s.Weekdays); ok {
			found = append(found, d)
		}
		for _, n := range s.Days {
			d, _ := month.numberedDay(n, true)
			found = append(found, d)
		}
	}
	return found
}

// withClocks sets the times of day. One before or past midnight moves the days with it.
func (s Series) withClocks(walls []time.Duration) (Series, error) {
	s.Clocks = nil
	carry := 0
	for i, wall := range walls {
		within := (wall%day + day) % day
		own := int((wall - within) / day)
		if i > 0 && own != carry && (s.Unit != dayUnit || s.Weekdays != 0) {
			return s, fmt.Errorf("%w: a repeat that runs past midnight", ErrUnknown)
		}
		if i == 0 {
			carry = own
		}
		s.Clocks = append(s.Clocks, within)
	}
	slices.Sort(s.Clocks)
	s.Clocks = slices.Compact(s.Clocks)
	return s.movedBy(carry)
}

// movedBy moves the days of the series, but not its Start.
func (s Series) movedBy(n int) (Series, error) {
	switch {
	case s.Unit == dayUnit || s.Unit == weekUnit:
		s.Weekdays = s.Weekdays.rotated(n)
	case n <= s.LeadDays && s.LeadDays-n <= 366:
		s.LeadDays -= n
	case len(s.Days) == 1 && s.Days[0] > 0 && s.Days[0]+n-s.LeadDays <= 28 && n > 0:
		s.Days, s.LeadDays = []int{s.Days[0] + n - s.LeadDays}, 0
	default:
		return s, fmt.Errorf("%w: this repeat cannot be moved by days", ErrUnknown)
	}
	return s, nil
}

// startingAfter sets Start to the first day and time that fit, so that intervals count from there.
func (s Series) startingAfter(t time.Time) (Series, error) {
	probe := s
	probe.Start, probe.Until, probe.Interval = t, time.Time{}, 1
	first, ok := probe.next(t, t.Location())
	if !ok {
		return s, errNoSuchDay
	}
	s.Start = first
	return s, nil
}

// following returns r with a new series, at its next occurrence. The zone is that of now.
func (r Reading) following(s Series, now time.Time) (Reading, error) {
	next, ok := s.next(now, now.Location())
	if !ok {
		return Reading{}, fmt.Errorf("%w: the repeat never comes", ErrImpossible)
	}
	if !r.End.IsZero() {
		r.End = next.Add(r.End.Sub(r.Time))
	}
	r.Time, r.Series, r.Repeat, r.HasDate = next, &s, s.rule(), true
	if r.Repeat == "" {
		return Reading{}, fmt.Errorf("%w: these times of day need a repeat each", ErrUnknown)
	}
	return r, nil
}
