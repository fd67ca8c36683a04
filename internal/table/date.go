package table

import (
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
)

// stamp is a date whose day and month may have to change places.
type stamp struct {
	year, month, day, seconds int
	// either reports a spelling such as 01/02/2027. The fields then read it month first.
	either bool
}

var (
	clockTime = lazy.Compile(`(?i)(?:T|,? +(?:at )?|日)(上午|下午)? ?(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)?$`)
	dateParts = lazy.Compile(`\d+|[a-z]+`)
	dateMarks = lazy.Compile(`^[a-z0-9 ,./年月日号-]+$`)
)

func splitDate(cell string) (stamp, bool) {
	if len(cell) < 6 || len(cell) > 48 || !strings.ContainsFunc(cell, isDigit) {
		return stamp{}, false
	}
	if len(cell) == len(time.DateOnly) || len(cell) == len(time.DateTime) {
		if t, err := time.Parse(time.DateTime[:len(cell)], cell); err == nil {
			return stamp{year: t.Year(), month: int(t.Month()), day: t.Day(), seconds: t.Hour()*3600 + t.Minute()*60 + t.Second()}, true
		}
	}
	cell, seconds := cutClock(narrow(cell))
	if cell = strings.ToLower(cell); !dateMarks.MatchString(cell) {
		return stamp{}, false
	}
	var numbers []int
	month, long := 0, -1 // long is where a year of four digits stands
	for _, part := range dateParts.FindAllString(cell, -1) {
		n, err := strconv.Atoi(part)
		switch {
		case err == nil && len(part) == 4 && long < 0:
			long, numbers = len(numbers), append(numbers, n)
		case err == nil && len(part) <= 2:
			numbers = append(numbers, n)
		case month == 0 && monthNamed(part) > 0:
			month = monthNamed(part)
		case !isFiller(part):
			return stamp{}, false
		}
	}
	s, ok := arrange(cell, numbers, month, long)
	if s.seconds = seconds; s.year < 100 {
		s.year = 1969 + (s.year+31)%100 // as time.Parse reads two digits
	}
	_, monthFirst := s.value(MonthFirst)
	_, dayFirst := s.value(DayFirst)
	return s, ok && s.year >= 1700 && s.year <= 2200 && (monthFirst || dayFirst)
}

func arrange(cell string, n []int, month, long int) (stamp, bool) {
	switch {
	case month > 0 && len(n) == 1:
		return stamp{year: n[0], month: month, day: 1}, long == 0
	case month > 0 && len(n) == 2 && long == 0:
		return stamp{year: n[0], month: month, day: n[1]}, true
	case month > 0 && len(n) == 2:
		return stamp{year: n[1], month: month, day: n[0]}, true
	case month > 0:
	case len(n) == 2 && long >= 0:
		return stamp{year: n[long], month: n[1-long], day: 1}, strings.ContainsAny(cell, "-/年")
	case len(n) == 3 && (long == 0 || strings.Contains(cell, "年")):
		return stamp{year: n[0], month: n[1], day: n[2]}, true
	case len(n) == 3 && strings.Count(cell, ".") == 2: // with dots, the day is always first
		return stamp{year: n[2], month: n[1], day: n[0]}, long != 1
	case len(n) == 3:
		return stamp{year: n[2], month: n[0], day: n[1], either: true}, long != 1 && strings.ContainsAny(cell, "-/")
	}
	return stamp{}, false
}

func cutClock(cell string) (date string, seconds int) {
	if !strings.Contains(cell, ":") {
		return cell, 0
	}
	m := clockTime.FindStringSubmatch(cell)
	if m == nil {
		return cell, 0
	}
	hour, _ := strconv.Atoi(m[2])
	minute, _ := strconv.Atoi(m[3])
	second, _ := strconv.Atoi(m[4])
	switch strings.ToLower(m[1] + m[5]) {
	case "am", "上午":
		hour %= 12
	case "pm", "下午":
		hour = hour%12 + 12
	}
	return strings.TrimSuffix(cell, m[0]), hour*3600 + minute*60 + second
}

func monthNamed(word string) int {
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if strings.HasPrefix(strings.ToLower(m.String()), word) {
			return int(m)
		}
	}
	return 0
}

func isFiller(word string) bool {
	for d := time.Sunday; d <= time.Saturday && len(word) >= 3; d++ {
		if strings.HasPrefix(strings.ToLower(d.String()), word) {
			return true
		}
	}
	return word == "st" || word == "nd" || word == "rd" || word == "th" || word == "of"
}

func (s stamp) value(order Spelling) (float64, bool) {
	if s.either && order == DayFirst {
		s.month, s.day = s.day, s.month
	}
	t := time.Date(s.year, time.Month(s.month), s.day, 0, 0, 0, 0, time.UTC)
	return float64(t.Unix() + int64(s.seconds)), t.Day() == s.day && int(t.Month()) == s.month
}
