package slack

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/slack-go/slack"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/lazy"
)

// message is the payload of a message or app_mention event.
type message struct {
	Shared bool `json:"is_ext_shared_channel"`
	Event  posting
	// edit names the change that gave the message this text, if one did.
	edit string
	// addressed reports a mention of the bot, or a DM.
	addressed bool
}

// posting is a message as an event describes it.
type posting struct {
	Type, Subtype, Channel, User, Team, Text, TS string

	BotID       string `json:"bot_id"`
	UserTeam    string `json:"user_team"`
	Thread      string `json:"thread_ts"`
	Parent      string `json:"parent_user_id"`
	Root        struct{ User string }
	Files       []file
	Attachments []struct {
		Text    string
		IsShare bool `json:"is_share"`
	}
	// A message_changed event holds the message as it is and as it was. Only a person's change sets Edited.
	Message  *posting
	Previous *posting `json:"previous_message"`
	Edited   *struct{}
}

// anyMention matches the mention of a person, a group or the whole channel.
var anyMention = lazy.Compile(`<(?:@|!(?:here|channel|everyone|subteam))`)

// id tells apart the versions of one message, since an edit may add the mention that it lacked.
func (m *message) id() bot.MessageID {
	return bot.MessageID(m.Event.TS + "/" + m.edit + "/" + strconv.FormatBool(m.addressed))
}

func (m *message) chat() string { return m.Event.Channel }
func (m *message) user() string { return m.Event.User }

func (m *message) inThread() bool { return m.Event.Thread != "" && m.Event.Thread != m.Event.TS }

func (m *message) isFor(self identity) bool {
	e := &m.Event
	if e.Subtype == "message_changed" {
		m.unwrapEdit()
	}
	fromPerson := e.User != "" && e.User != self.user && e.User != "USLACKBOT" && e.BotID == ""
	posted := e.Channel != "" && e.TS != "" && slices.Contains([]string{"", "file_share", "thread_broadcast"}, e.Subtype)
	mentioned := strings.Contains(e.Text, "<@"+self.user+">") || strings.Contains(e.Text, "<@"+self.user+"|")
	m.addressed = e.Type == "app_mention" || mentioned || isDM(e.Channel)
	mayFollowUp := m.inThread() && !anyMention.MatchString(e.Text) && (e.Text != "" || len(e.Files) > 0)
	return fromPerson && posted && (e.Type == "app_mention" || e.Type == "message") && (m.addressed || mayFollowUp)
}

// unwrapEdit puts the changed message in the event's place, unless only its previews or replies have changed.
func (m *message) unwrapEdit() {
	change := m.Event
	now, before := change.Message, cmp.Or(change.Previous, &posting{})
	if now == nil || now.Edited == nil || now.Text == before.Text {
		return
	}
	m.Event, m.edit = *now, change.TS
	m.Event.Type, m.Event.Channel, m.Event.TS = change.Type, change.Channel, cmp.Or(now.TS, before.TS)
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
		ID:          bot.MessageID(e.TS),
		From:        bot.Address{Chat: e.Channel, ReplyTo: bot.MessageID(e.TS)},
		Private:     isDM(e.Channel),
		Text:        a.typed(ctx, e.Text),
		Edited:      m.edit != "",
		Unaddressed: !m.addressed,
	}
	if m.addressed {
		in.Sender = a.sender(ctx, e.User, team)
	} else { // most such lines are people's own talk, and not worth a lookup
		known, _ := a.users.get(e.User)
		in.Sender = a.senderOf(known, e.User, team)
	}
	a.askers.put(e.Channel+"/"+e.TS, asker{user: e.User, team: cmp.Or(team, a.identity().team)}, cacheLife)
	if in.Private {
		a.dms.put(e.User, e.Channel, cacheLife)
	}
	switch {
	case m.inThread():
		in.From.Thread = e.Thread
		in.Earlier = func(ctx context.Context) []bot.Line { return a.earlier(ctx, e.Channel, e.Thread, e.TS) }
		if m.rootUser(ctx, a) == a.identity().user {
			in.Quote = &bot.Quote{ID: bot.MessageID(e.Thread)}
		}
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
		in.Quote = cmp.Or(in.Quote, &bot.Quote{})
		in.Quote.Text = forwarded
	case in.Text == "" && len(in.Files) == 0 && m.addressed:
		in.Text = help
	}
	return in, nil
}

// rootUser returns who began the message's thread, or "" if that is not known.
func (m *message) rootUser(ctx context.Context, a *Adapter) string {
	if user := cmp.Or(m.Event.Parent, m.Event.Root.User); user != "" || !m.addressed {
		return user
	}
	thread, _, _, err := a.api.GetConversationRepliesContext(ctx,
		&slack.GetConversationRepliesParameters{ChannelID: m.Event.Channel, Timestamp: m.Event.Thread, Limit: 1})
	if err != nil || len(thread) == 0 {
		return ""
	}
	return thread[0].User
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
