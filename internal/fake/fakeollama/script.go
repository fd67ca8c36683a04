package fakeollama

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Answer is what the server does with one chat request.
type Answer struct {
	Content, Thinking string
	Calls             []Call
	// Dropped is output that the server's parser swallows: it only counts as tokens.
	Dropped string
	// DoneReason is "stop" if empty; "length" marks a cut answer.
	DoneReason string
	// Delay and Block hold the first byte back: for a time, and until Block yields or is closed.
	Delay time.Duration
	Block <-chan struct{}
	// Between, if set, is called after each word that has been streamed.
	Between func(word string)
	// Status makes the answer an HTTP error, with Error as its body if there is one.
	// Error alone is sent in mid-stream.
	Status int
	Error  string
	// Unfinished ends the stream without its last chunk.
	Unfinished bool
}

// Call is a tool call. Args is a JSON object; empty means {}.
type Call struct{ Name, Args string }

// Request is a chat request as it was received.
type Request struct {
	Model     string
	Messages  []Message
	Tools     []Tool
	Format    json.RawMessage
	Options   map[string]any
	KeepAlive any `json:"keep_alive"`
	// These are nil where the request left them out.
	Stream, Think, Truncate, Shift *bool
}

// Message is one turn of a Request.
type Message struct {
	Role, Content string
	Images        [][]byte
	ToolCalls     []struct {
		ID       string
		Function struct {
			Name      string
			Arguments map[string]any
		}
	} `json:"tool_calls"`
	ToolName   string `json:"tool_name"`
	ToolCallID string `json:"tool_call_id"`
}

// Tool is a tool that a Request offers.
type Tool struct {
	Function struct {
		Name, Description string
		Parameters        json.RawMessage
	}
}

// Last returns the newest message.
func (r Request) Last() Message { return r.Messages[len(r.Messages)-1] }

// Text returns the text of all the messages, one to a line.
func (r Request) Text() string {
	var lines []string
	for _, m := range r.Messages {
		lines = append(lines, m.Content)
	}
	return strings.Join(lines, "\n")
}

// ToolNames lists the tools on offer.
func (r Request) ToolNames() []string {
	var names []string
	for _, tool := range r.Tools {
		names = append(names, tool.Function.Name)
	}
	return names
}

// Queue adds answers for the next chat requests, one each.
func (s *Server) Queue(answers ...Answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queued = append(s.queued, answers...)
}

// Respond sets what answers while the queue is empty. With neither, a request gets status 400.
func (s *Server) Respond(respond func(Request) Answer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.respond = respond
}

// Requests returns the chat requests that reached the script, including those still held back.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Preloads returns the chat requests without messages, which only load the model.
func (s *Server) Preloads() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.preloads)
}

func (s *Server) answer(request Request) Answer {
	respond := func(Request) Answer {
		return Answer{Status: http.StatusBadRequest, Error: "fakeollama: no answer is scripted"}
	}
	s.mu.Lock()
	s.requests = append(s.requests, request)
	if len(s.queued) > 0 {
		next := s.queued[0]
		s.queued, respond = s.queued[1:], func(Request) Answer { return next }
	} else if s.respond != nil {
		respond = s.respond
	}
	s.mu.Unlock()
	return respond(request)
}
