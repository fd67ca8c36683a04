package slack

import (
	"cmp"
	"context"
	"strings"

	"github.com/nod/nod/bot"
)

// tap is the payload of a block_actions interaction.
type tap struct {
	Type string
	User struct {
		ID   string
		Team string `json:"team_id"`
	}
	Container struct {
		Channel   string `json:"channel_id"`
		TS        string `json:"message_ts"`
		Thread    string `json:"thread_ts"`
		Ephemeral bool   `json:"is_ephemeral"`
	}
	Message struct {
		Thread string `json:"thread_ts"`
	}
	ResponseURL string `json:"response_url"`
	Actions     []struct {
		Value string
		Block string `json:"block_id"`
		TS    string `json:"action_ts"`
	}
}

func (t *tap) id() bot.MessageID { return bot.MessageID("tap-" + t.User.ID + "-" + t.Actions[0].TS) }
func (t *tap) chat() string      { return t.Container.Channel }
func (t *tap) user() string      { return t.User.ID }

func (t *tap) isFor(identity) bool {
	return t.Type == "block_actions" && t.chat() != "" && t.user() != "" && len(t.Actions) > 0 && t.Actions[0].Value != ""
}

func (t *tap) incoming(ctx context.Context, a *Adapter) (bot.Incoming, error) {
	in := bot.Incoming{ID: t.id(), Sender: a.sender(ctx, t.User.ID, t.User.Team), Button: t.Actions[0].Value}
	if t.Container.Ephemeral {
		name, _, _ := strings.Cut(t.Actions[0].Block, rowMark)
		in.From = aside(t.chat(), t.user(), tapVia(t.ResponseURL, bot.MessageID(name)))
		return in, nil
	}
	tapped := bot.MessageID(t.Container.TS)
	in.From = bot.Address{Chat: t.chat(), ReplyTo: tapped, Via: tapVia(t.ResponseURL, tapped)}
	// A message with replies names itself as its thread.
	if thread := cmp.Or(t.Container.Thread, t.Message.Thread); thread != t.Container.TS {
		in.From.Thread = thread
	}
	// The only DM in which the bot can leave a lasting message is its own.
	in.Private = isDM(t.chat())
	return in, nil
}
