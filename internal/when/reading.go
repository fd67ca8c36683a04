// Package when reads time phrases, in English and Chinese, in a person's own zone.
//
// It understands a whole phrase or refuses it. Wherever a function takes now, the
// location of now is the person's zone. docs/time.md lists the conventions.
package when

import "time"

// Reading is what a phrase means. It survives a trip through JSON.
type Reading struct {
	// Time is the next occurrence, or the start. For a day with no clock it is 00:00
	// of that day, today's too; for a repeat with no clock, the hour that Moment would
	// choose; for a bare duration, now plus the duration.
	Time time.Time `json:"time"`
	// End is the exclusive end of a day, a part of a day or a range. It is zero for an instant.
	End time.Time `json:"end,omitzero"`
	// Repeat is an RRULE that starts at Time, or at Time plus the lead days; "" for once.
	// It is written for calendars and people: Next follows Series.
	Repeat string `json:"repeat"`
	// HasDate and HasClock tell what the phrase itself gave. "in 20 min" has both, a
	// repeat has a date, and a bare duration has neither.
	HasDate  bool `json:"has_date,omitempty"`
	HasClock bool `json:"has_clock,omitempty"`
	// Duration is the amount in "in 20 min", "20 min" or "2pm for 20 min".
	// A month counts as 30 days and a year as 365.
	Duration time.Duration `json:"duration,omitempty"`
	// Part names the part of the day that stands in for a clock, such as "morning".
	Part string `json:"part,omitempty"`
	// SmallHours is set where "tomorrow morning", said after midnight, was read as today.
	SmallHours bool `json:"small_hours,omitempty"`
	// Zone is the zone whose wall clock the reading follows, and Offset its distance from
	// UTC in seconds, which serves where the zone database does not have that name.
	Zone   string `json:"zone,omitempty"`
	Offset int    `json:"offset,omitempty"`
	// NamedZone is set where the phrase itself gave the zone.
	NamedZone bool `json:"named_zone,omitempty"`
	// Series is set exactly when Repeat is. It is never changed in place.
	Series *Series `json:"series,omitempty"`
}

// Moment returns when a reminder should come: Time, or a sensible hour where the phrase
// gave no clock. If that hour has gone, it is a near time that is still before End.
func (r Reading) Moment(now time.Time) time.Time {
	if r.HasClock || r.Series != nil || r.End.IsZero() {
		return r.Time
	}
	zone := r.location()
	_, _, usual := dayPart(r.Part).hours()
	on := r.Time
	if now.After(on) && now.Before(r.End) {
		on = now
	}
	t := dateOf(on.In(zone)).at(usual, zone)
	if t.After(now) && t.Before(r.End) || !now.Before(r.End) {
		return t.In(now.Location())
	}
	if near := on.Add(time.Hour).Truncate(30 * time.Minute); near.Before(r.End) {
		return near.In(now.Location())
	}
	return on.Add(r.End.Sub(on) / 2).In(now.Location())
}

// Next returns the first occurrence strictly after a time, in that time's zone, or false if
// there is none. Its cost does not grow with the age of a series.
func (r Reading) Next(after time.Time) (time.Time, bool) {
	var t time.Time
	var ok bool
	if r.Series != nil {
		t, ok = r.Series.next(after, r.location())
	} else {
		// The hour for the day itself, not a later one, or a reminder would come again and again.
		t = r.Moment(r.Time.Add(-time.Nanosecond))
		ok = t.After(after)
	}
	if !ok {
		return time.Time{}, false
	}
	return t.In(after.Location()), true
}

// In returns the same wall-clock time or series in another zone. What counts elapsed
// time ("in 20 min", "every 2 hours") has no wall clock, and keeps its instants.
func (r Reading) In(zone *time.Location, now time.Time) Reading {
	from := r.location()
	move := func(t time.Time) time.Time {
		if t.IsZero() {
			return t
		}
		if r.isElapsed() {
			return t.In(zone)
		}
		return dateOf(t.In(from)).at(clockOf(t.In(from)), zone)
	}
	moved := r
	moved.Time, moved.End, moved.NamedZone = move(r.Time), move(r.End), false
	if r.Series != nil {
		s := *r.Series
		s.Start, s.Until = move(s.Start), move(s.Until)
		moved.Series, moved.Repeat = &s, s.rule()
		if next, err := moved.following(s, now.In(zone)); err == nil {
			moved = next
		}
	}
	return moved.keptIn(zone, zone)
}

func (r Reading) isElapsed() bool {
	if r.Series != nil {
		return r.Series.Unit == elapsedUnit
	}
	return r.Duration != 0 && r.End.IsZero() && (r.Duration%day != 0 || !r.HasDate)
}

// keptIn records the zone that the reading follows, and shows its times in the person's own.
func (r Reading) keptIn(zone, home *time.Location) Reading {
	r.Zone = zone.String()
	_, r.Offset = r.Time.In(zone).Zone()
	r.Time = r.Time.In(home)
	if !r.End.IsZero() {
		r.End = r.End.In(home)
	}
	return r
}

func (r Reading) location() *time.Location {
	if own := r.Time.Location(); r.Zone == "" || r.Zone == own.String() {
		return own
	}
	if zone, err := time.LoadLocation(r.Zone); err == nil {
		return zone
	}
	return time.FixedZone(r.Zone, r.Offset)
}
