package plan

import (
	"context"
	"fmt"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// maxQuote bounds a quotation, in characters.
const maxQuote = 2000

func languageName(lang locales.Lang) string {
	if lang == locales.Chinese {
		return "Chinese (中文)"
	}
	return "English"
}

func quoted(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") + "\n\n" }

func (j *job) facts(ctx context.Context) []string {
	if j.Recall == nil {
		return nil
	}
	return j.Recall(ctx)
}

func (j *job) factLines(facts []string) []string {
	lines := make([]string, len(facts))
	for i, fact := range facts {
		lines[i] = j.Lang.T("prompt.fact", "Fact", fact)
	}
	return lines
}

// newest returns the last user message. Whatever changes between turns goes here, so that the prefix stays cached.
func (j *job) newest(text string, notes ...string) model.Message {
	var content strings.Builder
	for _, note := range notes {
		content.WriteString(note + "\n")
	}
	if len(j.Files) > 0 {
		fmt.Fprintf(&content, "Attached files: %s\n", strings.Join(fileNames(j.Files), ", "))
	}
	if j.Quote != "" {
		content.WriteString(quoted(words.Clip(j.Quote, maxQuote)))
	}
	return model.Message{Role: model.User, Content: content.String() + text}
}
