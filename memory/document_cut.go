package memory

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
)

// passageTokens is about what a small embedding model takes in, and what fits on a phone.
const passageTokens = 160

var passageBreak = lazy.Compile(`[.!?]\s+|[。！？；]\s*|\n+`)

// cut returns a text in passages, which end with a paragraph or a sentence where they can.
func cut(text string) []string {
	var passages []string
	start, at, size := 0, 0, 0
	flush := func() {
		if passage := strings.TrimSpace(text[start:at]); passage != "" {
			passages = append(passages, passage)
		}
		start, size = at, 0
	}
	for _, end := range append(passageBreak.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		next := text[at:end[1]]
		if size+model.Tokens(next) > passageTokens {
			flush()
		}
		for _, word := range splitLong(next) {
			if size+model.Tokens(word) > 2*passageTokens {
				flush()
			}
			at, size = at+len(word), size+model.Tokens(word)
		}
		if strings.HasSuffix(next, "\n\n") && size >= passageTokens/8 {
			flush()
		}
	}
	flush()
	return passages
}

// splitLong returns a sentence whole or, if it is longer than a passage, in words and short runs of characters.
func splitLong(sentence string) []string {
	if model.Tokens(sentence) <= passageTokens {
		return []string{sentence}
	}
	var pieces []string
	for word := range strings.SplitAfterSeq(sentence, " ") {
		start := 0
		for i := range word {
			if i-start >= passageTokens/2 {
				pieces, start = append(pieces, word[start:i]), i
			}
		}
		pieces = append(pieces, word[start:])
	}
	return pieces
}

// leading drops the hits that are far behind the best.
func leading(hits []Hit) []Hit {
	return slices.DeleteFunc(slices.Clone(hits), func(h Hit) bool { return h.Score < hits[0].Score/2 })
}
