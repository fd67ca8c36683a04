package faketelegram

import (
	"context"
	"net/http"
	"slices"
	"time"
)

const (
	maxBatch       = 100
	maxPollSeconds = 50
)

type update struct {
	id   int64
	kind string
	body any
}

// Push queues an update of any kind, such as "edited_message", with body as its JSON.
func (s *Server) Push(kind string, body any) { s.change(func() { s.enqueue(kind, body) }) }

// Redeliver queues the latest message or tap once more.
func (s *Server) Redeliver() { s.change(func() { s.enqueue(s.latest.kind, s.latest.body) }) }

// RestartUpdateIDs numbers the next update id, as Telegram does at random after an idle week.
func (s *Server) RestartUpdateIDs(id int64) { s.change(func() { s.nextUpdate = id }) }

// Pending counts the updates that the bot has not confirmed.
func (s *Server) Pending() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue)
}

func (s *Server) enqueue(kind string, body any) {
	// Reactions come only to a bot that has asked for them.
	if (len(s.allowed) > 0 || kind == "message_reaction") && !slices.Contains(s.allowed, kind) {
		return
	}
	s.latest = update{id: s.nextUpdate, kind: kind, body: body}
	s.queue = append(s.queue, s.latest)
	s.nextUpdate++
}

func (s *Server) getUpdates(ctx context.Context, call Call) (any, *Fault) {
	if fault := s.conflict(s.polls); fault != nil {
		return nil, fault
	}
	if fault := call.decode("allowed_updates", &s.allowed); fault != nil {
		return nil, fault
	}
	s.polls++
	poll, offset := s.polls, call.number("offset")
	if offset < 0 {
		s.queue = s.queue[max(0, len(s.queue)+int(offset)):]
	}
	s.wake() // so that an older poll finds that it has lost

	ctx, cancel := context.WithTimeout(ctx, time.Duration(min(call.number("timeout"), maxPollSeconds))*time.Second)
	defer cancel()
	var fault *Fault
	s.wait(ctx, func() bool {
		if fault = s.conflict(poll); fault == nil && ctx.Err() == nil {
			fault = s.injected(call.Method)
		}
		s.queue = slices.DeleteFunc(s.queue, func(u update) bool { return u.id < offset })
		return fault != nil || len(s.queue) > 0
	})
	limit := int(call.number("limit"))
	if limit < 1 || limit > maxBatch {
		limit = maxBatch
	}
	batch := []object{}
	for _, u := range s.queue[:min(limit, len(s.queue))] {
		batch = append(batch, object{"update_id": u.id, u.kind: u.body})
	}
	return batch, fault
}

func (s *Server) conflict(poll int) *Fault {
	switch {
	case s.webhook != "":
		return &Fault{Code: http.StatusConflict, Description: "Conflict: can't use getUpdates method while webhook is active"}
	case poll != s.polls || time.Now().Before(s.conflictUntil):
		return &Fault{Code: http.StatusConflict, Description: "Conflict: terminated by other getUpdates request"}
	}
	return nil
}
