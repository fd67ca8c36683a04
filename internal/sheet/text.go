package sheet

import (
	"bytes"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/textfile"
	"github.com/nod/nod/locales"
)

var (
	lineEnds        = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	statedSeparator = lazy.Compile(`^"?sep=([,;|\t])"?\n`)
	// oneColumn is a name above numbers whose commas belong to them.
	oneColumn = lazy.Compile(`^[^,\n]+(\n+-?[\d.]+(,\d+)*)+\n*$`)
)

func scanText(data []byte, each func(Row) error) error {
	if bytes.Count(data, []byte("\n")) > maxRows {
		return tooBig()
	}
	text := textfile.Decode(data)
	if strings.ContainsRune(text, 0) || strings.HasPrefix(text, "%PDF") {
		return locales.Fail(nil, "sheet.not_table")
	}
	if strings.ContainsRune(text, '\r') {
		text = lineEnds.Replace(text)
	}
	s := splitter{rest: text}
	if m := statedSeparator.FindStringSubmatch(text); m != nil {
		s = splitter{rest: text[len(m[0]):], separator: m[1][0], line: 1}
	} else {
		s.separator = separatorOf(text)
	}
	for s.rest != "" {
		line := s.line + 1
		if err := each(Row{Line: line, Cells: s.row(), Separator: s.separator}); err != nil {
			return err
		}
	}
	return nil
}

// separatorOf picks the separator that splits the most lines alike.
// The comma loses a tie, as it also stands in numbers and in prose.
func separatorOf(text string) byte {
	sample := text[:min(len(text), 256<<10)]
	best, bestScore := byte(','), 0
	if oneColumn.MatchString(sample) {
		return '\t'
	}
	for _, separator := range []byte("\t;|,") {
		s := splitter{rest: sample, separator: separator}
		widths, split, alike := map[int]int{}, 0, 0
		for s.rest != "" && s.line < 500 {
			if cells := s.row(); len(cells) > 1 && (separator == ',' || !padded(cells)) {
				widths[len(cells)]++
				split, alike = split+1, max(alike, widths[len(cells)])
			}
		}
		if split+alike > bestScore {
			best, bestScore = separator, split+alike
		}
	}
	return best
}

// padded reports a row that was cut just before a comma: exports put a tab there to keep a long number as text.
func padded(cells []string) bool {
	return strings.HasPrefix(cells[1], ",") || len(cells) == 2 && (cells[0] == "" || cells[1] == "")
}

// splitter cuts text into rows. encoding/csv cannot: with LazyQuotes, a space after a closing quote
// makes it swallow the rows that follow.
type splitter struct {
	rest      string
	separator byte
	line      int
	width     int
}

func (s *splitter) row() []string {
	cells := make([]string, 0, s.width)
	for more := true; more && len(cells) <= maxColumns; {
		cell, ok := s.quoted()
		if !ok {
			end := 0
			for end < len(s.rest) && s.rest[end] != s.separator && s.rest[end] != '\n' {
				end++
			}
			cell, s.rest = s.rest[:end], s.rest[end:]
		}
		cells = append(cells, strings.TrimSpace(cell))
		more = s.rest != "" && s.rest[0] == s.separator
		s.rest = s.rest[min(1, len(s.rest)):]
	}
	s.line, s.width = s.line+1, len(cells)
	return cells
}

// quoted takes a cell in quotes, or in Excel's ="…". A quote that nothing closes is only a character.
func (s *splitter) quoted() (string, bool) {
	body, ok := strings.CutPrefix(strings.TrimPrefix(s.skipPadding(s.rest), "="), `"`)
	for at, stray := 0, false; ok; {
		next := strings.IndexByte(body[at:], '"')
		if next < 0 {
			break
		}
		crossed := strings.Contains(body[at:at+next], "\n")
		if at += next + 1; stray && crossed {
			break
		}
		if strings.HasPrefix(body[at:], `"`) {
			at++
			continue
		}
		if after := s.skipPadding(body[at:]); after == "" || after[0] == s.separator || after[0] == '\n' {
			s.rest, s.line = after, s.line+strings.Count(body[:at], "\n")
			return strings.ReplaceAll(body[:at-1], `""`, `"`), true
		}
		if !stray && strings.Contains(body[:at], "\n") {
			break
		}
		stray = true
	}
	return "", false
}

func (s *splitter) skipPadding(text string) string {
	for text != "" && text[0] != s.separator && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}
