package ollama

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ollama/ollama/api"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// batchSize is small, so that one message's embedding does not wait long behind many.
const batchSize = 32

// Embed implements model.Model. A text longer than the model's window is embedded by
// its beginning. A blank one has no vector, and fails the call with model.ErrUnsupported.
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	if slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		return nil, locales.Fail(model.ErrUnsupported, "model.blank_text")
	}
	info, err := c.Embedder(ctx)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, batchSize) {
		request := &api.EmbedRequest{
			Model: info.Name, Input: batch, KeepAlive: c.keepAlive,
			Truncate: new(true), Options: map[string]any{"num_ctx": info.Window},
		}
		response, err := c.api.Embed(ctx, request)
		if passing(err) {
			response, err = c.api.Embed(ctx, request)
		}
		if err != nil {
			return nil, c.explain(ctx, info.Name, err)
		}
		if len(response.Embeddings) != len(batch) {
			return nil, badVectors(info, fmt.Sprintf("%d vectors for %d texts", len(response.Embeddings), len(batch)))
		}
		vectors = append(vectors, response.Embeddings...)
	}
	for _, vector := range vectors {
		if len(vector) != len(vectors[0]) || !model.Normalize(vector) {
			return nil, badVectors(info, "a vector is zero or of another size")
		}
	}
	return vectors, nil
}

func badVectors(info model.Info, fault string) error {
	return locales.Fail(fmt.Errorf("%w: %s", model.ErrUnsupported, fault), "model.bad_vectors", "Name", info.Name)
}
