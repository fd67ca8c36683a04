package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/ledongthuc/pdf"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/locales"
)

const (
	// childArgument makes any program that links this package a converter from PDF to text.
	childArgument = "--internal-pdf-to-text"
	childMemory   = 1 << 30
)

// A damaged PDF can make a parser loop or exhaust its stack, which only a process of its own survives.
func init() {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	debug.SetMaxStack(64 << 20)
	go watchSelf()
	if err := convertPDF(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// watchSelf ends a converter that takes too much memory, or outlives its parent's patience.
func watchSelf() {
	var stats runtime.MemStats
	for end := time.Now().Add(2 * maxTime); stats.HeapAlloc < childMemory && time.Now().Before(end); runtime.ReadMemStats(&stats) {
		time.Sleep(50 * time.Millisecond)
	}
	os.Exit(1)
}

// convertPDF writes a form feed after each page, as pdftotext does.
func convertPDF(in io.Reader, out io.Writer) error {
	data, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	file, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	for n := 1; err == nil && n <= file.NumPage(); n++ {
		_, err = io.WriteString(out, pageText(file.Page(n))+"\f")
	}
	return err
}

// pageText puts the line ends and spaces back that a PDF holds only as positions.
func pageText(page pdf.Page) string {
	var text strings.Builder
	var last pdf.Text
	for _, glyph := range page.Content().Text {
		switch size := max(glyph.FontSize, 1); {
		case glyph.S == "\n":
			continue
		case math.Abs(glyph.Y-last.Y) > size/2:
			text.WriteString("\n")
		case glyph.X-last.X-last.W > size/6 && last.S != " " && glyph.S != " ":
			text.WriteString(" ")
		}
		text.WriteString(glyph.S)
		last = glyph
	}
	return text.String()
}

var wideGap = lazy.Compile(` {3,}`)

func readPDF(ctx context.Context, data []byte) (Document, error) {
	cmd := exec.CommandContext(ctx, "pdftotext", "-layout", "-enc", "UTF-8", "-", "-")
	if cmd.Err != nil {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		cmd = exec.CommandContext(ctx, self, childArgument)
	}
	text, complaints := &limited{room: maxTextMB << 20}, &limited{room: 1 << 20}
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(data), text, complaints, time.Second
	cmd.Env = []string{} // it has no use for secrets
	switch err := cmd.Run(); {
	case text.room < 0:
		return nil, tooMuchText()
	case err != nil && strings.Contains(complaints.text.String(), "password"):
		return nil, locales.Fail(err, "document.locked")
	case err != nil:
		return nil, err
	case strings.TrimSpace(text.text.String()) == "":
		return nil, locales.Fail(nil, "document.scanned")
	}
	var parts Document
	for i, page := range strings.Split(text.text.String(), "\f") {
		parts = append(parts, Part{Page: i + 1, Text: wideGap.ReplaceAllString(page, "  ")})
	}
	return parts, nil
}

// limited is a buffer that refuses to grow past its room.
type limited struct {
	text strings.Builder
	room int
}

func (l *limited) Write(p []byte) (int, error) {
	if l.room -= len(p); l.room < 0 {
		return 0, errors.New("too much output")
	}
	return l.text.Write(p)
}
