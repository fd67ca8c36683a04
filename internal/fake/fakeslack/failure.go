package fakeslack

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// ResponseURL stands for every response URL, in Fail and Calls.
const ResponseURL = "response_url"

// Failure is how one call goes wrong. The zero value lets it through.
type Failure struct {
	// Delay passes before the answer.
	Delay time.Duration
	// RetryAfter gives status 429, Status any other, and Error one of Slack's codes under status 200.
	RetryAfter time.Duration
	Status     int
	Error      string
}

// Fail queues failures for the next calls of a method, such as "chat.postMessage", one a call.
func (s *Server) Fail(method string, failures ...Failure) {
	s.mu.Lock()
	defer s.unlock()
	s.failures[method] = append(s.failures[method], failures...)
}

// Calls counts the calls of a method.
func (s *Server) Calls(method string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[method]
}

// RemoveScope takes a scope from the bot token.
func (s *Server) RemoveScope(scope string) {
	s.mu.Lock()
	defer s.unlock()
	s.scopes = slices.DeleteFunc(s.scopes, func(held string) bool { return held == scope })
}

// Uninstall revokes the bot token, and tells the app so.
func (s *Server) Uninstall() {
	s.mu.Lock()
	defer s.unlock()
	s.botToken = ""
	s.publish("raw", &Message{}, object{"type": "app_uninstalled"})
}

// fail counts a call, plays its failure if one is queued, and reports whether that answered it.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, method string) bool {
	s.mu.Lock()
	s.calls[method]++
	var f Failure
	if queue := s.failures[method]; len(queue) > 0 {
		f, s.failures[method] = queue[0], queue[1:]
	}
	s.unlock()
	select {
	case <-time.After(f.Delay):
	case <-r.Context().Done():
		return true
	}
	switch {
	case f.RetryAfter > 0:
		w.Header().Set("Retry-After", strconv.Itoa(max(1, int(f.RetryAfter.Seconds()))))
		answer(w, http.StatusTooManyRequests, nil, "ratelimited")
	case f.Status != 0 || f.Error != "":
		answer(w, cmp.Or(f.Status, http.StatusOK), nil, cmp.Or(f.Error, "fatal_error"))
	default:
		return false
	}
	return true
}
