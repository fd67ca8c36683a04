package slack

import (
	"cmp"
	"context"
	"html"
	"log/slog"
	"strconv"
	"strings"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/words"
)

const (
	shortcutID = "ask_nod"
	// The blocks of its modal. Those that show the message also carry it to the submission.
	pickBlock, ownBlock, quoteBlock = "pick", "own", "quote-"
	// maxQuoted is as much as the bot reads of a quotation, in characters.
	maxQuoted = 20000
)

// openShortcut asks what to do with a message.
func (l *listener) openShortcut(ctx context.Context, d delivery, i *interaction) {
	d.ack(nil)
	sender := l.visitor(ctx, i.User.ID, i.User.Team)
	lang, allowed, err := l.desk.Language(ctx, sender)
	if err != nil {
		slog.Warn("Slack shortcut not served", "error", err)
		return
	}
	if !allowed { // the bot answers as it does any stranger, and never sees the message
		l.ask(ctx, func(any) {}, func() {}, i.User.ID, bot.Incoming{ID: bot.MessageID("shortcut-" + i.Trigger), Sender: sender, Text: help})
		return
	}
	texts := []string{i.Message.Text}
	for _, attachment := range i.Message.Attachments {
		texts = append(texts, attachment.Text)
	}
	lookups, cancel := context.WithTimeout(ctx, lateLookups)
	defer cancel()
	quoted := passages(words.Clip(strings.TrimSpace(l.typed(lookups, strings.Join(texts, "\n\n"))), maxQuoted))
	var options []*slack.OptionBlockObject
	for _, name := range []string{"summarize", "remind", "list"} {
		request := lang.T("shortcut." + name)
		options = append(options, slack.NewOptionBlockObject(request, caption(request, maxLabel), nil))
	}
	blocks := []slack.Block{
		slack.NewInputBlock(pickBlock, caption(lang.T("shortcut.what"), maxInputLabel), nil, slack.NewRadioButtonsBlockElement(inputAction, options...)).WithOptional(true),
		slack.NewInputBlock(ownBlock, caption(lang.T("shortcut.own"), maxInputLabel), nil, slack.NewPlainTextInputBlockElement(nil, inputAction)).WithOptional(true),
		footnote(lang.T("shortcut.note")), slack.NewDividerBlock(),
	}
	for n, section := range quoted {
		section.BlockID = quoteBlock + strconv.Itoa(n)
		blocks = append(blocks, section)
	}
	view := modal(lang, "shortcut", blocks)
	switch view.CallbackID = shortcutID; {
	case len(quoted) == 0:
		l.tell(ctx, i.User.ID, lang.T("shortcut.no_text"))
	case !l.openModal(ctx, i.Trigger, view):
		l.tell(ctx, i.User.ID, lang.T("shortcut.not_opened"))
	}
}

// submitShortcut makes the request a message in the DM, where a question can be answered. It quotes the message, as outside text.
func (l *listener) submitShortcut(ctx context.Context, d delivery, i *interaction) {
	values := i.View.State.Values
	in := bot.Incoming{
		ID: bot.MessageID("shortcut-" + i.View.ID), Sender: l.visitor(ctx, i.User.ID, i.User.Team), Quote: &bot.Quote{},
		Text: cmp.Or(strings.TrimSpace(values[ownBlock][inputAction].Value), values[pickBlock][inputAction].Selected.Value),
	}
	if in.Text == "" {
		lang, _, _ := l.desk.Language(ctx, in.Sender)
		d.ack(slack.NewErrorsViewSubmissionResponse(map[string]string{ownBlock: lang.T("shortcut.neither")}))
		return
	}
	for _, block := range i.View.Blocks {
		if strings.HasPrefix(block.ID, quoteBlock) {
			in.Quote.Text += html.UnescapeString(block.Text.Text)
		}
	}
	l.ask(ctx, d.ack, d.refuse, i.User.ID, in)
}

// ask passes an input to the bot as from a user's DM.
func (l *listener) ask(ctx context.Context, ack func(any), refuse func(), user string, in bot.Incoming) {
	in.From, in.Private = l.dmOf(ctx, user), true
	notice, err := l.accept(ctx, in)
	if err != nil {
		slog.Warn("Slack input not stored", "error", err)
		refuse()
		return
	}
	if ack(nil); notice != "" {
		l.tell(ctx, user, notice)
	}
}
