package when

import (
	"math"
	"slices"
	"sync"

	"github.com/6tail/lunar-go/calendar"
)

// A lunarMonth is a month of the Chinese calendar. A leap month has a negative number.
type lunarMonth struct {
	stretch
	number int
}

func fromJulian(julianDay float64) date {
	const unixEpoch = 2440587.5
	return date(math.Floor(julianDay - unixEpoch))
}

// lunarYears remembers the library's astronomy, which takes a millisecond for each year.
var lunarYears sync.Map

func lunarYear(year int) *calendar.LunarYear {
	known, ok := lunarYears.Load(year)
	if !ok {
		known, _ = lunarYears.LoadOrStore(year, calendar.NewLunarYear(year))
	}
	return known.(*calendar.LunarYear)
}

// lunarMonths returns the months of the lunar year that begins in a solar year.
func lunarMonths(year int) []lunarMonth {
	var all []lunarMonth
	for e := lunarYear(year).GetMonths().Front(); e != nil; e = e.Next() {
		if m, ok := e.Value.(*calendar.LunarMonth); ok && m.GetYear() == year {
			first := fromJulian(m.GetFirstJulianDay())
			all = append(all, lunarMonth{stretch{first, first + date(m.GetDayCount())}, m.GetMonth()})
		}
	}
	return all
}

// solarTerm returns the day of a solar term in a year.
func solarTerm(name string, year int) date {
	if name == "冬至" { // under its own name the library lists the one of the year before
		name = "DONG_ZHI"
	}
	return fromJulian(lunarYear(year).GetJieQiJulianDays()[slices.Index(calendar.JIE_QI_IN_USE, name)])
}
