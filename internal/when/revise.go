package when

import (
	"fmt"
	"time"
)

// Revise reads a follow-up to an earlier reading. What the phrase does not change is kept:
// a new clock keeps the day or the repeat, and a new day keeps the clock.
func Revise(phrase string, earlier Reading, now time.Time) (Reading, error) {
	p, err := parseWhole(phrase)
	if err != nil {
		return Reading{}, err
	}
	r, err := p.revise(earlier, now.Truncate(time.Second))
	if err != nil {
		return Reading{}, fmt.Errorf("read %q: %w", phrase, err)
	}
	return r, nil
}

func (p parts) revise(earlier Reading, now time.Time) (Reading, error) {
	home, zone := now.Location(), earlier.location()
	p, err := p.ordered(now)
	switch {
	case err != nil:
		return Reading{}, err
	case p.vague:
		return Reading{}, ErrUnknown
	case earlier.Time.IsZero():
		return p.resolve(now)
	case p.zone != nil:
		earlier, zone = earlier.In(p.zone, now), p.zone
		earlier.NamedZone, p.zone = true, nil
	case earlier.Series == nil: // its receipt showed the person's own clock
		zone, earlier.NamedZone = home, false
	}
	now, earlier = now.In(zone), earlier.keptIn(zone, zone)
	earlier.SmallHours = false
	p = p.asFollowUp(earlier)
	var r Reading
	switch {
	case p.says(parts{}) && earlier.NamedZone:
		r = earlier
	case p.offset.set() && p.says(parts{offset: p.offset}):
		r, err = earlier.nudged(p.offset, now)
	case earlier.Series != nil && p.amends(*earlier.Series):
		r, err = p.amend(earlier, now)
	default:
		r, err = p.replace(earlier, now)
	}
	if err != nil {
		return Reading{}, err
	}
	r.NamedZone = earlier.NamedZone
	return r.keptIn(zone, home), nil
}

// asFollowUp gives words the meaning that they have after an earlier time.
func (p parts) asFollowUp(earlier Reading) parts {
	if p.later {
		p.offset, p.in, p.later = p.offset.plus(p.in), length{}, false
	}
	if p.until != nil && p.says(parts{until: p.until}) { // "to Friday"
		p = *p.until
	}
	if p.end != (timeOfDay{}) && p.says(parts{end: p.end}) { // "到4点"
		p = parts{at: p.end}
	}
	if p.flip != either && !p.at.set && earlier.HasClock {
		p.at.clock = exactly(clockOf(earlier.Time) % (12 * time.Hour)).clock
		p.at.half, p.flip = p.flip, either
	}
	if p.at.part != "" && p.says(during(p.at.part)) && earlier.HasClock && !earlier.isElapsed() { // "in the evening", after 8 am
		from, to, _ := p.at.part.hours()
		if flipped := (clockOf(earlier.Time) + 12*time.Hour) % day; flipped >= from && flipped < to {
			p.at = exactly(flipped)
		}
	}
	if p.length.set() && p.says(parts{length: p.length}) {
		switch {
		case earlier.Series != nil && earlier.isElapsed() && p.length.elapsed != 0:
			p = repeating(p.length)
		case earlier.Series == nil || p.length.elapsed != 0:
			p = parts{in: p.length}
		}
	}
	if walls, err := p.at.walls(); err == nil && len(walls) == 2 && !p.end.set && p.also == nil &&
		(earlier.HasClock || earlier.Part != "") && !earlier.isElapsed() {
		// With a new day, the earlier hour only decides if it is close.
		was := clockOf(earlier.Moment(earlier.Time.Add(-time.Second)))
		if wall := nearestWall(walls, was); !p.hasDate() || (wall-was).Abs() <= 2*time.Hour {
			p.at = exactly(wall)
		}
	}
	return p
}

// nudged moves a reading by a length. One that has already come is put off from now.
func (r Reading) nudged(l length, now time.Time) (Reading, error) {
	if r.Series != nil {
		s := *r.Series
		if l.months != 0 || l.workdays != 0 {
			return Reading{}, ErrUnknown
		}
		if s.Unit != elapsedUnit {
			walls := make([]time.Duration, len(s.Clocks))
			for i, wall := range s.Clocks {
				walls[i] = wall + l.nominal
			}
			var err error
			if s, err = s.withClocks(walls); err != nil {
				return Reading{}, err
			}
			start := s.Start.In(now.Location())
			s.Start = dateOf(start).at(clockOf(start)+l.nominal, now.Location())
		} else {
			s.Start = l.from(r.Time)
		}
		r.HasClock = r.HasClock || l.elapsed != 0
		return r.following(s, now)
	}
	if !r.HasClock && (l.elapsed != 0 || r.End.IsZero()) {
		r = Reading{Time: r.Moment(now), HasClock: true}
	}
	if r.HasClock && l.elapsed > 0 && r.Time.Before(now) {
		r = Reading{Time: now, HasClock: true}
	}
	r.HasDate, r.Duration = true, 0
	return r.shifted(l), nil
}

// amends reports whether p changes a detail of a series, and so leaves the rest standing.
func (p parts) amends(s Series) bool {
	detail := parts{at: p.at, also: p.also, until: p.until, openEnd: p.openEnd, start: p.start, length: p.length}
	detail.except, detail.count = p.except, p.count
	if s.Unit != monthUnit && s.Unit != yearUnit {
		detail.extra = p.extra
	}
	switch {
	case s.Unit == elapsedUnit:
		detail.at, detail.also, detail.start, detail.end = timeOfDay{}, nil, nil, p.end
		detail.weekdays, detail.runFrom, detail.weekend, detail.plural = p.weekdays, p.runFrom, p.weekend, p.plural
	case s.Unit == weekUnit && (s.Weekdays.size() == 1 || p.plural || p.weekdays.size() > 1):
		detail.weekdays, detail.runFrom, detail.weekend = p.weekdays, p.runFrom, p.weekend
		detail.plural = p.plural && p.weekdays != 0 && s.Interval == 1
	case s.Unit == monthUnit && s.Nth == 0:
		detail.day, detail.secondDay = p.day, p.secondDay
	}
	return p.says(detail) && !p.says(parts{})
}

func (p parts) amend(r Reading, now time.Time) (Reading, error) {
	s := *r.Series
	// A new day may come before the old first one, unless that start was chosen or intervals count from it.
	if newDays := p.weekdays != 0 || p.extra != 0 || p.day != 0; newDays && s.Interval == 1 && s.Start.After(now) {
		if soonest, err := s.startingAfter(now); err == nil && soonest.Start.Equal(s.Start) {
			s.Start = now
		}
	}
	if p.weekdays != 0 {
		s.Weekdays = p.weekdays
	}
	if s.Weekdays != 0 {
		s.Weekdays |= p.extra
	}
	if p.day != 0 {
		monthly, err := p.monthPattern(lengthOf(1, months), dateOf(now))
		if err != nil || p.day > 31 {
			return Reading{}, errNoSuchDay
		}
		s.Days = monthly.Days
	}
	s, err := s.without(p.except)
	if err != nil {
		return Reading{}, err
	}
	if p.hasTime() {
		walls, _, err := p.dailyWalls()
		if err == nil {
			s, err = s.withClocks(walls)
		}
		if err != nil {
			return Reading{}, err
		}
		s.Every, r.HasClock, r.Part = 0, p.at.set, ""
	}
	from, until, err := parts{start: p.start, until: p.until}.bounds(now)
	if err == nil && p.end != (timeOfDay{}) {
		until, err = p.end.after(now, false)
	}
	if err != nil {
		return Reading{}, err
	}
	s = s.restarted(p.start != nil, from, r.Time)
	if p.count > 0 || p.length.set() {
		s.Start, _ = s.next(now, now.Location())
		s.Until = time.Time{}
	}
	if s, err = p.limited(s, until, now); err != nil {
		return Reading{}, err
	}
	return r.following(s, now)
}

// restarted moves Start after a change: to a new start if one was given, else so that
// the series keeps its rhythm and an earlier hour on its first day still counts.
func (s Series) restarted(given bool, from, next time.Time) Series {
	if s.Unit == elapsedUnit {
		return s
	}
	first := dateOf(s.Start.In(next.Location()))
	if given {
		first = dateOf(from)
	}
	if s.Start = first.at(0, next.Location()); given {
		s, _ = s.startingAfter(s.Start.Add(-time.Nanosecond))
	}
	return s
}

// replace reads p as a new time, with what it leaves open taken from the earlier one.
func (p parts) replace(earlier Reading, now time.Time) (Reading, error) {
	if p.now || p.in.elapsed != 0 || p.every.elapsed != 0 || p.window.set() {
		return p.resolve(now)
	}
	onDay := dateOf(earlier.Time)
	sameDay := dateParts{year: onDay.year(), month: onDay.month(), day: onDay.day()}
	ahead := earlier.Moment(now).After(now)
	open := !p.hasDate() && !p.in.set() && p.start == nil
	if p.says(parts{}) {
		return Reading{}, ErrUnknown
	}
	if !p.hasTime() && !p.isRange() {
		p.at.part = dayPart(earlier.Part)
		if earlier.HasClock || earlier.isElapsed() {
			p.at = exactly(clockOf(earlier.Time))
		}
	}
	if p.dateParts == (dateParts{weeksOn: p.weeksOn}) && p.weeksOn.set && !p.repeats() {
		p.weekdays = weekdayOf(onDay)
	}
	if p.dateParts == (dateParts{monthsOn: p.monthsOn}) && p.monthsOn.set && !p.repeats() {
		p.day = onDay.day()
	}
	kept := p
	switch {
	case open && p.repeats():
		kept = p.repeatingFrom(sameDay, ahead)
	case open && ahead:
		kept.dateParts = sameDay
	}
	r, err := kept.resolve(now)
	if err == nil && open && !r.Moment(now).After(now) {
		r, err = p.resolve(now)
	}
	if err == nil && r.HasClock && r.End.IsZero() && earlier.HasClock && !earlier.End.IsZero() {
		r.End = r.Time.Add(earlier.End.Sub(earlier.Time))
	}
	return r, err
}

func (p parts) isRange() bool {
	return !p.repeats() && (p.until != nil && !p.says(parts{until: p.until, openEnd: true}) || p.runFrom != 0)
}

// repeatingFrom makes "weekly" repeat the earlier day.
func (p parts) repeatingFrom(d dateParts, ahead bool) parts {
	switch every := p.period(); {
	case ahead:
		first := onDate(d)
		p.start = &first
	case every.units == years:
		p.month, p.day = d.month, d.day
	case every.units == months:
		p.day = d.day
	case every.units == weeks:
		p.weekdays = weekdayOf(newDate(d.year, d.month, d.day))
	}
	return p
}
