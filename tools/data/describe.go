package data

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/tools"
)

// summary describes a column.
type summary struct {
	Name     string                    `json:"name"`
	Kind     table.Kind                `json:"kind"`
	Unit     string                    `json:"unit,omitempty"`
	Empty    int                       `json:"empty"`
	Distinct int                       `json:"distinct,omitempty"`
	Figures  map[table.Measure]float64 `json:"figures,omitempty"`
	From     string                    `json:"from,omitempty"`
	To       string                    `json:"to,omitempty"`
}

func (r *report) describe() {
	t := r.table
	all := []string{r.lang.T("analyze_table.shape", "File", path.Base(r.args.File), "Rows", count(t.Rows), "Columns", len(t.Columns))}
	for _, c := range t.Columns {
		s, text := r.summarize(c)
		if s.Empty > 0 && s.Empty < t.Rows {
			text = r.lang.T("analyze_table.gaps", "Text", text, "Empty", count(s.Empty))
		}
		if r.data.Columns = append(r.data.Columns, s); len(r.values) == 0 || slices.Contains(r.values, c) {
			all = append(all, "• "+r.pair(c.Name, text))
		}
	}
	if more := len(all) - 1 - shownRows; more > 0 {
		all = append(all[:1+shownRows], r.lang.T("analyze_table.more_columns", "More", more))
	}
	r.blocks = append(r.blocks, lines(all))
	if r.chart {
		r.plotOverview()
	} else if len(measurable(t)) > 0 {
		r.buttons = append(r.buttons, tools.Button{Label: r.lang.T("analyze_table.plot"), Request: r.args.saying(vocabulary("chart")[0])})
	}
}

func (r *report) summarize(c *table.Column) (summary, string) {
	s := summary{Name: c.Name, Kind: c.Kind, Unit: c.Unit}
	if c.Kind == table.Text {
		counts := map[string]int{}
		for _, text := range c.Texts {
			counts[text]++
		}
		s.Empty = counts[""]
		delete(counts, "")
		s.Distinct = len(counts)
		samples := distinct(c, 3)
		for i := range samples {
			samples[i] = clip(samples[i], 18)
		}
		text := cmp.Or(strings.Join(samples, r.lang.T("analyze_table.comma")), r.lang.T("analyze_table.blank"))
		if s.Distinct > len(samples) {
			text = r.lang.T("analyze_table.values", "Samples", text, "Distinct", count(s.Distinct))
		}
		return s, text
	}
	low, high := table.Min.Of(c.Values), table.Max.Of(c.Values)
	if s.Empty = len(c.Values) - int(table.Count.Of(c.Values)); math.IsNaN(low) {
		return s, r.lang.T("analyze_table.blank")
	}
	if c.Kind == table.Date {
		s.From, s.To = periodOf(low, "day"), periodOf(high, "day")
		return s, r.lang.T("analyze_table.range", "Low", s.From, "High", s.To)
	}
	s.Figures = map[table.Measure]float64{table.Min: low, table.Max: high, table.Sum: tidy(table.Sum.Of(c.Values)), table.Mean: tidy(table.Mean.Of(c.Values))}
	if isLabel(c) {
		return s, r.lang.T("analyze_table.range", "Low", plain(low), "High", plain(high))
	}
	return s, r.lang.T("analyze_table.spread."+string(natural(c)), "Low", figure(low, c.Unit), "High", figure(high, c.Unit),
		"Sum", figure(s.Figures[table.Sum], c.Unit), "Mean", figure(s.Figures[table.Mean], c.Unit))
}

// plotOverview draws the main quantity over time, else by the text with the fewest values, else against another.
func (r *report) plotOverview() {
	quantities := slices.Concat(r.values, measurable(r.table))
	texts := slices.DeleteFunc(r.table.Of(table.Text), func(c *table.Column) bool { return len(distinct(c, 2)) < 2 })
	if r.by = timeColumn(r.table); r.by != nil && table.Min.Of(r.by.Values) == table.Max.Of(r.by.Values) {
		r.by = nil
	}
	if r.by == nil && len(texts) > 0 {
		r.by = slices.MinFunc(texts, func(a, b *table.Column) int { return len(distinct(a, 100)) - len(distinct(b, 100)) })
	}
	if len(quantities) == 0 {
		r.measure, quantities = table.Count, []*table.Column{{Values: make([]float64, r.table.Rows)}}
	}
	if r.by == nil && len(r.values) == 0 && len(quantities) > 1 {
		x, y := table.Pairs(quantities[0].Values, quantities[1].Values)
		r.attach(chart.Scatter(r.table.Name, quantities[0].Name, quantities[1].Name, x, y))
		return
	}
	s, _ := r.measured(quantities[0])
	if r.by == nil {
		s.title, s.Groups = s.Column, r.singleRows(quantities[0])
	}
	if r.by == nil || isTime(r.by) {
		labels, values := r.axes(inTime(s.Groups, r.by))
		r.attach(chart.Line(s.title, labels, values))
		return
	}
	slices.SortStableFunc(s.Groups, func(a, b table.Group) int { return cmp.Compare(b.Value, a.Value) })
	labels, values := r.axes(s.Groups[:min(len(s.Groups), 20)])
	r.attach(chart.Bar(s.title, labels, values))
}
