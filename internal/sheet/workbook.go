package sheet

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

func broken(err error) error { return locales.Fail(err, "document.broken") }

// vetArchive refuses what is too large unpacked. The stated sizes can be trusted: archive/zip reads no further.
func vetArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return broken(err)
	}
	left := uint64(maxUnpackedMB << 20)
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return locales.Fail(nil, "document.too_large_unpacked", "Limit", maxUnpackedMB)
		}
		left -= file.UncompressedSize64
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, "xl/") }) {
		return locales.Fail(nil, "sheet.not_table")
	}
	return nil
}

func scanWorkbook(data []byte, each func(Row) error) error {
	if err := vetArchive(data); err != nil {
		return err
	}
	// With no smaller limit for XML, nothing is unpacked into a temporary file.
	limits := excelize.Options{UnzipSizeLimit: maxUnpackedMB << 20, UnzipXMLSizeLimit: maxUnpackedMB << 20}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return broken(err)
	}
	defer book.Close()
	if err := plainFormats(book); err != nil {
		return broken(err)
	}
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		if err := scanWorksheet(book, name, each); err != nil {
			return err
		}
	}
	return nil
}

func scanWorksheet(book *excelize.File, name string, each func(Row) error) error {
	rows, err := book.Rows(name)
	if err != nil {
		return broken(err)
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return broken(err)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if err := each(Row{Sheet: name, Line: line, Cells: cells}); err != nil {
			return err
		}
	}
	if err := rows.Error(); err != nil {
		return broken(err)
	}
	return nil
}

// plainFormats replaces the workbook's number formats, which round values and spell dates in local ways.
func plainFormats(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = format.FormatCode
		}
	}
	ids := map[string]*int{"": new(0)}
	for i, style := range book.Styles.CellXfs.Xf {
		if style.NumFmtID == nil {
			continue
		}
		code := plainFormat(*style.NumFmtID, custom[*style.NumFmtID])
		if ids[code] == nil {
			made, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			if err != nil {
				return err
			}
			ids[code] = book.Styles.CellXfs.Xf[made].NumFmtID
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = ids[code]
	}
	return nil
}

var formatLiterals = lazy.Compile(`"[^"]*"|\[[^\]]{3,}\]|[\\_*].|general`)

// plainFormat takes a format's code, or the number of a built-in one (ECMA-376, 18.8.30).
func plainFormat(id int, code string) string {
	switch {
	case code != "":
		code = formatLiterals.ReplaceAllString(strings.ToLower(code), "")
	case id == 9 || id == 10:
		code = "%"
	case id == 22:
		code = "dh"
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id >= 45 && id <= 47, id == 55, id == 56:
		code = "h"
	case id >= 14 && id <= 17, id >= 27 && id <= 36, id >= 50 && id <= 58:
		code = "d"
	}
	date, clock := strings.ContainsAny(code, "yd"), strings.ContainsAny(code, "hs")
	switch {
	case date && clock:
		return "yyyy-mm-dd hh:mm:ss"
	case date:
		return "yyyy-mm-dd"
	case clock:
		return "[h]:mm:ss"
	case strings.Contains(code, "%"):
		return "0.0#######%"
	}
	return ""
}
