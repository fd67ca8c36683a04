package bill

import (
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"
)

// stamp is a date as written. Where open is set, month and day may be the other way round.
type stamp struct {
	year, month, day, seconds int
	open, dotted              bool
}

func (s stamp) time(order string) (time.Time, bool) {
	if s.open && order == DayFirst {
		s.month, s.day = s.day, s.month
	}
	t := time.Date(s.year, time.Month(s.month), s.day, 0, 0, 0, 0, time.UTC)
	return t.Add(time.Duration(s.seconds) * time.Second), int(t.Month()) == s.month && t.Day() == s.day && s.year >= 1970 && s.year < 2200
}

func monthNamed(word string) int {
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if name := m.String(); len(word) <= len(name) && strings.EqualFold(name[:len(word)], word) {
			return int(m)
		}
	}
	return 0
}

// parseStamp reads a date in figures or with the month's name, or a spreadsheet's number for one, and any clock after it.
func parseStamp(cell string) (s stamp, ok bool) {
	cell = strings.ToLower(width.Fold.String(cell))
	if days, err := strconv.ParseFloat(cell, 64); err == nil && days > 30000 && days < 80000 {
		t := time.Date(1899, 12, 30, 0, 0, int(days*86400+0.5), 0, time.UTC)
		return stamp{year: t.Year(), month: int(t.Month()), day: t.Day(), seconds: int(t.Unix() % 86400)}, true
	}
	var space [10]string
	figures, named := space[:0], 0
	for part := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r < '0' || r > '9' }) {
		if len(figures) == 0 && (len(part) == 8 || len(part) == 14) {
			figures, part = append(figures, part[:4]), part[4:]
			for ; len(part) > 2; part = part[2:] {
				figures = append(figures, part[:2])
			}
		}
		figures = append(figures, part)
	}
	for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return !unicode.IsLetter(r) }) {
		named = max(named, monthNamed(word))
	}
	var n [6]int
	for i, part := range figures[:min(len(figures), len(n))] {
		n[i], _ = strconv.Atoi(part)
	}
	clock := n[3:]
	switch {
	case len(figures) < 2, len(figures) < 3 && named == 0, len(cell) > 48:
		return s, false
	case named > 0 && len(figures[0]) == 4:
		s, clock = stamp{year: n[0], month: named, day: n[1]}, n[2:]
	case named > 0:
		s, clock = stamp{year: n[1], month: named, day: n[0]}, n[2:]
	case len(figures[0]) == 4 || strings.Contains(cell, "年"):
		s = stamp{year: n[0], month: n[1], day: n[2]}
	case strings.IndexByte(cell, ':') == len(figures[0])+1+len(figures[1]): // "3/7 12:00" has no year
		return s, false
	default:
		s = stamp{year: n[2], month: n[0], day: n[1], open: true, dotted: strings.HasPrefix(cell[len(figures[0]):], ".")}
	}
	if s.year < 100 {
		s.year += 2000
	}
	if strings.Contains(cell, "pm") || strings.Contains(cell, "下午") {
		clock[0] = clock[0]%12 + 12
	} else if strings.Contains(cell, "am") || strings.Contains(cell, "上午") {
		clock[0] %= 12
	}
	s.seconds = clock[0]*3600 + clock[1]*60 + clock[2]
	_, asWritten := s.time(MonthFirst)
	_, swapped := s.time(DayFirst)
	return s, (asWritten || swapped) && s.seconds < 86400
}

// dateOrder works out from a whole column whether the day comes first. Where no date proves
// it, the reading that keeps the bill shortest is taken, and sure is false.
func dateOrder(stamps []stamp, american bool) (order string, sure bool) {
	var dayFirst, monthFirst, dotted, differ int
	var asMonth, asDay Period
	for _, s := range stamps {
		switch {
		case s.year == 0:
			continue
		case !s.open:
		case s.month > 12:
			dayFirst++
		case s.day > 12:
			monthFirst++
		case s.dotted:
			dotted++
		case s.day != s.month:
			differ++
		}
		m, _ := s.time(MonthFirst)
		d, _ := s.time(DayFirst)
		asMonth, asDay = asMonth.with(m), asDay.with(d)
	}
	switch {
	case dayFirst > monthFirst, monthFirst == 0 && dotted > 0:
		return DayFirst, true
	case monthFirst > 0, american, differ == 0:
		return MonthFirst, true
	case asDay.To.Sub(asDay.From) < asMonth.To.Sub(asMonth.From):
		return DayFirst, false
	}
	return MonthFirst, false
}
