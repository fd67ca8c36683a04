package bot

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/filter"
	"github.com/nod/nod/locales"
)

// filtered returns an input without secrets, and with the owner's words masked in what others wrote.
// It reports whether the sender's message held a secret.
func (b *Bot) filtered(in Incoming) (_ Incoming, hadSecret bool) {
	f := b.opts.Filter
	text := f.Hide(in.Text)
	if hadSecret, in.Text = text != in.Text, text; in.Forwarded {
		in.Text = f.Mask(in.Text)
	}
	if in.Quote != nil {
		in.Quote = &Quote{ID: in.Quote.ID, Text: f.Mask(in.Quote.Text)}
	}
	if earlier := in.Earlier; earlier != nil {
		in.Earlier = func(ctx context.Context) (lines []Line) {
			for _, line := range earlier(ctx) {
				lines = append(lines, Line{Name: line.Name, Text: f.Mask(line.Text)})
			}
			return lines
		}
	}
	return in, hadSecret
}

// refuseBlocked answers a message that has one of the owner's words. Its run keeps nothing of it.
func (b *Bot) refuseBlocked(ctx context.Context, run agent.Run) error {
	if run.Unaddressed { // it may not be for Nod
		return nil
	}
	run.Text = filter.Mark
	return b.agent.Answer(ctx, run, run.Lang.T("filter.blocked"), true)
}

// mask returns what a message's text goes through. A card keeps the owner's words, since the person must see what they approve.
func (b *Bot) mask(isCard bool) func(string) string {
	if isCard {
		return b.opts.Filter.Hide
	}
	return b.opts.Filter.Mask
}

// masked returns a message as it may be shown.
func (b *Bot) masked(message agent.Message) agent.Message {
	mask := b.mask(slices.ContainsFunc(message.Buttons, func(button agent.Button) bool { return button.Primary }))
	message.Text, message.Buttons = mask(message.Text), slices.Clone(message.Buttons)
	for i := range message.Buttons {
		message.Buttons[i].Label = mask(message.Buttons[i].Label)
	}
	return message
}

// withheld returns why a file may not go to a chat, or nil. On the console it does not leave the machine.
func (b *Bot) withheld(platform string, file agent.File) error {
	if platform == b.opts.Console {
		return nil
	}
	content, _ := os.ReadFile(b.Locate(file)) // sending it reports that
	if b.opts.Filter.HasSecret(string(content)) {
		return errors.Join(ErrUndeliverable, locales.Fail(nil, "filter.file"))
	}
	return nil
}
