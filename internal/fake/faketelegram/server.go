// Package faketelegram is a stand-in for Telegram's Bot API that refuses what the real one refuses.
//
// A test plays the people with Say, Post and Tap, and reads the chats with Messages and Await.
// The server outlives the bot, so a bot that is killed and started again finds its
// unconfirmed updates waiting. All methods are safe for concurrent use.
package faketelegram

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// BotName is the bot's user name, without the "@".
const BotName = "nod_test_bot"

// Server is one bot's view of Telegram, on loopback.
type Server struct {
	// URL is the address to use in place of https://api.telegram.org.
	URL string

	token string
	botID int64
	http  *httptest.Server

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced whenever the state may have changed
	closed   bool
	chats    map[int64]*chat
	files    []File // a file's id is its index
	taps     map[string]bool
	toasts   []Toast
	typing   []Typing
	calls    []Call
	commands map[string][]Command
	faults   []*injection
	readsAll bool
	webhook  string
	hook     hook
	flood    flood
	// reactions are by person, chat and message.
	reactions map[[3]int64][]object

	queue         []update
	latest        update
	nextUpdate    int64
	allowed       []string
	polls         int
	conflictUntil time.Time
}

// Call is one request with the right token. Objects among its fields are JSON.
type Call struct {
	Method string
	Fields map[string]string
	// Files are the uploads, by field.
	Files map[string]File
}

type object = map[string]any

// New starts a server for the bot with this token. Privacy mode is on, as for a new bot.
func New(token string) *Server {
	s := &Server{
		token: token, changed: make(chan struct{}), nextUpdate: 700_000_001,
		chats: map[int64]*chat{}, taps: map[string]bool{}, commands: map[string][]Command{}, reactions: map[[3]int64][]object{},
	}
	prefix, _, _ := strings.Cut(token, ":")
	if s.botID, _ = strconv.ParseInt(prefix, 10, 64); s.botID == 0 {
		s.botID = 900_000_001
	}
	s.http = httptest.NewServer(http.HandlerFunc(s.serve))
	s.URL = s.http.URL
	return s
}

// Close ends any open poll and stops the server.
func (s *Server) Close() {
	s.change(func() { s.closed = true })
	s.http.Close()
}

// Calls lists the requests so far, refused ones too: those of the given methods, or all.
func (s *Server) Calls(methods ...string) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.calls), func(c Call) bool {
		return len(methods) > 0 && !slices.Contains(methods, c.Method)
	})
}

func (s *Server) change(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	s.wake()
}

func (s *Server) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// wait is called with the lock held, and gives it up until ready holds or ctx ends.
func (s *Server) wait(ctx context.Context, ready func() bool) bool {
	for !ready() {
		if s.closed || ctx.Err() != nil {
			return false
		}
		changed := s.changed
		s.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		s.mu.Lock()
	}
	return true
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if path, ok := strings.CutPrefix(r.URL.Path, "/file/bot"+s.token+"/"); ok {
		s.download(w, path)
		return
	}
	var result any
	call, fault := s.read(r)
	if fault == nil {
		s.change(func() { result, fault = s.answer(r.Context(), call) })
	}
	w.Header().Set("Content-Type", "application/json")
	switch {
	case fault == nil:
		_ = json.NewEncoder(w).Encode(object{"ok": true, "result": result})
	case fault.Code == 0:
		panic(http.ErrAbortHandler) // net/http's way to close the connection unanswered
	default:
		w.WriteHeader(fault.Code)
		_ = json.NewEncoder(w).Encode(fault.body())
	}
}

// read checks the token and takes the fields from a query, a form or a multipart body.
func (s *Server) read(r *http.Request) (Call, *Fault) {
	rest, isBot := strings.CutPrefix(r.URL.Path, "/bot")
	token, method, _ := strings.Cut(rest, "/")
	switch {
	case !isBot || token != s.token && !strings.Contains(token, ":"):
		return Call{}, &Fault{Code: http.StatusNotFound, Description: "Not Found"}
	case token != s.token:
		return Call{}, &Fault{Code: http.StatusUnauthorized, Description: "Unauthorized"}
	}
	err := r.ParseForm()
	if err == nil && strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		if err = r.ParseMultipartForm(1 << 20); err == nil && len(r.MultipartForm.Value) == 0 {
			return Call{}, badRequest("empty multipart body")
		}
	}
	if err != nil {
		return Call{}, badRequest(err.Error())
	}
	files, fault := uploadsIn(r.MultipartForm)
	if fault != nil {
		return Call{}, fault
	}
	call := Call{Method: method, Fields: map[string]string{}, Files: files}
	for name := range r.Form {
		call.Fields[name] = r.Form.Get(name)
	}
	return call, nil
}

func (s *Server) answer(ctx context.Context, call Call) (any, *Fault) {
	s.calls = append(s.calls, call)
	injected := s.injected(call.Method)
	if injected != nil && !injected.AfterEffect {
		return nil, injected
	}
	if fault := s.flood.admit(call); fault != nil {
		return nil, fault
	}
	result, fault := s.dispatch(ctx, call)
	if injected != nil {
		return nil, injected
	}
	return result, fault
}

func (s *Server) dispatch(ctx context.Context, call Call) (any, *Fault) {
	switch call.Method {
	case "getMe":
		me := s.botJSON()
		me["can_join_groups"], me["can_read_all_group_messages"] = true, s.readsAll
		return me, nil
	case "getWebhookInfo":
		return s.webhookInfo(), nil
	case "setWebhook":
		return s.setWebhook(call)
	case "deleteWebhook":
		s.webhook = ""
		return true, nil
	case "sendMessageDraft":
		return s.sendMessageDraft(call)
	case "getUpdates":
		return s.getUpdates(ctx, call)
	case "getFile":
		return s.getFile(call)
	case "sendMessage":
		return s.sendMessage(call)
	case "sendDocument":
		return s.sendFile(call, "document")
	case "sendPhoto":
		return s.sendFile(call, "photo")
	case "editMessageText":
		return s.editMessageText(call)
	case "sendChatAction":
		return s.sendChatAction(call)
	case "answerCallbackQuery":
		return s.answerCallbackQuery(call)
	case "setMyCommands":
		return s.setMyCommands(call)
	}
	return nil, &Fault{Code: http.StatusNotFound, Description: "Not Found"}
}

func (c Call) number(field string) int64 {
	n, _ := strconv.ParseInt(c.Fields[field], 10, 64)
	return n
}

// decode reads a field that holds JSON. An absent field leaves the value as it is.
func (c Call) decode(field string, value any) *Fault {
	if raw, ok := c.Fields[field]; ok && json.Unmarshal([]byte(raw), value) != nil {
		return badRequest(fmt.Sprintf("can't parse %s JSON object", field))
	}
	return nil
}
