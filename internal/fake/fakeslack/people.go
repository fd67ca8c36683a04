package fakeslack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

// ErrOffline reports a slash command or a tap that was lost, since Slack keeps neither for later.
var ErrOffline = errors.New("the app is not connected")

// Post is a message that a person writes.
type Post struct {
	User, Channel, Thread string
	// Text is as typed, with mentions written <@U1> and <#C1>. Links and escapes are added as Slack adds them.
	Text  string
	Files []File
}

// DM writes to the bot directly, and returns the message's ts.
func (s *Server) DM(user, text string) string {
	return s.Post(Post{User: user, Channel: DMChannel(user), Text: text})
}

// Mention writes "@nod text" at the top level of a channel, and returns the message's ts.
func (s *Server) Mention(user, channel, text string) string { return s.Reply(user, channel, "", text) }

// Reply writes to the bot in a thread, with a mention unless the channel is a DM. It returns the ts.
func (s *Server) Reply(user, channel, thread, text string) string {
	return s.Post(Post{User: user, Channel: channel, Thread: thread, Text: addressed(channel, text)})
}

// ShareFile gives the bot a file, with a mention unless the channel is a DM. It returns the ts.
func (s *Server) ShareFile(user, channel, text string, file File) string {
	return s.Post(Post{User: user, Channel: channel, Text: addressed(channel, text), Files: []File{file}})
}

func addressed(channel, text string) string {
	if isBotDM(channel) {
		return text
	}
	return "<@" + BotUser + "> " + text
}

// Post writes any message, and returns its ts. A mention in a channel is delivered twice,
// as app_mention and as message. While the app is offline, events wait for it.
func (s *Server) Post(p Post) string {
	s.mu.Lock()
	defer s.unlock()
	user := s.user(p.User)
	if _, ok := s.channels[p.Channel]; !ok {
		s.channels[p.Channel] = Channel{ID: p.Channel, Name: strings.ToLower(p.Channel)}
	}
	m := &Message{Channel: p.Channel, TS: s.nextTS(), Thread: p.Thread, User: p.User, Text: p.Text, Fallback: markUp(p.Text)}
	s.messages = append(s.messages, m)
	if s.channels[p.Channel].WithoutBot {
		return m.TS
	}
	event := s.messageEvent(m)
	if len(p.Files) > 0 {
		// Slack leaves the sender's team out of a file_share.
		event["subtype"], event["files"] = "file_share", s.upload(p.Files)
	} else {
		event["team"] = user.Team
		if s.channels[p.Channel].Shared {
			event["user_team"] = user.Team
		}
	}
	if !isBotDM(p.Channel) && strings.Contains(p.Text, "<@"+BotUser+">") {
		mention := maps.Clone(event)
		mention["type"] = "app_mention"
		delete(mention, "channel_type")
		s.publish("app_mention", m, mention)
	}
	s.publish("message", m, event)
	return m.TS
}

// Slash runs "/nod text" in any conversation. The bot is not in one that is still unknown.
func (s *Server) Slash(user, channel, text string) error {
	s.mu.Lock()
	defer s.unlock()
	team := s.user(user).Team
	if _, ok := s.channels[channel]; !ok {
		s.channels[channel] = Channel{ID: channel, Name: strings.ToLower(channel), WithoutBot: true}
	}
	name := s.channels[channel].Name
	if strings.HasPrefix(channel, "D") {
		name = "directmessage"
	}
	return s.interact("slash_commands", object{
		"team_id": team, "channel_id": channel, "channel_name": name, "user_id": user, "user_name": s.users[user].Name,
		"command": "/nod", "text": markUp(text), "is_enterprise_install": "false", "trigger_id": s.next("1.2."),
		"response_url": s.newHook(&hook{channel: channel, user: user}),
	})
}

// Click taps a button as it is in m, which may be out of date, as on a slow phone.
func (s *Server) Click(user string, m Message, label string) error {
	s.mu.Lock()
	defer s.unlock()
	i := slices.IndexFunc(m.Buttons, func(b Button) bool { return b.Label == label })
	if i < 0 || m.EphemeralTo != "" && m.EphemeralTo != user {
		return fmt.Errorf("%s sees no button %q on %+v", user, label, m)
	}
	button := m.Buttons[i]
	container := object{"type": "message", "message_ts": m.TS, "channel_id": m.Channel, "is_ephemeral": m.EphemeralTo != ""}
	if m.Thread != "" {
		container["thread_ts"] = m.Thread
	}
	payload := object{
		"type": "block_actions", "team": object{"id": Team}, "user": object{"id": user, "team_id": s.user(user).Team},
		"channel": object{"id": m.Channel}, "container": container, "trigger_id": s.newTrigger(user),
		"response_url": s.newHook(&hook{channel: m.Channel, user: user, source: m.TS}),
		"actions": []object{{
			"type": "button", "action_id": button.actionID, "block_id": button.blockID, "value": button.Value,
			"text": object{"type": "plain_text", "text": label}, "action_ts": s.nextTS(),
		}},
	}
	if m.EphemeralTo == "" {
		payload["message"] = s.messageEvent(&m)
	}
	return s.interact("interactive", payload)
}

func (s *Server) messageEvent(m *Message) object {
	event := object{
		"type": "message", "channel": m.Channel, "channel_type": "channel",
		"user": m.User, "text": m.Fallback, "ts": m.TS, "event_ts": m.TS,
	}
	if isBotDM(m.Channel) {
		event["channel_type"] = "im"
	}
	if m.Thread != "" {
		event["thread_ts"] = m.Thread
		if root := s.findStored(m.Channel, m.Thread); root != nil && root.User != "" {
			event["parent_user_id"] = root.User
		}
	}
	maps.Copy(event, m.fields)
	if m.User == BotUser {
		event["bot_id"] = botID
	}
	return event
}

var typed = lazy.Compile(`<[@#!][^<>]+>|https?://[!#-;=?-~]*[\w/]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+|[&<>]`)

// markUp turns typed text into what Slack delivers.
func markUp(text string) string {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	return typed.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case len(found) == 1:
			return escape.Replace(found)
		case found[0] == '<':
			return found
		case strings.Contains(found, "://"):
			return "<" + escape.Replace(found) + ">"
		}
		return "<mailto:" + found + "|" + found + ">"
	})
}
