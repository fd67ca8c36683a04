package slack

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"

	"github.com/nod/nod/bot"
)

// input is a message, a reaction, a slash command or a tap. Each type holds only the fields
// that the bot needs, so that a change elsewhere in a payload cannot lose it.
type input interface {
	// isFor reports whether the input is whole, from a person, and meant for the bot.
	isFor(self identity) bool
	id() bot.MessageID
	chat() string
	user() string
	// incoming does without whatever it cannot look up before ctx ends.
	incoming(ctx context.Context, a *Adapter) (bot.Incoming, error)
}

// decode returns the input in a delivery, or nil if it holds none for the bot.
func decode(d delivery, self identity) input {
	var in input
	switch d.kind {
	case kindEvent:
		in = &message{}
		if strings.HasPrefix(eventType(d), "reaction_") {
			in = &reaction{}
		}
	case kindCommand:
		in = &command{}
	case kindInteraction:
		in = &tap{}
	default:
		return nil
	}
	if err := json.Unmarshal(d.payload, in); err != nil {
		slog.Debug("Slack envelope not understood", "type", d.kind, "error", err)
		return nil
	}
	if !in.isFor(self) {
		return nil
	}
	return in
}

// revokes reports an event after which the tokens may no longer work.
func revokes(d delivery) bool {
	event := eventType(d)
	return event == "tokens_revoked" || event == "app_uninstalled"
}

func eventType(d delivery) string {
	var payload struct{ Event struct{ Type string } }
	_ = json.Unmarshal(d.payload, &payload)
	return payload.Event.Type
}
