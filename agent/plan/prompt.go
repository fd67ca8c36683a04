package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

const (
	// historySeconds is how long the model may need to read the history afresh.
	historySeconds = 10
	// slowRate is assumed, in tokens a second, until the model has been timed.
	slowRate = 35
	// maxTurn and maxQuote bound one earlier message and a quotation, in characters.
	maxTurn  = 600
	maxQuote = 2000
)

func languageName(lang locales.Lang) string {
	if lang == locales.Chinese {
		return "Chinese (中文)"
	}
	return "English"
}

func quoted(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") + "\n\n" }

// history returns the latest turns that the model reads in about ten seconds. It drops
// old turns several at a time, because each drop costs the server its cached prompt.
func (j *job) history(ctx context.Context, turns []Turn) []model.Message {
	const dropAtOnce = 4
	info, _ := j.model.Chatter(ctx)
	budget := int(max(info.ReadRate, slowRate) * historySeconds)
	if info.Window > 0 {
		budget = min(budget, info.Window/3)
	}
	turns = slices.DeleteFunc(slices.Clone(turns), func(t Turn) bool { return t.Message == "" || t.Reply == "" })
	var messages []model.Message
	total := 0
	for _, turn := range turns {
		asked, said := words.Clip(turn.Message, maxTurn), words.Clip(turn.Reply, maxTurn)
		messages = append(messages, model.Message{Role: model.User, Content: asked}, model.Message{Role: model.Assistant, Content: said})
		total += model.Tokens(asked + said)
	}
	for total > budget && len(messages) > 2 {
		drop := min(2*dropAtOnce, len(messages)/4*2)
		for _, message := range messages[:drop] {
			total -= model.Tokens(message.Content)
		}
		messages = messages[drop:]
	}
	return messages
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
	if j.Quote != "" {
		content.WriteString(quoted(words.Clip(j.Quote, maxQuote)))
	}
	return model.Message{Role: model.User, Content: content.String() + text}
}
