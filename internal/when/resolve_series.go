package when

import (
	"fmt"
	"time"
)

const (
	maxCount  = 366 // in "5 times"
	maxClocks = 300 // in one day, in "every 5 min from 9 to 5"
)

// series reads a phrase that repeats.
func (p parts) series(now time.Time) (Reading, error) {
	if p.once || p.in.set() || p.leap || p.feast != (feast{}) || p.offset.months != 0 || p.offset.workdays != 0 {
		return Reading{}, ErrUnknown
	}
	p = p.hoisted()
	from, until, err := p.bounds(now)
	if err != nil {
		return Reading{}, err
	}
	s, err := p.pattern(dateOf(from))
	if err != nil {
		return Reading{}, err
	}
	r := Reading{HasClock: p.at.set || s.Unit == elapsedUnit}
	if s.Unit == elapsedUnit && (p.end == timeOfDay{} || !p.hasTime()) && (p.at.set || p.at.part == "") {
		s, err = p.elapsed(s, from, now)
	} else {
		s, r, err = p.onClocks(s, r, from, now)
	}
	if err != nil {
		return Reading{}, err
	}
	if s, err = p.limited(s, until, now); err != nil {
		return Reading{}, err
	}
	return r.following(s, now)
}

// hoisted gives the series a time of day that was said with its start or end: "daily until Friday at 9".
func (p parts) hoisted() parts {
	if p.start != nil && !p.hasTime() {
		first := *p.start
		p.at, first.at = first.at, timeOfDay{}
		p.start = &first
	}
	if p.until != nil && !p.hasTime() && p.every.elapsed == 0 {
		last := *p.until
		p.at, last.at = last.at, timeOfDay{}
		p.until = &last
	}
	if p.every.units == months && p.weeksOn == by(-1) { // "monthly on the last Friday"
		p.weeksOn, p.nth = relative{}, -1
	}
	return p
}

// bounds returns when the series may begin, and its last instant or zero.
func (p parts) bounds(now time.Time) (from, until time.Time, err error) {
	frame := parts{window: p.window, dateParts: dateParts{
		year: p.year, yearsOn: p.yearsOn, monthsOn: p.monthsOn, weeksOn: p.weeksOn, daysOn: p.daysOn,
	}}
	if p.month != 0 && p.every.units != years && (p.every.set() || p.day == 0 && p.nth == 0) || p.year != 0 {
		frame.month, frame.day = p.month, p.day
	}
	if p.start != nil {
		if !frame.says(parts{}) {
			return from, until, ErrUnknown
		}
		frame = *p.start
	}
	from = now
	if !frame.says(parts{}) {
		r, err := frame.single(now)
		if err != nil {
			return from, until, err
		}
		if r.Time.After(now) {
			from = r.Time
		}
		// "every day next week" ends with that week, while "tomorrow, weekly" only starts then.
		if p.start == nil && r.End.Sub(r.Time) > max(p.every.nominal, time.Minute)+time.Hour && (p.every.set() || frame.day == 0 && !p.daysOn.set) {
			until = r.End.Add(-time.Second)
		}
	}
	if p.until != nil {
		until, err = p.until.asEnd(from, now, true)
		if !p.until.at.set && p.until.in.elapsed == 0 {
			until = until.Add(-time.Second)
		}
	}
	return from, until, err
}

// pattern works out on which days the series falls. What the phrase leaves open is taken from first.
func (p parts) pattern(first date) (Series, error) {
	every := p.period()
	s := Series{Weekdays: p.weekdays}
	switch {
	case p.month > 12 || p.day > 31:
		return s, errNoSuchDay
	case every.elapsed != 0 && every.months == 0:
		s.Unit, s.Every = elapsedUnit, every.nominal.Round(time.Second)
	case every.months != 0 && every.days == 0 && every.elapsed == 0:
		return p.monthPattern(every, first)
	case every.months != 0 || every.workdays > 1:
		return s, ErrUnknown
	case every.workdays == 1:
		s.Unit, s.Interval, s.Weekdays = weekUnit, 1, workweek
	case every.days%7 == 0:
		s.Unit, s.Interval = weekUnit, every.days/7
		if s.Weekdays == 0 {
			s.Weekdays = weekdayOf(first)
		}
	default:
		s.Unit, s.Interval = dayUnit, every.days
	}
	if p.lunar || p.nth != 0 || p.day != 0 && p.month == 0 || s.Unit == elapsedUnit && s.Every < time.Second {
		return s, ErrUnknown
	}
	return s.without(p.except)
}

// period returns how often the phrase repeats, which "Fridays" or "every 1 May" only imply.
func (p parts) period() length {
	switch {
	case p.every.set():
		return p.every
	case p.month != 0 && (p.day != 0 || p.nth != 0):
		return lengthOf(1, years)
	case p.day != 0 || p.nth != 0:
		return lengthOf(1, months)
	case p.weekdays != 0:
		return lengthOf(1, weeks)
	}
	return lengthOf(1, days)
}

func (p parts) monthPattern(every length, first date) (Series, error) {
	s := Series{Unit: monthUnit, Interval: every.months, Nth: p.nth, Weekdays: p.weekdays, Lunar: p.lunar}
	open := p.day == 0 && p.nth == 0
	if every.months%12 == 0 {
		s.Unit, s.Interval, s.Month = yearUnit, every.months/12, p.month
		if s.Month == 0 && open {
			s.Month = first.month()
		}
	}
	switch {
	case p.except != 0, (p.nth == 0) != (p.weekdays == 0), open && (p.month != 0 || p.lunar),
		s.Unit == yearUnit && s.Month == 0, p.lunar && (s.Interval > 1 || p.nth != 0 || s.Unit == monthUnit && p.month != 0):
		return s, ErrUnknown
	case p.lunar && p.day > 30, !p.lunar && s.Month != 0 && p.day > newDate(2000, s.Month+1, 0).day():
		return s, errNoSuchDay
	case open:
		s.Days = []int{first.day()}
	case p.secondDay != 0:
		s.Days = []int{p.day, p.secondDay}
	case p.day != 0:
		s.Days = []int{p.day}
	}
	return s, nil
}

// without takes weekdays out of a series.
func (s Series) without(except weekdaySet) (Series, error) {
	if except != 0 && (s.Unit == monthUnit || s.Unit == yearUnit) {
		return s, ErrUnknown
	}
	if s.Weekdays == 0 && except != 0 {
		s.Weekdays = allWeek
	}
	if s.Weekdays &^= except; s.Weekdays == 0 && except != 0 {
		return s, fmt.Errorf("%w: no day is left", ErrImpossible)
	}
	if s.Unit == dayUnit && s.Interval == 1 && s.Weekdays != 0 {
		s.Unit = weekUnit
	}
	return s, nil
}

// elapsed starts a series such as "every 20 min".
func (p parts) elapsed(s Series, from, now time.Time) (Series, error) {
	walls, err := p.at.walls()
	switch {
	case err != nil:
		return s, err
	case p.offset.set() || p.also != nil || p.onMinute.set && (p.at.set || s.Every%time.Hour != 0):
		return s, ErrUnknown
	case p.onMinute.set:
		s.Start = from.Add(time.Duration(p.onMinute.n)*time.Minute - clockOf(from)%time.Hour)
		if !s.Start.After(now) {
			s.Start = s.Start.Add(time.Hour)
		}
	case p.at.set && from.Equal(now):
		s.Start = nextWaking(walls, now)
	case p.at.set:
		s.Start = dateOf(from).at(usualWall(walls), now.Location())
	case from.Equal(now):
		s.Start = now.Add(s.Every)
	default:
		s.Start = from
	}
	if p.end != (timeOfDay{}) {
		s.Until, err = p.end.after(from, false)
	}
	return s, err
}

// onClocks starts a series that follows the wall clock.
func (p parts) onClocks(s Series, r Reading, from, now time.Time) (Series, Reading, error) {
	walls, lasts, err := p.dailyWalls()
	if err != nil {
		return s, r, err
	}
	if s.Unit == elapsedUnit { // "every hour from 9 to 5" is a row of times on each day
		if lasts/s.Every >= maxClocks || s.Every%time.Minute != 0 || len(walls) > 1 {
			return s, r, fmt.Errorf("%w: too many times in a day", ErrUnknown)
		}
		for step := s.Every; step <= lasts; step += s.Every {
			walls = append(walls, walls[0]+step)
		}
		s.Unit, s.Interval, lasts = dayUnit, 1, 0
	}
	for i := range walls {
		walls[i] += p.offset.elapsed + time.Duration(p.offset.days)*day
	}
	if s, err = s.withClocks(walls); err != nil {
		return s, r, err
	}
	if !r.HasClock {
		r.Part = string(p.at.part)
	}
	if lasts > 0 {
		r.Time, r.End = now, now.Add(lasts)
	}
	if from.After(now) {
		from = from.Add(-time.Nanosecond)
	}
	s, err = s.startingAfter(from)
	return s, r, err
}

// dailyWalls returns the times of day of a series, and how long each occurrence lasts if that was said.
func (p parts) dailyWalls() (all []time.Duration, lasts time.Duration, err error) {
	if p.onMinute.set || !p.hasTime() && p.end != (timeOfDay{}) {
		return nil, 0, ErrUnknown
	}
	p.at = p.at.leading(p.end)
	for q := &p; q != nil; q = q.also {
		walls, err := q.at.walls()
		if err != nil {
			return nil, 0, err
		}
		wall := usualWall(walls)
		if len(all) > 0 && len(walls) > 1 {
			wall = wallAfter(walls, all[len(all)-1])
		}
		all = append(all, wall)
	}
	from, to, _ := p.at.part.hours()
	switch {
	case p.end != timeOfDay{}:
		ends, err := p.end.walls()
		if err != nil {
			return nil, 0, err
		}
		lasts = wallAfter(ends, all[0]) - all[0]
	case p.every.elapsed != 0: // "every hour in the afternoon"
		all, lasts = []time.Duration{from}, to-from-time.Second
	case p.length.nominal < day:
		lasts = p.length.nominal
	}
	return all, lasts, nil
}

// limited ends a series at a time, after a length ("for a week") or after a count.
func (p parts) limited(s Series, until, now time.Time) (Series, error) {
	if !until.IsZero() {
		s.Until = until
	}
	lengthy := p.length.nominal >= day || p.length.set() && s.Unit == elapsedUnit
	switch {
	case (lengthy || p.count > 0) && !s.Until.IsZero(), lengthy && p.count > 0:
		return s, ErrUnknown
	case lengthy && s.Unit == elapsedUnit && s.Start.Equal(now.Add(s.Every)):
		s.Until = p.length.from(now)
	case lengthy:
		s.Until = p.length.from(s.Start).Add(-time.Second)
	case p.count > 0:
		last := s.Start.Add(-time.Nanosecond)
		for range p.count {
			last, _ = s.next(last, now.Location())
		}
		s.Until = last
	}
	return s, nil
}
