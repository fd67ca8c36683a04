package data

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/table"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

var (
	camelCase = lazy.Compile(`(\p{Ll})(\p{Lu})`)
	bracketed = lazy.Compile(`\s*[(（\[].*[)）\]]`)
)

func vocabulary(topic string) []string { return locales.Words("analyze_table.words." + topic) }

// terms are a text's words, or its Chinese characters, without case and plural.
type terms []string

func termsOf(text string) terms {
	all := words.Terms(strings.ReplaceAll(camelCase.ReplaceAllString(text, "$1 $2"), "_", " "))
	for i, word := range all {
		if stem, ok := strings.CutSuffix(word, "ies"); ok && len(stem) > 2 {
			all[i] = stem + "y"
		} else if len(word) > 3 && !strings.HasSuffix(word, "ss") {
			all[i] = strings.TrimSuffix(word, "s")
			for _, ending := range []string{"che", "she", "sse", "xe"} {
				if strings.HasSuffix(all[i], ending) {
					all[i] = strings.TrimSuffix(all[i], "e")
				}
			}
		}
	}
	return all
}

// index returns where a phrase stands, or -1.
func (t terms) index(phrase terms) int {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(t); i++ {
		if slices.Equal(t[i:i+len(phrase)], phrase) {
			return i
		}
	}
	return -1
}

// take is index, and blanks the phrase so that nothing else can claim it.
func (t terms) take(phrase terms) int {
	at := t.index(phrase)
	if at >= 0 {
		clear(t[at : at+len(phrase)])
	}
	return at
}

func (t terms) has(topic string) bool {
	return slices.ContainsFunc(vocabulary(topic), func(phrase string) bool { return t.index(termsOf(phrase)) >= 0 })
}

// isOne reports whether the terms are exactly a phrase of one of the topics.
func (t terms) isOne(topics ...string) bool {
	return slices.ContainsFunc(topics, func(topic string) bool {
		return slices.ContainsFunc(vocabulary(topic), func(phrase string) bool { return slices.Equal(t, termsOf(phrase)) })
	})
}

// mention is where a request names a column. Several columns may answer to a part of a name.
type mention struct {
	at      int
	columns []*table.Column
}

// takeNames finds the columns that are named in full, with or without what their names have in brackets.
func (t terms) takeNames(columns []*table.Column) []mention {
	columns = slices.Clone(columns)
	slices.SortStableFunc(columns, func(a, b *table.Column) int { return cmp.Compare(len(b.Name), len(a.Name)) })
	var found []mention
	for _, c := range columns {
		at := t.take(termsOf(c.Name))
		if at < 0 {
			at = t.take(termsOf(bracketed.ReplaceAllString(c.Name, "")))
		}
		if at >= 0 {
			found = append(found, mention{at, []*table.Column{c}})
			for t.take(termsOf(c.Name)) >= 0 {
				continue
			}
		}
	}
	return found
}

// takeParts finds columns by a word, or two Chinese characters, of their names.
func (t terms) takeParts(columns []*table.Column) []mention {
	names := make([]terms, len(columns))
	for i, c := range columns {
		names[i] = termsOf(c.Name)
	}
	var found []mention
	for at := range t {
		part := t[at : at+1]
		if first, _ := utf8.DecodeRuneInString(t[at]); unicode.Is(unicode.Han, first) {
			if part = t[at:min(at+2, len(t))]; len(part) < 2 {
				continue
			}
		} else if len(t[at]) < 3 {
			continue
		}
		m := mention{at: at}
		for i, name := range names {
			if name.index(part) >= 0 || len(part) == 1 && slices.ContainsFunc(name, func(word string) bool { return abridged(word, part[0]) }) {
				m.columns = append(m.columns, columns[i])
			}
		}
		if len(m.columns) == 0 || part.isOne("filler", "sum", "mean", "count", "by", "top", "bottom", "max", "min", "chart") {
			continue
		}
		clear(part)
		// The next word may narrow the choice.
		if last := len(found) - 1; last >= 0 && at-found[last].at <= 2 {
			both := slices.DeleteFunc(slices.Clone(m.columns), func(c *table.Column) bool { return !slices.Contains(found[last].columns, c) })
			if len(both) > 0 {
				found[last].columns = both
				continue
			}
		}
		found = append(found, m)
	}
	return found
}

func abridged(a, b string) bool {
	return min(len(a), len(b)) >= 4 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}
