package weather

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	hourLayout = "2006-01-02T15:04"
	// outing is how long a span is that names only its start.
	outing = 3 * time.Hour
)

// span is whole days or whole hours on a place's own clock. End is not part of it.
type span struct {
	Start  time.Time `json:"start"`
	End    time.Time `json:"end"`
	Hourly bool      `json:"hourly,omitempty"`
}

// spanOf reads dates on the person's calendar, so that "tomorrow" is the same
// date for every place, and hours on the clock of the place, in zone.
func spanOf(caller tools.Caller, phrase string, zone *time.Location) (span, error) {
	reading, today := when.Reading{Time: caller.Now}, caller.Now.Format(time.DateOnly)
	if phrase != "" {
		var err error
		if reading, err = when.Parse(phrase, caller.Now); err != nil {
			return span{}, &tools.Error{
				Code: tools.Invalid, Param: "when", Text: caller.Lang.T("get_weather.bad_time", "When", words.Clip(phrase, 60)),
				Hint: `when must be a time such as "tomorrow" or "Friday afternoon", or be left out`, Err: err,
			}
		}
	}
	first := reading.Time.Format(time.DateOnly)
	last := first
	if reading.End.After(reading.Time) {
		last = reading.End.Add(-time.Nanosecond).Format(time.DateOnly)
	}
	if last < today {
		return span{}, &tools.Error{Code: tools.Failed, Param: "when", Text: caller.Lang.T("get_weather.past"), Hint: "there is no forecast for the past"}
	}
	if !reading.HasClock && reading.Part == "" || max(reading.Duration, reading.End.Sub(reading.Time)) >= 24*time.Hour {
		return span{Start: midnight(max(first, today), zone), End: midnight(nextDate(last), zone)}, nil
	}
	// "In two hours" is the same moment wherever it is read.
	if there, err := when.Parse(phrase, caller.Now.In(zone)); err == nil && there.Time.Equal(reading.Time) {
		reading.Time, reading.End = reading.Time.In(zone), reading.End.In(zone)
	}
	start := hourOn(reading.Time, zone)
	if !reading.End.After(reading.Time) {
		return span{Start: start, End: start.Add(outing), Hourly: true}, nil
	}
	return span{Start: start, End: hourOn(reading.End.Add(time.Hour-time.Nanosecond), zone), Hourly: true}, nil
}

// hourOn is the hour that t's clock shows, on the clock of zone.
func hourOn(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), 0, 0, 0, zone)
}

// midnight starts a date with the offset of its noon, since some zones skip 00:00 for summer time.
func midnight(date string, zone *time.Location) time.Time {
	day, _ := time.Parse(time.DateOnly, date)
	return hourOn(day, time.FixedZone(hourOn(day.Add(12*time.Hour), zone).Zone()))
}

func nextDate(date string) string {
	return midnight(date, time.UTC).AddDate(0, 0, 1).Format(time.DateOnly)
}

func (s span) dates() (first, last string) {
	return s.Start.Format(time.DateOnly), s.End.Add(-time.Nanosecond).Format(time.DateOnly)
}

func (s span) pickHours(hours map[string]conditions) []conditions {
	var picked []conditions
	for _, hour := range slices.Sorted(maps.Keys(hours)) {
		if s.Start.Format(hourLayout) <= hour && hour < s.End.Format(hourLayout) {
			picked = append(picked, hours[hour])
		}
	}
	return picked
}

func (s span) describe(caller tools.Caller) string {
	first, last := s.dates()
	day := describeDate(caller, first)
	switch {
	case s.Hourly:
		until := fmt.Sprintf("%02d:00", s.End.Add(-time.Nanosecond).Hour()+1)
		return caller.Lang.T("get_weather.hours", "Day", day, "From", s.Start.Format("15:04"), "To", until)
	case first != last:
		return caller.Lang.T("get_weather.days", "First", day, "Last", describeDate(caller, last))
	}
	return day
}
