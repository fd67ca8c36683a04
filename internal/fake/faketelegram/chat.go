package faketelegram

import (
	"context"
	"fmt"
	"slices"
)

// Message is a message in its current state.
type Message struct {
	ID      int
	Chat    int64
	Topic   int
	ReplyTo int
	FromBot bool
	Text    string
	// Entities is the formatting, and Formatted reads it.
	Entities []Entity
	// Keyboard has a slice for each row of buttons.
	Keyboard [][]Button
	// Edits counts the changes since it was sent.
	Edits int
	// Preview reports that the bot left link previews on.
	Preview bool
	// File is the document or photo that the bot sent.
	File *File

	from    object
	extra   object // the fields of its media
	deleted bool
}

// Button is an inline button.
type Button struct {
	Label string `json:"text"`
	Data  string `json:"callback_data"`
	Style string `json:"style,omitempty"`
}

// Labels lists the buttons' labels in reading order.
func (m Message) Labels() []string {
	var labels []string
	for _, button := range slices.Concat(m.Keyboard...) {
		labels = append(labels, button.Label)
	}
	return labels
}

// Typing is one showing of "typing…".
type Typing struct {
	Chat  int64
	Topic int
}

// Toast is the answer to a tap. Its text may be empty.
type Toast struct{ Tap, Text string }

// Command is an entry of the command menu.
type Command struct {
	Name        string `json:"command"`
	Description string `json:"description"`
}

type chat struct {
	id         int64
	topics     []int
	messages   []*Message
	lastID     int
	botPosted  bool
	blocked    bool
	migratedTo int64
	draft      draft
}

// AddGroup makes a group with the bot in it. Its id must be negative. With topics it
// is a forum; as on Telegram, a topic's id is that of the message that opened it.
func (s *Server) AddGroup(id int64, topics ...int) {
	s.change(func() {
		s.chats[id] = &chat{id: id, topics: slices.Clone(topics), lastID: slices.Max(append([]int{0}, topics...))}
	})
}

// DeleteTopic removes a topic from a forum.
func (s *Server) DeleteTopic(group int64, topic int) {
	s.change(func() {
		c := s.chat(group)
		c.topics = slices.DeleteFunc(c.topics, func(id int) bool { return id == topic })
	})
}

// Delete removes a message. As on Telegram, the bot is not told.
func (s *Server) Delete(m Message) {
	s.change(func() {
		if found := s.chat(m.Chat).find(m.ID); found != nil {
			found.deleted = true
		}
	})
}

// Messages lists a chat's messages, the people's too, oldest first.
// A private chat's id is the person's.
func (s *Server) Messages(chatID int64) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.messages(chatID)
}

// BotMessages is Messages for those that the bot sent.
func (s *Server) BotMessages(chatID int64) []Message {
	return slices.DeleteFunc(s.Messages(chatID), func(m Message) bool { return !m.FromBot })
}

// Await returns the first of the bot's messages in a chat that matches, waiting for one to be
// sent or edited until ctx ends. Its error lists what the bot did say. match must not call the server.
func (s *Server) Await(ctx context.Context, chatID int64, match func(Message) bool) (Message, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var found Message
	var said []string
	if s.wait(ctx, func() bool {
		said = nil
		for _, found = range s.messages(chatID) {
			if found.FromBot {
				if match(found) {
					return true
				}
				said = append(said, found.Text)
			}
		}
		return false
	}) {
		return found, nil
	}
	return Message{}, fmt.Errorf("no such message in chat %d; the bot said %q", chatID, said)
}

// Toasts lists the answers to taps.
func (s *Server) Toasts() []Toast {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.toasts)
}

// Typing lists the times that the bot showed "typing…".
func (s *Server) Typing() []Typing {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.typing)
}

// Commands returns the menu for a two-letter language, or the default menu for "".
func (s *Server) Commands(language string) []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.commands[language])
}

func (s *Server) messages(chatID int64) []Message {
	var all []Message
	if c := s.chats[chatID]; c != nil {
		for _, m := range c.messages {
			if !m.deleted {
				all = append(all, *m)
			}
		}
	}
	return all
}

func (s *Server) chat(id int64) *chat {
	if s.chats[id] == nil {
		s.chats[id] = &chat{id: id}
	}
	return s.chats[id]
}

func (c *chat) add(m *Message) {
	c.lastID++
	m.ID, m.Chat = c.lastID, c.id
	c.messages = append(c.messages, m)
	if m.FromBot {
		c.draft = draft{}
	}
}

func (c *chat) find(id int) *Message {
	for _, m := range c.messages {
		if m.ID == id && !m.deleted {
			return m
		}
	}
	return nil
}
