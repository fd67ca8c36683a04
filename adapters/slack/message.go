package slack

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
)

// message is the payload of a message or app_mention event.
type message struct {
	Shared bool `json:"is_ext_shared_channel"`
	Event  struct {
		Type, Subtype, Channel, User, Team, Text, TS string

		BotID       string `json:"bot_id"`
		UserTeam    string `json:"user_team"`
		Thread      string `json:"thread_ts"`
		Root        struct{ Text string }
		Files       []file
		Attachments []struct {
			Text    string
			IsShare bool `json:"is_share"`
		}
	}
}

func (m *message) id() bot.MessageID { return bot.MessageID(m.Event.TS) }
func (m *message) chat() string      { return m.Event.Channel }
func (m *message) user() string      { return m.Event.User }

func (m *message) isFor(self identity) bool {
	e := &m.Event
	fromPerson := e.User != "" && e.User != self.user && e.User != "USLACKBOT" && e.BotID == ""
	posted := e.Channel != "" && e.TS != "" && slices.Contains([]string{"", "file_share", "thread_broadcast"}, e.Subtype)
	mentioned := strings.Contains(e.Text, "<@"+self.user+">") || strings.Contains(e.Text, "<@"+self.user+"|")
	return fromPerson && posted && (e.Type == "app_mention" || e.Type == "message" && (mentioned || isDM(e.Channel)))
}

func (m *message) incoming(ctx context.Context, a *Adapter) (bot.Incoming, error) {
	e := &m.Event
	team := cmp.Or(e.UserTeam, e.Team)
	if team == "" && m.Shared { // a file_share names no team
		if team = a.profile(ctx, e.User).team; team == "" {
			return bot.Incoming{}, errors.New("cannot tell the workspace of a sender in a shared channel")
		}
	}
	in := bot.Incoming{
		ID:      m.id(),
		From:    bot.Address{Chat: e.Channel, ReplyTo: m.id()},
		Sender:  a.sender(ctx, e.User, team),
		Private: isDM(e.Channel),
		Text:    a.typed(ctx, e.Text),
	}
	if in.Private {
		a.dms.put(e.User, e.Channel, cacheLife)
	}
	switch {
	case e.Thread != "" && e.Thread != e.TS:
		in.From.Thread = e.Thread
		in.Quote = &bot.Quote{ID: bot.MessageID(e.Thread), Text: a.typed(ctx, m.parentText(ctx, a))}
	case !in.Private:
		in.From.Thread, in.OpensThread = e.TS, true
	}
	for _, f := range e.Files {
		in.Files = append(in.Files, a.attachment(ctx, f))
	}
	switch forwarded := a.typed(ctx, m.forwardedText()); {
	case forwarded != "" && in.Text == "":
		in.Text, in.Forwarded = forwarded, true
	case forwarded != "":
		in.Quote = &bot.Quote{Text: forwarded}
	case in.Text == "" && len(in.Files) == 0:
		in.Text = help
	}
	return in, nil
}

// parentText returns the first post of the message's thread, or "" if Slack withholds it.
func (m *message) parentText(ctx context.Context, a *Adapter) string {
	if m.Event.Root.Text != "" {
		return m.Event.Root.Text
	}
	thread, _, _, err := a.api.GetConversationRepliesContext(ctx,
		&slack.GetConversationRepliesParameters{ChannelID: m.Event.Channel, Timestamp: m.Event.Thread, Limit: 1})
	if err != nil || len(thread) == 0 {
		return ""
	}
	return thread[0].Text
}

func (m *message) forwardedText() string {
	var texts []string
	for _, attachment := range m.Event.Attachments {
		if attachment.IsShare {
			texts = append(texts, attachment.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}
