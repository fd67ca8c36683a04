package faketelegram

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// User is a person. The id is also that of their private chat with the bot.
type User struct {
	ID   int64
	Name string
	// Language is an IETF tag, and may be empty.
	Language string
}

// Input is a message from a person.
type Input struct {
	From User
	// Chat is a group's negative id, or zero for the private chat.
	Chat  int64
	Topic int
	// ReplyTo is the id of a message in the chat.
	ReplyTo int
	// Text is the caption where there is a File. Commands and mentions in it are marked.
	Text string
	File *File
	// Album is shared by the messages of one album.
	Album     string
	Sticker   bool
	Forwarded bool
	// Anonymous sends it as the group, as an anonymous administrator does.
	Anonymous bool
	// Extra adds fields to the message's JSON, or replaces them.
	Extra map[string]any
}

// SetPrivacy turns privacy mode on or off. While it is on, the bot gets from a group only
// /command@BotName, replies to itself, and, once it has posted there, bare commands. It gets no mentions.
func (s *Server) SetPrivacy(on bool) { s.change(func() { s.readsAll = !on }) }

// Say sends a text to the bot in private.
func (s *Server) Say(from User, text string) Message { return s.Post(Input{From: from, Text: text}) }

// Post sends any message. A chat that does not exist yet is made.
func (s *Server) Post(in Input) Message {
	var posted Message
	s.change(func() {
		c := s.chat(cmp.Or(in.Chat, in.From.ID))
		m := &Message{Topic: in.Topic, ReplyTo: in.ReplyTo, Text: in.Text, Entities: detect(in.Text), from: in.From.json()}
		m.extra = s.extraJSON(c, in)
		c.add(m)
		if s.reachesBot(c, m) {
			s.enqueue("message", s.messageJSON(c, m, true))
		}
		posted = *m
	})
	return posted
}

// Tap presses the button with this label, and returns the id that its Toast will carry.
// The buttons are those of m as the caller holds it: an old copy is a screen that is out of date.
func (s *Server) Tap(from User, m Message, label string) (string, error) {
	at := slices.Index(m.Labels(), label)
	if at < 0 {
		return "", fmt.Errorf("no button %q among %q under %q", label, m.Labels(), m.Text)
	}
	var id string
	s.change(func() {
		id = strconv.Itoa(4_000_000_000_000_000 + len(s.taps))
		s.taps[id] = true
		c := s.chat(m.Chat)
		message := object{"message_id": m.ID, "chat": c.json(), "date": 0} // inaccessible
		if current := c.find(m.ID); current != nil {
			message = s.messageJSON(c, current, true)
		}
		s.enqueue("callback_query", object{
			"id": id, "from": from.json(), "message": message,
			"chat_instance": strconv.FormatInt(c.id, 10), "data": slices.Concat(m.Keyboard...)[at].Data,
		})
	})
	return id, nil
}

func (s *Server) reachesBot(c *chat, m *Message) bool {
	if c.id > 0 || s.readsAll {
		return true
	}
	if parent := c.find(m.ReplyTo); parent != nil && parent.FromBot {
		return true
	}
	commands := m.Formatted("bot_command")
	if len(commands) == 0 || !strings.HasPrefix(m.Text, commands[0]) {
		return false
	}
	_, name, named := strings.Cut(commands[0], "@")
	return strings.EqualFold(name, BotName) || !named && c.botPosted
}

func (s *Server) extraJSON(c *chat, in Input) object {
	extra := object{}
	if in.File != nil {
		kind, media := s.fileJSON(*in.File)
		extra[kind] = media
	}
	if in.Album != "" {
		extra["media_group_id"] = in.Album
	}
	if in.Sticker {
		extra["sticker"] = object{
			"file_id": "sticker", "file_unique_id": "sticker", "type": "regular",
			"width": 512, "height": 512, "is_animated": false, "is_video": false,
		}
	}
	if in.Forwarded {
		extra["forward_origin"] = object{"type": "hidden_user", "date": time.Now().Unix(), "sender_user_name": "Somebody"}
	}
	if in.Anonymous {
		extra["sender_chat"] = c.json()
		extra["from"] = object{"id": 1087968824, "is_bot": true, "first_name": "Group", "username": "GroupAnonymousBot"}
	}
	maps.Copy(extra, in.Extra)
	return extra
}

func (s *Server) messageJSON(c *chat, m *Message, withParent bool) object {
	out := object{"message_id": m.ID, "date": time.Now().Unix(), "chat": c.json(), "from": m.from}
	text, entities := "text", "entities"
	if slices.ContainsFunc(fileKinds(), func(kind string) bool { return m.extra[kind] != nil }) {
		text, entities = "caption", "caption_entities"
	}
	if m.Text != "" {
		out[text] = m.Text
	}
	if len(m.Entities) > 0 {
		out[entities] = m.Entities
	}
	if len(m.Keyboard) > 0 {
		out["reply_markup"] = object{"inline_keyboard": m.Keyboard}
	}
	if m.Topic != 0 {
		out["message_thread_id"], out["is_topic_message"] = m.Topic, true
	} else if m.ReplyTo != 0 && c.id < 0 {
		out["message_thread_id"] = m.ReplyTo // a chain of replies has a thread id too
	}
	if parent := c.find(m.ReplyTo); withParent && parent != nil {
		out["reply_to_message"] = s.messageJSON(c, parent, false)
	} else if withParent && m.Topic != 0 {
		// The hardest case: the bot opened the topic, so every line in it looks like a reply to the bot.
		out["reply_to_message"] = object{
			"message_id": m.Topic, "date": time.Now().Unix(), "chat": c.json(), "from": s.botJSON(),
			"forum_topic_created": object{"name": "Topic", "icon_color": 7322096},
		}
	}
	maps.Copy(out, m.extra)
	return out
}

func (s *Server) botJSON() object {
	return object{"id": s.botID, "is_bot": true, "first_name": "Nod", "username": BotName}
}

func (u User) json() object {
	out := object{"id": u.ID, "is_bot": false, "first_name": cmp.Or(u.Name, "User")}
	if u.Language != "" {
		out["language_code"] = u.Language
	}
	return out
}

func (c *chat) json() object {
	if c.id > 0 {
		return object{"id": c.id, "type": "private"}
	}
	out := object{"id": c.id, "type": "supergroup", "title": "Group"}
	if len(c.topics) > 0 {
		out["is_forum"] = true
	}
	return out
}
