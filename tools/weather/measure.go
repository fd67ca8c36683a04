package weather

import (
	"time"

	"github.com/nod/nod/tools"
)

func measures() []tools.Measure {
	return []tools.Measure{
		{Name: "rain", Type: tools.Flag}, {Name: "snow", Type: tools.Flag},
		{Name: "hot", Type: tools.Flag}, {Name: "cold", Type: tools.Flag}, {Name: "frost", Type: tools.Flag}, {Name: "windy", Type: tools.Flag},
		{Name: "temperature", Type: tools.Figure}, {Name: "wind", Type: tools.Figure}, {Name: "chance", Type: tools.Figure},
	}
}

// coldCelsius is the low from which people reach for a coat.
const coldCelsius = 5

// readings has the day in each subject, so that a watch speaks again on a second wet day.
func (r report) readings(caller tools.Caller) []tools.Reading {
	base := tools.Reading{
		Subject: r.FullName + " " + r.Start.Format(time.DateOnly),
		Shown:   caller.Lang.T("get_weather.reading", "Place", r.Place, "When", r.describe(caller), "Details", r.details(caller.Lang)),
	}
	var all []tools.Reading
	flag := func(measure string, known, holds bool) {
		if reading := base; known {
			reading.Measure, reading.Holds = measure, holds
			all = append(all, reading)
		}
	}
	figure := func(measure string, low, high *float64) {
		if reading := base; low != nil && high != nil {
			reading.Measure, reading.Low, reading.High = measure, *low, *high
			all = append(all, reading)
		}
	}
	// A needless umbrella costs less than a soaking, so "possible" counts as wet.
	wet := r.Outlook == likely || r.Outlook == possible
	flag("rain", r.Outlook != unknown, wet)
	flag("snow", r.Code != nil, wet && r.snowSuffix() != "")
	flag("hot", r.High != nil, atLeast(r.High, hotCelsius))
	flag("cold", r.Low != nil, r.Low != nil && *r.Low <= coldCelsius)
	flag("frost", r.Low != nil, r.Low != nil && *r.Low <= 0)
	flag("windy", r.Wind != nil, atLeast(r.Wind, windyKMH))
	figure("temperature", r.Low, r.High)
	figure("wind", r.Wind, r.Wind)
	figure("chance", r.Chance, r.Chance)
	return all
}
