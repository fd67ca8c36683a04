package weather

import (
	"maps"
	"slices"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
)

// maxDays keeps a card to one screen.
const maxDays = 10

// report is a result's data: the conditions of the span that it covers, and of each day in it.
type report struct {
	resolved
	conditions
	// Current is the temperature now, if the span starts today.
	Current *float64 `json:"current_temperature,omitempty"`
	Days    []day    `json:"days,omitempty"`
	// Shortened reports that the span ends before the one asked for.
	Shortened bool `json:"shortened,omitempty"`
}

type day struct {
	Date string `json:"date"`
	conditions
}

// reportOn picks hours and days by the dates in the forecast, never by their position.
// Where hours were asked for and there are none, it reports on the day.
func reportOn(caller tools.Caller, asked resolved, f forecast) (report, error) {
	r := report{resolved: asked}
	if asked.Hourly {
		if r.conditions = merge(asked.pickHours(f.hours())); !r.isEmpty() {
			return r, nil
		}
	}
	days := f.days()
	maps.DeleteFunc(days, func(_ string, c conditions) bool { return c.isEmpty() })
	dates := slices.Sorted(maps.Keys(days))
	first, last := asked.dates()
	today := caller.Now.Format(time.DateOnly)
	if first == today {
		r.Current = f.Current.Temperature
		// Far enough east the person's today is over, and the place's own today stands for it.
		if tomorrow := nextDate(today); len(dates) > 0 && dates[0] == tomorrow {
			first, last = tomorrow, max(last, tomorrow)
		}
	}
	if len(dates) == 0 || last < dates[0] || first > dates[len(dates)-1] {
		return report{}, noForecast(caller, first, dates)
	}
	var parts []conditions
	for date := first; date <= min(last, dates[len(dates)-1]) && len(parts) < maxDays; date = nextDate(date) {
		parts = append(parts, judged(days[date]))
		r.Days = append(r.Days, day{date, parts[len(parts)-1]})
	}
	covered := r.Days[len(r.Days)-1].Date
	zone := asked.Start.Location()
	r.span = span{Start: midnight(first, zone), End: midnight(nextDate(covered), zone)}
	r.conditions, r.Shortened = merge(parts), covered < last
	if r.isEmpty() && len(parts) == 1 {
		return report{}, noForecast(caller, first, nil)
	}
	return r, nil
}

func noForecast(caller tools.Caller, asked string, dates []string) *tools.Error {
	if len(dates) == 0 || asked < dates[0] {
		return &tools.Error{Code: tools.Failed, Text: caller.Lang.T("get_weather.no_data"), Hint: "the service has no forecast for that day"}
	}
	last := dates[len(dates)-1]
	return &tools.Error{
		Code: tools.Failed, Param: "when", Hint: "the forecast reaches only to " + last,
		Text: caller.Lang.T("get_weather.too_far", "Day", describeDate(caller, last)),
	}
}

func describeDate(caller tools.Caller, date string) string {
	return when.DescribeDay(midnight(date, caller.Now.Location()).Add(12*time.Hour), caller.Now, caller.Lang)
}
