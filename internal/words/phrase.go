package words

import "slices"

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
		if slices.EqualFunc(own[i:i+len(want)], want, func(s Span, term string) bool { return Fold(s.Text) == term }) {
			start, end := own[i].Start, own[i+len(want)-1].End
			return Span{Text: text[start:end], Start: start, End: end}, true
		}
	}
	return Span{}, false
}
