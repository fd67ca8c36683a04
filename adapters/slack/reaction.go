package slack

import (
	"context"
	"errors"
	"strings"

	"github.com/nod/nod/bot"
)

// reaction is the payload of a reaction_added or reaction_removed event.
type reaction struct {
	Shared bool `json:"is_ext_shared_channel"`
	Event  struct {
		Type, User, Reaction string

		Item   struct{ Channel, TS string }
		Author string `json:"item_user"`
		TS     string `json:"event_ts"`
	}
}

func (r *reaction) id() bot.MessageID {
	return bot.MessageID("reaction-" + r.user() + "-" + r.Event.TS)
}
func (r *reaction) chat() string { return r.Event.Item.Channel }
func (r *reaction) user() string { return r.Event.User }

func (r *reaction) score() int {
	switch emoji, _, _ := strings.Cut(r.Event.Reaction, "::"); emoji { // what follows is the skin tone
	case "+1", "thumbsup":
		return 1
	case "-1", "thumbsdown":
		return -1
	}
	return 0
}

func (r *reaction) isFor(self identity) bool {
	return r.score() != 0 && r.Event.Author == self.user && r.user() != "" && r.user() != self.user && r.chat() != ""
}

func (r *reaction) incoming(ctx context.Context, a *Adapter) (bot.Incoming, error) {
	p := a.profile(ctx, r.user())
	if r.Shared && p.team == "" {
		return bot.Incoming{}, errors.New("cannot tell the workspace of a sender in a shared channel")
	}
	team, thumb := "", &bot.Reaction{To: bot.MessageID(r.Event.Item.TS)}
	if r.Shared {
		team = p.team
	}
	if r.Event.Type == "reaction_added" {
		thumb.Score = r.score()
	}
	return bot.Incoming{
		ID: r.id(), From: bot.Address{Chat: r.chat()}, Sender: a.senderOf(p, r.user(), team), Private: isDM(r.chat()), Reaction: thumb,
	}, nil
}
