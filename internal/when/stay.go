package when

import "time"

// Stay is some days in another zone.
type Stay struct {
	Zone string `json:"zone"`
	// First and Last are dates, as 2006-01-02.
	First string `json:"first"`
	Last  string `json:"last"`
}

// Covers reports whether the date that a time shows is one of the stay's.
func (s Stay) Covers(t time.Time) bool {
	date := t.Format(time.DateOnly)
	return s.First <= date && date <= s.Last
}

// ZoneAt returns the stay's zone on its days, and home on any other.
func (s Stay) ZoneAt(t time.Time, home *time.Location) *time.Location {
	if zone, err := time.LoadLocation(s.Zone); err == nil && s.Covers(t.In(zone)) {
		return zone
	}
	return home
}

// Next is a reading's next occurrence, on the stay's wall clock for its dates and on its own for the others.
// Each date belongs to one clock, so none is skipped or doubled.
func (s Stay) Next(r Reading, after time.Time) (time.Time, bool) {
	there, err := time.LoadLocation(s.Zone)
	home, homeErr := time.LoadLocation(r.Zone)
	first, _ := time.Parse(time.DateOnly, s.First)
	last, _ := time.Parse(time.DateOnly, s.Last)
	if err != nil || homeErr != nil || !r.FollowsWallClock() {
		return r.Next(after)
	}
	justBefore := func(day time.Time, zone *time.Location) time.Time {
		return time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, -1, zone)
	}
	own, ok := r.Next(after.In(home))
	if ok && s.Covers(own) {
		own, ok = r.Next(justBefore(last.AddDate(0, 0, 1), home))
	}
	from := justBefore(first, there)
	if after.After(from) {
		from = after.In(there)
	}
	away, awayOK := r.In(there, from).Next(from)
	if awayOK && s.Covers(away) && (!ok || away.Before(own)) {
		return away.In(after.Location()), true
	}
	return own.In(after.Location()), ok
}

// FollowsWallClock reports a time that means "on my clock": not elapsed time, and not in a zone that it names.
func (r Reading) FollowsWallClock() bool {
	return !r.isElapsed() && !r.NamedZone
}
