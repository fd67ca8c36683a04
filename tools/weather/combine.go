package weather

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Differences smaller than these are within a forecast's error.
const (
	alikePercent     = 15
	alikeMillimetres = 2
	alikeCelsius     = 2
)

// comparison is the data of several reports. Drier and Warmer name the places, or the
// days, that lead; they are empty where all are alike or a figure is missing.
type comparison struct {
	Conclusion string   `json:"conclusion"`
	Drier      []string `json:"drier"`
	Warmer     []string `json:"warmer"`
	Places     []report `json:"places"`
}

func combine(caller tools.Caller, results []tools.Result) tools.Result {
	var (
		c     comparison
		cards []string
		other []string
	)
	for _, result := range results {
		var r report
		switch {
		case slices.Contains(cards, result.Card):
		case json.Unmarshal(result.Data, &r) != nil || r.Place == "":
			other = append(other, result.Card)
		default:
			c.Places, cards = append(c.Places, r), append(cards, result.Card)
		}
	}
	if len(c.Places) < 2 {
		single := tools.Result{Card: strings.Join(append(cards, other...), "\n")}
		if len(c.Places) == 1 {
			single.Data = tools.JSON(c.Places[0])
		}
		return single
	}
	lang, names := caller.Lang, namesOf(caller, c.Places)
	c.Conclusion = c.compareRain(lang, names)
	if warmth := c.compareWarmth(lang, names); warmth != "" {
		c.Conclusion += "\n" + warmth
	}
	lines := []string{c.Conclusion}
	for _, r := range c.Places {
		lines = append(lines, "", lang.T("get_weather.headline", "Place", r.FullName, "When", r.describe(caller), "Verdict", r.verdict(lang)), r.details(lang))
	}
	return tools.Result{Card: strings.Join(append(lines, other...), "\n"), Data: tools.JSON(c)}
}

// namesOf names each report by what sets it apart: its place, its time, or both.
func namesOf(caller tools.Caller, reports []report) []string {
	onePlace := !slices.ContainsFunc(reports, func(r report) bool { return r.FullName != reports[0].FullName })
	names := make([]string, len(reports))
	for i, r := range reports {
		switch {
		case onePlace:
			names[i] = r.describe(caller)
		case slices.ContainsFunc(reports, func(o report) bool { return o.FullName == r.FullName && !o.Start.Equal(r.Start) }):
			names[i] = r.Place + " " + r.describe(caller)
		case slices.ContainsFunc(reports, func(o report) bool { return o.Place == r.Place && o.FullName != r.FullName }):
			names[i] = r.FullName
		default:
			names[i] = r.Place
		}
	}
	return names
}

func (c *comparison) compareRain(lang locales.Lang, names []string) string {
	all := func(reports []report, o outlook) bool {
		return !slices.ContainsFunc(reports, func(r report) bool { return r.Outlook != o })
	}
	if all(c.Places, dry) {
		return lang.T("get_weather.compare.all_dry")
	}
	byChance := lowest(c.Places, alikePercent, func(r report) *float64 { return r.daily(func(c conditions) *float64 { return c.Chance }) })
	byAmount := lowest(c.Places, alikeMillimetres, func(r report) *float64 { return r.daily(func(c conditions) *float64 { return c.Amount }) })
	for _, leaders := range [][]int{byChance, byAmount} {
		if len(leaders) == 0 || len(leaders) == len(c.Places) {
			continue
		}
		c.Drier = pick(names, leaders)
		key := "get_weather.compare.drier"
		if all(pick(c.Places, leaders), likely) {
			key = "get_weather.compare.less_wet"
		}
		return capitalised(lang.T(key, "Names", strings.Join(c.Drier, lang.T("get_weather.and")), "Count", len(leaders)))
	}
	switch {
	case byChance == nil && byAmount == nil:
		return lang.T("get_weather.compare.unknown")
	case all(c.Places, likely):
		return lang.T("get_weather.compare.all_wet")
	}
	return lang.T("get_weather.compare.alike")
}

func (c *comparison) compareWarmth(lang locales.Lang, names []string) string {
	leaders := lowest(c.Places, alikeCelsius, func(r report) *float64 {
		high := r.daily(func(c conditions) *float64 { return c.High })
		if high == nil {
			return nil
		}
		return new(-*high)
	})
	switch len(leaders) {
	case 0:
		return ""
	case len(c.Places):
		return lang.T("get_weather.compare.equally_warm")
	}
	c.Warmer = pick(names, leaders)
	return capitalised(lang.T("get_weather.compare.warmer", "Names", strings.Join(c.Warmer, lang.T("get_weather.and")), "Count", len(leaders)))
}

// daily is a figure's mean over the days, so that one shower does not lose a whole week.
func (r report) daily(figure func(conditions) *float64) *float64 {
	if len(r.Days) == 0 || figure(r.conditions) == nil {
		return figure(r.conditions)
	}
	total := 0.0
	for _, d := range r.Days {
		total += *figure(d.conditions) // known for the whole, so for each day
	}
	return new(total / float64(len(r.Days)))
}

// lowest returns the indexes within margin of the lowest figure, or nil if a figure is missing.
func lowest(reports []report, margin float64, figure func(report) *float64) []int {
	var figures []float64
	for _, r := range reports {
		f := figure(r)
		if f == nil {
			return nil
		}
		figures = append(figures, *f)
	}
	var leaders []int
	least := slices.Min(figures)
	for i, f := range figures {
		if f < least+margin {
			leaders = append(leaders, i)
		}
	}
	return leaders
}

func pick[T any](all []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = all[index]
	}
	return picked
}

func capitalised(text string) string {
	letters := []rune(text)
	return strings.ToUpper(string(letters[:1])) + string(letters[1:])
}
