package bot

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
)

// aside handles an input that asks for no answer: a reaction, or a line that is not for Nod. It reports false for any other.
// A stranger gets no word for either.
func (b *Bot) aside(ctx context.Context, platform string, in Incoming) (handled bool, err error) {
	if in.Reaction == nil && !in.Unaddressed {
		return false, nil
	}
	if allowed, err := b.allows(ctx, platform, in.Sender.ID); !allowed {
		return true, err
	}
	var person, key string
	err = b.store.View(ctx, func(tx store.Tx) (err error) {
		if person, _, err = store.Get[string](tx, accountKey(platform+":"+in.Sender.ID)); in.Reaction != nil && err == nil {
			key, _, err = store.Get[string](tx, postKey(platform, in.From.Chat, in.Reaction.To))
		}
		return err
	})
	if person == "" || err != nil {
		return true, err
	}
	if in.Reaction != nil {
		return true, b.agent.Rate(ctx, key, person, in.Reaction.Score)
	}
	attends, err := b.agent.Attends(ctx, conversationOf(platform, in.From), person)
	return !attends, err
}

// transcript words a thread's lines. Of a long one it keeps the first and the latest.
func transcript(lines []Line) string {
	const maxLine = 2000
	texts, size := make([]string, len(lines)), 0
	for i, line := range lines {
		texts[i] = words.OneLine(line.Name) + ": " + words.Clip(words.OneLine(line.Text), maxLine)
		size += utf8.RuneCountInString(texts[i]) + 1
	}
	skip := 0
	for ; size > maxText; skip++ {
		size -= utf8.RuneCountInString(texts[1+skip]) + 1
	}
	return strings.Join(slices.Delete(texts, min(1, skip), min(1, skip)+skip), "\n")
}

// thumbIn reads a message that is only a thumb, in any skin tone.
func thumbIn(text string) (score int) {
	switch strings.TrimRight(text, "🏻🏼🏽🏾🏿\ufe0f") {
	case "👍", ":+1:", ":thumbsup:":
		return 1
	case "👎", ":-1:", ":thumbsdown:":
		return -1
	}
	return 0
}

// revised returns the run for an edited message, or false if the edit asks for nothing new.
// A command that needs no planning is not run again for an edit.
func (b *Bot) revised(ctx context.Context, run agent.Run) (agent.Run, bool, error) {
	name, _, isCommand := commandIn(run.Text)
	if _, planned := b.opts.Agent.Tools.Command(name); isCommand && !planned || run.Text == "" || thumbIn(run.Text) != 0 {
		return run, false, nil
	}
	return b.agent.Revised(ctx, run)
}
