package when

import (
	"fmt"
	"slices"
)

var (
	errNoSuchDay = fmt.Errorf("%w: the calendar has no such day", ErrImpossible)
	errTwoDays   = fmt.Errorf("%w: its parts name different days", ErrImpossible)
)

// days returns the days that a phrase names. Where it leaves a choice, they are the first from floor on.
func (p parts) days(today, floor date) (stretch, error) {
	if !p.in.set() {
		return p.named(today, floor)
	}
	reached := p.in.fromDate(today)
	if p.dateParts != (dateParts{weekdays: p.weekdays}) || p.weekdays.size() > 1 {
		return stretch{}, ErrUnknown
	}
	switch {
	case p.weekdays == 0 || p.weekdays.has(reached):
		return oneDay(reached), nil
	case p.in.units == weeks: // "Friday in two weeks"
		return oneDay(reached.monday() + date(p.weekdays.first())), nil
	}
	return stretch{}, errTwoDays
}

func (d dateParts) named(today, floor date) (stretch, error) {
	if d.pick > 0 {
		floor = max(floor, today+1)
	}
	wide := d.month != 0 || d.monthsOn.set || d.year != 0 || d.yearsOn.set
	switch {
	case d.month > 12 || d.day > 31:
		return stretch{}, errNoSuchDay
	case d.year != 0 && d.yearsOn.set, d.month != 0 && d.monthsOn.set, d.day != 0 && d.nth != 0:
		return stretch{}, ErrUnknown
	case d.day != 0 || d.nth != 0 || d.feast != feast{}:
		found, err := d.numbered(today, floor)
		return oneDay(found), err
	case d.lunar, wide && (d.weekdays != 0 || d.weeksOn.set || d.daysOn.set):
		return stretch{}, ErrUnknown
	case wide:
		return d.monthOrYear(today), nil
	case d.daysOn.set:
		if !d.agrees(today+date(d.daysOn.n), today) {
			return stretch{}, errTwoDays
		}
		return oneDay(today + date(d.daysOn.n)), nil
	case d.weekdays != 0:
		return d.byWeekday(today, floor)
	case d.weeksOn.set:
		monday := today.monday() + date(7*d.weeksOn.n)
		return stretch{monday, monday + 7}, nil
	}
	return oneDay(floor), nil
}

// agrees reports whether a day fits what else was said of it: "Friday 12 March", "tomorrow, the 9th".
func (d dateParts) agrees(found, today date) bool {
	return (d.weekdays == 0 || d.nth != 0 || d.weekdays.has(found)) &&
		(!d.daysOn.set || found == today+date(d.daysOn.n)) &&
		// People disagree on "next Friday", so a date beside it may be in either week.
		(!d.weeksOn.set || found.monday() == today.monday()+date(7*d.weeksOn.n) || d.day != 0 && d.weekdays != 0)
}

func (d dateParts) fixedYear(today date) (int, bool) {
	if d.yearsOn.set {
		return today.year() + d.yearsOn.n, true
	}
	return d.year, d.year != 0
}

func (d dateParts) monthOrYear(today date) stretch {
	year, fixed := d.fixedYear(today)
	switch {
	case d.monthsOn.set:
		return monthOf(today.year(), today.month()+d.monthsOn.n)
	case d.month == 0:
		return stretch{newDate(year, 1, 1), newDate(year+1, 1, 1)}
	case fixed:
		return monthOf(year, d.month)
	case d.pick < 0 && d.month >= today.month():
		return monthOf(today.year()-1, d.month)
	case d.pick >= 0 && d.month < today.month()+d.pick:
		return monthOf(today.year()+1, d.month)
	}
	return monthOf(today.year(), d.month)
}

func (d dateParts) byWeekday(today, floor date) (stretch, error) {
	from, count := d.weekdays, date(d.weekdays.size())
	switch {
	case d.runFrom != 0:
		from = d.runFrom
	case d.weekdays == weekendDays:
		from = 1 << 5
	case count > 1:
		return stretch{}, fmt.Errorf("%w: several days, but no repeat", ErrUnknown)
	}
	first := floor + date((from.first()-floor.weekday()+7)%7)
	switch {
	case d.weeksOn.set:
		first = today.monday() + date(7*d.weeksOn.n+from.first())
	case d.pick < 0:
		first -= 7
	case first-7+count > floor && d.pick == 0 && d.weekend:
		first -= 7
	}
	if d.weekend && first < floor && floor < first+count {
		return stretch{floor, first + count}, nil
	}
	return stretch{first, first + count}, nil
}

// numbered finds a day of a month, or a festival.
func (d dateParts) numbered(today, floor date) (date, error) {
	options := d.options(today, floor)
	if len(options) == 0 {
		return 0, errNoSuchDay
	}
	i, _ := slices.BinarySearch(options, floor)
	if d.pick < 0 {
		i--
	}
	i = min(max(i, 0), len(options)-1)
	switch {
	case d.agrees(options[i], today):
		return options[i], nil
	case i > 0 && today-options[i-1] < 15 && d.agrees(options[i-1], today): // "Friday 5 March", a few days after it
		return options[i-1], nil
	case d.month == 0 && d.feast == feast{}: // "Friday the 13th"
		if j := slices.IndexFunc(options[i:], func(o date) bool { return d.agrees(o, today) }); j >= 0 {
			return options[i+j], nil
		}
	}
	return 0, errTwoDays
}

// options lists, in order, the days around floor that fit the month and day.
func (d dateParts) options(today, floor date) []date {
	if d.monthsOn.set && !d.lunar {
		return d.inMonths([]stretch{monthOf(today.year(), today.month()+d.monthsOn.n)})
	}
	year, fixed := d.fixedYear(today)
	switch {
	case d.monthsOn.set:
		return nil
	case d.lunar && d.month >= 11 && d.yearsOn == by(0): // this year's may fall in the next solar year
	case fixed && d.lunar && d.month == 12 && d.day == -1: // an eve is named for the year that it opens
		return d.inYear(year - 1)
	case fixed:
		return d.inYear(year)
	}
	// Eight years reach the next 29 February.
	var options []date
	for y := floor.year() - 1; y <= floor.year()+8; y++ {
		options = append(options, d.inYear(y)...)
		if n := len(options); n > 0 && options[n-1] >= floor && (d.month != 0 || d.lunar || y > floor.year()) {
			return options
		}
	}
	return nil
}

func (d dateParts) inYear(year int) []date {
	switch {
	case d.feast.easter:
		return []date{easter(year) + date(d.feast.plus)}
	case d.feast.term != "":
		return []date{solarTerm(d.feast.term, year)}
	case d.leap:
		return d.inMonths(monthsIn(year, -d.month, true))
	}
	return d.inMonths(monthsIn(year, d.month, d.lunar))
}

func (d dateParts) inMonths(all []stretch) []date {
	var found []date
	for _, month := range all {
		on, ok := month.numberedDay(d.day, false)
		if d.nth != 0 {
			on, ok = month.nthOf(d.nth, d.weekdays)
		}
		if ok {
			found = append(found, on+date(d.feast.plus))
		}
	}
	return found
}

// monthsIn returns one month of a solar or lunar year, or all of them for month 0.
func monthsIn(year, month int, lunar bool) []stretch {
	var found []stretch
	if lunar {
		for _, m := range lunarMonths(year) {
			if month == 0 || m.number == month {
				found = append(found, m.stretch)
			}
		}
		return found
	}
	for m := 1; m <= 12; m++ {
		if month == 0 || m == month {
			found = append(found, monthOf(year, m))
		}
	}
	return found
}
