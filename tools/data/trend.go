package data

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/table"
)

// naturalPeriod gives a line a readable number of points.
func naturalPeriod(dates *table.Column) string {
	days := (table.Max.Of(dates.Values) - table.Min.Of(dates.Values)) / 86400
	switch {
	case days > 6*365:
		return "year"
	case days > 62 || !slices.ContainsFunc(dates.Values, func(v float64) bool { return !math.IsNaN(v) && table.Time(v).Day() != 1 }) && days > 1:
		return "month"
	}
	return "day"
}

// periodOf names a date's period so that names sort in time. A week is named by its Monday.
func periodOf(value float64, period string) string {
	day := table.Time(value)
	switch {
	case math.IsNaN(value):
		return ""
	case period == "year":
		return day.Format("2006")
	case period == "quarter":
		return fmt.Sprintf("%d Q%d", day.Year(), (day.Month()+2)/3)
	case period == "month":
		return day.Format("2006-01")
	case period == "week":
		day = day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	}
	return day.Format(time.DateOnly)
}

// inTime orders groups by date or by number. Names, such as months', keep the file's order.
func inTime(groups []table.Group, by *table.Column) []table.Group {
	groups = slices.DeleteFunc(groups, func(g table.Group) bool { return g.Label == "" })
	if by != nil && by.Kind != table.Text {
		slices.SortFunc(groups, func(a, b table.Group) int {
			x, _ := strconv.ParseFloat(a.Label, 64)
			y, _ := strconv.ParseFloat(b.Label, 64)
			return cmp.Or(cmp.Compare(x, y), cmp.Compare(a.Label, b.Label))
		})
	}
	return groups
}

func (r *report) trend(s *series) {
	if s.Groups = inTime(s.Groups, r.by); len(s.Groups) < 2 {
		r.blocks = append(r.blocks, lines(slices.Concat([]string{s.title}, r.listed(*s, s.Groups), []string{r.lang.T("analyze_table.no_trend")})))
		return
	}
	at := func(g table.Group) string {
		return r.lang.T("analyze_table.at", "Value", figure(g.Value, s.unit), "Label", clip(g.Label, 30))
	}
	first, last := s.Groups[0], s.Groups[len(s.Groups)-1]
	course := at(first) + " → " + at(last)
	if first.Value > 0 && s.unit != "%" {
		course += fmt.Sprintf(" %+.1f%%", 100*(last.Value/first.Value-1))
	}
	all := []string{s.title, course}
	if len(s.Groups) <= shownRows {
		all = append(all, r.listed(*s, s.Groups)...)
	} else {
		byValue := func(a, b table.Group) int { return cmp.Compare(a.Value, b.Value) }
		all = append(all, r.lang.T("analyze_table.extremes", "High", at(slices.MaxFunc(s.Groups, byValue)), "Low", at(slices.MinFunc(s.Groups, byValue))), r.overflow(*s))
	}
	if usual := r.table.Rows / len(s.Groups); (s.Measure == table.Sum || s.Measure == table.Count) && r.by != nil && r.by.Kind == table.Date && last.Rows*3 < usual*2 {
		all = append(all, r.lang.T("analyze_table.partial", "Date", periodOf(table.Max.Of(r.by.Values), "day")))
	}
	if r.blocks = append(r.blocks, lines(all)); len(r.data.Series) == 0 {
		labels, values := r.axes(s.Groups)
		r.attach(chart.Line(s.title, labels, values))
	}
}
