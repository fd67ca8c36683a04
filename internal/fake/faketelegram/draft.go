package faketelegram

import (
	"cmp"
	"errors"
	"time"
)

const draftLife = 30 * time.Second

type draft struct {
	id      int64
	topic   int
	text    string
	canStop bool
	shown   time.Time
}

// Draft returns the preview that a chat shows, or "". It lasts half a minute, or until the bot's next message.
func (s *Server) Draft(chatID int64) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c := s.chats[chatID]; c != nil && time.Since(c.draft.shown) < draftLife {
		return c.draft.text
	}
	return ""
}

// Stop presses the Stop button of a chat's draft.
func (s *Server) Stop(chatID int64) (err error) {
	s.change(func() {
		c := s.chat(chatID)
		if !c.draft.canStop || time.Since(c.draft.shown) >= draftLife {
			err = errors.New("the chat shows no Stop button")
			return
		}
		stopped := object{"chat": c.json(), "draft_id": c.draft.id}
		if c.draft.topic != 0 {
			stopped["message_thread_id"] = c.draft.topic
		}
		s.enqueue("stopped_message_generation", stopped)
		c.draft = draft{}
	})
	return err
}

func (s *Server) sendMessageDraft(call Call) (any, *Fault) {
	c, topic, fault := s.destination(call)
	switch {
	case fault != nil:
		return nil, fault
	case c.id < 0:
		return nil, badRequest("TEXTDRAFT_PEER_INVALID")
	case call.number("draft_id") == 0:
		return nil, badRequest("RANDOM_ID_INVALID")
	}
	text := call.Fields["text"]
	if text != "" {
		if _, fault := content(call); fault != nil {
			return nil, fault
		}
	}
	c.draft = draft{id: call.number("draft_id"), topic: topic, text: cmp.Or(text, "…"), canStop: call.Fields["can_stop"] == "true", shown: time.Now()}
	return true, nil
}
