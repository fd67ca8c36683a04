package filter

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// folded is a text in one case and width, with single spaces and no invisible characters.
type folded struct {
	text, original string
	// from holds, for each byte of text, where its character starts in the original.
	from []int
}

func fold(original string) folded {
	text, from := make([]byte, 0, len(original)), make([]int, 0, len(original))
	add := func(r rune, at int) {
		switch {
		case unicode.IsSpace(r) && len(text) > 0 && text[len(text)-1] == ' ':
			return
		case unicode.IsSpace(r):
			r = ' '
		case r == '’':
			r = '\''
		}
		for text = utf8.AppendRune(text, unicode.ToLower(r)); len(from) < len(text); {
			from = append(from, at)
		}
	}
	for at, r := range original {
		if r < utf8.RuneSelf {
			add(r, at)
		} else if !unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			for _, part := range norm.NFKD.String(string(r)) {
				add(part, at)
			}
		}
	}
	return folded{string(text), original, from}
}

// source returns the part of the original that a part of the folded text, which is not empty, came from.
func (f folded) source(s span) span {
	last := f.from[s.to-1]
	_, size := utf8.DecodeRuneInString(f.original[last:])
	return span{f.from[s.from], last + size}
}
