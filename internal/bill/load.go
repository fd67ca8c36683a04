package bill

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/nod/nod/internal/sheet"
	"github.com/nod/nod/locales"
)

// MaxRows bounds the rows of one file.
const MaxRows = 1_200_000

// Load reads the bills in a CSV or xlsx file, or in a ZIP of one: a bill for each worksheet that is one.
// Its errors can be explained by locales.
func Load(ctx context.Context, name string, data []byte, told Reading) ([]*Bill, error) {
	data, err := unpack(name, data)
	if err != nil {
		return nil, err
	}
	var (
		bills   []*Bill
		rows    [][]string
		lines   []int
		page    string
		total   int
		failure error
		passed  error
	)
	finish := func() {
		b, err := read(name, rows, lines, told)
		if failure, rows, lines = cmp.Or(failure, err), nil, nil; err == nil {
			bills = append(bills, b)
		} else if e, ok := errors.AsType[*locales.Error](err); ok && e.Key != "bills.error.not_a_bill" && e.Key != "bills.error.empty" && e.Key != "bills.error.no_date" {
			passed = err // a sheet of sums has no dates, and is no loss
		}
	}
	err = sheet.Scan(ctx, data, func(row sheet.Row) error {
		if total++; total > MaxRows {
			return locales.Fail(nil, "bills.error.too_long", "Name", name, "Limit", MaxRows)
		}
		if row.Sheet != page && len(rows) > 0 {
			finish()
		}
		page, rows, lines = row.Sheet, append(rows, row.Cells), append(lines, row.Line)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if finish(); len(bills) == 0 {
		return nil, cmp.Or(passed, failure)
	}
	bills[0].Passed = passed
	return bills, nil
}

// unpack returns the table in a ZIP, or any other data as it is.
func unpack(name string, data []byte) ([]byte, error) {
	const encrypted = 1
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return data, nil
	}
	var tables []*zip.File
	for _, file := range archive.File {
		switch {
		case file.Flags&encrypted != 0:
			return nil, locales.Fail(nil, "bills.error.locked", "Name", name)
		case file.Name == "[Content_Types].xml":
			return data, nil
		case sheet.Known(file.Name) && !strings.HasPrefix(path.Base(file.Name), "."):
			tables = append(tables, file)
		}
	}
	switch {
	case len(tables) == 0:
		return data, nil
	case len(tables) > 1 || tables[0].UncompressedSize64 > sheet.MaxFileMB<<20:
		return nil, locales.Fail(nil, "bills.error.packed", "Name", name, "Limit", sheet.MaxFileMB)
	}
	table, err := tables[0].Open()
	if err == nil {
		defer table.Close()
		data, err = io.ReadAll(table) // it stops at the size that the archive states
	}
	if err != nil {
		return nil, locales.Fail(err, "bills.error.packed", "Name", name, "Limit", sheet.MaxFileMB)
	}
	return data, nil
}
