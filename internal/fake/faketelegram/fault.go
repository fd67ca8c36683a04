package faketelegram

import (
	"fmt"
	"net/http"
	"time"
)

// Fault is a failed request. Without a Code, the connection is closed with no reply.
type Fault struct {
	Code        int
	Description string
	// RetryAfter is in seconds.
	RetryAfter int
	// AfterEffect carries the request out before it fails.
	AfterEffect bool

	migrateTo int64
}

// TooManyRequests is flood control.
func TooManyRequests(seconds int) Fault {
	return Fault{
		Code: http.StatusTooManyRequests, RetryAfter: seconds,
		Description: fmt.Sprintf("Too Many Requests: retry after %d", seconds),
	}
}

// Dropped is a connection that breaks before the request takes effect.
func Dropped() Fault { return Fault{} }

// RefusedEntities is Telegram's answer to formatting that it does not accept.
func RefusedEntities() Fault { return *badRequest("can't parse entities") }

type injection struct {
	method string
	faults []*Fault // nil lets a request through
}

// Fail makes the next requests for a method fail, one for each fault. A poll that
// is open counts as the next "getUpdates". The method "download" is a file's download.
func (s *Server) Fail(method string, faults ...Fault) { s.FailAfter(method, 0, faults...) }

// FailAfter is Fail once that many more requests for the method have gone through.
func (s *Server) FailAfter(method string, passes int, faults ...Fault) {
	next := &injection{method: method, faults: make([]*Fault, passes)}
	for _, fault := range faults {
		next.faults = append(next.faults, &fault)
	}
	s.change(func() { s.faults = append(s.faults, next) })
}

// Conflict answers every poll with 409 for so long, as when another copy of the bot runs.
// Conflict(0) ends it.
func (s *Server) Conflict(d time.Duration) {
	s.change(func() { s.conflictUntil = time.Now().Add(d) })
}

// SetWebhook makes polls fail as they do while a webhook is set. An empty URL deletes it.
func (s *Server) SetWebhook(url string) { s.change(func() { s.webhook = url }) }

func (s *Server) injected(method string) *Fault {
	for _, next := range s.faults {
		if next.method == method && len(next.faults) > 0 {
			fault := next.faults[0]
			next.faults = next.faults[1:]
			return fault
		}
	}
	return nil
}

func badRequest(why string) *Fault {
	return &Fault{Code: http.StatusBadRequest, Description: "Bad Request: " + why}
}

func (f *Fault) body() object {
	body := object{"ok": false, "error_code": f.Code, "description": f.Description}
	if f.RetryAfter != 0 {
		body["parameters"] = object{"retry_after": f.RetryAfter}
	}
	if f.migrateTo != 0 {
		body["parameters"] = object{"migrate_to_chat_id": f.migrateTo}
	}
	return body
}
