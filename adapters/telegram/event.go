package telegram

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"

	"github.com/go-telegram/bot/models"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
)

// allowedUpdates is always sent. If it is left out, whatever another program once chose still holds.
var allowedUpdates = []string{
	models.AllowedUpdateMessage, models.AllowedUpdateEditedMessage, models.AllowedUpdateCallbackQuery,
	models.AllowedUpdateMessageReaction, models.AllowedUpdateMyChatMember, models.AllowedUpdateStoppedMessageGeneration,
}

// handleEvent deals with an update that is neither a new message nor a tap.
// None gets a notice: a stranger who reacts or edits has asked nothing.
func (l *listener) handleEvent(ctx context.Context, u models.Update) {
	var in bot.Incoming
	var forBot bool
	switch {
	case u.EditedMessage != nil:
		in, forBot = l.message([]*models.Message{u.EditedMessage})
		// A live location is edited with every step.
		in.Edited, forBot = true, forBot && in.Sender.ID != "" && in.Text != "" && u.EditedMessage.Location == nil
	case u.MessageReaction != nil:
		in, forBot = l.reaction(u.ID, u.MessageReaction)
	case u.StoppedMessageGeneration != nil:
		in, forBot = l.stop(u.StoppedMessageGeneration), true
	case u.MyChatMember != nil:
		change := u.MyChatMember
		slog.Info("telegram: the bot's standing in a chat has changed", "chat", change.Chat.ID, "status", change.NewChatMember.Type)
		if change.NewChatMember.Type == models.ChatMemberTypeBanned {
			l.drafts.end(place{chat: change.Chat.ID})
		}
	}
	if forBot {
		l.deliver(ctx, in)
	}
}

// reaction translates a change of thumbs. Telegram does not say whose message it is on.
func (l *listener) reaction(update int64, r *models.MessageReactionUpdated) (bot.Incoming, bool) {
	score := scoreOf(r.NewReaction)
	if r.User == nil || r.User.IsBot || score == scoreOf(r.OldReaction) {
		return bot.Incoming{}, false
	}
	return bot.Incoming{
		ID: bot.MessageID(fmt.Sprint("reaction:", update)), From: l.address(&models.Message{ID: r.MessageID, Chat: r.Chat}),
		Sender: sender(r.User), Private: r.Chat.Type == models.ChatTypePrivate,
		Reaction: &bot.Reaction{To: l.messageID(r.Chat.ID, r.MessageID), Score: score},
	}, true
}

func scoreOf(reactions []models.ReactionType) (score int) {
	for _, reaction := range reactions {
		if emoji := reaction.ReactionTypeEmoji; emoji != nil {
			score += map[string]int{"👍": 1, "👎": -1}[emoji.Emoji]
		}
	}
	return score
}

// stop translates a draft's Stop button. Drafts are in private chats, whose id is the person's.
func (l *listener) stop(stopped *models.MessageGenerationStopped) bot.Incoming {
	from := bot.Address{Chat: strconv.FormatInt(stopped.Chat.ID, 10)}
	if stopped.MessageThreadID > generalTopic {
		from.Thread = strconv.Itoa(stopped.MessageThreadID)
	}
	if at, err := l.placeOf(from); err == nil {
		l.drafts.end(at)
	}
	return bot.Incoming{
		ID: bot.MessageID(fmt.Sprint("stop:", stopped.DraftID)), From: from, Sender: bot.Sender{ID: from.Chat}, Private: true, Text: "/stop",
	}
}

// noteUpgrade stores a group's new id, which Telegram announces under both, before the update is confirmed.
func (l *listener) noteUpgrade(ctx context.Context, m *models.Message) {
	from, to := m.Chat.ID, m.MigrateToChatID
	if to == 0 {
		from, to = m.MigrateFromChatID, m.Chat.ID
	}
	for pauses := newPauses(); ctx.Err() == nil; _ = clock.Sleep(ctx, pauses.NextBackOff()) {
		err := l.state.change(func(s *saved) { s.Upgraded[from] = to })
		if err == nil {
			return
		}
		slog.Error("telegram: a group's new id was not stored; trying again", "error", err)
	}
}
