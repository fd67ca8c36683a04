// Package filter keeps the owner's banned words, and secrets, out of what goes in and out.
package filter

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/locales"
)

// Mark stands for what was taken out of a message or a prompt. Markdown would read asterisks as emphasis.
const Mark = "•••"

// Rules say what is filtered, beside the well-known shapes of secrets.
type Rules struct {
	// Words and Patterns, which are regular expressions, are the owner's.
	Words, Patterns []string
	Secrets         []string
}

// Filter applies Rules. A nil one lets everything pass.
type Filter struct {
	words    []string // folded
	patterns []*regexp.Regexp
	secrets  Secrets
}

// New returns a filter, or says which pattern is unusable.
func New(r Rules) (*Filter, error) {
	f := &Filter{secrets: NewSecrets(r.Secrets)}
	for _, word := range r.Words {
		if word = strings.TrimSpace(fold(word).text); word != "" {
			f.words = append(f.words, word)
		}
	}
	for i, pattern := range r.Patterns {
		compiled, err := regexp.Compile("(?i)" + pattern)
		if err != nil {
			return nil, locales.Fail(nil, "filter.bad_pattern", "Number", i+1, "Cause", err.Error())
		}
		if compiled.MatchString("") {
			return nil, locales.Fail(nil, "filter.matches_all", "Number", i+1)
		}
		f.patterns = append(f.patterns, compiled)
	}
	return f, nil
}

// Blocks reports whether a text has one of the owner's words or patterns.
func (f *Filter) Blocks(text string) bool { return f != nil && len(f.banned(text)) > 0 }

// HasSecret reports whether Hide would change a text.
func (f *Filter) HasSecret(text string) bool { return f != nil && len(f.secrets.find(text)) > 0 }

// Hide returns a text with a Mark for each secret.
func (f *Filter) Hide(text string) string {
	if f == nil {
		return text
	}
	return f.secrets.Replace(text, Mark)
}

// Mask is Hide for the owner's words and patterns too.
func (f *Filter) Mask(text string) string {
	if f == nil {
		return text
	}
	return replace(text, f.find(text), Mark)
}

// MaskDraft is Mask for a text that is still growing. It holds back an ending that may yet become something to mask.
func (f *Filter) MaskDraft(text string) string {
	// patternLag is in characters. Whether a pattern will match cannot be told from a beginning.
	const patternLag = 40
	if f == nil {
		return text
	}
	end := f.secrets.begunAt(text)
	if len(f.words) > 0 {
		folded := fold(text)
		for _, word := range f.words {
			if at := begunAt(folded.text, word, 1); at < len(folded.text) && !joinedBefore(folded.text, at) {
				end = min(end, folded.from[at])
			}
		}
	}
	if len(f.patterns) > 0 {
		runes := []rune(text)
		end = min(end, len(string(runes[:max(len(runes)-patternLag, 0)])))
	}
	var shown []span
	for _, s := range f.find(text) {
		if s.from < end {
			shown = append(shown, span{s.from, min(s.to, end)})
		}
	}
	return replace(text[:end], shown, Mark)
}

func (f *Filter) find(text string) []span { return append(f.secrets.find(text), f.banned(text)...) }

func (f *Filter) banned(text string) (found []span) {
	if len(f.words)+len(f.patterns) == 0 {
		return nil
	}
	folded := fold(text)
	for _, word := range f.words {
		for _, s := range occurrences(folded.text, word, true) {
			found = append(found, folded.source(s))
		}
	}
	// A pattern may be written for the text as it is, with its line breaks and full-width signs.
	for _, pattern := range f.patterns {
		for _, m := range pattern.FindAllStringIndex(text, -1) {
			found = append(found, span{m[0], m[1]})
		}
		for _, m := range pattern.FindAllStringIndex(folded.text, -1) {
			if m[0] < m[1] {
				found = append(found, folded.source(span{m[0], m[1]}))
			}
		}
	}
	return slices.DeleteFunc(found, func(s span) bool { return s.from == s.to })
}

// span is a part of a text, in bytes.
type span struct{ from, to int }

// replace puts one mark for each run of spans that touch.
func replace(text string, spans []span, mark string) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return a.from - b.from })
	var out strings.Builder
	at := 0
	for i, s := range spans {
		if i == 0 || s.from > at {
			out.WriteString(text[at:s.from] + mark)
		}
		at = max(at, s.to)
	}
	return out.String() + text[at:]
}

// occurrences finds a part in a text. With whole, it leaves out those inside a longer word.
func occurrences(text, part string, whole bool) (found []span) {
	for at := 0; ; {
		i := strings.Index(text[at:], part)
		if i < 0 {
			return found
		}
		s := span{at + i, at + i + len(part)}
		if at = s.from + 1; !whole || !joinedBefore(text, s.from) && !joinedBefore(text, s.to) {
			found = append(found, s)
		}
	}
}

// joinedBefore reports that a place is in the middle of a word. Scripts without spaces have no such places.
func joinedBefore(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return inWord(before) && inWord(after)
}

func inWord(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

// begunAt returns where the longest ending of a text starts that is a beginning of whole, of at least so many bytes.
// It returns the text's length if there is none.
func begunAt(text, whole string, least int) int {
	for n := min(len(whole)-1, len(text)); n >= least; n-- {
		if strings.HasSuffix(text, whole[:n]) {
			return len(text) - n
		}
	}
	return len(text)
}
