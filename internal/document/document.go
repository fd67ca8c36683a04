// Package document turns a file into text: plain text, Markdown, HTML, Word, Excel and PDF.
package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/textfile"
	"github.com/nod/nod/locales"
)

const (
	// MaxFileMB bounds a file's size.
	MaxFileMB = 100
	// maxUnpackedMB bounds what a Word or Excel file unpacks to, and maxTextMB the text of any file.
	maxUnpackedMB = 200
	maxTextMB     = 20
	maxTime       = time.Minute
)

// Part is a stretch of a document: a page, a sheet, or what stands under one heading.
type Part struct {
	// Page counts from 1, and is zero where the format has no pages.
	Page int
	// Heading is a heading or a sheet's name. It is not repeated in Text.
	Heading string
	// Text has a line for each row of a table, with " | " between the cells.
	Text string
}

// Document is a file's text, in order.
type Document []Part

// Text returns the whole text.
func (d Document) Text() string {
	texts := make([]string, len(d))
	for i, part := range d {
		texts[i] = strings.TrimSpace(part.Heading + "\n" + part.Text)
	}
	return strings.Join(texts, "\n\n")
}

type reader func(context.Context, []byte) (Document, error)

var readers = map[string]reader{
	".txt": readText, ".text": readText, ".csv": readText, ".tsv": readText, ".rst": readText, ".org": readText,
	".md": readMarkdown, ".markdown": readMarkdown, ".html": readHTML, ".htm": readHTML,
	".docx": readWord, ".xlsx": readWorkbook, ".xlsm": readWorkbook, ".pdf": readPDF,
}

func readerFor(name string) reader { return readers[strings.ToLower(filepath.Ext(name))] }

// Known reports whether a name ends as a document's does. A file of any other name is read if it holds text.
func Known(name string) bool { return readerFor(name) != nil }

// Read is Parse for a file on disk.
func Read(ctx context.Context, path string) (Document, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, locales.Fail(err, "document.gone")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, locales.Fail(err, "document.gone")
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFileMB<<20+1))
	if err != nil {
		return nil, locales.Fail(err, "document.gone")
	}
	return Parse(ctx, path, data)
}

// Parse returns the text in a file's bytes, read as the end of its name says.
// It fails with ctx's error, or with a *locales.Error whose sentence leaves the file unnamed.
func Parse(ctx context.Context, name string, data []byte) (Document, error) {
	if len(data) > MaxFileMB<<20 {
		return nil, locales.Fail(nil, "document.too_large", "Limit", MaxFileMB)
	}
	read := readerFor(name)
	switch {
	case bytes.HasPrefix(data, []byte("%PDF-")):
		read = readPDF
	case read == nil:
		read = readText
	}
	bounded, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	parts, err := safely(bounded, read, data)
	_, worded := errors.AsType[*locales.Error](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && bounded.Err() != nil:
		return nil, locales.Fail(err, "document.too_slow")
	case worded:
		return nil, err
	case err != nil:
		return nil, locales.Fail(err, "document.broken")
	}
	return tidy(parts)
}

func safely(ctx context.Context, read reader, data []byte) (_ Document, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return read(ctx, data)
}

func tooMuchText() error { return locales.Fail(nil, "document.too_much_text", "Limit", maxTextMB) }

// tidy leaves no space at the end of a line, one empty line at most in a row, and no empty part.
func tidy(parts Document) (Document, error) {
	size := 0
	for i, part := range parts {
		if size += len(part.Text); size > maxTextMB<<20 {
			return nil, tooMuchText()
		}
		lines := strings.Split(part.Text, "\n")
		for n, line := range lines {
			lines[n] = strings.TrimRight(line, " \t\r\u00a0\u3000")
		}
		lines = slices.CompactFunc(lines, func(a, b string) bool { return a == "" && b == "" })
		parts[i].Text = strings.ToValidUTF8(strings.Trim(strings.Join(lines, "\n"), "\n"), "\ufffd")
	}
	if parts = slices.DeleteFunc(parts, func(p Part) bool { return p.Text == "" && p.Heading == "" }); len(parts) == 0 {
		return nil, locales.Fail(nil, "document.empty")
	}
	return parts, nil
}

func decode(data []byte) (string, error) {
	text := textfile.Decode(data)
	if strings.ContainsRune(text, 0) {
		return "", locales.Fail(nil, "document.not_text")
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), nil
}

func readText(_ context.Context, data []byte) (Document, error) {
	text, err := decode(data)
	return Document{{Text: text}}, err
}
