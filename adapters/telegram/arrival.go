package telegram

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"time"

	"github.com/go-telegram/bot/models"
)

// arrival is an update at the webhook. safe hears whether it is stored.
type arrival struct {
	raw    json.RawMessage
	update models.Update
	safe   chan bool
}

// takeArrivals handles the webhook's updates one by one. Telegram sends an album's next part only
// once the last is confirmed, so parts wait in the state until a pause, or their chat's next message.
func (l *listener) takeArrivals(ctx context.Context, arrivals <-chan arrival) {
	due := map[int64]time.Time{} // by chat
	for {
		var chat int64
		var quiet <-chan time.Time
		for other, at := range due {
			if chat == 0 || at.Before(due[chat]) {
				chat = other
			}
		}
		if chat != 0 {
			quiet = time.After(time.Until(due[chat]))
		}
		var began time.Time
		select {
		case <-ctx.Done():
			return
		case began = <-quiet:
			delete(due, chat)
			l.releaseParts(ctx, func(u models.Update) bool { return u.Message.Chat.ID == chat })
		case next := <-arrivals:
			began = time.Now()
			next.safe <- l.takeArrival(ctx, next)
			if albumOf(next.update) != "" {
				due[next.update.Message.Chat.ID] = began.Add(2 * albumPause) // each part takes a round trip
			}
		}
		for other, at := range due { // no part could come meanwhile
			due[other] = at.Add(time.Since(began))
		}
	}
}

func (l *listener) takeArrival(ctx context.Context, next arrival) (safe bool) {
	album := albumOf(next.update)
	if m := next.update.Message; m != nil {
		l.releaseParts(ctx, func(u models.Update) bool { return u.Message.Chat.ID == m.Chat.ID && albumOf(u) != album })
	}
	if album == "" {
		l.handle(ctx, []models.Update{next.update})
		return ctx.Err() == nil
	}
	err := l.state.change(func(s *saved) { // a part that comes again takes the place of its first copy
		s.Parts = append(slices.DeleteFunc(s.Parts, func(raw json.RawMessage) bool { return partIn(raw).ID == next.update.ID }), next.raw)
	})
	if err != nil {
		slog.Error("telegram: a part of an album was not stored", "error", err)
	}
	return err == nil
}

// releaseParts hands the chosen parts to the bot, and then forgets them.
func (l *listener) releaseParts(ctx context.Context, chosen func(models.Update) bool) {
	var batch []models.Update
	var rest []json.RawMessage
	for _, raw := range l.state.get().Parts {
		if part := partIn(raw); part.Message == nil || chosen(part) {
			batch = append(batch, part)
		} else {
			rest = append(rest, raw)
		}
	}
	if l.handle(ctx, batch); len(batch) == 0 || ctx.Err() != nil {
		return
	}
	if err := l.state.change(func(s *saved) { s.Parts = rest }); err != nil {
		slog.Warn("telegram: an album will be offered again", "error", err)
	}
}

func partIn(raw json.RawMessage) (part models.Update) {
	_ = json.Unmarshal(raw, &part) // it was read before it was stored
	return part
}
