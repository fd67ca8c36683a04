package fakeslack

import (
	"net/http"
	"net/url"
	"time"
)

const (
	hookUses = 5
	hookLife = 30 * time.Minute
)

// hook is a response URL.
type hook struct {
	channel, user string
	// source is the ts of the tapped message. A slash command has none.
	source  string
	uses    int
	expires time.Time
}

func (s *Server) newHook(h *hook) string {
	id := s.next("hook-")
	h.expires = time.Now().Add(hookLife)
	s.hooks[id] = h
	return s.http.URL + "/hooks/" + id
}

// ExpireResponseURLs makes every response URL so far more than half an hour old.
func (s *Server) ExpireResponseURLs() {
	s.mu.Lock()
	defer s.unlock()
	for _, h := range s.hooks {
		h.expires = time.Time{}
	}
}

func (s *Server) serveHook(w http.ResponseWriter, r *http.Request) {
	args := arguments(r)
	if s.fail(w, r, ResponseURL) {
		return
	}
	s.mu.Lock()
	defer s.unlock()
	switch h := s.hooks[r.PathValue("id")]; {
	case h == nil || time.Now().After(h.expires):
		answer(w, http.StatusNotFound, nil, "expired_url")
	case h.uses >= hookUses:
		answer(w, http.StatusNotFound, nil, "used_url")
	default:
		h.uses++
		if code := s.respond(h, args); code != "" {
			answer(w, http.StatusBadRequest, nil, code)
			return
		}
		answer(w, http.StatusOK, nil, "")
	}
}

func (s *Server) respond(h *hook, args url.Values) string {
	// The answer to a tap replaces the tapped message unless it says otherwise.
	if source := s.find(h.channel, h.source); source != nil && args.Get("replace_original") != "false" {
		edited := *source
		code := edited.fill(args)
		if code == "" {
			edited.Edits++
			*source = edited
		}
		return code
	}
	m := &Message{Channel: h.channel, TS: s.nextTS(), Thread: args.Get("thread_ts"), User: BotUser}
	if args.Get("response_type") != "in_channel" {
		m.EphemeralTo = h.user
	}
	code := m.fill(args)
	if code == "" {
		s.messages = append(s.messages, m)
	}
	return code
}
