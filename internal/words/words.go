// Package words cuts English and Chinese text into words, and finds what code can recognise in it.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/nod/nod/internal/lazy"
)

// Span is a stretch of a text, in bytes.
type Span struct {
	Text       string
	Start, End int
}

// Overlaps reports whether two spans of one text share a byte.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// IsWord reports whether a span from Split is a word and not a mark.
func (s Span) IsWord() bool {
	r, _ := utf8.DecodeRuneInString(s.Text)
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

var (
	address = lazy.Compile(`[A-Za-z0-9][A-Za-z0-9._%+'-]*@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+`)
	link    = lazy.Compile(`(?i)https?://[!#-+\--;=?-~]+|\b(?:(?:[a-z0-9-]+\.)+[a-z]{2,}\b|localhost\b|\d{1,3}(?:\.\d{1,3}){3}\b)(?::\d+)?(?:/[!#-+\--;=?-~]*)?`)
)

// Split returns the words, single Chinese characters and marks of a text.
// An apostrophe between letters is part of its word.
func Split(text string) []Span {
	var spans []Span
	for start := 0; start < len(text); {
		first, size := utf8.DecodeRuneInString(text[start:])
		end := start + size
		for inWord(first) && end < len(text) {
			next, size := utf8.DecodeRuneInString(text[end:])
			if after, _ := utf8.DecodeRuneInString(text[end+size:]); !inWord(next) && (next != '\'' && next != '’' || !inWord(after)) {
				break
			}
			end += size
		}
		if !unicode.IsSpace(first) {
			spans = append(spans, Span{Text: text[start:end], Start: start, End: end})
		}
		start = end
	}
	return spans
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.Is(unicode.Han, r)
}

// Terms returns the words and single Chinese characters of a text, in lower case.
func Terms(text string) []string {
	var terms []string
	for _, span := range Split(text) {
		if span.IsWord() {
			terms = append(terms, Fold(span.Text))
		}
	}
	return terms
}

// Fold makes spellings equal that differ only in case or apostrophes.
func Fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

// Addresses returns the mail addresses in a text.
func Addresses(text string) []Span { return matches(address, text) }

// Links returns the web addresses in a text, with or without a scheme.
func Links(text string) []Span {
	blanked := address.ReplaceAllStringFunc(text, func(a string) string { return strings.Repeat(" ", len(a)) })
	links := matches(link, blanked)
	for i, l := range links {
		links[i].Text = strings.TrimRight(l.Text, ".;:!?)]'")
		links[i].End = l.Start + len(links[i].Text)
	}
	return links
}

func matches(pattern *lazy.Regexp, text string) []Span {
	var spans []Span
	for _, m := range pattern.FindAllStringIndex(text, -1) {
		spans = append(spans, Span{Text: text[m[0]:m[1]], Start: m[0], End: m[1]})
	}
	return spans
}

// Nearest returns the one name that given means: the same but for case and separators,
// or a slip of one letter (two in a long name). It reports false if none or several fit.
func Nearest(given string, names []string) (string, bool) {
	bare := strings.Join(Terms(given), "")
	limit := 0
	switch length := utf8.RuneCountInString(bare); {
	case length >= 12:
		limit = 2
	case length >= 4:
		limit = 1
	}
	best, bestDistance, ties := "", limit+1, 0
	for _, name := range names {
		if name == given {
			return name, true
		}
		switch d := levenshtein.ComputeDistance(bare, strings.Join(Terms(name), "")); {
		case d < bestDistance:
			best, bestDistance, ties = name, d, 1
		case d == bestDistance:
			ties++
		}
	}
	if best == "" || ties > 1 {
		return "", false
	}
	return best, true
}

// Clip shortens a text to at most limit characters, marking the cut.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	if limit < 1 {
		return ""
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// OneLine puts one space in the place of each run of white space, and none at the ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Flat is OneLine that also takes control characters for spaces.
func Flat(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// HasHan reports a text with a Chinese character.
func HasHan(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}
