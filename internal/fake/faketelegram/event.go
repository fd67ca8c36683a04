package faketelegram

import (
	"maps"
	"time"
)

// Edit has a person change the text of their message.
func (s *Server) Edit(m Message, text string) {
	s.change(func() {
		c := s.chat(m.Chat)
		found := c.find(m.ID)
		found.Text, found.Entities = text, detect(text)
		found.Edits++
		if s.reachesBot(c, found) {
			edited := s.messageJSON(c, found, true)
			edited["edit_date"] = time.Now().Unix()
			s.enqueue("edited_message", edited)
		}
	})
}

// React replaces a person's reactions to a message.
func (s *Server) React(from User, m Message, emojis ...string) {
	s.change(func() {
		c, now := s.chat(m.Chat), []object{}
		for _, emoji := range emojis {
			now = append(now, object{"type": "emoji", "emoji": emoji})
		}
		key := [3]int64{from.ID, m.Chat, int64(m.ID)}
		s.enqueue("message_reaction", object{
			"chat": c.json(), "message_id": m.ID, "user": from.json(), "date": time.Now().Unix(),
			"old_reaction": append([]object{}, s.reactions[key]...), "new_reaction": now,
		})
		s.reactions[key] = now
	})
}

// Block has a person block the bot, or a group remove it.
func (s *Server) Block(chatID int64) { s.setBlocked(chatID, true) }

// Unblock undoes Block.
func (s *Server) Unblock(chatID int64) { s.setBlocked(chatID, false) }

func (s *Server) setBlocked(chatID int64, blocked bool) {
	s.change(func() {
		c := s.chat(chatID)
		c.blocked = blocked
		member := map[bool]object{
			true: {"status": "kicked", "user": s.botJSON(), "until_date": 0}, false: {"status": "member", "user": s.botJSON()},
		}
		s.enqueue("my_chat_member", object{
			"chat": c.json(), "from": User{ID: max(chatID, 1)}.json(), "date": time.Now().Unix(),
			"old_chat_member": member[!blocked], "new_chat_member": member[blocked],
		})
	})
}

// Migrate upgrades a group to a supergroup, which has a new id and numbers its messages afresh.
func (s *Server) Migrate(from, to int64) {
	s.change(func() {
		s.chat(from).migratedTo = s.chat(to).id
		announce := func(c *chat, news object) {
			c.lastID++
			maps.Copy(news, object{"message_id": c.lastID, "date": time.Now().Unix(), "chat": c.json(), "from": User{ID: 1}.json()})
			s.enqueue("message", news)
		}
		announce(s.chat(from), object{"migrate_to_chat_id": to})
		announce(s.chat(to), object{"migrate_from_chat_id": from})
	})
}
