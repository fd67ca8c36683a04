package words

import (
	"slices"
	"strings"
)

// Locate returns where a text has a phrase as whole words, whatever their case and the marks between them.
func Locate(text, phrase string) (Span, bool) { return locate(text, wordsOf(text), phrase) }

// HasAny reports whether Locate finds one of the phrases.
func HasAny(text string, phrases []string) bool {
	own := wordsOf(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool {
		_, ok := locate(text, own, phrase)
		return ok
	})
}

func wordsOf(text string) []Span {
	return slices.DeleteFunc(Split(text), func(s Span) bool { return !s.IsWord() })
}

func locate(text string, own []Span, phrase string) (Span, bool) {
	want := Terms(phrase)
	for i := 0; len(want) > 0 && i+len(want) <= len(own); i++ {
		if spells(own[i:], want) {
			start, end := own[i].Start, own[i+len(want)-1].End
			return Span{Text: text[start:end], Start: start, End: end}, true
		}
	}
	return Span{}, false
}

// Remove puts a space in the place of each of the phrases in a text, the longest first where several begin alike.
func Remove(text string, phrases []string) string {
	terms := make([][]string, len(phrases))
	for i, phrase := range phrases {
		terms[i] = Terms(phrase)
	}
	var kept strings.Builder
	own, end := wordsOf(text), 0
	for i := 0; i < len(own); {
		size := 0
		for _, want := range terms {
			if len(want) > size && spells(own[i:], want) {
				size = len(want)
			}
		}
		if size > 0 {
			kept.WriteString(text[end:own[i].Start] + " ")
			end = own[i+size-1].End
		}
		i += max(size, 1)
	}
	return kept.String() + text[end:]
}

func spells(own []Span, want []string) bool {
	return len(own) >= len(want) && slices.EqualFunc(own[:len(want)], want, func(s Span, term string) bool { return Fold(s.Text) == term })
}
