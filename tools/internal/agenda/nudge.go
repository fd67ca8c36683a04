package agenda

import (
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
)

var shifting = lazy.Compile(`(?i)\b(?:back|forward|earlier|later|sooner|instead|rather than)\b|推迟|延后|提前|提早|往[前后]|[调改推][早晚]`)

// Nudge reads a move that has no "to": "half an hour later", "Friday instead". It returns the other words, and the new time.
func Nudge(message string) (which, phrase string, ok bool) {
	span, ok := when.FindRevision(message, time.Now())
	if !ok || span.Unclear || !shifting.MatchString(message) || len(when.Find(strings.Replace(message, span.Text, " ", 1), time.Now())) > 0 && !shifting.MatchString(span.Text) {
		return "", "", false
	}
	return strings.Replace(message, span.Text, " ", 1), span.Text, true
}
