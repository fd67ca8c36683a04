package model

import (
	"cmp"
	"context"
	"strings"
)

const openAIPrefix = "openai:"

// OpenAIName returns a model's name as its server knows it, and whether that is the OpenAI-compatible one.
func OpenAIName(name string) (string, bool) {
	if len(name) < len(openAIPrefix) || !strings.EqualFold(name[:len(openAIPrefix)], openAIPrefix) {
		return name, false
	}
	return strings.TrimSpace(name[len(openAIPrefix):]), true
}

// Servers is a Model that passes each call to the server that its model's name points to.
type Servers struct {
	Ollama, OpenAI Model
	// ChatName and EmbedName are the models that both servers were set up with.
	ChatName, EmbedName string
}

func (s Servers) of(name string) Model {
	if _, ok := OpenAIName(name); ok {
		return s.OpenAI
	}
	return s.Ollama
}

// Chat implements Model.
func (s Servers) Chat(ctx context.Context, request Request) (Reply, error) {
	return s.of(cmp.Or(NameIn(ctx), s.ChatName)).Chat(ctx, request)
}

// Chatter implements Model.
func (s Servers) Chatter(ctx context.Context) (Info, error) {
	return s.of(cmp.Or(NameIn(ctx), s.ChatName)).Chatter(ctx)
}

// Embed implements Model.
func (s Servers) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	return s.of(s.EmbedName).Embed(ctx, texts)
}

// Embedder implements Model.
func (s Servers) Embedder(ctx context.Context) (Info, error) { return s.of(s.EmbedName).Embedder(ctx) }
