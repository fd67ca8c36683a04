package fakeslack

import "maps"

// Edit changes the text of a person's message.
func (s *Server) Edit(channel, ts, text string) {
	s.change(channel, ts, func(m *Message) {
		m.Text, m.Fallback = text, markUp(text)
		m.fields["edited"] = object{"user": m.User, "ts": s.nextTS()}
	})
}

// Unfurl adds a link's preview to a message, which Slack reports as a change too.
func (s *Server) Unfurl(channel, ts, address, preview string) {
	s.change(channel, ts, func(m *Message) {
		m.fields["attachments"] = []object{{"original_url": address, "text": preview}}
	})
}

func (s *Server) change(channel, ts string, apply func(*Message)) {
	s.mu.Lock()
	defer s.unlock()
	m := s.findStored(channel, ts)
	if m == nil {
		return
	}
	before, fields := s.messageEvent(m), object{"team": s.user(m.User).Team}
	maps.Copy(fields, m.fields)
	m.fields = fields
	apply(m)
	s.publish("message", m, object{
		"type": "message", "subtype": "message_changed", "channel": channel, "ts": s.nextTS(),
		"message": s.messageEvent(m), "previous_message": before,
	})
}

// React adds a person's reaction, such as "+1::skin-tone-2", to a message.
func (s *Server) React(user, channel, ts, emoji string) {
	s.react("reaction_added", user, channel, ts, emoji)
}

// Unreact takes a reaction back.
func (s *Server) Unreact(user, channel, ts, emoji string) {
	s.react("reaction_removed", user, channel, ts, emoji)
}

func (s *Server) react(event, user, channel, ts, emoji string) {
	s.mu.Lock()
	defer s.unlock()
	if m := s.findStored(channel, ts); m != nil {
		s.publish("reaction", m, object{
			"type": event, "user": s.user(user).ID, "reaction": emoji, "item_user": m.User, "event_ts": s.nextTS(),
			"item": object{"type": "message", "channel": channel, "ts": ts},
		})
	}
}

// BotPost writes as another app, with fields such as text, blocks and attachments. It returns the ts.
func (s *Server) BotPost(name, channel, thread string, fields map[string]any) string {
	s.mu.Lock()
	defer s.unlock()
	m := &Message{Channel: channel, TS: s.nextTS(), Thread: thread}
	m.fields = object{"subtype": "bot_message", "bot_id": "BOTHER", "username": name}
	maps.Copy(m.fields, fields)
	s.messages = append(s.messages, m)
	s.publish("message", m, s.messageEvent(m))
	return m.TS
}
