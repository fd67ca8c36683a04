// Package fakeollama is a stand-in for an Ollama server. Its chat answers are scripted,
// its embeddings are computed from the words, and it refuses what Ollama refuses.
package fakeollama

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// The models that a new server has.
const (
	ChatModel  = "fake-chat"
	EmbedModel = "fake-embed"
)

// Model is an installed model. Any change to it changes its digest.
type Model struct {
	// Capabilities are from "completion", "tools", "thinking", "vision" and "embedding".
	Capabilities []string
	// Window is the trained context length.
	Window int
	// Size is the length of its embeddings.
	Size int
}

// Server is a running stand-in. Its methods may be called at any time.
type Server struct {
	URL  string
	http *httptest.Server

	mu       sync.Mutex
	models   map[string]Model
	queued   []Answer
	respond  func(Request) Answer
	requests []Request
	preloads []Request
	embedded []string
}

// New starts a server on a loopback port.
func New() *Server {
	s := &Server{models: map[string]Model{}}
	s.Install(ChatModel, Model{Capabilities: []string{"completion", "tools"}, Window: 32768})
	s.SetEmbedSize(256)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/chat", s.chat)
	mux.HandleFunc("POST /api/embed", s.embed)
	mux.HandleFunc("POST /api/show", s.show)
	mux.HandleFunc("GET /api/tags", s.tags)
	mux.HandleFunc("GET /api/version", func(w http.ResponseWriter, _ *http.Request) { send(w, object{"version": "0.24.0"}) })
	s.http = httptest.NewServer(mux)
	s.URL = s.http.URL
	return s
}

// Close stops the server, breaking off any answer that is held back.
func (s *Server) Close() {
	_ = s.http.Config.Close()
	s.http.Close()
}

// Install adds or replaces a model.
func (s *Server) Install(name string, m Model) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.models[tagged(name)] = m
}

// Remove uninstalls a model.
func (s *Server) Remove(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.models, tagged(name))
}

// SetEmbedSize replaces EmbedModel by one with vectors of this length.
func (s *Server) SetEmbedSize(size int) {
	s.Install(EmbedModel, Model{Capabilities: []string{"embedding"}, Window: 512, Size: size})
}

func tagged(name string) string {
	if !strings.Contains(name, ":") {
		name += ":latest"
	}
	return strings.ToLower(name)
}

func (m Model) can(capability string) bool { return slices.Contains(m.Capabilities, capability) }

func (s *Server) tags(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	listed := []object{}
	for name, m := range s.models {
		listed = append(listed, object{"name": name, "model": name, "digest": fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, name, m)))})
	}
	slices.SortFunc(listed, func(a, b object) int { return cmp.Compare(fmt.Sprint(a["name"]), fmt.Sprint(b["name"])) })
	send(w, object{"models": listed})
}

func (s *Server) show(w http.ResponseWriter, r *http.Request) {
	var request struct{ Model string }
	if m, ok := s.accept(w, r, &request, &request.Model); ok {
		send(w, object{
			"capabilities": m.Capabilities,
			"model_info":   object{"general.architecture": "fake", "general.parameter_count": 4_000_000_000, "fake.context_length": m.Window, "fake.embedding_length": m.Size},
		})
	}
}

// accept decodes a request and finds the model that it names, or refuses it.
func (s *Server) accept(w http.ResponseWriter, r *http.Request, request any, name *string) (Model, bool) {
	body, err := io.ReadAll(r.Body) // to its end, or a client that hangs up goes unnoticed
	if err = cmp.Or(err, json.Unmarshal(body, request)); err != nil {
		refuse(w, http.StatusBadRequest, err.Error())
		return Model{}, false
	}
	s.mu.Lock()
	m, found := s.models[tagged(*name)]
	s.mu.Unlock()
	switch {
	case *name == "":
		refuse(w, http.StatusBadRequest, "model is required")
	case !found:
		refuse(w, http.StatusNotFound, fmt.Sprintf("model '%s' not found", *name))
	}
	return m, found
}

type object = map[string]any

func send(w http.ResponseWriter, body object) {
	_ = json.NewEncoder(w).Encode(body)
	_ = http.NewResponseController(w).Flush()
}

func refuse(w http.ResponseWriter, status int, reason string) {
	w.WriteHeader(status)
	if reason != "" {
		send(w, object{"error": reason})
	}
}
