package data

import (
	"fmt"
	"math"
	"slices"

	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/locales"
)

// maxCompared bounds the columns among which the strongest correlation is looked for.
const maxCompared = 12

type correlation struct {
	X     string  `json:"x"`
	Y     string  `json:"y"`
	R     float64 `json:"r"`
	Pairs int     `json:"pairs"`
}

// correlate compares the columns that are named. Where that leaves a choice, it takes the strongest pair.
func (r *report) correlate() error {
	columns := slices.Clone(r.values)
	for _, c := range measurable(r.table) {
		if len(r.values) < 2 && !slices.Contains(columns, c) && len(columns) < maxCompared {
			columns = append(columns, c)
		}
	}
	if len(columns) < 2 {
		return locales.Fail(nil, "analyze_table.no_pair", "Columns", r.columnNames())
	}
	var best *correlation
	var xs, ys []float64
	for i, a := range columns {
		for _, b := range columns[i+1:] {
			if len(r.values) == 1 && i > 0 {
				break
			}
			x, y := table.Pairs(a.Values, b.Values)
			if strength := table.Correlation(x, y); len(x) >= 3 && !math.IsNaN(strength) && (best == nil || math.Abs(strength) > math.Abs(best.R)) {
				best, xs, ys = &correlation{X: a.Name, Y: b.Name, R: tidy(strength), Pairs: len(x)}, x, y
			}
		}
	}
	if best == nil {
		return locales.Fail(nil, "analyze_table.no_spread")
	}
	verdict := "none"
	if size := math.Abs(best.R); size >= 0.2 {
		verdict = map[bool]string{true: "up", false: "down"}[best.R > 0] + "_" + [...]string{"weak", "moderate", "strong"}[min(2, int((size-0.1)/0.3))]
	}
	strength := fmt.Sprintf("r = %.2f", best.R)
	all := []string{r.lang.T("analyze_table.correlation", "X", clip(best.X, 40), "Y", clip(best.Y, 40),
		"Verdict", r.lang.T("analyze_table.verdict."+verdict), "R", strength, "Pairs", count(best.Pairs))}
	if len(columns) > 2 {
		all = append(all, r.lang.T("analyze_table.strongest", "Columns", len(columns)))
	}
	// Student's t, against an approximation of its 5% threshold.
	if free := float64(best.Pairs - 2); verdict != "none" && math.Abs(best.R)*math.Sqrt(free/(1-best.R*best.R)) < 1.96+2.4/free+8.3/(free*free*free) {
		all = append(all, r.lang.T("analyze_table.chance"))
	}
	r.blocks, r.data.Correlation = append(r.blocks, lines(all)), best
	r.attach(chart.Scatter(strength, best.X, best.Y, xs, ys))
	return nil
}
