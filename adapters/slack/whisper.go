package slack

import (
	"context"
	"strings"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
)

// A whisper is an aside that a mention has started, so it has no response URL. It is posted as an
// ephemeral message, which cannot be rewritten until it is tapped. Its Via is this mark and the thread.
const whisperMark = "#whisper-"

var _ bot.Discreet = (*Adapter)(nil)

// Aside implements bot.Discreet.
func (a *Adapter) Aside(at bot.Address, sender string) bot.Address {
	if _, already := asideUser(at); already {
		return at
	}
	thread := at.Thread
	if thread == string(at.ReplyTo) {
		thread = "" // an ephemeral message does not show in a thread without replies
	}
	user, _, _ := strings.Cut(sender, "@")
	to := aside(at.Chat, user, whisperMark+thread)
	to.ReplyTo = at.ReplyTo
	return to
}

func isWhisper(to bot.Address) bool { return strings.HasPrefix(to.Via, whisperMark) }

// whisper posts a part for one user. It reports false for any other aside, and where Slack refuses it for good.
func (a *Adapter) whisper(ctx context.Context, to bot.Address, edit bot.MessageID, p part) (bot.MessageID, bool, error) {
	// News of an earlier message may come hours later, when only the DM will keep it.
	user, _ := asideUser(to)
	if !isWhisper(to) || edit != "" {
		return "", false, nil
	}
	id := newEphemeralID()
	options := p.options(strings.TrimPrefix(to.Via, whisperMark))
	if len(p.buttons) > 0 {
		options = append(options, slack.MsgOptionBlocks(p.blocks(id)...))
	}
	_, err := a.api.PostEphemeralContext(ctx, to.Chat, user, options...)
	return id, code(err) == "", err
}
