package when

import "time"

// parts is what a stretch of text says, before it is set against the present.
// Each field is filled at most once, which is how a phrase with two days or two clocks is refused.
type parts struct {
	bad   bool // the rule does not apply after all
	vague bool // about time, but not something that can be worked out
	doubt doubt
	// countable is set where a number before the words would count them or run into them: "Fridays", "3 min".
	countable bool

	number
	dateParts
	repeatParts

	at, end      timeOfDay
	also         *parts // a further time of day: "at 9 and 5"
	now          bool
	length       length // "for 20 min"
	in           length // from now: "in 20 min"
	offset       length // from the rest of the phrase: "3 days before"
	window       length // "the next 3 days"
	start, until *parts
	openEnd      bool // "until": without a start, the last day is not included
	zone         *time.Location

	// These have a meaning of their own in a follow-up.
	later, once bool
	flip        half
}

// doubt is how readily the same words occur with no time in mind.
type doubt uint8

const (
	sure      doubt = iota
	attribute       // may describe a noun: "the weekly report"
	unlikely        // needs a preposition or a cue: "sat", "3.5", "一点"
)

type number struct {
	n     int
	width int     // in digits; 0 if spelled out
	value float64 // of a quantity, which may have a fraction
	unit  unit
	han   bool // in Chinese numerals
}

type dateParts struct {
	year, month, day                   int // day -1 is the last
	secondDay                          int // "the 1st and 15th"
	yearsOn, monthsOn, weeksOn, daysOn relative
	weekdays                           weekdaySet
	runFrom                            weekdaySet // the first of "Mon to Fri"
	weekend                            bool
	nth                                int // of the weekdays in a month; -1 is the last
	pick                               int // 1: the first after today; -1: the last before it
	lunar, leap                        bool
	order                              order
	feast                              feast
}

// relative counts from the present day, week, month or year.
type relative struct {
	set bool
	n   int
}

func by(n int) relative { return relative{true, n} }

// feast is a day that no month and day can give.
type feast struct {
	easter bool
	term   string // a solar term
	plus   int    // days after
}

type repeatParts struct {
	every    length
	plural   bool // repeats as often as the rest implies: "Fridays"
	except   weekdaySet
	extra    weekdaySet // in a follow-up: "Saturdays too"
	count    int
	onMinute relative // past each hour
}

func onDate(d dateParts) parts { return parts{dateParts: d} }

func (p parts) only(ok bool) parts {
	p.bad = p.bad || !ok
	return p
}

func (p parts) doubted(d doubt) parts {
	p.doubt = d
	return p
}

func (p parts) hasDate() bool { return p.dateParts != dateParts{} }
func (p parts) hasTime() bool { return p.at != timeOfDay{} }
func (p parts) repeats() bool { return p.plural || p.every.set() }

// says reports whether p holds just what other holds.
func (p parts) says(other parts) bool {
	p.doubt, p.countable = other.doubt, other.countable
	return p == other
}

// isPoint reports whether p is a plain day or time, fit to be one end of a range.
func (p parts) isPoint() bool {
	return p.says(parts{dateParts: p.dateParts, at: p.at, now: p.now, in: p.in, offset: p.offset, later: p.later})
}

func merge(all ...parts) parts {
	if len(all) == 0 {
		return parts{}
	}
	p := all[0]
	for i := range all[1:] {
		p.add(&all[i+1])
	}
	return p
}

func (p *parts) add(q *parts) {
	// "every hour" says all that "every day" beside it does.
	every, daily := q.every, lengthOf(1, days)
	if p.every == daily && every.elapsed != 0 {
		p.every = length{}
	} else if every == daily && p.every.elapsed != 0 {
		every = length{}
	}
	ok := fill(&p.at.clock, q.at.clock) && fill(&p.end, q.end) && fill(&p.also, q.also) && fill(&p.now, q.now) &&
		fill(&p.length, q.length) && fill(&p.in, q.in) && fill(&p.offset, q.offset) && fill(&p.window, q.window) &&
		fill(&p.start, q.start) && fill(&p.until, q.until) && fill(&p.zone, q.zone) && fill(&p.number, q.number) &&
		fill(&p.once, q.once) && fill(&p.flip, q.flip) &&
		fill(&p.every, every) && fill(&p.except, q.except) && fill(&p.extra, q.extra) &&
		fill(&p.count, q.count) && fill(&p.onMinute, q.onMinute) &&
		(p.at.part == q.at.part || fill(&p.at.part, q.at.part)) && p.addDate(&q.dateParts)
	p.bad = p.bad || q.bad || !ok
	p.doubt = max(p.doubt, q.doubt)
	p.vague, p.plural = p.vague || q.vague, p.plural || q.plural
	p.openEnd, p.later = p.openEnd || q.openEnd, p.later || q.later
}

func (d *dateParts) addDate(e *dateParts) bool {
	d.lunar, d.order = d.lunar || e.lunar, max(d.order, e.order)
	return fill(&d.year, e.year) && fill(&d.month, e.month) && fill(&d.day, e.day) && fill(&d.secondDay, e.secondDay) &&
		fill(&d.yearsOn, e.yearsOn) && fill(&d.monthsOn, e.monthsOn) && fill(&d.weeksOn, e.weeksOn) &&
		(d.daysOn == e.daysOn || fill(&d.daysOn, e.daysOn)) &&
		fill(&d.weekdays, e.weekdays) && fill(&d.runFrom, e.runFrom) && fill(&d.weekend, e.weekend) &&
		fill(&d.nth, e.nth) && fill(&d.pick, e.pick) && fill(&d.leap, e.leap) && fill(&d.feast, e.feast)
}

// fill sets an empty slot, and reports false if there are two values for it.
func fill[T comparable](slot *T, value T) bool {
	var empty T
	if value == empty {
		return true
	}
	free := *slot == empty
	*slot = value
	return free
}
