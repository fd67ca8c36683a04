package fakeslack

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	ackWindow    = 3 * time.Second
	maxAttempts  = 4
	maxSockets   = 10
	maxAckBytes  = 20 << 10
	pingInterval = 5 * time.Second
)

// Envelope is the delivery record of one event, slash command or tap.
type Envelope struct {
	// Kind is message, app_mention, reaction, echo (the bot's own post or edit), slash_commands, interactive or raw.
	Kind string
	// TS names the message that an event is about.
	TS       string
	Attempts int
	// Acked reports an acknowledgement within three seconds of some attempt.
	Acked bool
	// Reply is the JSON that came with the acknowledgement, if any did.
	Reply string
}

type envelope struct {
	Envelope
	frame object
	// id and socket belong to the attempt that awaits its acknowledgement, if there is one.
	id     string
	socket *socket
}

// socket is a way to the app: a WebSocket, or else a request URL.
type socket struct {
	conn        *websocket.Conn
	url, secret string
}

// write closes the socket on failure, which its reader then notices.
func (c *socket) write(frame object) {
	if c.conn == nil {
		return
	}
	_ = c.conn.SetWriteDeadline(time.Now().Add(ackWindow))
	if c.conn.WriteJSON(frame) != nil {
		_ = c.conn.Close()
	}
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	ticket := r.URL.Query().Get("ticket")
	valid := s.tickets[ticket] && len(s.sockets) < maxSockets && !s.closed
	delete(s.tickets, ticket)
	if !valid {
		s.unlock()
		http.Error(w, "invalid ticket", http.StatusUnauthorized)
		return
	}
	upgrader := websocket.Upgrader{CheckOrigin: func(r *http.Request) bool {
		return slices.Contains([]string{"", "https://api.slack.com"}, r.Header.Get("Origin"))
	}}
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		s.unlock()
		return
	}
	c := &socket{conn: conn}
	s.sockets = append(s.sockets, c)
	s.connected++
	c.write(object{"type": "hello", "num_connections": len(s.sockets)})
	s.flush()
	s.unlock()

	go c.ping(r.Context())
	s.readAcks(c)
	s.mu.Lock()
	defer s.unlock()
	s.hangUp(c)
	s.flush()
}

func (c *socket) ping(ctx context.Context) {
	for c.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(ackWindow)) == nil {
		select {
		case <-time.After(pingInterval):
		case <-ctx.Done():
			return
		}
	}
}

// readAcks returns when the client has gone, or has stopped answering pings.
func (s *Server) readAcks(c *socket) {
	alive := func(string) error { return c.conn.SetReadDeadline(time.Now().Add(6 * pingInterval)) }
	_ = alive("")
	c.conn.SetPongHandler(alive)
	c.conn.SetReadLimit(maxAckBytes)
	for {
		var ack struct {
			ID      string `json:"envelope_id"`
			Payload json.RawMessage
		}
		if c.conn.ReadJSON(&ack) != nil {
			return
		}
		s.mu.Lock()
		for _, e := range s.envelopes {
			if e.socket != nil && e.id == ack.ID {
				s.acknowledge(e, ack.Payload)
			}
		}
		s.unlock()
	}
}

func (s *Server) acknowledge(e *envelope, reply []byte) {
	e.Acked, e.socket, e.Reply = true, nil, strings.TrimSpace(string(reply))
}

func (s *Server) hangUp(c *socket) {
	if c.conn != nil {
		_ = c.conn.Close()
	}
	s.sockets = slices.DeleteFunc(s.sockets, func(open *socket) bool { return open == c })
	for _, e := range s.envelopes {
		if e.socket == c {
			e.socket = nil
		}
	}
}

// flush sends the events that are due. Only events are ever retried.
func (s *Server) flush() {
	for _, e := range s.envelopes {
		if len(s.sockets) > 0 && e.frame["type"] == "events_api" && !e.Acked && e.socket == nil && e.Attempts < maxAttempts {
			s.attempt(e)
		}
	}
}

// Spread sends each delivery to any of the open connections, as Slack may, in the place of the newest.
func (s *Server) Spread() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spread = rand.New(rand.NewPCG(1, 2))
}

func (s *Server) attempt(e *envelope) {
	id := s.next("envelope-")
	if e.id, e.socket = id, s.sockets[len(s.sockets)-1]; s.spread != nil {
		e.socket = s.sockets[s.spread.IntN(len(s.sockets))]
	}
	e.frame["envelope_id"], e.frame["retry_attempt"] = id, e.Attempts
	e.Attempts++
	if e.socket.conn == nil {
		s.request(e)
	}
	e.socket.write(e.frame)
	time.AfterFunc(ackWindow, func() {
		s.mu.Lock()
		defer s.unlock()
		if e.id == id && !e.Acked {
			e.socket = nil
			s.flush()
		}
	})
}

func (s *Server) publish(kind string, m *Message, event object) {
	s.envelopes = append(s.envelopes, &envelope{Envelope: Envelope{Kind: kind, TS: m.TS}, frame: object{
		"type": "events_api", "payload": object{
			"type": "event_callback", "team_id": Team, "event_id": s.next("Ev"), "event": event,
			"is_ext_shared_channel": s.channels[m.Channel].Shared,
		},
	}})
	s.flush()
}

func (s *Server) interact(kind string, payload object) error {
	return s.sendOnce(kind, object{"type": kind, "payload": payload, "accepts_response_payload": kind == "slash_commands"})
}

func (s *Server) sendOnce(kind string, frame object) error {
	if len(s.sockets) == 0 {
		return ErrOffline
	}
	e := &envelope{Envelope: Envelope{Kind: kind}, frame: frame}
	s.envelopes = append(s.envelopes, e)
	s.attempt(e)
	return nil
}

// SendRaw delivers any payload in an envelope of the given type, such as "events_api".
func (s *Server) SendRaw(envelopeType string, payload any) error {
	s.mu.Lock()
	defer s.unlock()
	return s.sendOnce("raw", object{"type": envelopeType, "payload": payload})
}

// Redeliver sends a message's events again, as if their acknowledgements had been lost.
func (s *Server) Redeliver(ts string) {
	s.mu.Lock()
	defer s.unlock()
	for _, e := range s.envelopes {
		if e.TS == ts {
			e.Acked, e.socket, e.Attempts = false, nil, min(e.Attempts, maxAttempts-1)
		}
	}
	s.flush()
}

// Envelopes returns the record of every delivery, oldest first.
func (s *Server) Envelopes() []Envelope {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]Envelope, len(s.envelopes))
	for i, e := range s.envelopes {
		all[i] = e.Envelope
	}
	return all
}

// WaitAcked returns once every envelope so far is acknowledged.
func (s *Server) WaitAcked(ctx context.Context) error {
	return s.wait(ctx, "acknowledgements", func() bool {
		return !slices.ContainsFunc(s.envelopes, func(e *envelope) bool { return !e.Acked })
	})
}

// Connections counts the connections that were ever made.
func (s *Server) Connections() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.connected
}

// WaitConnected returns once a connection is open.
func (s *Server) WaitConnected(ctx context.Context) error { return s.WaitConnection(ctx, 1) }

// WaitConnection returns once the nth connection, counted from 1, has been made and one is open.
// Use it after a restart, when the connection of the dead process may still seem open.
func (s *Server) WaitConnection(ctx context.Context, n int) error {
	return s.wait(ctx, "a connection", func() bool { return s.connected >= n && len(s.sockets) > 0 })
}

// Disconnect asks every client to reconnect, for a reason such as "warning" or "refresh_requested".
func (s *Server) Disconnect(reason string) {
	s.mu.Lock()
	defer s.unlock()
	for _, c := range s.sockets {
		c.write(object{"type": "disconnect", "reason": reason})
	}
}

// Drop cuts every connection without a word.
func (s *Server) Drop() {
	s.mu.Lock()
	defer s.unlock()
	for len(s.sockets) > 0 {
		s.hangUp(s.sockets[0])
	}
}
