package plan

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/nod/nod/internal/model"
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

// ends shortens a text by its middle, since a thread's latest lines matter as much as its first.
func ends(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit/2]) + " … " + string(runes[len(runes)-limit/2:])
}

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
	if quote := cmp.Or(j.Quote, j.Thread); quote != "" {
		content.WriteString(quoted(ends(quote, maxQuote)))
	}
	return model.Message{Role: model.User, Content: content.String() + text}
}
