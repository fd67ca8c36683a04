package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/locales"
)

// headRows is how many rows are searched for the header.
const headRows = 60

var (
	totalLabel = lazy.Compile(`(?i)^((grand |sub-? ?)?totals?( \(.*\))?|.+ (sub)?total|sum|summe|gesamt|.*(合计|总计|小计|汇总|总和)(金额)?)\s*[:：]?$`)
	year       = lazy.Compile(`^(19|20)\d\d$`)
)

// builder finds the header among a sheet's rows, and gathers the rows of data under it.
type builder struct {
	sheet     string
	separator byte
	head      []sheet.Row
	header    []string
	cells     [][]string
	lines     []int
	// remarks are rows of one cell that no fuller row has followed yet.
	remarks []sheet.Row
	// skipped holds the lines of totals and closing remarks.
	skipped []int
}

func (b *builder) add(row sheet.Row) error {
	if b.header != nil {
		return b.take(row)
	}
	if b.head = append(b.head, row); len(b.head) < headRows {
		return nil
	}
	return b.begin()
}

func (b *builder) begin() error {
	first, named := findHeader(b.head)
	b.header = make([]string, len(b.head[first].Cells))
	if named {
		copy(b.header, b.head[first].Cells)
		first++
	}
	if named && first+1 < len(b.head) && namesUnits(b.head[first].Cells, b.head[first+1].Cells) {
		b.skipped = append(b.skipped, b.head[first].Line)
		first++
	}
	b.cells = make([][]string, len(b.header))
	for _, row := range b.head[first:] {
		if err := b.take(row); err != nil {
			return err
		}
	}
	return nil
}

// findHeader returns the table's first row, and whether that names the columns.
func findHeader(rows []sheet.Row) (first int, named bool) {
	width := usualWidth(rows)
	hasFigures := slices.ContainsFunc(rows[len(rows)/2:], func(r sheet.Row) bool { return slices.ContainsFunc(r.Cells, isFigure) })
	best := -1
	for i, row := range rows {
		n := filled(row.Cells)
		if n*2 <= width || n <= 2 && isCaption(row.Cells[0]) {
			continue
		}
		if slices.ContainsFunc(row.Cells, isFigure) && (i+1 == len(rows) || !namesPeriods(row.Cells, rows[i+1].Cells)) {
			if best >= 0 && filled(rows[best].Cells) >= width-1 {
				break
			}
			if n >= width && (i+1 == len(rows) || slices.ContainsFunc(rows[i+1].Cells, isFigure)) {
				if best < 0 {
					return i, false
				}
				break
			}
			continue
		}
		// Of two full rows of words, the one nearer to the figures names them.
		if best < 0 || n > filled(rows[best].Cells) || n == filled(rows[best].Cells) && hasFigures && supersedes(rows[best], row) {
			best = i
		}
	}
	return max(best, 0), best >= 0
}

func supersedes(earlier, row sheet.Row) bool {
	return row.Line > earlier.Line+1 && !slices.ContainsFunc(row.Cells, isMissing)
}

func isCaption(cell string) bool {
	return strings.HasSuffix(cell, ":") || strings.HasSuffix(cell, "：") || strings.HasPrefix(cell, "# ")
}

// usualWidth is how many cells most rows fill. Wide rows weigh more, as a preamble may be longer than the table.
func usualWidth(rows []sheet.Row) int {
	weights, width := map[int]int{}, 0
	for _, row := range rows {
		n := filled(row.Cells)
		if weights[n] += n * n; weights[n] >= weights[width] {
			width = n
		}
	}
	return width
}

// namesPeriods reports a header such as "Region, 2025, 2026".
func namesPeriods(cells, next []string) bool {
	periods := 0
	for i, cell := range cells {
		if !isFigure(cell) {
			continue
		}
		if i == 0 || !isPeriod(cell) || i < len(next) && isPeriod(next[i]) {
			return false
		}
		periods++
	}
	return periods > 0
}

// namesUnits reports a row such as ",kg,EUR": it has words only above figures, or in brackets.
func namesUnits(cells, next []string) bool {
	for i, cell := range cells {
		aboveFigure := i < len(next) && isFigure(next[i])
		if isFigure(cell) || !isMissing(cell) && !aboveFigure && !strings.ContainsAny(cell[:1], "([") {
			return false
		}
	}
	return true
}

func isPeriod(cell string) bool {
	_, ok := splitDate(cell)
	return ok || year.MatchString(cell)
}

func isFigure(cell string) bool {
	_, ok := splitNumber(cell)
	return ok || isPeriod(cell)
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

func (b *builder) take(row sheet.Row) error {
	switch {
	case slices.Equal(row.Cells, b.header): // repeated on each page
		return nil
	case len(b.header) > 1 && isTotal(row.Cells):
		b.skipped = append(b.skipped, row.Line)
		return nil
	case filled(row.Cells) == 1 && row.Cells[0] != "" && !isFigure(row.Cells[0]) && b.standsApart(row):
		b.remarks = append(b.remarks, row)
		return nil
	case b.separator != 0 && filled(row.Cells[min(len(b.header), len(row.Cells)):]) > 0:
		return locales.Fail(nil, "table.too_wide", "Line", row.Line, "Cells", len(row.Cells), "Columns", len(b.header))
	}
	for _, remark := range b.remarks {
		b.keep(remark)
	}
	b.remarks = nil
	b.keep(row)
	return nil
}

// standsApart reports whether a row of one cell is unlike the table's rows.
func (b *builder) standsApart(row sheet.Row) bool {
	afterGap := len(b.lines) > 0 && row.Line > b.lines[len(b.lines)-1]+1
	return len(b.header) > 2 || len(b.header) == 2 && (afterGap || b.separator != 0 && len(row.Cells) == 1)
}

func (b *builder) keep(row sheet.Row) {
	for len(b.cells) < len(row.Cells) {
		b.cells = append(b.cells, make([]string, len(b.lines)))
	}
	for i := range b.cells {
		cell := ""
		if i < len(row.Cells) {
			cell = row.Cells[i]
		}
		b.cells[i] = append(b.cells[i], cell)
	}
	b.lines = append(b.lines, row.Line)
}

// isTotal reports a row whose only words label it as a total.
func isTotal(cells []string) bool {
	label := ""
	for _, cell := range cells {
		if _, number := splitNumber(cell); number || isMissing(cell) {
			continue
		}
		if label != "" {
			return false
		}
		label = cell
	}
	return totalLabel.MatchString(label)
}

func (b *builder) finish(stated []Spelling) (*Table, error) {
	if b.header == nil {
		if err := b.begin(); err != nil {
			return nil, err
		}
	}
	t := &Table{Name: b.sheet, Rows: len(b.lines)}
	taken := map[string]bool{}
	for i, cells := range b.cells {
		name := ""
		if i < len(b.header) {
			name = strings.Join(strings.Fields(b.header[i]), " ")
		}
		if name == "" && filled(cells) == 0 {
			continue
		}
		if name == "" {
			name = fmt.Sprint("column_", i+1)
		}
		for taken[strings.ToLower(name)] {
			name += fmt.Sprint("_", i+1)
		}
		taken[strings.ToLower(name)] = true
		t.Columns = append(t.Columns, &Column{Name: name, Kind: Text, Texts: cells})
	}
	typist{Table: t, lines: b.lines, stated: stated, separator: b.separator}.run()
	if t.dropBareTotal() {
		b.skipped = append(b.skipped, b.lines[t.Rows])
	}
	for _, remark := range b.remarks {
		b.skipped = append(b.skipped, remark.Line)
	}
	if len(b.skipped) > 0 {
		t.Notes = append(t.Notes, locales.Fail(nil, "table.skipped", "Count", len(b.skipped), "Line", slices.Min(b.skipped)))
	}
	return t, nil
}

// dropBareTotal removes a last row that has no label and holds the sums of the rows above it.
func (t *Table) dropBareTotal() bool {
	last, sums := t.Rows-1, false
	if last < 2 || len(t.Of(Number)) == len(t.Columns) {
		return false
	}
	for _, c := range t.Columns {
		if c.Label(last) == "" {
			continue
		}
		if c.Kind != Number {
			return false
		}
		gap := Sum.Of(c.Values[:last]) - c.Values[last]
		sums = sums || gap > -0.005 && gap < 0.005
	}
	if !sums {
		return false
	}
	for _, c := range t.Columns {
		c.Texts, c.Values = c.Texts[:min(last, len(c.Texts))], c.Values[:min(last, len(c.Values))]
	}
	t.Rows--
	return true
}
