package when

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// rule writes the series as an RRULE (RFC 5545; RFC 7529 for lunar dates), or "" if none can say it.
func (s Series) rule() string {
	clocks, positions := s.clockRule()
	frequency, interval := s.frequency()
	if positions != nil { // they count within a day
		if frequency != "DAILY" && (frequency != "WEEKLY" || interval > 1) {
			return ""
		}
		frequency = "DAILY"
	}
	fields := []string{"FREQ=" + frequency}
	if s.Lunar {
		fields = []string{"RSCALE=CHINESE", fields[0]}
	}
	if interval > 1 {
		fields = append(fields, "INTERVAL="+strconv.Itoa(interval))
	}
	if s.Month != 0 {
		fields = append(fields, "BYMONTH="+strconv.Itoa(s.Month))
	}
	onDays := s.dayRule()
	if clocks != nil && strings.Contains(strings.Join(onDays, ";"), "BYSETPOS") {
		return ""
	}
	fields = slices.Concat(fields, onDays, clocks)
	if positions != nil {
		fields = append(fields, "BYSETPOS="+commas(positions))
	}
	if !s.Until.IsZero() {
		fields = append(fields, "UNTIL="+s.Until.UTC().Format("20060102T150405Z"))
	}
	return strings.Join(fields, ";")
}

func (s Series) frequency() (string, int) {
	switch {
	case s.Unit != elapsedUnit:
		return map[string]string{dayUnit: "DAILY", weekUnit: "WEEKLY", monthUnit: "MONTHLY", yearUnit: "YEARLY"}[s.Unit], s.Interval
	case s.Every%time.Hour == 0:
		return "HOURLY", int(s.Every / time.Hour)
	case s.Every%time.Minute == 0:
		return "MINUTELY", int(s.Every / time.Minute)
	}
	return "SECONDLY", int(s.Every / time.Second)
}

func (s Series) dayRule() []string {
	var names []string
	for i, name := range []string{"MO", "TU", "WE", "TH", "FR", "SA", "SU"} {
		if s.Weekdays&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	switch {
	case s.Nth != 0 && len(names) == 1:
		return []string{"BYDAY=" + strconv.Itoa(s.Nth) + names[0]}
	case s.Nth != 0:
		return []string{"BYDAY=" + strings.Join(names, ","), "BYSETPOS=" + strconv.Itoa(s.Nth)}
	case names != nil:
		return []string{"BYDAY=" + strings.Join(names, ",")}
	case s.Days == nil:
		return nil
	}
	// A plain BYMONTHDAY skips the months that are too short, where Nod takes their last day.
	numbers := slices.Clone(s.Days)
	last := &numbers[len(numbers)-1]
	switch {
	case s.Lunar && *last == 30, s.Month == 0 && *last == 31, !s.Lunar && s.Month == 2 && *last == 29:
		*last = -1
	case !s.Lunar && s.Month == 0 && *last > 28 && len(numbers) == 1:
		return []string{"BYMONTHDAY=" + commas([]int{*last, -1}), "BYSETPOS=1"}
	}
	return []string{"BYMONTHDAY=" + commas(numbers)}
}

// clockRule lists several times of day. An RRULE takes every hour with every minute,
// so positions picks from those where that would be too many.
func (s Series) clockRule() (fields []string, positions []int) {
	if len(s.Clocks) < 2 {
		return nil, nil
	}
	var byHour, byMinute []int
	for _, wall := range s.Clocks {
		byHour, byMinute = append(byHour, int(wall/time.Hour)), append(byMinute, int(wall%time.Hour/time.Minute))
	}
	slices.Sort(byMinute)
	byHour, byMinute = slices.Compact(byHour), slices.Compact(byMinute)
	if len(byHour)*len(byMinute) > len(s.Clocks) {
		for _, wall := range s.Clocks {
			row, column := slices.Index(byHour, int(wall/time.Hour)), slices.Index(byMinute, int(wall%time.Hour/time.Minute))
			positions = append(positions, row*len(byMinute)+column+1)
		}
	}
	return []string{"BYHOUR=" + commas(byHour), "BYMINUTE=" + commas(byMinute)}, positions
}

func commas(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = strconv.Itoa(n)
	}
	return strings.Join(texts, ",")
}
