package document

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/nod/nod/locales"
)

// unpack opens an Office file. The sizes that it states can be trusted: archive/zip reads no further.
func unpack(data []byte) (*zip.Reader, error) {
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) { // the container of old and of encrypted files
		return nil, locales.Fail(nil, "document.locked")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	left := uint64(maxUnpackedMB << 20)
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return nil, locales.Fail(nil, "document.too_large_unpacked", "Limit", maxUnpackedMB)
		}
		left -= file.UncompressedSize64
	}
	return archive, nil
}

func readWord(ctx context.Context, data []byte) (Document, error) {
	archive, err := unpack(data)
	if err != nil {
		return nil, err
	}
	// Word on the web calls it document2.xml.
	i := slices.IndexFunc(archive.File, func(f *zip.File) bool { return strings.HasPrefix(f.Name, "word/document") })
	if i < 0 {
		return nil, errors.New("the archive holds no Word document")
	}
	body, err := archive.File[i].Open()
	if err != nil {
		return nil, err
	}
	defer body.Close()
	var w wordText
	for decoder := xml.NewDecoder(body); ctx.Err() == nil; {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return w.document(), nil
		}
		if err != nil {
			return nil, err
		}
		w.take(token)
	}
	return nil, ctx.Err()
}

// wordText follows WordprocessingML's paragraphs and tables. Deleted text is in other elements, and is passed over.
type wordText struct {
	outline
	inText, isHeading bool
	tables            int
}

func (w *wordText) take(token xml.Token) {
	switch t := token.(type) {
	case xml.CharData:
		if w.inText {
			w.line.Write(t)
		}
	case xml.StartElement:
		switch t.Name.Local {
		case "t":
			w.inText = true
		case "tab", "br", "cr":
			w.line.WriteString(" ")
		case "noBreakHyphen":
			w.line.WriteString("-")
		case "tbl":
			w.tables++
		case "pStyle":
			w.isHeading = len(t.Attr) > 0 && strings.HasPrefix(strings.ToLower(t.Attr[0].Value), "heading")
		}
	case xml.EndElement:
		w.end(t.Name.Local)
	}
}

func (w *wordText) end(name string) {
	switch {
	case name == "t":
		w.inText = false
	case name == "tbl":
		w.tables--
	case name == "tc" && w.tables == 1:
		w.endCell()
	case name == "tr" && w.tables == 1:
		w.endRow()
	case name != "p":
	case w.tables > 0:
		w.line.WriteString(" ")
		w.isHeading = false
	case w.isHeading:
		w.begin(w.takeLine())
		w.isHeading = false
	default:
		w.endLine()
	}
}

// readWorkbook gives each cell as the spreadsheet shows it.
func readWorkbook(ctx context.Context, data []byte) (Document, error) {
	if _, err := unpack(data); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	var parts Document
	room := maxTextMB << 20
	for _, sheet := range book.GetSheetList() {
		text, err := sheetText(ctx, book, sheet, room)
		if err != nil {
			return nil, err
		}
		if room -= len(text); text != "" {
			parts = append(parts, Part{Heading: sheet, Text: text})
		}
	}
	return parts, nil
}

func sheetText(ctx context.Context, book *excelize.File, sheet string, room int) (string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var text strings.Builder
	for rows.Next() && ctx.Err() == nil {
		cells, err := rows.Columns()
		if err != nil {
			return "", err
		}
		for i, cell := range cells {
			if room -= len(cell) + len(" | "); room < 0 {
				return "", tooMuchText()
			}
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		text.WriteString(row(cells))
	}
	return text.String(), errors.Join(rows.Error(), ctx.Err())
}
