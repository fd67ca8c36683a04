package when

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

var errTwoReadings = fmt.Errorf("%w: its figures can be read in two ways", ErrUnknown)

// order tells how far a date in figures leaves open which is the month.
type order uint8

const (
	settled   order = iota
	byCustom        // 3/7 is month first, unless people in the zone write the day first
	unsettled       // 3-7-2027 and 3.7.2027 are common both ways
)

// dayFirst lists where 3/7 is commonly 3 July, as prefixes of zone names.
var dayFirst = strings.Fields(`Europe/ Africa/ Atlantic/ Australia/ Indian/ Pacific/Auckland
	Asia/Kolkata Asia/Calcutta Asia/Karachi Asia/Dhaka Asia/Dubai Asia/Riyadh Asia/Jerusalem Asia/Bangkok Asia/Jakarta
	Asia/Ho_Chi_Minh Asia/Kuala_Lumpur Asia/Singapore Asia/Hong_Kong
	America/Sao_Paulo America/Argentina/ America/Mexico_City America/Bogota America/Lima America/Santiago`)

// ordered settles each date in figures by a weekday beside it or by custom, or refuses it.
func (p parts) ordered(now time.Time) (parts, error) {
	for _, end := range []**parts{&p.start, &p.until} {
		if *end != nil {
			q, err := (*end).ordered(now)
			if err != nil {
				return p, err
			}
			*end = &q
		}
	}
	if p.order == settled {
		return p, nil
	}
	monthFirst := p.order == byCustom &&
		!slices.ContainsFunc(dayFirst, func(prefix string) bool { return strings.HasPrefix(now.Location().String(), prefix) })
	p.order = settled
	swapped := p
	swapped.month, swapped.day = p.day, p.month
	own, ownErr := p.named(dateOf(now), dateOf(now))
	other, otherErr := swapped.named(dateOf(now), dateOf(now))
	// Where a weekday fits both, a writer means the one that comes sooner.
	byWeekday := p.weekdays != 0 && p.year == 0 && p.month != 0
	switch {
	case otherErr == nil && (ownErr != nil || byWeekday && other.first < own.first):
		return swapped, nil
	case monthFirst || byWeekday || otherErr != nil:
		return p, nil
	}
	return p, errTwoReadings
}

// mayBeDate reports whether figures that were read as hours could as well be a day:
// a lone "4.22", or "Friday 3-5" where that Friday is 5 March.
func (p parts) mayBeDate(today date) bool {
	if !p.at.bare || p.at.part != "" {
		return false
	}
	if minute := int(p.at.past / time.Minute); p.at.dotted && p.doubt == unlikely && p.says(parts{at: p.at}) {
		return !numericDate(0, whole(p.at.hour), whole(minute)).bad
	}
	if !p.end.bare || p.at.past != 0 || p.end.past != 0 || p.weekdays.size() != 1 || p.repeats() {
		return false
	}
	on, err := p.named(today, today)
	return err == nil && on.first.month() == p.at.hour && on.first.day() == p.end.hour
}
