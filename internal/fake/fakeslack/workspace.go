package fakeslack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

// User is a person. One who acts without having been added is a member with no zone.
type User struct {
	ID, Name string
	// Zone is an IANA name, and Locale a tag such as "zh-CN".
	Zone, Locale string
	// Team is set for an outsider in a shared channel.
	Team string
}

// Channel is a channel or a DM. One that is posted in without having been added has the bot in it.
type Channel struct {
	ID, Name   string
	WithoutBot bool
	// Shared reports a channel that another organisation is in.
	Shared bool
}

// Message is a message as people see it now.
type Message struct {
	Channel, TS, Thread, User string
	// Text is what is shown: the blocks' text, or else the top-level text, unescaped.
	Text string
	// Fallback is the top-level text, as sent.
	Fallback string
	// Markdown reports a markdown or rich_text block, and Formatted text in which Slack reads * and _ as marks.
	Markdown, Formatted bool
	Buttons             []Button
	// Runs are the stretches of a rich_text block.
	Runs []Run
	// Streaming reports a stream that is still open.
	Streaming bool
	streamed  string
	// fields are further ones of the message's events.
	fields object
	// EphemeralTo is the only user who sees the message, if it is set.
	EphemeralTo string
	// Pings are the live mentions, such as "<!channel>".
	Pings []string
	// Unfurls reports that Slack may fetch the message's links for a preview.
	Unfurls   bool
	Reactions []string
	Edits     int
	// Files are those that the bot shared.
	Files []File
}

// Button is a button of a message.
type Button struct {
	Label, Value, Style string
	actionID, blockID   string
}

// DMChannel returns the id of a user's DM with the bot.
// Any other id that starts with D is a DM between two people.
func DMChannel(user string) string { return "DBOT" + user }

func isBotDM(channel string) bool { return strings.HasPrefix(channel, DMChannel("")) }

// AddUser adds or replaces a user.
func (s *Server) AddUser(u User) {
	s.mu.Lock()
	defer s.unlock()
	s.addUser(u)
}

func (s *Server) addUser(u User) {
	u.Name, u.Team, u.Locale = cmp.Or(u.Name, u.ID), cmp.Or(u.Team, Team), cmp.Or(u.Locale, "en-US")
	s.users[u.ID] = u
	s.channels[DMChannel(u.ID)] = Channel{ID: DMChannel(u.ID)}
}

// AddChannel adds or replaces a channel.
func (s *Server) AddChannel(c Channel) {
	s.mu.Lock()
	defer s.unlock()
	s.channels[c.ID] = c
}

func (s *Server) user(id string) User {
	if _, ok := s.users[id]; !ok {
		s.addUser(User{ID: id})
	}
	return s.users[id]
}

// Messages returns everybody's messages in a channel and its threads, oldest first.
func (s *Server) Messages(channel string) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []Message
	for _, m := range s.messages {
		if m.Channel == channel {
			all = append(all, *m)
		}
	}
	return all
}

// BotMessages returns the bot's share of Messages.
func (s *Server) BotMessages(channel string) []Message {
	return slices.DeleteFunc(s.Messages(channel), func(m Message) bool { return m.User != BotUser })
}

// WaitMessage returns the bot's latest message in a channel that matches, once there is one.
// A nil match takes any. Match must not call the server.
func (s *Server) WaitMessage(ctx context.Context, channel string, match func(Message) bool) (Message, error) {
	var found Message
	err := s.wait(ctx, "a message in "+channel, func() bool {
		for _, m := range slices.Backward(s.messages) {
			if m.Channel == channel && m.User == BotUser && (match == nil || match(*m)) {
				found = *m
				return true
			}
		}
		return false
	})
	if err != nil {
		return found, fmt.Errorf("%w; the channel holds %+v", err, s.Messages(channel))
	}
	return found, nil
}

// WaitText is WaitMessage for a message whose text contains part.
func (s *Server) WaitText(ctx context.Context, channel, part string) (Message, error) {
	return s.WaitMessage(ctx, channel, func(m Message) bool { return strings.Contains(m.Text, part) })
}

// Delete removes a message.
func (s *Server) Delete(channel, ts string) {
	s.mu.Lock()
	defer s.unlock()
	s.messages = slices.DeleteFunc(s.messages, func(m *Message) bool { return m.Channel == channel && m.TS == ts })
}

func (s *Server) find(channel, ts string) *Message {
	for _, m := range slices.Backward(s.messages) {
		if m.Channel == channel && m.TS == ts {
			return m
		}
	}
	return nil
}

// findStored is find for the Web API, which knows no ephemeral messages.
func (s *Server) findStored(channel, ts string) *Message {
	if m := s.find(channel, ts); m != nil && m.EphemeralTo == "" {
		return m
	}
	return nil
}
