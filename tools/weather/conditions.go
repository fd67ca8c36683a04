package weather

import (
	"math"
	"slices"
)

// outlook is the conclusion about rain or snow.
type outlook string

const (
	unknown  outlook = "unknown"
	dry      outlook = "dry"
	possible outlook = "possible"
	likely   outlook = "likely"
)

const (
	likelyPercent   = 50
	possiblePercent = 25
	wetMillimetres  = 1
	firstWetCode    = 51
)

// conditions are the weather of an hour, a day or a span. A nil figure is not known.
type conditions struct {
	Outlook outlook  `json:"outlook"`
	Chance  *float64 `json:"rain_probability"`
	Amount  *float64 `json:"precipitation_mm"`
	Low     *float64 `json:"temperature_min"`
	High    *float64 `json:"temperature_max"`
	Wind    *float64 `json:"wind_kmh"`
	// Code is a WMO weather code; the higher, the more severe.
	Code *float64 `json:"weather_code"`
}

func (c conditions) isEmpty() bool {
	return c == conditions{} || c == conditions{Outlook: unknown}
}

func atLeast(figure *float64, limit float64) bool { return figure != nil && *figure >= limit }

// judged sets the outlook, by the chance where there is one, else by the amount or the code.
func judged(c conditions) conditions {
	wet, wetSky := atLeast(c.Amount, wetMillimetres), atLeast(c.Code, firstWetCode)
	switch {
	case atLeast(c.Chance, likelyPercent), c.Chance == nil && (wet || c.Amount == nil && wetSky):
		c.Outlook = likely
	case atLeast(c.Chance, possiblePercent), wet, c.Chance == nil && (wetSky || atLeast(c.Amount, 0.1)):
		c.Outlook = possible
	case c.Chance != nil || c.Amount != nil || c.Code != nil:
		c.Outlook = dry
	default:
		c.Outlook = unknown
	}
	return c
}

// merge sums up hours or days. A figure that one of them lacks is not known for the whole.
func merge(parts []conditions) conditions {
	if len(parts) == 0 {
		return conditions{Outlook: unknown}
	}
	add := func(a, b float64) float64 { return math.Round((a+b)*100) / 100 }
	worse := []outlook{dry, unknown, possible, likely}
	all := parts[0]
	for _, part := range parts[1:] {
		all = conditions{
			Outlook: worse[max(slices.Index(worse, all.Outlook), slices.Index(worse, part.Outlook))],
			Chance:  both(math.Max, all.Chance, part.Chance), Amount: both(add, all.Amount, part.Amount),
			Low: both(math.Min, all.Low, part.Low), High: both(math.Max, all.High, part.High),
			Wind: both(math.Max, all.Wind, part.Wind), Code: both(math.Max, all.Code, part.Code),
		}
	}
	return all
}

func both(join func(a, b float64) float64, a, b *float64) *float64 {
	if a == nil || b == nil {
		return nil
	}
	return new(join(*a, *b))
}

// sky names the weather code's text in locales, or is empty.
func (c conditions) sky() string {
	if c.Code == nil {
		return ""
	}
	return map[float64]string{
		0: "clear", 1: "mostly_clear", 2: "partly_cloudy", 3: "overcast", 45: "fog", 48: "fog",
		51: "drizzle", 53: "drizzle", 55: "drizzle", 56: "freezing_rain", 57: "freezing_rain",
		61: "light_rain", 63: "rain", 65: "heavy_rain", 66: "freezing_rain", 67: "freezing_rain",
		71: "light_snow", 73: "snow", 75: "heavy_snow", 77: "light_snow", 80: "showers", 81: "showers", 82: "heavy_showers",
		85: "snow_showers", 86: "snow_showers", 95: "thunder", 96: "hail", 99: "hail",
	}[*c.Code]
}
