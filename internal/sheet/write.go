package sheet

import (
	"fmt"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/xuri/excelize/v2"
)

// Page is one worksheet to write. Its first row is the header.
type Page struct {
	Name string
	// Rows hold strings, numbers, times and nils. A string stays text, whatever it starts with.
	Rows [][]any
}

// Write returns an xlsx file.
func Write(pages ...Page) ([]byte, error) {
	book := excelize.NewFile()
	defer book.Close()
	for i, page := range pages {
		name := pageName(page.Name, i)
		var err error
		if i == 0 {
			err = book.SetSheetName(book.GetSheetName(0), name)
		} else {
			_, err = book.NewSheet(name)
		}
		if err == nil {
			err = writePage(book, name, page.Rows)
		}
		if err != nil {
			return nil, fmt.Errorf("write worksheet: %w", err)
		}
	}
	buffer, err := book.WriteToBuffer()
	if err != nil {
		return nil, fmt.Errorf("write workbook: %w", err)
	}
	return buffer.Bytes(), nil
}

func pageName(name string, i int) string {
	name = strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`:\/?*[]'`, r) }), " ")
	if name == "" {
		return fmt.Sprint("Sheet", i+1)
	}
	return displaywidth.TruncateString(name, excelize.MaxSheetNameLength, "")
}

func writePage(book *excelize.File, name string, rows [][]any) error {
	stream, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	for i, width := range columnWidths(rows) {
		if err := stream.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return err
		}
	}
	for i, row := range rows {
		var options excelize.RowOpts
		if i == 0 {
			options.StyleID = bold
		}
		if err := stream.SetRow(fmt.Sprint("A", i+1), row, options); err != nil {
			return err
		}
	}
	return stream.Flush()
}

func columnWidths(rows [][]any) []int {
	var widths []int
	for _, row := range rows[:min(len(rows), 100)] {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 10)
			}
			widths[i] = min(max(widths[i], displaywidth.String(fmt.Sprint(cell))+2), 40)
		}
	}
	return widths
}
