package fakeweather

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"strings"
	"time"
)

const hourLayout = "2006-01-02T15:04"

func (s *Server) forecast(query url.Values) (object, error) {
	latitude, badLatitude := number("latitude", query.Get("latitude"), -90, 90)
	longitude, badLongitude := number("longitude", query.Get("longitude"), -180, 180)
	days, badDays := number("forecast_days", cmp.Or(query.Get("forecast_days"), "7"), 0, 16)
	p := s.at(latitude, longitude)
	zoneName := cmp.Or(query.Get("timezone"), "GMT")
	if zoneName == "auto" {
		zoneName = p.zone
	}
	zone, badZone := time.LoadLocation(zoneName)
	if err := errors.Join(badLatitude, badLongitude, badDays, badZone); err != nil {
		return nil, err
	}
	now := s.now().In(zone)
	_, offset := now.Zone()
	rows := map[string][]object{}
	for d := range int(days) {
		day := time.Date(now.Year(), now.Month(), now.Day()+d, 0, 0, 0, 0, time.UTC)
		rows["daily"] = append(rows["daily"], p.day(day))
		for h := range 24 {
			rows["hourly"] = append(rows["hourly"], p.hour(day.Add(time.Duration(h)*time.Hour)))
		}
	}
	answer := object{"latitude": latitude, "longitude": longitude, "timezone": zoneName, "utc_offset_seconds": offset}
	for block, first := range map[string]object{"current": p.hour(now), "hourly": p.hour(now), "daily": p.day(now)} {
		if !query.Has(block) {
			continue
		}
		columns := object{}
		for name := range strings.SplitSeq("time,"+strings.Join(query[block], ","), ",") {
			if _, known := first[name]; !known {
				return nil, fmt.Errorf("cannot initialize %s variable from invalid String value %s", block, name)
			}
			if columns[name] = first[name]; block != "current" {
				columns[name] = column(rows[block], name)
			}
		}
		answer[block] = columns
	}
	p.requests++
	return answer, nil
}

func column(rows []object, name string) []any {
	values := make([]any, len(rows))
	for i, row := range rows {
		values[i] = row[name]
	}
	return values
}

// at returns the city at a position, or else open country.
func (s *Server) at(latitude, longitude float64) *place {
	for _, p := range s.places {
		if math.Hypot(p.latitude-latitude, p.longitude-longitude) < 0.1 {
			return p
		}
	}
	return &place{city: city{zone: "GMT"}, low: 10, high: 18}
}

func (p *place) rainAt(t time.Time) int {
	for _, key := range []string{t.Format("2006-01-02T15:00"), t.Format(time.DateOnly)} {
		if percent, set := p.rainOn[key]; set {
			return percent
		}
	}
	return p.rain
}

// sky returns the WMO code and the millimetres an hour that go with a chance of rain.
func sky(percent int) (code int, amount float64) {
	switch {
	case percent >= 80:
		return 63, 0.5
	case percent >= 50:
		return 61, 0.2
	case percent >= 25:
		return 3, 0
	}
	return 1, 0
}

func (p *place) hour(t time.Time) object {
	code, amount := sky(p.rainAt(t))
	warmth := (1 + math.Cos(float64(t.Hour()-15)*math.Pi/12)) / 2
	return object{
		"time": t.Format(hourLayout), "weather_code": code, "temperature_2m": math.Round(10*(p.low+warmth*(p.high-p.low))) / 10,
		"precipitation_probability": p.rainAt(t), "precipitation": amount, "wind_speed_10m": 12.0,
	}
}

func (p *place) day(t time.Time) object {
	percent, total := 0, 0.0
	for h := range 24 {
		chance := p.rainAt(time.Date(t.Year(), t.Month(), t.Day(), h, 0, 0, 0, time.UTC))
		_, amount := sky(chance)
		percent, total = max(percent, chance), total+amount
	}
	code, _ := sky(percent)
	return object{
		"time": t.Format(time.DateOnly), "weather_code": code, "temperature_2m_max": p.high, "temperature_2m_min": p.low,
		"precipitation_probability_max": percent, "precipitation_sum": math.Round(10*total) / 10, "wind_speed_10m_max": 12.0,
	}
}
