package model

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/nod/nod/internal/cache"
)

// Recorded returns m with its answers kept in a folder, and given from there while the model and the prompt are the same.
// The folder then holds what was asked, so it is for scored conversations and not for people's own.
func Recorded(m Model, dir string) Model { return recorded{m, cache.Dir(dir)} }

type recorded struct {
	Model
	dir cache.Dir
}

func (r recorded) Chat(ctx context.Context, request Request) (Reply, error) {
	info, err := r.Chatter(ctx)
	if err != nil {
		return Reply{}, err
	}
	prompt, err := json.Marshal([]any{request.Messages, request.Tools, request.Format, request.MaxTokens, request.Temperature})
	var reply Reply
	if err != nil || r.dir.Load(&reply, "answer", info.ID, string(prompt)) {
		return reply, err
	}
	if reply, err = r.Model.Chat(ctx, request); err == nil {
		r.dir.Save(reply, "answer", info.ID, string(prompt))
	}
	return reply, err
}

func (r recorded) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	info, err := r.Embedder(ctx)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	var missing []string
	for i, text := range texts {
		if !r.dir.Load(&vectors[i], "vector", info.ID, text) {
			missing = append(missing, text)
		}
	}
	if len(missing) == 0 {
		return vectors, nil
	}
	fresh, err := r.Model.Embed(ctx, missing)
	if err != nil {
		return nil, err
	}
	for i, text := range texts {
		if vectors[i] == nil {
			vectors[i] = fresh[slices.Index(missing, text)]
			r.dir.Save(vectors[i], "vector", info.ID, text)
		}
	}
	return vectors, nil
}
