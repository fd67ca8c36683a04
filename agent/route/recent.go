package route

import (
	"context"
	"log/slog"
	"slices"
	"sync"
)

// recent keeps the vectors of the latest texts, since one message is ranked several times while it is planned.
type recent struct {
	mu       sync.Mutex
	embedder string
	vectors  map[string][]float32
}

const maxRecent = 256

// embed returns the texts' vectors, or nil if words alone must serve.
func (r *Router) embed(ctx context.Context, by *classifier, texts []string) [][]float32 {
	if by == nil || len(by.Mean) == 0 {
		return nil
	}
	vectors := make([][]float32, len(texts))
	var missing []string
	r.recent.mu.Lock()
	if r.recent.embedder != by.Embedder || len(r.recent.vectors) > maxRecent {
		r.recent.embedder, r.recent.vectors = by.Embedder, map[string][]float32{}
	}
	known := r.recent.vectors
	for i, text := range texts {
		if vectors[i] = known[text]; vectors[i] == nil && !slices.Contains(missing, text) {
			missing = append(missing, text)
		}
	}
	r.recent.mu.Unlock()
	if len(missing) == 0 {
		return vectors
	}
	fresh, err := r.model.Embed(ctx, missing)
	if err != nil || len(fresh[0]) != len(by.Mean) {
		slog.Debug("routing by words alone", "error", err)
		return nil
	}
	r.recent.mu.Lock()
	defer r.recent.mu.Unlock()
	for i, text := range texts {
		if at := slices.Index(missing, text); at >= 0 {
			vectors[i], known[text] = fresh[at], fresh[at]
		}
	}
	return vectors
}
