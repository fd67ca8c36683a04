package when

import (
	"math/bits"
	"time"
)

// A date is a day on the calendar, in no zone, counted from 1 January 1970.
type date int

const secondsPerDay = 24 * 60 * 60

// newDate normalizes as time.Date does.
func newDate(year, month, day int) date {
	return date(time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

func dateOf(t time.Time) date { return newDate(t.Year(), int(t.Month()), t.Day()) }

// clockOf returns what a wall clock shows at t.
func clockOf(t time.Time) time.Duration {
	h, m, s := t.Clock()
	return time.Duration(h*3600+m*60+s) * time.Second
}

func (d date) utc() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }
func (d date) year() int      { return d.utc().Year() }
func (d date) month() int     { return int(d.utc().Month()) }
func (d date) day() int       { return d.utc().Day() }

// weekday counts from Monday, which is 0.
func (d date) weekday() int { return (int(d)%7 + 10) % 7 }
func (d date) monday() date { return d - date(d.weekday()) }

// addMonths keeps the day of the month, or takes the last of a shorter month.
func (d date) addMonths(n int) date {
	return min(newDate(d.year(), d.month()+n, d.day()), newDate(d.year(), d.month()+n+1, 0))
}

// at returns the first instant at which the zone's clocks show wall on that day.
// Where a clock change skips that time, it is the instant of the change.
func (d date) at(wall time.Duration, zone *time.Location) time.Time {
	naive := d.utc().Add(wall)
	for _, probe := range []time.Duration{-day, day} {
		_, offset := naive.Add(probe).In(zone).Zone()
		t := naive.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := t.Zone(); actual == offset {
			return t
		}
	}
	_, before := naive.Add(-day).In(zone).Zone()
	change, _ := naive.Add(-time.Duration(before) * time.Second).In(zone).ZoneBounds()
	return change
}

// A stretch is the days from first up to, and without, end.
type stretch struct{ first, end date }

func oneDay(d date) stretch { return stretch{d, d + 1} }

func monthOf(year, month int) stretch {
	return stretch{newDate(year, month, 1), newDate(year, month+1, 1)}
}

// numberedDay returns day n of a month, -1 being the last. With clamp, a month that is too short gives its last day.
func (s stretch) numberedDay(n int, clamp bool) (date, bool) {
	if d := s.first + date(n-1); n > 0 && d < s.end {
		return d, true
	}
	return s.end - 1, n < 0 || clamp
}

// nthOf returns the nth day that is in the set, -1 being the last.
func (s stretch) nthOf(n int, set weekdaySet) (date, bool) {
	var last date
	seen := 0
	for d := s.first; d < s.end; d++ {
		if set.has(d) {
			if last, seen = d, seen+1; seen == n {
				return d, true
			}
		}
	}
	return last, n < 0 && seen > 0
}

// A weekdaySet has a bit for each day, Monday's the lowest.
type weekdaySet uint8

const (
	workweek    weekdaySet = 0b0011111
	weekendDays weekdaySet = 0b1100000
	allWeek     weekdaySet = 0b1111111
)

func weekdayOf(d date) weekdaySet    { return 1 << d.weekday() }
func (s weekdaySet) has(d date) bool { return s&weekdayOf(d) != 0 }
func (s weekdaySet) size() int       { return bits.OnesCount8(uint8(s)) }
func (s weekdaySet) first() int      { return bits.TrailingZeros8(uint8(s)) }

// rotated moves every day in the set n days on.
func (s weekdaySet) rotated(n int) weekdaySet {
	n = (n%7 + 7) % 7
	return (s<<n | s>>(7-n)) & allWeek
}

// easter returns Western Easter Sunday, by the anonymous Gregorian algorithm.
func easter(year int) date {
	golden, century, rest := year%19, year/100, year%100
	moon := (19*golden + century - century/4 - (century-(century+8)/25+1)/3 + 15) % 30
	toSunday := (32 + 2*(century%4) + 2*(rest/4) - moon - rest%4) % 7
	return newDate(year, 3, 22+moon+toSunday-7*((golden+11*moon+22*toSunday)/451))
}
