// Package sheet reads the rows of a CSV, TSV or xlsx file as people save it, and writes xlsx.
package sheet

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nod/nod/locales"
)

const (
	// MaxFileMB bounds a file's size.
	MaxFileMB     = 100
	maxUnpackedMB = 300
	maxRows       = 2_000_000
	maxColumns    = 1000
	maxCells      = 20_000_000
)

// Row is a row that is not empty.
type Row struct {
	// Sheet is the name of its worksheet, or empty in a text file.
	Sheet string
	// Line is the row's number as an editor or a spreadsheet shows it.
	Line int
	// Cells have no spaces around them. Rows may differ in length, and the slice is the receiver's to keep.
	// A workbook's numbers are plain (1234.5 or 12.5%), and its dates are 2006-01-02 or 2006-01-02 15:04:05.
	Cells []string
	// Separator is what stood between the cells, or zero in a workbook.
	Separator byte
}

// Known reports whether a name ends as a table's does.
func Known(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls"}, strings.ToLower(filepath.Ext(name)))
}

// Load returns a file's bytes for Scan. Like Scan's, its errors can be explained by locales.
func Load(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, locales.Fail(err, "document.gone")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, locales.Fail(err, "document.gone")
	}
	defer file.Close()
	return LoadFile(file)
}

// LoadFile is Load for an open file.
func LoadFile(file *os.File) ([]byte, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, locales.Fail(err, "document.gone")
	}
	if info.Size() > MaxFileMB<<20 {
		return nil, locales.Fail(nil, "document.too_large", "Limit", MaxFileMB)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, locales.Fail(err, "document.gone")
	}
	return data, nil
}

// Scan calls each with every row, of every visible worksheet, in order. The content decides the format, not a name.
// It stops at each's first error, and returns it.
func Scan(ctx context.Context, data []byte, each func(Row) error) error {
	rows, cells := 0, 0
	counted := func(row Row) error {
		rows, cells = rows+1, cells+len(row.Cells)
		switch {
		case rows > maxRows || cells > maxCells || len(row.Cells) > maxColumns:
			return tooBig()
		case rows%1024 == 0 && ctx.Err() != nil:
			return ctx.Err()
		case !slices.ContainsFunc(row.Cells, func(cell string) bool { return cell != "" }):
			return nil
		}
		return each(row)
	}
	switch {
	case len(data) > MaxFileMB<<20:
		return locales.Fail(nil, "document.too_large", "Limit", MaxFileMB)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")): // the container of old and of encrypted workbooks
		return locales.Fail(nil, "sheet.locked")
	case IsWorkbook(data):
		return scanWorkbook(data, counted)
	}
	return scanText(data, counted)
}

// IsWorkbook reports whether Scan takes the data for an xlsx file.
func IsWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func tooBig() error {
	return locales.Fail(nil, "sheet.too_big", "Rows", maxRows, "Columns", maxColumns, "Cells", maxCells)
}
