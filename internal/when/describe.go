package when

import (
	"fmt"
	"strings"
	"time"

	"github.com/nod/nod/locales"
)

// Describe writes a time in now's zone, always with weekday and date: "Today (Mon 8 Mar) 15:00".
func Describe(t, now time.Time, lang locales.Lang) string {
	key := "when.day_and_clock"
	if _, near := nearDay(t, now); near {
		key = "when.near_day_and_clock"
	}
	return lang.T(key, "Day", DescribeDay(t, now, lang), "Clock", describeClock(clockOf(t.In(now.Location()))))
}

// DescribeDay is Describe without the clock. The year is given where it differs from now's.
func DescribeDay(t, now time.Time, lang locales.Lang) string {
	d := dateOf(t.In(now.Location()))
	text := describeDate(d, d.year() != now.Year(), lang)
	if key, near := nearDay(t, now); near {
		return lang.T(key, "Date", text)
	}
	return text
}

func nearDay(t, now time.Time) (key string, near bool) {
	key, near = map[date]string{-1: "when.yesterday", 0: "when.today", 1: "when.tomorrow"}[dateOf(t.In(now.Location()))-dateOf(now)]
	return key, near
}

func describeDate(d date, withYear bool, lang locales.Lang) string {
	key := "when.date"
	if withYear {
		key = "when.date_with_year"
	}
	return lang.T(key, "Weekday", entry(lang, "weekdays", d.weekday()), "Day", d.day(), "Month", entry(lang, "months", d.month()-1), "Year", d.year())
}

func describeClock(wall time.Duration) string {
	return fmt.Sprintf("%02d:%02d", wall/time.Hour, wall%time.Hour/time.Minute)
}

// entry returns one of a "|"-separated list of names.
func entry(lang locales.Lang, list string, i int) string {
	if names := strings.Split(lang.T("when.names."+list), "|"); i >= 0 && i < len(names) {
		return names[i]
	}
	return "?"
}

// DescribeReading writes all that a phrase was taken to mean: when it comes next, or from when
// to when, and how often.
func DescribeReading(r Reading, now time.Time, lang locales.Lang) string {
	text := Describe(r.Time, now, lang)
	last := r.End.In(now.Location()).Add(-time.Nanosecond)
	sameDay := dateOf(last) == dateOf(r.Time.In(now.Location()))
	wholeDays := !r.HasClock && clockOf(r.Time.In(now.Location())) == 0 && clockOf(r.End.In(now.Location())) == 0
	switch {
	case r.End.IsZero():
	case wholeDays && sameDay:
		text = DescribeDay(r.Time, now, lang)
	case wholeDays:
		text = lang.T("when.range", "From", DescribeDay(r.Time, now, lang), "To", DescribeDay(last, now, lang))
	case sameDay:
		text += "–" + describeClock(clockOf(last)+time.Second)
	default:
		text = lang.T("when.range", "From", text, "To", Describe(r.End, now, lang))
	}
	key := "when.reading"
	if r.Series != nil {
		key = "when.reading_with_repeat"
	}
	return lang.T(key, "Time", text, "Repeat", DescribeRepeat(r, lang))
}

// DescribeDuration writes a duration in its two largest units, such as "1 hour 30 min", without a sign.
func DescribeDuration(d time.Duration, lang locales.Lang) string {
	return describeDuration(d, 2, lang)
}

func describeDuration(d time.Duration, places int, lang locales.Lang) string {
	units := []struct {
		key  string
		size time.Duration
	}{{"days", day}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}}
	var texts []string
	d = d.Abs().Round(time.Second)
	for _, u := range units {
		if n := int(d / u.size); n > 0 && places > 0 {
			texts = append(texts, lang.T("when.length."+u.key, "Count", n))
		}
		if d %= u.size; texts != nil {
			places--
		}
	}
	if texts == nil {
		return lang.T("when.length.seconds", "Count", 0)
	}
	return strings.Join(texts, " ")
}

// DescribeRepeat writes how often a reading comes: "once", "every weekday (Mon–Fri) at 07:30".
func DescribeRepeat(r Reading, lang locales.Lang) string {
	if r.Series == nil {
		return lang.T("when.repeat.once")
	}
	s := *r.Series
	text := s.describeDays(lang)
	if s.LeadDays > 0 {
		text = lang.T("when.repeat.lead", "Repeat", text, "Lead", lang.T("when.length.days", "Count", s.LeadDays))
	}
	clocks := make([]string, len(s.Clocks))
	for i, wall := range s.Clocks {
		clocks[i] = describeClock(wall)
	}
	switch {
	case len(clocks) > 3 && s.Every > 0 && s.Clocks[len(clocks)-1]-s.Clocks[0] == s.Every*time.Duration(len(clocks)-1):
		text = lang.T("when.repeat.window", "Repeat", text, "Length", describeDuration(s.Every, 4, lang), "From", clocks[0], "To", clocks[len(clocks)-1])
	case len(clocks) > 0:
		text = lang.T("when.repeat.at", "Repeat", text, "Clocks", strings.Join(clocks, lang.T("when.comma")))
	}
	if r.NamedZone {
		text = lang.T("when.repeat.zone", "Repeat", text, "Zone", r.Zone)
	}
	if !s.Until.IsZero() {
		until := s.Until.In(r.location())
		last := describeDate(dateOf(until), until.Year() != r.Time.Year(), lang)
		if s.Unit == elapsedUnit {
			last = lang.T("when.day_and_clock", "Day", last, "Clock", describeClock(clockOf(until)))
		}
		text = lang.T("when.repeat.until", "Repeat", text, "Until", last)
	}
	return text
}

func (s Series) describeDays(lang locales.Lang) string {
	every := lang.T("when.repeat."+s.Unit, "Count", s.Interval)
	if s.Interval == 1 {
		every = lang.T("when.repeat.each_" + s.Unit)
	}
	onDays := s.Weekdays.describe(lang)
	switch {
	case s.Unit == elapsedUnit && s.Every == time.Hour:
		every = lang.T("when.repeat.each_hour")
	case s.Unit == elapsedUnit:
		every = lang.T("when.repeat.elapsed", "Length", describeDuration(s.Every, 4, lang))
	case s.Unit == monthUnit || s.Unit == yearUnit:
		return lang.T("when.repeat.on_date", "Repeat", every, "Date", s.describeDate(lang))
	case s.Interval == 1 && s.Weekdays == workweek:
		return lang.T("when.repeat.workweek")
	case s.Interval == 1 && s.Weekdays != 0:
		return lang.T("when.repeat.weekdays", "Days", onDays)
	}
	if s.Weekdays == 0 {
		return every
	}
	return lang.T("when.repeat.on_weekdays", "Repeat", every, "Days", onDays)
}

// describeDate writes the day within a month or a year.
func (s Series) describeDate(lang locales.Lang) string {
	var texts []string
	if s.Nth != 0 {
		of := s.Weekdays.describe(lang)
		if s.Weekdays == workweek {
			of = lang.T("when.repeat.workday")
		}
		texts = append(texts, lang.T("when.repeat.nth", "Nth", entry(lang, "nth", max(s.Nth, 0)), "Days", of))
	}
	for _, n := range s.Days {
		switch {
		case n < 0:
			texts = append(texts, lang.T("when.repeat.last_day"))
		case s.Lunar:
			texts = append(texts, entry(lang, "lunar_days", n-1))
		default:
			texts = append(texts, lang.T("when.repeat.day_of_month", "Day", n, "Suffix", ordinalSuffix(n)))
		}
	}
	text := strings.Join(texts, lang.T("when.comma"))
	switch {
	case s.Lunar && s.Month != 0:
		return lang.T("when.repeat.in_lunar_month", "Date", text, "Month", entry(lang, "lunar_months", s.Month-1))
	case s.Lunar:
		return lang.T("when.repeat.lunar", "Date", text)
	case s.Month != 0:
		return lang.T("when.repeat.in_month", "Date", text, "Month", entry(lang, "months", s.Month-1))
	}
	return text
}

func ordinalSuffix(n int) string {
	if n%10 >= 1 && n%10 <= 3 && n/10 != 1 {
		return []string{"st", "nd", "rd"}[n%10-1]
	}
	return "th"
}

// describe writes three or more days in a row as a run, and others as a list.
func (s weekdaySet) describe(lang locales.Lang) string {
	var names []string
	for i := range 7 {
		if s&(1<<i) != 0 {
			names = append(names, entry(lang, "weekdays", i))
		}
	}
	if n := len(names); n >= 3 && s>>s.first() == 1<<n-1 {
		return lang.T("when.run", "From", names[0], "To", names[n-1])
	}
	return strings.Join(names, lang.T("when.comma"))
}
