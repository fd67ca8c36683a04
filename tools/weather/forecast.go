package weather

import (
	"context"
	"fmt"
	"net/url"
	"strconv"

	"github.com/nod/nod/internal/openmeteo"
)

// horizon is the most days that Open-Meteo forecasts.
const horizon = 16

// column is one variable by day or hour. It may be absent or short, and hold nulls.
type column []*float64

func (c column) at(i int) *float64 {
	if i < len(c) {
		return c[i]
	}
	return nil
}

// forecast is Open-Meteo's answer. Its times are the place's own, without an offset.
type forecast struct {
	Current struct {
		Temperature *float64 `json:"temperature_2m"`
	} `json:"current"`
	Daily struct {
		Time   []string `json:"time"`
		Code   column   `json:"weather_code"`
		High   column   `json:"temperature_2m_max"`
		Low    column   `json:"temperature_2m_min"`
		Chance column   `json:"precipitation_probability_max"`
		Amount column   `json:"precipitation_sum"`
		Wind   column   `json:"wind_speed_10m_max"`
	} `json:"daily"`
	Hourly struct {
		Time        []string `json:"time"`
		Code        column   `json:"weather_code"`
		Temperature column   `json:"temperature_2m"`
		Chance      column   `json:"precipitation_probability"`
		Amount      column   `json:"precipitation"`
		Wind        column   `json:"wind_speed_10m"`
	} `json:"hourly"`
}

func fetch(ctx context.Context, endpoint string, asked resolved) (forecast, error) {
	params := url.Values{
		"latitude":      {strconv.FormatFloat(asked.Latitude, 'f', -1, 64)},
		"longitude":     {strconv.FormatFloat(asked.Longitude, 'f', -1, 64)},
		"current":       {"temperature_2m"},
		"daily":         {"weather_code,temperature_2m_max,temperature_2m_min,precipitation_probability_max,precipitation_sum,wind_speed_10m_max"},
		"timezone":      {"auto"},
		"forecast_days": {strconv.Itoa(horizon)},
	}
	if asked.Hourly {
		params.Set("hourly", "weather_code,temperature_2m,precipitation_probability,precipitation,wind_speed_10m")
	}
	var f forecast
	if err := openmeteo.Get(ctx, endpoint, params, &f); err != nil {
		return forecast{}, fmt.Errorf("fetch the forecast: %w", err)
	}
	return f, nil
}

// days returns the conditions by date, such as "2027-03-12".
func (f forecast) days() map[string]conditions {
	d, days := f.Daily, map[string]conditions{}
	for i, date := range d.Time {
		days[date] = judged(conditions{
			Code: d.Code.at(i), Low: d.Low.at(i), High: d.High.at(i), Chance: d.Chance.at(i), Amount: d.Amount.at(i), Wind: d.Wind.at(i),
		})
	}
	return days
}

// hours returns the conditions by hour, such as "2027-03-12T15:00".
func (f forecast) hours() map[string]conditions {
	h, hours := f.Hourly, map[string]conditions{}
	for i, hour := range h.Time {
		hours[hour] = judged(conditions{
			Code: h.Code.at(i), Low: h.Temperature.at(i), High: h.Temperature.at(i), Chance: h.Chance.at(i), Amount: h.Amount.at(i), Wind: h.Wind.at(i),
		})
	}
	return hours
}
