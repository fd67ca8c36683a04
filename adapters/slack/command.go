package slack

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/locales"
)

// help is what a call with no words means.
const help = "/help"

const maxReceipt = 300

// command is the payload of the slash command, whatever name the workspace gave it.
type command struct {
	Team        string `json:"team_id"`
	Channel     string `json:"channel_id"`
	User        string `json:"user_id"`
	Trigger     string `json:"trigger_id"`
	ResponseURL string `json:"response_url"`
	Text        string
}

func (c *command) id() bot.MessageID   { return bot.MessageID("command-" + c.Trigger) }
func (c *command) chat() string        { return c.Channel }
func (c *command) user() string        { return c.User }
func (c *command) isFor(identity) bool { return c.Channel != "" && c.User != "" && c.Trigger != "" }

func (c *command) incoming(ctx context.Context, a *Adapter) (bot.Incoming, error) {
	in := bot.Incoming{ID: c.id(), From: aside(c.Channel, c.User, c.ResponseURL)}
	if a.isBotDM(ctx, c.User, c.Channel) {
		in.From, in.Private = bot.Address{Chat: c.Channel}, true
	}
	in.Sender = a.sender(ctx, c.User, c.Team)
	in.Text = asCommand(a.typed(ctx, c.Text), a.commands)
	return in, nil
}

// receipt is the sign of life that goes with the acknowledgement. It repeats the words, which Slack does not show.
func (c *command) receipt(in bot.Incoming) any {
	text := cmp.Or(in.Sender.Language, locales.English).T("slack.working", "Text", in.Text)
	return map[string]any{"response_type": "ephemeral", "text": clip(text, maxReceipt, units), "mrkdwn": false}
}

// asCommand turns "remind me" into "/remind me", and leaves any other words a message.
func asCommand(text string, commands []string) string {
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return help
	}
	name := strings.ToLower(fields[0])
	if !slices.Contains(commands, name) {
		return text
	}
	_, rest, _ := strings.Cut(text, fields[0])
	return strings.TrimSpace("/" + name + " " + strings.TrimSpace(rest))
}
