package faketelegram

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/nod/nod/internal/lazy"
)

var secretToken = lazy.Compile(`^[\w-]{0,256}$`)

// hook is how a webhook's deliveries go.
type hook struct {
	// route is the plain HTTP address that every public one leads to.
	route, secret string
	failure       string
	failed        time.Time
}

// RouteWebhook plays the reverse proxy: while a webhook is set, updates are posted to this address, in order.
func (s *Server) RouteWebhook(address string) {
	s.change(func() {
		if s.hook.route == "" {
			go s.push()
		}
		s.hook.route = address
	})
}

func (s *Server) setWebhook(call Call) (any, *Fault) {
	address, err := url.Parse(call.Fields["url"])
	switch {
	case err != nil || address.Scheme != "https":
		return nil, badRequest("bad webhook: An HTTPS URL must be provided for webhook")
	case !slices.Contains([]string{"", "443", "80", "88", "8443"}, address.Port()):
		return nil, badRequest("bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443")
	case !secretToken.MatchString(call.Fields["secret_token"]):
		return nil, badRequest("secret token contains unallowed characters")
	}
	s.webhook, s.hook.secret = call.Fields["url"], call.Fields["secret_token"]
	return true, call.decode("allowed_updates", &s.allowed)
}

func (s *Server) webhookInfo() object {
	info := object{"url": s.webhook, "has_custom_certificate": false, "pending_update_count": len(s.queue)}
	if s.hook.failure != "" {
		info["last_error_date"], info["last_error_message"] = s.hook.failed.Unix(), s.hook.failure
	}
	return info
}

// push sends an update only once the one before it has been answered with success.
func (s *Server) push() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.wait(context.Background(), func() bool { return !s.closed && s.webhook != "" && len(s.queue) > 0 }) {
		next, to := s.queue[0], s.hook
		body, _ := json.Marshal(object{"update_id": next.id, next.kind: next.body})
		s.mu.Unlock()
		failure := to.post(body)
		if failure != "" {
			time.Sleep(20 * time.Millisecond)
		}
		s.mu.Lock()
		if failure != "" {
			s.hook.failure, s.hook.failed = failure, time.Now()
		} else {
			s.queue = slices.DeleteFunc(s.queue, func(u update) bool { return u.id == next.id })
		}
	}
}

func (h hook) post(body []byte) (failure string) {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, h.route, bytes.NewReader(body))
	if err != nil {
		return err.Error()
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Telegram-Bot-Api-Secret-Token", h.secret)
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		return "Connection refused"
	}
	if _ = response.Body.Close(); response.StatusCode/100 != 2 {
		return "Wrong response from the webhook: " + response.Status
	}
	return ""
}
