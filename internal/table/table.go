// Package table turns a spreadsheet as people save it into typed columns, and computes over them.
package table

import (
	"context"
	"math"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/locales"
)

// Kind is what a column holds.
type Kind string

// The kinds.
const (
	Text   Kind = "text"
	Number Kind = "number"
	Date   Kind = "date"
)

// Spelling is how a file writes what can be read in two ways.
type Spelling string

// The spellings.
const (
	DayFirst     Spelling = "day_first"
	MonthFirst   Spelling = "month_first"
	DecimalPoint Spelling = "decimal_point"
	DecimalComma Spelling = "decimal_comma"
)

// Column is one column, with a value for every row.
type Column struct {
	Name string
	Kind Kind
	// Unit is a number's currency, or "%", in which case 12% is 12.
	Unit string
	// Texts is set for text. Values is set otherwise: NaN where empty, and Unix seconds for a date.
	Texts  []string
	Values []float64
}

// Table is a CSV file or a worksheet.
type Table struct {
	// Name is the worksheet's name, or the file's without its ending.
	Name    string
	Columns []*Column
	Rows    int
	// Notes say what was left out or assumed.
	Notes []*locales.Error
	// Doubts are the columns that stay text until a Spelling is stated.
	Doubts []Doubt
}

// Doubt is a column that can be read in two ways.
type Doubt struct {
	Column   *Column
	Cause    *locales.Error
	Readings [2]Spelling
}

// Read returns a file's tables, of which there is at least one. locales can explain its errors.
// The stated spellings settle what the file itself leaves open.
func Read(ctx context.Context, fileName string, data []byte, stated ...Spelling) ([]*Table, error) {
	var sheets []*builder
	err := sheet.Scan(ctx, data, func(row sheet.Row) error {
		if len(sheets) == 0 || sheets[len(sheets)-1].sheet != row.Sheet {
			sheets = append(sheets, &builder{sheet: row.Sheet, separator: row.Separator})
		}
		return sheets[len(sheets)-1].add(row)
	})
	if err != nil {
		return nil, err
	}
	var tables []*Table
	for _, b := range sheets {
		t, err := b.finish(stated)
		if err != nil {
			return nil, err
		}
		if t.Name == "" {
			t.Name = strings.TrimSuffix(path.Base(fileName), path.Ext(fileName))
		}
		if t.Rows > 0 {
			tables = append(tables, t)
		}
	}
	if len(tables) == 0 {
		return nil, locales.Fail(nil, "table.empty")
	}
	return tables, nil
}

// Of returns the columns of a kind.
func (t *Table) Of(kind Kind) []*Column {
	var columns []*Column
	for _, c := range t.Columns {
		if c.Kind == kind {
			columns = append(columns, c)
		}
	}
	return columns
}

// Cell returns a row's value: nil, an int64, a float64, or a string, which for a date is in ISO form.
func (c *Column) Cell(row int) any {
	switch {
	case c.Kind == Text && c.Texts[row] != "":
		return c.Texts[row]
	case c.Kind == Text || math.IsNaN(c.Values[row]):
		return nil
	case c.Kind == Date:
		return c.Label(row)
	case c.Values[row] == math.Trunc(c.Values[row]) && math.Abs(c.Values[row]) < 1e15:
		return int64(c.Values[row])
	}
	return c.Values[row]
}

// Label returns a row's value as text, or "" where it is empty.
func (c *Column) Label(row int) string {
	switch {
	case c.Kind == Text:
		return c.Texts[row]
	case math.IsNaN(c.Values[row]):
		return ""
	case c.Kind == Date:
		return strings.TrimSuffix(Time(c.Values[row]).Format(time.DateTime), " 00:00:00")
	}
	return strconv.FormatFloat(c.Values[row], 'f', -1, 64)
}

// Time returns a date column's value, with the clock time that the file states.
func Time(value float64) time.Time { return time.Unix(int64(value), 0).UTC() }
