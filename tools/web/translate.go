package web

import (
	"context"
	"strings"
	"time"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	translationTime   = 20 * time.Second
	translationTokens = 24
)

// translated returns a few words in another language, or nothing if the model cannot give them.
func translated(ctx context.Context, call tools.Call, text string, into locales.Lang) string {
	ctx, cancel := context.WithTimeout(ctx, translationTime)
	defer cancel()
	answer, err := call.Model.Ask(ctx, tools.Question{
		Instruction: into.T("translating.instruction"), Examples: [][2]string{{into.T("translating.given"), into.T("translating.answer")}},
		Text: text, MaxTokens: translationTokens,
	})
	answer, _, _ = strings.Cut(strings.TrimSpace(answer), "\n")
	if err != nil || words.HasHan(answer) != (into == locales.Chinese) {
		return ""
	}
	return strings.Trim(answer, marks+`"“”`)
}
