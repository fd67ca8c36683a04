package eval

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/nod/nod/locales"
)

// groupWidth leaves the measures room within 100 columns.
const groupWidth = 15

var measures = []string{"right", "wrong", "unapproved", "claims", "asked", "calls", "fresh", "cached", "written", "p50", "p95", "quick", "own"}

// Table words one result as a table of its groups, and several side by side.
func (r Results) Table(lang locales.Lang) string {
	if len(r) > 1 {
		return r.sideBySide(lang)
	}
	rows := [][]string{{""}}
	for _, name := range measures {
		rows[0] = append(rows[0], lang.T("eval.column."+name))
	}
	for _, scores := range [][]Score{r[0].Suites, r[0].Scores} {
		for _, s := range scores {
			rows = append(rows, append([]string{displaywidth.TruncateString(s.Group, groupWidth, "…")}, s.cells(r[0].Replayed)...))
		}
		rows = append(rows, nil)
	}
	return r[0].Model + "\n" + align(rows, 1) + r.notes(lang) + Verdict(lang, r[0].Cases) + "\n"
}

func (r Results) notes(lang locales.Lang) string {
	notes := lang.T("eval.note.legend") + "\n"
	if slices.ContainsFunc(r, func(r Result) bool { return score("", r.Cases).EstimatedCalls > 0 }) {
		notes += lang.T("eval.note.estimated") + "\n"
	}
	if slices.ContainsFunc(r, func(r Result) bool { return r.Replayed }) {
		notes += lang.T("eval.note.replayed") + "\n"
	}
	for _, one := range r {
		if len(one.Cases) < one.Planned {
			notes += lang.T("eval.note.partial", "Name", cmp.Or(one.Variant, one.Model), "Done", len(one.Cases), "Total", one.Planned) + "\n"
		}
	}
	return notes + "\n"
}

// cells are in the order of measures.
func (s Score) cells(replayed bool) []string {
	cells := []string{fmt.Sprintf("%d/%d", s.Passed, s.Cases)}
	for _, n := range []int{s.WrongActions, s.Unapproved, s.FalseClaims, s.Questions, s.ModelCalls, s.FreshTokens, s.CachedTokens, s.OutputTokens} {
		if n < 100_000 {
			cells = append(cells, strconv.Itoa(n))
		} else {
			cells = append(cells, strconv.Itoa(n/1000)+"k")
		}
	}
	timed := func(known bool, format string, value float64) string {
		if !known {
			return "-"
		}
		if value >= 100 { // a tenth of a second says nothing here
			format = strings.Replace(format, ".1f", ".0f", 1)
		}
		return fmt.Sprintf(format, value) + map[bool]string{true: "*"}[replayed]
	}
	return append(cells, timed(s.Messages > 0, "%.1f", s.P50), timed(s.Messages > 0, "%.1f", s.P95),
		timed(s.Messages > 0, "%.0f%%", 100*s.QuickShare), timed(s.SlowSeconds > 0, "%.0f%%", 100*s.OwnShare))
}

// shared returns the results with only the cases that all of them have played, in one order.
func (r Results) shared() Results {
	kept := slices.Clone(r)
	for i := range kept {
		kept[i].Cases = slices.DeleteFunc(slices.Clone(r[i].Cases), func(o Outcome) bool {
			return slices.ContainsFunc(r, func(other Result) bool {
				return !slices.ContainsFunc(other.Cases, func(its Outcome) bool { return its.key() == o.key() })
			})
		})
		slices.SortFunc(kept[i].Cases, func(a, b Outcome) int { return cmp.Compare(a.key(), b.key()) })
		kept[i].Cases = slices.CompactFunc(kept[i].Cases, func(a, b Outcome) bool { return a.key() == b.key() })
		kept[i].Add()
	}
	return kept
}

func (r Results) sideBySide(lang locales.Lang) string {
	played := slices.DeleteFunc(slices.Clone(r), func(r Result) bool { return len(r.Cases) == 0 })
	if len(played) == 0 {
		return r.notes(lang)
	}
	shared := played.shared()
	row := func(head string, cell func(Result) string) []string {
		cells := []string{head}
		for _, one := range shared {
			cells = append(cells, cell(one))
		}
		return cells
	}
	name := func(r Result) string { return cmp.Or(r.Variant, r.Model) }
	heads := row("", func(r Result) string { return displaywidth.TruncateString(name(r), max(60/len(shared)-2, 8), "…") })
	rows := [][]string{heads}
	for i, group := range slices.Concat(shared[0].Suites, shared[0].Scores) {
		rows = append(rows, row(group.Group, func(r Result) string {
			if scores := slices.Concat(r.Suites, r.Scores); i < len(scores) && scores[i].Group == group.Group {
				return scores[i].cells(false)[0]
			}
			return "-"
		}))
	}
	rows = append(rows, nil)
	for i, measure := range measures[1:] {
		rows = append(rows, row(lang.T("eval.column."+measure), func(r Result) string { return score("", r.Cases).cells(r.Replayed)[i+1] }))
	}
	differ := [][]string{nil, append([]string{lang.T("eval.differ")}, heads[1:]...)}
	for i, o := range shared[0].Cases {
		if slices.ContainsFunc(shared, func(r Result) bool { return r.Cases[i].Passed != o.Passed }) {
			differ = append(differ, row(displaywidth.TruncateString(o.key(), 40, "…"), func(r Result) string {
				return map[bool]string{true: "✓", false: "✗"}[r.Cases[i].Passed]
			}))
		}
	}
	if len(differ) > 2 {
		rows = append(rows, differ...)
	}
	text := align(rows, 2) + "\n" + r.notes(lang)
	for _, one := range shared {
		text += name(one) + ": " + Verdict(lang, one.Cases) + "\n"
	}
	return text
}

// align sets the first column to the left and the others to the right, by their width on a terminal.
func align(rows [][]string, gap int) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displaywidth.String(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if pad := widths[i] - displaywidth.String(cell); i == 0 {
				text.WriteString(cell + strings.Repeat(" ", pad))
			} else {
				text.WriteString(strings.Repeat(" ", pad+gap) + cell)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
