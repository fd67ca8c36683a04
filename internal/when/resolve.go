package when

import (
	"fmt"
	"time"
)

// resolve sets a phrase against the present.
func (p parts) resolve(now time.Time) (Reading, error) {
	home := now.Location()
	now = now.Truncate(time.Second)
	p, err := p.ordered(now)
	if err != nil {
		return Reading{}, err
	}
	if p.zone != nil {
		now = now.In(p.zone)
	}
	if p.vague || p.flip != either || p.extra != 0 {
		return Reading{}, ErrUnknown
	}
	if p.mayBeDate(dateOf(now)) {
		return Reading{}, errTwoReadings
	}
	read := p.single
	if p.isSeries() {
		read = p.series
	}
	r, err := read(now)
	if err != nil {
		return Reading{}, err
	}
	if !isYear(r.Time.Year()) {
		return Reading{}, fmt.Errorf("%w: too far from now", ErrImpossible)
	}
	r.NamedZone = p.zone != nil
	return r.keptIn(now.Location(), home), nil
}

// isSeries also holds for "Mon-Fri 9:30" and "周一三五", which repeat without saying so.
func (p parts) isSeries() bool {
	if p.repeats() {
		return true
	}
	if p.runFrom != 0 {
		return p.hasTime()
	}
	return p.weekdays.size() > 2 && p.nth == 0
}

// single reads a phrase that does not repeat.
func (p parts) single(now time.Time) (Reading, error) {
	if first := p.start; first != nil {
		p.start = nil
		p = merge(p, *first)
	}
	if p.bad || p.also != nil || p.secondDay != 0 || p.repeatParts != (repeatParts{}) {
		return Reading{}, ErrUnknown
	}
	if last := p.until; last != nil && last.year != 0 && p.month != 0 && p.year == 0 && !p.yearsOn.set {
		if p.year = last.year; p.month > last.month { // "28 Dec to 3 Jan 2029"
			p.year--
		}
	}
	p.at = p.at.leading(p.end)
	r, err := p.begin(now)
	if err != nil {
		return Reading{}, err
	}
	if p.offset.set() {
		if !r.HasDate && !r.HasClock || p.offset.elapsed != 0 && !r.HasClock || p.later && !p.in.set() {
			return Reading{}, ErrUnknown
		}
		r = r.shifted(p.offset)
	}
	return p.finish(r, now)
}

func (r Reading) shifted(l length) Reading {
	r.Time = l.from(r.Time)
	if !r.End.IsZero() {
		r.End = l.from(r.End)
	}
	return r
}

// begin reads where the phrase starts.
func (p parts) begin(now time.Time) (Reading, error) {
	placed := p.hasDate() || p.hasTime()
	today := p.dateParts == dateParts{daysOn: by(0)} && !p.hasTime()
	switch {
	case p.window.set() && !placed && !p.in.set():
		return window(p.window, now), nil
	case (p.now || p.in.elapsed != 0) && (!placed || today) && !p.window.set():
		return Reading{Time: p.in.from(now), HasDate: true, HasClock: true, Duration: p.in.nominal.Abs()}, nil
	case p.window.set() || p.now || p.in.elapsed != 0:
		return Reading{}, ErrUnknown
	case placed || p.in.set():
		return p.onCalendar(now)
	case p.until != nil || p.end != timeOfDay{}:
		return Reading{Time: now}, nil
	case p.length.set():
		return Reading{Time: now.Add(p.length.nominal)}, nil
	}
	return Reading{}, ErrUnknown
}

// window reads "the next 3 days", which includes today, and "the last 2 hours".
func window(l length, now time.Time) Reading {
	from := now
	if l.elapsed == 0 {
		from = dateOf(now).at(0, now.Location())
	}
	if l.nominal < 0 {
		return Reading{Time: l.from(from), End: now, HasDate: true}
	}
	return Reading{Time: from, End: l.from(from), HasDate: true}
}

// onCalendar reads a day, a time of day or both. What the phrase leaves open is the next to come.
func (p parts) onCalendar(now time.Time) (Reading, error) {
	walls, err := p.at.walls()
	if err != nil {
		return Reading{}, err
	}
	dated := p.hasDate() || p.in.set()
	if !dated && p.at.set {
		return Reading{Time: nextWaking(walls, now), HasClock: true}, nil
	}
	if r, ok := p.inSmallHours(walls, now); ok {
		return r, nil
	}
	var r Reading
	for _, floor := range []date{dateOf(now), dateOf(now) + 1} {
		on, err := p.days(dateOf(now), floor)
		if err != nil {
			return Reading{}, err
		}
		if p.hasTime() && on.end-on.first > 1 && !p.weekend {
			return Reading{}, fmt.Errorf("%w: a time of day needs one day", ErrUnknown)
		}
		r = p.onDays(on, walls, now)
		if r.Time.After(now) || r.End.After(now) || p.weekend && on.end == floor+1 {
			break
		}
	}
	r.HasDate, r.Duration = dated, p.in.nominal.Abs()
	return r, nil
}

func (p parts) onDays(on stretch, walls []time.Duration, now time.Time) Reading {
	zone := now.Location()
	switch {
	case p.at.set:
		t := on.first.at(usualWall(walls), zone)
		if p.daysOn == by(0) && !t.After(now) {
			t = on.first.at(walls[len(walls)-1], zone)
		}
		return Reading{Time: t, HasClock: true}
	case p.at.part != "":
		from, to, _ := p.at.part.hours()
		return Reading{Time: on.first.at(from, zone), End: on.first.at(to, zone), Part: string(p.at.part)}
	}
	return Reading{Time: on.first.at(0, zone), End: on.end.at(0, zone)}
}

// inSmallHours reads the words of someone who has not slept yet: before 04:00,
// "tomorrow morning" is the coming one, and "tonight at 2" is this very night.
func (p parts) inSmallHours(walls []time.Duration, now time.Time) (Reading, bool) {
	if clockOf(now) >= 4*time.Hour || !p.hasTime() || p.in.set() {
		return Reading{}, false
	}
	today, wall := dateOf(now), usualWall(walls)
	var r Reading
	switch {
	case p.dateParts == dateParts{daysOn: by(1)} && wall < 12*time.Hour && clockOf(now) > 0:
		r = p.onDays(oneDay(today), walls, now)
		r.SmallHours = true
	case p.dateParts == dateParts{daysOn: by(0)} && wall >= day:
		r = p.onDays(oneDay(today-1), []time.Duration{wall}, now)
	}
	r.HasDate = true
	return r, r.Time.After(now)
}

// finish adds the end of a range.
func (p parts) finish(r Reading, now time.Time) (Reading, error) {
	started := r.HasDate || r.HasClock || r.Part != ""
	var err error
	switch ended := p.end != (timeOfDay{}); {
	case ended && p.until != nil, (ended || p.until != nil) && p.length.set():
		return Reading{}, ErrUnknown
	case ended:
		r.End, err = p.end.after(r.Time, started)
	case p.until != nil:
		r.End, err = p.until.asEnd(r.Time, now, started && !p.now || !p.openEnd)
		r.HasDate = true
	case p.length.set():
		if !p.in.set() {
			r.Duration = p.length.nominal
		}
		if r.HasClock || r.HasDate && r.Part == "" && p.length.elapsed == 0 {
			r.End = p.length.from(r.Time)
		}
	}
	if err == nil && !r.End.IsZero() && !r.End.After(r.Time) {
		err = fmt.Errorf("%w: it ends before it starts", ErrImpossible)
	}
	return r, err
}

// after returns the first such time of day after start. A part of the day is included only if asked.
func (t timeOfDay) after(start time.Time, inclusive bool) (time.Time, error) {
	walls, err := t.walls()
	if err != nil {
		return time.Time{}, err
	}
	if from, to, _ := t.part.hours(); !t.set && inclusive {
		walls = []time.Duration{to}
	} else if !t.set {
		walls = []time.Duration{from}
	}
	if !inclusive || clockOf(start) == 0 && len(walls) == 2 {
		return nextWaking(walls, start), nil
	}
	return dateOf(start).at(wallAfter(walls, clockOf(start)), start.Location()), nil
}

// asEnd reads p as the end of a range: "Friday" is the first one from start on.
func (p parts) asEnd(start, now time.Time, inclusive bool) (time.Time, error) {
	if p.zone != nil {
		now = now.In(p.zone)
	}
	relative := p.in.set() || p.daysOn.set || p.weeksOn.set || p.monthsOn.set || p.yearsOn.set
	if !relative && p.zone == nil {
		now = start
		if p.dateParts == (dateParts{weekdays: weekdayOf(dateOf(start))}) && !p.hasTime() && !inclusive {
			p.pick = 1 // "until Monday", said on a Monday
		}
	}
	r, err := p.single(now)
	if inclusive && !r.End.IsZero() {
		return r.End, err
	}
	return r.Time, err
}
