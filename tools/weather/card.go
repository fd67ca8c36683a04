package weather

import (
	"math"
	"strconv"
	"strings"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	hotCelsius = 33
	windyKMH   = 40
)

func (r report) card(caller tools.Caller) string {
	lang := caller.Lang
	lines := []string{lang.T("get_weather.headline", "Place", r.FullName, "When", r.describe(caller), "Verdict", r.verdict(lang))}
	if len(r.Days) > 1 {
		for _, d := range r.Days {
			lines = append(lines, lang.T("get_weather.line", "Name", describeDate(caller, d.Date), "Text", d.brief(lang)))
		}
	} else {
		lines = append(lines, r.details(lang))
		if r.Current != nil {
			lines = append(lines, lang.T("get_weather.now", "Value", whole(*r.Current)))
		}
	}
	if r.Shortened {
		lines = append(lines, lang.T("get_weather.shortened"))
	}
	return strings.Join(lines, "\n")
}

// verdict is the conclusion about rain, with anything else that would spoil being outdoors.
func (c conditions) verdict(lang locales.Lang) string {
	key := "get_weather.outlook." + string(c.Outlook)
	if c.Outlook == likely || c.Outlook == possible {
		key += c.snowSuffix()
	}
	parts := []string{lang.T(key)}
	if atLeast(c.High, hotCelsius) {
		parts = append(parts, lang.T("get_weather.hot"))
	}
	if c.Low != nil && *c.Low <= 0 {
		parts = append(parts, lang.T("get_weather.freezing"))
	}
	if atLeast(c.Wind, windyKMH) {
		parts = append(parts, lang.T("get_weather.windy"))
	}
	return strings.Join(parts, lang.T("get_weather.semicolon"))
}

// brief is the sky, the temperatures and the chance of rain, as far as they are known.
func (c conditions) brief(lang locales.Lang) string {
	if c.Chance != nil {
		c.Amount = nil
	}
	c.Wind = nil
	return c.details(lang)
}

func (c conditions) details(lang locales.Lang) string {
	var parts []string
	add := func(key string, pairs ...any) { parts = append(parts, lang.T("get_weather."+key, pairs...)) }
	if c.sky() != "" {
		add("sky." + c.sky())
	}
	switch {
	case c.Low != nil && c.High != nil && whole(*c.Low) == whole(*c.High):
		add("temperature", "Value", whole(*c.High))
	case c.Low != nil && c.High != nil:
		add("temperatures", "Low", whole(*c.Low), "High", whole(*c.High))
	case c.High != nil:
		add("high", "Value", whole(*c.High))
	case c.Low != nil:
		add("low", "Value", whole(*c.Low))
	}
	if c.Chance != nil {
		add("chance"+c.snowSuffix(), "Value", whole(*c.Chance))
	}
	if atLeast(c.Amount, 0.1) {
		add("amount", "Value", strconv.FormatFloat(*c.Amount, 'f', 1, 64))
	}
	if c.Wind != nil {
		add("wind", "Value", whole(*c.Wind))
	}
	if len(parts) == 0 {
		add("no_figures")
	}
	return strings.Join(parts, lang.T("get_weather.comma"))
}

// snowSuffix turns the key of a text about rain into the one about snow, where it snows.
func (c conditions) snowSuffix() string {
	if strings.Contains(c.sky(), "snow") {
		return "_snow"
	}
	return ""
}

func whole(figure float64) int { return int(math.Round(figure)) }
