// Package fakeslack is a stand-in for Slack's Web API and Socket Mode that refuses what Slack refuses.
//
// A test plays the people (DM, Mention, Slash, Click) and reads what they would see (Messages).
// Unlike Slack, it retries an event every three seconds and limits no rate unless told to.
package fakeslack

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

// The workspace and the app that is installed in it.
const (
	Team    = "THOME"
	BotUser = "UBOT"
	BotName = "nod"
	botID   = "BBOT"
)

// Server is one workspace. Its methods are safe for concurrent use.
type Server struct {
	// APIURL is the address of the Web API, with a trailing slash.
	APIURL string

	http               *httptest.Server
	botToken, appToken string

	mu        sync.Mutex
	changed   chan struct{}
	closed    bool
	serial    int
	epoch     int64
	scopes    []string
	users     map[string]User
	channels  map[string]Channel
	messages  []*Message
	files     map[string]File
	uploads   map[string]*pendingUpload
	hooks     map[string]*hook
	failures  map[string][]Failure
	calls     map[string]int
	tickets   map[string]bool
	sockets   []*socket
	spread    *rand.Rand
	connected int
	envelopes []*envelope
	screens   *screens
}

// New starts a server on loopback that accepts the two tokens.
func New(botToken, appToken string) *Server {
	s := &Server{
		botToken: botToken, appToken: appToken,
		changed: make(chan struct{}), epoch: time.Now().Unix(), scopes: Scopes(),
		users:    map[string]User{BotUser: {ID: BotUser, Name: BotName, Team: Team}},
		channels: map[string]Channel{}, files: map[string]File{}, uploads: map[string]*pendingUpload{}, hooks: map[string]*hook{},
		failures: map[string][]Failure{}, calls: map[string]int{}, tickets: map[string]bool{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/api/{method}", s.serveAPI)
	mux.HandleFunc("GET /link", s.serveSocket)
	mux.HandleFunc("POST /hooks/{id}", s.serveHook)
	mux.HandleFunc("GET /files-pri/{id}", s.serveFile)
	mux.HandleFunc("POST /upload/{id}", s.serveUpload)
	s.http = httptest.NewUnstartedServer(mux)
	s.http.Start()
	s.APIURL = s.http.URL + "/api/"
	return s
}

// Close stops the server and drops its connections.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	s.unlock()
	s.Drop()
	s.http.CloseClientConnections()
	s.http.Close()
}

// unlock releases the lock after a change, and wakes those who wait for one.
func (s *Server) unlock() {
	close(s.changed)
	s.changed = make(chan struct{})
	s.mu.Unlock()
}

// wait returns once done, which runs under the lock, reports true.
func (s *Server) wait(ctx context.Context, what string, done func() bool) error {
	for {
		s.mu.Lock()
		ok, changed := done(), s.changed
		s.mu.Unlock()
		if ok {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return fmt.Errorf("wait for %s: %w", what, ctx.Err())
		}
	}
}

// next returns a new id that starts with prefix.
func (s *Server) next(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%06d", prefix, s.serial)
}

func (s *Server) nextTS() string { return s.next(fmt.Sprintf("%d.", s.epoch)) }

// object is a JSON object.
type object = map[string]any
