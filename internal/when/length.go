package when

import (
	"math"
	"time"
)

// unit is a bit, so that a length can tell which units it was given in.
type unit uint8

const (
	seconds unit = 1 << iota
	minutes
	hours
	days
	workdays
	weeks
	months
	years
)

const (
	day       = 24 * time.Hour
	maxLength = 100 * 365 * day
)

// A length is an amount of time. Days and months follow the calendar; the rest is elapsed.
type length struct {
	units                  unit
	months, days, workdays int
	elapsed                time.Duration
	nominal                time.Duration // the whole, with a month of 30 days and a year of 365
}

func (u unit) nominal() time.Duration {
	switch u {
	case seconds:
		return time.Second
	case minutes:
		return time.Minute
	case hours:
		return time.Hour
	case weeks:
		return 7 * day
	case months:
		return 30 * day
	case years:
		return 365 * day
	default:
		return day
	}
}

// lengthOf returns an amount of a unit, or no length if that is nothing or past maxLength.
func lengthOf(amount float64, u unit) length {
	total := amount * float64(u.nominal())
	if total < float64(time.Millisecond) || total > float64(maxLength) {
		return length{}
	}
	l := length{units: u, nominal: time.Duration(total).Round(time.Millisecond)}
	isWhole := func(v float64) bool { return v == math.Trunc(v) }
	switch {
	case u == years && isWhole(amount*12):
		l.months = int(amount * 12)
	case u >= months:
		inMonths := amount
		if u == years {
			inMonths *= 12
		}
		l.months, l.days = int(inMonths), int(math.Round(math.Mod(inMonths, 1)*30))
	case u == workdays && isWhole(amount):
		l.workdays = int(amount)
	case u >= days && l.nominal%day == 0:
		l.days = int(l.nominal / day)
	default:
		l.elapsed = l.nominal
	}
	return l
}

func (l length) set() bool { return l.units != 0 }

func (l length) plus(m length) length {
	return length{l.units | m.units, l.months + m.months, l.days + m.days, l.workdays + m.workdays,
		l.elapsed + m.elapsed, l.nominal + m.nominal}
}

func (l length) negated() length {
	return length{l.units, -l.months, -l.days, -l.workdays, -l.elapsed, -l.nominal}
}

// fromDate adds the calendar's share of the length to a date.
func (l length) fromDate(d date) date {
	d = d.addMonths(l.months) + date(l.days)
	step := date(1)
	if l.workdays < 0 {
		step = -1
	}
	for left := l.workdays * int(step); left > 0; {
		if d += step; workweek.has(d) {
			left--
		}
	}
	return d
}

func (l length) from(t time.Time) time.Time {
	if d := l.fromDate(dateOf(t)); d != dateOf(t) {
		t = d.at(clockOf(t), t.Location())
	}
	return t.Add(l.elapsed)
}
