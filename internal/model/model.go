// Package model is the contract for language models, and what stands in front of their servers: routing by name, the pool of hosts and the fallback.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

// Failures that callers tell apart. Implementations wrap them.
var (
	ErrUnreachable = errors.New("the model server cannot be reached")
	ErrMissing     = errors.New("the model is not installed")
	ErrUnsupported = errors.New("the model cannot do this")
	ErrTooLong     = errors.New("the prompt does not fit the model's window")
)

// Model is a chat model and an embedding model.
type Model interface {
	// Chat returns one whole answer, free of reasoning. It has no timeout of its own.
	Chat(context.Context, Request) (Reply, error)
	// Embed returns one unit vector for each text, in order.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Chatter and Embedder describe the two models, and fail as Chat and Embed would.
	Chatter(context.Context) (Info, error)
	Embedder(context.Context) (Info, error)
}

// Info describes one model.
type Info struct {
	Name string
	// ID changes when the weights behind the name do.
	ID string
	// Window is the context length in use, in tokens.
	Window int
	// Tools reports whether the model takes tool schemas.
	Tools bool
	// Vision reports whether it takes images.
	Vision bool
	// Parameters counts its weights; zero if unknown.
	Parameters float64
	// ReadRate is the fresh prompt tokens read in a second, as last seen; zero if unknown.
	ReadRate float64
}

// Role says who wrote a message.
type Role string

// The roles.
const (
	System    Role = "system"
	User      Role = "user"
	Assistant Role = "assistant"
	Result    Role = "tool"
)

// Message is one turn of a prompt.
type Message struct {
	Role    Role
	Content string
	// Images are JPEG or PNG files.
	Images [][]byte
	// Calls are an assistant's. Their results follow in the same order.
	Calls []Call
	// Tool names the tool that a result came from.
	Tool string
}

// Call is a tool call as the model wrote it, not yet validated.
type Call struct {
	Name string
	Args json.RawMessage
}

// Tool is a tool as the model sees it. Schema is a flat JSON Schema object.
type Tool struct {
	Name        string
	Description string
	Schema      json.RawMessage
}

// Request is one chat call. It has Tools or a Format, never both.
type Request struct {
	Messages []Message
	Tools    []Tool
	// Format is a JSON Schema for the answer. Not every server enforces it.
	Format      json.RawMessage
	MaxTokens   int
	Temperature float64
	// OnText, if set, hears the answer so far, free of reasoning, as it grows. After a retry it starts anew.
	OnText func(soFar string)
	// Background work yields to any request that a person waits for.
	Background bool
}

// Reply is the model's answer. It may be empty.
type Reply struct {
	Content string
	Calls   []Call
	// Cut reports that the answer ran into MaxTokens or the window.
	Cut   bool
	Usage Usage
}

// Usage is what chat calls cost. It is also filled in when a call fails.
type Usage struct {
	Calls        int           `json:"calls,omitempty"`
	PromptTokens int           `json:"prompt_tokens,omitempty"`
	OutputTokens int           `json:"output_tokens,omitempty"`
	Time         time.Duration `json:"time,omitempty"`
	// CachedTokens is the part of PromptTokens that was in the server's cache, if CacheCounted: older servers do not say.
	CachedTokens int  `json:"cached_tokens,omitempty"`
	CacheCounted bool `json:"cache_counted,omitempty"`
}

// Add adds the cost of more calls.
func (u *Usage) Add(more Usage) {
	u.Calls += more.Calls
	u.PromptTokens += more.PromptTokens
	u.OutputTokens += more.OutputTokens
	u.Time += more.Time
	u.CachedTokens += more.CachedTokens
	u.CacheCounted = u.CacheCounted || more.CacheCounted
}

// Tokens estimates a text's length in tokens, on the high side: Ollama has no tokenizer route.
func Tokens(text string) int {
	var ascii, other int
	for _, r := range text {
		if r < 0x80 {
			ascii++
		} else {
			other++
		}
	}
	return (ascii+2)/3 + 2*other
}
