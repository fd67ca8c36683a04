package bot

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// maxText is a message's limit, in characters.
	maxText = 20000
	// maxToolText is that of /tool, which no model reads. It leaves room for the escapes in a file's content.
	maxToolText = 8_000_000
	// maxWorking is how many requests may be under way or in line in one conversation.
	maxWorking = 50
)

// Receipt is what came of an input.
type Receipt struct {
	// Notice is for the sender, at once.
	Notice string
	// Run is the run that the input started or moved, if any.
	Run string
}

// A conversation is a chat, or a thread in one.
func conversationOf(platform string, at Address) string {
	return platform + ":" + url.QueryEscape(at.Chat) + ":" + url.QueryEscape(at.Thread)
}

func addressOf(conversation string) (platform string, at Address) {
	platform, rest, _ := strings.Cut(conversation, ":")
	chat, thread, _ := strings.Cut(rest, ":")
	at.Chat, _ = url.QueryUnescape(chat)
	at.Thread, _ = url.QueryUnescape(thread)
	return platform, at
}

// Accept checks the sender and stores the input. When it returns no error, the input cannot be lost.
func (b *Bot) Accept(ctx context.Context, platform string, in Incoming) (Receipt, error) {
	ctx = store.Urgent(ctx)
	in, hadSecret := b.filtered(in)
	if handled, err := b.aside(ctx, platform, in); handled || err != nil {
		return Receipt{}, err
	}
	if receipt, settled, err := b.screen(ctx, platform, &in); settled || err != nil {
		return receipt, err
	}
	who, err := b.identify(ctx, platform, in)
	if err != nil {
		return Receipt{}, fmt.Errorf("identify the sender: %w", err)
	}
	run := b.runFor(who, platform, in)
	if in.Button != "" {
		tapped, err := b.agent.Tap(ctx, in.Button, run, func(tx store.Tx, tapped agent.Tapped) error {
			return renewHandle(tx, tapped, in.From)
		})
		return Receipt{Notice: tapped.Notice, Run: tapped.Run}, err
	}
	if in.Edited {
		var changed bool
		if run, changed, err = b.revised(ctx, run); !changed || err != nil {
			return Receipt{}, err
		}
		in.Files = nil // an edit changes only the words
	}
	if err := b.receive(ctx, run, platform, in); err != nil {
		return Receipt{}, fmt.Errorf("store the message: %w", err)
	}
	receipt := Receipt{Run: run.ID}
	if hadSecret && !run.Unaddressed {
		receipt.Notice = run.Lang.T("filter.secret_hidden")
	}
	return receipt, nil
}

func (b *Bot) runFor(who person, platform string, in Incoming) agent.Run {
	run := b.runOf(who)
	run.ID = ids.Of(platform, in.From.Chat, string(in.ID))
	run.Conversation, run.Address = conversationOf(platform, in.From), tools.JSON(in.From)
	run.Admin = b.owns(who, accountOf(platform, in.Sender.ID))
	run.Private, run.Destination, run.Text = in.Private, run.Conversation, strings.TrimSpace(in.Text)
	if !in.Private {
		run.Owner = "chat:" + conversationOf(platform, Address{Chat: in.From.Chat})
	}
	_, run.Paced = b.adapters[platform].(Paced)
	if run.Unaddressed = in.Unaddressed; in.OpensThread {
		run.Destination = conversationOf(platform, Address{Chat: in.From.Chat})
	}
	if in.Forwarded {
		run.Text, run.Quote = "", words.Clip(run.Text, maxText)
	}
	return run
}

func (b *Bot) receive(ctx context.Context, run agent.Run, platform string, in Incoming) error {
	if isSpoken(run, in) {
		return b.receiveVoice(ctx, run, platform, in)
	}
	if b.opts.Filter.Blocks(run.Text) {
		return b.refuseBlocked(ctx, run)
	}
	limit := maxText
	if name, _, _ := commandIn(run.Text); name == "tool" && run.Admin {
		limit = maxToolText
	}
	if length := utf8.RuneCountInString(run.Text); length > limit {
		run.Text = words.Clip(run.Text, 100)
		return b.agent.Answer(ctx, run, run.Lang.T("message.too_long", "Length", length, "Limit", limit), true)
	}
	files, refusal, err := b.keepFiles(ctx, run, in.Files)
	if run.Files = append(run.Files, files...); err != nil {
		return err
	}
	if refusal != "" {
		return b.agent.Answer(ctx, run, refusal, true)
	}
	if name, rest, ok := commandIn(run.Text); ok {
		// A command is about the message that it replies to, but does not read it.
		if err := b.store.View(ctx, func(tx store.Tx) error { return addQuote(tx, &run, platform, in) }); err != nil {
			return err
		}
		run.Quote = ""
		return b.command(ctx, run, name, rest)
	}
	if run.Text == "" {
		if joined, err := b.agent.Join(ctx, run); joined || err != nil || run.Unaddressed {
			return err
		}
		if run.Request = b.openUnasked(run.Files); run.Request != nil {
			return b.start(ctx, run)
		}
		return b.agent.Answer(ctx, run, wordless(run), false)
	}
	working, err := store.Read(ctx, b.store, func(tx store.Tx) (int, error) {
		if err := addQuote(tx, &run, platform, in); err != nil {
			return 0, err
		}
		return b.agent.Working(tx, run.Conversation)
	})
	if err != nil {
		return err
	}
	if score := thumbIn(run.Text); score != 0 {
		return b.agent.RateLatest(ctx, run, score)
	}
	if in.Earlier != nil {
		run.Thread = transcript(in.Earlier(ctx))
	}
	if working >= maxWorking {
		return b.agent.Answer(ctx, run, run.Lang.T("message.too_many", "Limit", maxWorking), true)
	}
	return b.start(ctx, run)
}

func (b *Bot) start(ctx context.Context, run agent.Run) error {
	if run.Corrects != "" {
		return b.agent.Correct(ctx, run)
	}
	return b.store.Update(ctx, func(tx store.Tx) error { return b.agent.Start(tx, run) })
}

func addQuote(tx store.Tx, run *agent.Run, platform string, in Incoming) (err error) {
	if in.Quote != nil {
		run.Quote = words.Clip(in.Quote.Text, maxText)
		run.About, _, err = store.Get[string](tx, postKey(platform, in.From.Chat, in.Quote.ID))
	}
	return err
}

// wordless answers a message that asks nothing.
func wordless(run agent.Run) string {
	switch {
	case len(run.Files) > 0:
		names := make([]string, len(run.Files))
		for i, file := range run.Files {
			names[i] = file.Name
		}
		return run.Lang.T("message.file_kept", "Names", strings.Join(names, ", "))
	case run.Quote != "":
		return run.Lang.T("message.forwarded")
	}
	return run.Lang.T("message.empty")
}
