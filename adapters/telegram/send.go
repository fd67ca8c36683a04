package telegram

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
	"github.com/rivo/uniseg"

	"github.com/nod/nod/bot"
)

// delivery is a message on its way out, and how far it has got.
type delivery struct {
	out   bot.Outgoing
	to    place
	parts []richText // those still to send
	// started reports that a part has arrived, so the rest neither edit nor reply.
	started bool
}

// Send posts or edits a message. In a group it is a reply to To.ReplyTo; in private, a Draft is shown as one.
// When a long message fails midway, sending it again goes on from the part that failed.
func (a *Adapter) Send(ctx context.Context, out bot.Outgoing) (bot.MessageID, error) {
	if a.unusable != nil {
		return "", a.unusable
	}
	to, err := a.placeOf(out.To)
	if err != nil {
		return "", fmt.Errorf("%w: %w", bot.ErrUndeliverable, err)
	}
	if wait := a.backlog.wait(to.chat); wait > 0 {
		return "", &bot.RetryAfter{Wait: wait}
	}
	d := a.backlog.resume(to, out)
	if d == nil {
		d = &delivery{out: out, to: to, parts: compose(out, to.isGroup()).split()}
	}
	if len(d.parts) == 0 {
		return "", fmt.Errorf("%w: it has no text", bot.ErrUndeliverable)
	}
	id, err := a.show(ctx, d)
	if pause := a.pauseFor(to, err); pause != nil {
		a.backlog.keep(to, d)
		return "", pause
	}
	switch {
	case err == nil:
		return id, nil
	case errors.Is(err, tg.ErrorForbidden), errors.Is(err, tg.ErrorBadRequest):
		return "", fmt.Errorf("%w: %w", bot.ErrUndeliverable, a.redact(err))
	}
	a.backlog.keep(to, d)
	return "", fmt.Errorf("send to Telegram: %w", a.redact(err))
}

// show keeps a passing state to one message, since only one can be rewritten.
func (a *Adapter) show(ctx context.Context, d *delivery) (bot.MessageID, error) {
	if d.out.Draft && d.out.Edit == "" && len(d.out.Buttons) == 0 && a.drafts.work(d.to) {
		if offered, err := a.sendDraft(ctx, d.to, d.parts[len(d.parts)-1]); offered {
			return "", err
		}
	}
	if d.out.Edit == "" {
		a.drafts.end(d.to)
	}
	if d.out.Passing {
		d.parts = d.parts[:1]
	}
	return a.sendParts(ctx, d)
}

// pauseFor begins the pause that a failure asks for, if any.
func (a *Adapter) pauseFor(to place, err error) *bot.RetryAfter {
	if own, ok := errors.AsType[*bot.RetryAfter](err); ok {
		return own
	}
	flood, ok := errors.AsType[*tg.TooManyRequestsError](err)
	if !ok {
		return nil
	}
	wait := time.Duration(max(flood.RetryAfter, 1)) * time.Second
	a.backlog.pause(to.chat, wait)
	return &bot.RetryAfter{Wait: wait}
}

// sendParts sends what is left. Each repair removes its own cause, so none is tried twice.
func (a *Adapter) sendParts(ctx context.Context, d *delivery) (id bot.MessageID, err error) {
	edit, followed := d.out.Edit, false
	for len(d.parts) > 0 {
		// A repair uses the turn of the try that failed. If it had to wait, it would be forgotten.
		if err == nil {
			if err = a.rates.take(ctx, d.to, d.out.Passing); err != nil {
				return "", err
			}
		}
		var number int
		number, err = a.sendPart(ctx, d, edit)
		moved, migrated := errors.AsType[*tg.MigrateError](err)
		switch {
		case err == nil && d.out.Passing:
			return a.messageID(d.to.chat, number), nil
		case err == nil:
			id, d.parts, d.started = a.messageID(d.to.chat, number), d.parts[1:], true
		case migrated && !followed:
			d.to.chat, followed = int64(moved.MigrateToChatID), true
		case edit != "" && says(err, "message to edit not found", "message can't be edited", "message_id_invalid"):
			edit = ""
		case errors.Is(err, tg.ErrorBadRequest) && !says(err, "not found") && len(d.parts[0].entities()) > 0:
			d.parts = slices.Concat(d.parts[0].plain(d.to.isGroup()).split(), d.parts[1:])
		default:
			return "", err
		}
	}
	return id, nil
}

func (a *Adapter) sendPart(ctx context.Context, d *delivery, edit bot.MessageID) (number int, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	params := &tg.SendMessageParams{
		ChatID: d.to.chat, MessageThreadID: d.to.topic, Text: d.parts[0].String(), Entities: d.parts[0].entities(),
		// A preview would have Telegram fetch an address that outside text may have put there.
		LinkPreviewOptions: &models.LinkPreviewOptions{IsDisabled: tg.True()},
	}
	if len(d.parts) == 1 && len(d.out.Buttons) > 0 {
		params.ReplyMarkup = keyboard(d.out.Buttons)
	}
	if number = a.messageNumber(d.to.chat, edit); number != 0 && !d.started {
		_, err = a.api.EditMessageText(ctx, &tg.EditMessageTextParams{
			ChatID: params.ChatID, MessageID: number, Text: params.Text, Entities: params.Entities,
			LinkPreviewOptions: params.LinkPreviewOptions, ReplyMarkup: params.ReplyMarkup,
		})
		if says(err, "message is not modified") {
			err = nil
		}
		return number, err
	}
	if parent := a.messageNumber(d.to.chat, d.out.To.ReplyTo); parent != 0 && d.to.isGroup() && !d.started {
		params.ReplyParameters = &models.ReplyParameters{MessageID: parent, AllowSendingWithoutReply: true}
	}
	sent, err := a.api.SendMessage(ctx, params)
	if err != nil {
		return 0, err
	}
	return sent.ID, nil
}

const (
	// rowWidth is how many Latin letters fit across a phone's row of buttons.
	rowWidth   = 30
	maxPerLine = 4
)

// keyboard puts buttons side by side while every label fits. Telegram shares a row equally and cuts the rest.
func keyboard(buttons []bot.Button) *models.InlineKeyboardMarkup {
	var rows [][]models.InlineKeyboardButton
	widest := 0
	for _, button := range buttons {
		key := models.InlineKeyboardButton{Text: button.Label, CallbackData: button.ID}
		if button.Primary {
			key.Style = "primary"
		}
		width, last := uniseg.StringWidth(button.Label), len(rows)-1
		if button.Extra { // a row of its own, where no thumb lands by habit
			width = rowWidth
		}
		if last >= 0 && len(rows[last]) < maxPerLine && (len(rows[last])+1)*max(widest, width) <= rowWidth {
			rows[last], widest = append(rows[last], key), max(widest, width)
		} else {
			rows, widest = append(rows, []models.InlineKeyboardButton{key}), width
		}
	}
	return &models.InlineKeyboardMarkup{InlineKeyboard: rows}
}
