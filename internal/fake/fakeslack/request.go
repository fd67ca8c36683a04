package fakeslack

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// SetRequestURL makes the server deliver by signed HTTP requests, as when Socket Mode is off. They may overtake each other.
func (s *Server) SetRequestURL(address, signingSecret string) {
	s.mu.Lock()
	defer s.unlock()
	s.sockets = append(s.sockets, &socket{url: address, secret: signingSecret})
	s.connected++
	s.flush()
}

// Sign returns the headers with which Slack would send body at the given time.
func Sign(signingSecret, body string, at time.Time) http.Header {
	stamp := strconv.FormatInt(at.Unix(), 10)
	mac := hmac.New(sha256.New, []byte(signingSecret))
	_, _ = io.WriteString(mac, "v0:"+stamp+":"+body)
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}}
	if json.Valid([]byte(body)) {
		header.Set("Content-Type", "application/json")
	}
	header.Set("X-Slack-Request-Timestamp", stamp)
	header.Set("X-Slack-Signature", fmt.Sprintf("v0=%x", mac.Sum(nil)))
	return header
}

// request starts one attempt over HTTP. Only a 200 within three seconds acknowledges it.
func (s *Server) request(e *envelope) {
	to, body, retries := e.socket, requestBody(e.frame), e.Attempts-1
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), ackWindow)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.url, strings.NewReader(body))
		if err != nil {
			return
		}
		if request.Header = Sign(to.secret, body, time.Now()); retries > 0 {
			request.Header.Set("X-Slack-Retry-Num", strconv.Itoa(retries))
		}
		response, err := s.http.Client().Do(request)
		if err != nil {
			return
		}
		defer response.Body.Close()
		if reply, err := io.ReadAll(response.Body); err == nil && response.StatusCode == http.StatusOK {
			s.mu.Lock()
			defer s.unlock()
			s.acknowledge(e, reply)
		}
	}()
}

func requestBody(frame object) string {
	payload, _ := json.Marshal(frame["payload"])
	form := url.Values{}
	switch frame["type"] {
	case "interactive":
		form.Set("payload", string(payload))
	case "slash_commands":
		var fields object
		_ = json.Unmarshal(payload, &fields)
		for name, value := range fields {
			form.Set(name, fmt.Sprint(value))
		}
	default:
		return string(payload)
	}
	return form.Encode()
}
