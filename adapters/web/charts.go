package web

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/nod/nod/internal/record"
)

// fewRuns is the number of runs below which a variant's figures say little.
const fewRuns = 50

type chartsPage struct {
	Days        int
	Spans       []int
	First, Last string
	Empty       bool
	Charts      []chart
	Tools       []toolErrors
	// Variants and Compared are the columns and rows of the A/B table.
	Variants []string
	Compared []comparison
	Few      bool
}

// chart is a stack of bars for each day, in a box that is 100 high and 10 wide for each day.
type chart struct {
	Name, Headline, Top string
	Width               int
	Series              []series
	Bars                []bar
}

// series is one colour of a chart.
type series struct {
	Name, Tone string
	of         func(record.Totals) float64
}

type bar struct {
	X, Y, Height float64
	Tone, Title  string
}

type toolErrors struct {
	Name          string
	Calls, Errors int
}

type comparison struct {
	Name   string
	Values []string
}

// measure is a figure that heads a chart, and is a row of the A/B table.
type measure struct {
	name     string
	headline func(*visit, record.Totals) string
	// nested series lie one within the next, in the place of one upon another.
	nested bool
	series []series
}

func sumOf(counts map[string]int) (n int) {
	for _, count := range counts {
		n += count
	}
	return n
}

func percent(part, whole int) string {
	if whole == 0 {
		return "–"
	}
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(whole))
}

func failures(t record.Totals) int { return t.Runs[record.Failed] + t.Runs[record.Unknown] }

func measures() []measure {
	count := func(name, tone string, of func(record.Totals) int) series {
		return series{name, tone, func(t record.Totals) float64 { return float64(of(t)) }}
	}
	quantile := func(name, tone string, share float64) series {
		return series{name, tone, func(t record.Totals) float64 { return t.Latency.Quantile(share).Seconds() }}
	}
	return []measure{
		{"success", func(_ *visit, t record.Totals) string {
			return percent(t.Runs[record.Done], t.Runs[record.Done]+failures(t))
		}, false, []series{
			count("done", "good", func(t record.Totals) int { return t.Runs[record.Done] }),
			count("failed", "bad", failures),
			count("declined", "faint", func(t record.Totals) int { return t.Runs[record.Declined] }),
		}},
		{"thumbs", func(_ *visit, t record.Totals) string { return fmt.Sprintf("👍 %d · 👎 %d", t.Up, t.Down) }, false, []series{
			count("up", "good", func(t record.Totals) int { return t.Up }),
			count("down", "bad", func(t record.Totals) int { return t.Down }),
		}},
		{"errors", func(_ *visit, t record.Totals) string { return percent(sumOf(t.Errors), sumOf(t.Calls)) }, false, []series{
			count("errors", "bad", func(t record.Totals) int { return sumOf(t.Errors) }),
			count("worked", "faint", func(t record.Totals) int { return sumOf(t.Calls) - sumOf(t.Errors) }),
		}},
		{"latency", func(v *visit, t record.Totals) string {
			return v.Took(t.Latency.Quantile(0.5)) + " · " + v.Took(t.Latency.Quantile(0.95))
		}, true, []series{quantile("median", "main", 0.5), quantile("slowest", "soft", 0.95)}},
		{"tokens", func(v *visit, t record.Totals) string {
			return v.Lang.T("dash.charts.per_run", "N", v.Number((t.PromptTokens+t.OutputTokens)/max(t.Count(), 1)))
		}, false, []series{
			count("read", "soft", func(t record.Totals) int { return t.PromptTokens }),
			count("written", "main", func(t record.Totals) int { return t.OutputTokens }),
		}},
	}
}

func (d *Dashboard) charts(v *visit) error {
	page := chartsPage{Spans: []int{7, 30, 90}}
	if page.Days, _ = strconv.Atoi(v.r.URL.Query().Get("days")); !slices.Contains(page.Spans, page.Days) {
		page.Days = 30
	}
	dates := make([]time.Time, page.Days)
	for i := range dates {
		dates[i] = v.Now.In(d.opts.Zone).AddDate(0, 0, i+1-page.Days)
	}
	days, err := d.opts.Ledger.Totals(v.r.Context(), dates[0], dates[page.Days-1])
	if err != nil {
		return err
	}
	var whole record.Totals
	byDate, byVariant := map[string]record.Totals{}, map[string]record.Totals{}
	for _, day := range days {
		whole.Add(day.Totals)
		addTo(byDate, day.Date, day.Totals)
		addTo(byVariant, day.Variant, day.Totals)
	}
	page.Empty, page.First, page.Last = len(days) == 0, dates[0].Format(v.Lang.T("dash.day_layout")), dates[page.Days-1].Format(v.Lang.T("dash.day_layout"))
	for _, m := range measures() {
		page.Charts = append(page.Charts, m.chart(v, whole, dates, byDate))
	}
	for name, errors := range whole.Errors {
		page.Tools = append(page.Tools, toolErrors{name, whole.Calls[name], errors})
	}
	slices.SortFunc(page.Tools, func(a, b toolErrors) int { return cmp.Or(b.Errors-a.Errors, cmp.Compare(a.Name, b.Name)) })
	page.Tools = page.Tools[:min(len(page.Tools), 6)]
	delete(byVariant, "")
	page.compare(v, byVariant)
	return v.show(http.StatusOK, "charts", page)
}

func addTo(sums map[string]record.Totals, key string, more record.Totals) {
	sum := sums[key]
	sum.Add(more)
	sums[key] = sum
}

func (m measure) chart(v *visit, whole record.Totals, dates []time.Time, byDate map[string]record.Totals) chart {
	c := chart{Name: m.name, Headline: m.headline(v, whole), Width: 10 * len(dates), Series: m.series}
	word := func(value float64) string {
		if m.nested {
			return v.Took(time.Duration(value * float64(time.Second)))
		}
		return v.Number(int(value))
	}
	var highest float64
	for i, date := range dates {
		var below float64
		for _, s := range m.series {
			value := s.of(byDate[date.Format(time.DateOnly)])
			top := below + value
			if m.nested {
				top = value
			}
			if top > below {
				title := date.Format(v.Lang.T("dash.day_layout")) + " · " + v.Lang.T("dash.charts.series."+s.Name) + " · " + word(value)
				c.Bars = append(c.Bars, bar{X: float64(10*i + 1), Y: top, Height: top - below, Tone: s.Tone, Title: title})
			}
			below, highest = top, max(highest, top)
		}
	}
	for i, b := range c.Bars {
		c.Bars[i].Y, c.Bars[i].Height = 100-100*b.Y/highest, 100*b.Height/highest
	}
	c.Top = word(highest)
	return c
}

func (p *chartsPage) compare(v *visit, byVariant map[string]record.Totals) {
	p.Variants = slices.Sorted(maps.Keys(byVariant))
	runs := measure{name: "runs", headline: func(v *visit, t record.Totals) string { return v.Number(t.Count()) }}
	for _, m := range append([]measure{runs}, measures()...) {
		row := comparison{Name: m.name}
		for _, name := range p.Variants {
			row.Values, p.Few = append(row.Values, m.headline(v, byVariant[name])), p.Few || byVariant[name].Count() < fewRuns
		}
		p.Compared = append(p.Compared, row)
	}
}
