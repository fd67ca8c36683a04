package data

import (
	"fmt"
	"math"
	"strings"

	"github.com/nod/nod/internal/chart"
	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// shownColumns is how many of a result's columns fit a phone's screen.
const shownColumns = 6

// result words a query's rows. SQL that the model wrote is shown, so that it can be checked.
func (a answer) result(lang locales.Lang, written, plot bool, notes []string) (tools.Result, error) {
	result := tools.Result{Data: tools.JSON(a), Outside: true, Cites: true}
	var all []string
	for _, row := range a.Rows[:min(len(a.Rows), shownRows)] {
		cells := make([]string, min(len(row), shownColumns))
		for i := range cells {
			if cells[i] = cellText(row[i]); len(a.Rows) == 1 {
				all = append(all, lang.T("analyze_table.pair", "Name", clip(a.Columns[i], 40), "Value", cells[i]))
			}
		}
		if len(a.Rows) > 1 {
			all = append(all, strings.Join(cells, " | "))
		}
	}
	if len(a.Rows) == 0 {
		all = []string{lang.T("analyze_table.no_rows")}
	} else if len(a.Rows) > 1 {
		all = append([]string{clip(strings.Join(a.Columns[:min(len(a.Columns), shownColumns)], " | "), 200)}, all...)
	}
	if len(a.Rows) > shownRows || len(a.Columns) > shownColumns && len(a.Rows) > 0 {
		header := make([]any, len(a.Columns))
		for i, name := range a.Columns {
			header[i] = name
		}
		content, err := sheet.Write(sheet.Page{Rows: append([][]any{header}, a.Rows...)})
		if err != nil {
			return result, err
		}
		result.Files = append(result.Files, tools.Made{Name: "result.xlsx", Content: content})
		all = append(all, lang.T("query_database.in_file", "Rows", count(len(a.Rows)), "Count", len(a.Rows)))
	}
	if a.Cut {
		all = append(all, lang.T("query_database.cut", "Rows", count(maxRows), "Limit", maxResultMB))
	}
	if plot {
		if picture, err := a.bars(); err == nil {
			result.Files = append(result.Files, tools.Made{Name: "chart.png", Content: picture})
		} else {
			notes = append(notes, lang.T("analyze_table.no_chart"))
		}
	}
	if written {
		notes = append([]string{lang.T("query_database.written", "SQL", clip(a.SQL, 1000))}, notes...)
	}
	result.Card = paragraphs(lines(all), lines(notes))
	return result, nil
}

// bars draws the last column by the first.
func (a answer) bars() ([]byte, error) {
	labels, values := make([]string, len(a.Rows)), make([]float64, len(a.Rows))
	for i, row := range a.Rows {
		labels[i], values[i] = cellText(row[0]), math.NaN()
		switch value := row[len(row)-1].(type) {
		case int64:
			values[i] = float64(value)
		case float64:
			values[i] = value
		}
	}
	if len(a.Rows) > chart.MaxBars {
		return chart.Line(a.Columns[len(a.Columns)-1], labels, values)
	}
	return chart.Bar(a.Columns[len(a.Columns)-1], labels, values)
}

func cellText(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return "–"
	case float64:
		if math.Abs(cell) >= 1 {
			cell = math.Round(cell*1e4) / 1e4
		}
		return clip(plain(cell), 60)
	}
	return clip(fmt.Sprint(cell), 60)
}
