package data

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// report is the answer to a question, as it is written.
type report struct {
	question
	lang    locales.Lang
	args    analyzeArgs
	table   *table.Table
	blocks  []string
	files   []tools.Made
	buttons []tools.Button
	data    findings
}

// findings is analyze_table's data.
type findings struct {
	Analysis    analysis     `json:"analysis"`
	Rows        int          `json:"rows"`
	Columns     []summary    `json:"columns,omitempty"`
	Series      []series     `json:"series,omitempty"`
	Correlation *correlation `json:"correlation,omitempty"`
}

// series is one column's measure: over all rows, and for each group.
type series struct {
	Measure table.Measure `json:"measure,omitempty"`
	Column  string        `json:"column,omitempty"`
	By      string        `json:"by,omitempty"`
	Value   float64       `json:"value"`
	Groups  []table.Group `json:"groups,omitempty"`
	unit    string
	title   string
}

func (r *report) write() error {
	switch {
	case r.table.Rows == 0:
		r.blocks = append(r.blocks, r.lang.T("analyze_table.no_rows"))
		return nil
	case r.analysis == describing:
		r.describe()
		return nil
	case r.analysis == listing:
		return r.list()
	case r.analysis == correlating:
		return r.correlate()
	case r.measure == table.Count:
		r.values = []*table.Column{{Values: make([]float64, r.table.Rows)}}
	case len(r.values) == 0:
		return locales.Fail(nil, "analyze_table.no_numbers", "Columns", r.columnNames())
	}
	for _, c := range r.values[:min(len(r.values), 3)] {
		s, ok := r.measured(c)
		switch {
		case !ok:
			r.blocks = append(r.blocks, r.lang.T("analyze_table.no_values", "Column", c.Name))
			continue
		case r.analysis == trending:
			r.trend(&s)
		case len(s.Groups) > 0:
			r.rank(&s)
		default:
			r.blocks = append(r.blocks, r.pair(s.title, figure(s.Value, s.unit)))
		}
		s.Groups = s.Groups[:min(len(s.Groups), maxRows)]
		r.data.Series = append(r.data.Series, s)
	}
	return nil
}

// list shows the rows themselves, as a query would.
func (r *report) list() error {
	var a answer
	for _, c := range r.table.Columns {
		a.Columns = append(a.Columns, c.Name)
	}
	for row := range min(r.table.Rows, maxRows) {
		cells := make([]any, len(a.Columns))
		for i, c := range r.table.Columns {
			if cells[i] = c.Label(row); c.Kind == table.Number && !math.IsNaN(c.Values[row]) {
				cells[i] = c.Values[row]
			}
		}
		a.Rows = append(a.Rows, cells)
	}
	a.Cut = r.table.Rows > maxRows
	shown, err := a.result(r.lang, false, false, nil)
	r.blocks, r.files = append(r.blocks, shown.Card), shown.Files
	return err
}

func (r *report) pair(name, value string) string {
	return r.lang.T("analyze_table.pair", "Name", clip(name, 60), "Value", value)
}

func (r *report) columnNames() string {
	var names []string
	for _, c := range r.table.Columns {
		names = append(names, c.Name)
	}
	return clip(strings.Join(names, ", "), 300)
}

func (r *report) measured(c *table.Column) (series, bool) {
	s := series{Measure: cmp.Or(r.measure, natural(c)), Column: c.Name, unit: c.Unit}
	if s.Value = tidy(s.Measure.Of(c.Values)); math.IsNaN(s.Value) {
		return s, false
	}
	s.title = r.lang.T("analyze_table.measure."+string(s.Measure), "Column", clip(c.Name, 40))
	// One row's figure is no total.
	single := r.table.Rows == 1 && s.Measure != table.Count
	switch {
	case single && r.by == nil && r.analysis == measuring:
		s.title = c.Name
	case r.by != nil && (r.analysis != ranking || r.by.Kind != table.Text || s.Measure == table.Count || len(distinct(r.by, r.table.Rows)) < r.table.Rows):
		label, name := r.labeller()
		s.By, s.Groups = r.by.Name, s.Measure.By(c.Values, label)
		s.title = r.lang.T("analyze_table.by", "Measure", s.title, "By", clip(name, 40))
	case r.analysis == ranking || r.analysis == trending:
		s.title, s.Groups = c.Name, r.singleRows(c)
	}
	for i := range s.Groups {
		s.Groups[i].Value = tidy(s.Groups[i].Value)
	}
	return s, true
}

// labeller returns each row's group, and the grouping's name. Case does not part a group.
func (r *report) labeller() (label func(row int) string, name string) {
	if r.by.Kind == table.Date {
		period := cmp.Or(r.period, naturalPeriod(r.by))
		return func(row int) string { return periodOf(r.by.Values[row], period) }, r.lang.T("analyze_table.period." + period)
	}
	spellings := map[string]string{}
	return func(row int) string {
		text := r.by.Label(row)
		key := strings.ToLower(text)
		if _, seen := spellings[key]; !seen {
			spellings[key] = text
		}
		return spellings[key]
	}, r.by.Name
}

// singleRows makes a group of each row, named by the most telling text and the date.
func (r *report) singleRows(c *table.Column) []table.Group {
	var naming []*table.Column
	if r.by != nil {
		naming = append(naming, r.by)
	} else if texts := r.table.Of(table.Text); len(texts) > 0 && r.analysis == ranking {
		naming = append(naming, slices.MaxFunc(texts, func(a, b *table.Column) int { return len(distinct(a, 100)) - len(distinct(b, 100)) }))
	}
	if clock := timeColumn(r.table); clock != nil && !slices.Contains(naming, clock) {
		naming = append(naming, clock)
	}
	var groups []table.Group
	for row, value := range c.Values {
		var parts []string
		for _, n := range naming {
			parts = append(parts, n.Label(row))
		}
		if !math.IsNaN(value) {
			groups = append(groups, table.Group{Label: cmp.Or(strings.Join(parts, " · "), fmt.Sprint("#", row+1)), Value: value, Rows: 1})
		}
	}
	return groups
}

func (r *report) rank(s *series) {
	slices.SortStableFunc(s.Groups, func(a, b table.Group) int {
		if r.lowest {
			a, b = b, a
		}
		return cmp.Compare(b.Value, a.Value)
	})
	heading := s.title
	if r.analysis == ranking {
		s.Groups = s.Groups[:min(len(s.Groups), cmp.Or(r.top, 5))]
		heading = r.lang.T("analyze_table.highest", "Title", s.title)
		if r.lowest {
			heading = r.lang.T("analyze_table.lowest", "Title", s.title)
		}
	}
	all := append([]string{heading}, r.listed(*s, s.Groups[:min(len(s.Groups), shownRows)])...)
	if len(s.Groups) > shownRows {
		all = append(all, r.overflow(*s))
	}
	if r.analysis != ranking {
		all = append(all, r.pair(r.lang.T("analyze_table.overall"), figure(s.Value, s.unit)))
	}
	r.blocks = append(r.blocks, lines(all))
	if len(r.data.Series) == 0 && (r.chart || len(s.Groups) >= 4 && r.analysis != ranking) {
		labels, values := r.axes(s.Groups[:min(len(s.Groups), 20)])
		r.attach(chart.Bar(s.title, labels, values))
	}
}

func (r *report) listed(s series, groups []table.Group) []string {
	shares := (s.Measure == table.Sum || s.Measure == table.Count) && s.By != "" && r.analysis == measuring && s.Value > 0 &&
		!slices.ContainsFunc(s.Groups, func(g table.Group) bool { return g.Value < 0 })
	labels, values := r.axes(groups)
	all := make([]string, len(groups))
	for i, value := range values {
		if all[i] = "• " + r.pair(labels[i], figure(value, s.unit)); shares {
			all[i] += fmt.Sprintf(" (%.0f%%)", 100*value/s.Value)
		}
	}
	return all
}

func (r *report) axes(groups []table.Group) (labels []string, values []float64) {
	blank := r.lang.T("analyze_table.blank")
	for _, g := range groups {
		labels, values = append(labels, cmp.Or(g.Label, blank)), append(values, g.Value)
	}
	return labels, values
}

// overflow attaches the groups as a spreadsheet, and says so.
func (r *report) overflow(s series) string {
	rows := [][]any{{s.By, s.title}}
	for _, g := range s.Groups[:min(len(s.Groups), maxRows)] {
		rows = append(rows, []any{g.Label, g.Value})
	}
	content, err := sheet.Write(sheet.Page{Rows: rows})
	if err != nil {
		return "…"
	}
	r.files = append(r.files, tools.Made{Name: fmt.Sprintf("result-%d.xlsx", len(r.data.Series)+1), Content: content})
	return r.lang.T("analyze_table.more", "All", count(len(s.Groups)), "Kept", count(len(rows)-1))
}
