package mail

import (
	"cmp"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

var (
	greeting    = lazy.Compile(`^(?i:(?:hi|hello|hey|dear)\b[^,\n!]{0,30}[,\n!]|[^，,：:！!\n]{0,8}[你您]好[，,：:！!\n])`)
	sentenceEnd = lazy.Compile(`[。\n]|[?!？！]|(?:\pL{4}|\PL)\.(?:\s|$)`) // not the dot of "Dr." or "a.m."
)

// subjectOf is the start of a body's first sentence after any greeting.
func subjectOf(body string) string {
	text := cmp.Or(strings.TrimSpace(greeting.ReplaceAllString(body, "")), body)
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		text = text[:end[1]]
	}
	text = cmp.Or(strings.TrimRight(words.Flat(text), ".。"), words.Flat(body))
	if words.HasHan(text) {
		return words.Clip(text, 25)
	}
	short := words.Clip(text, 60)
	if space := strings.LastIndex(short, " "); short != text && space > 0 {
		return short[:space] + "…"
	}
	return short
}
