package openai

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	api "github.com/sashabaranov/go-openai"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

const (
	batchSize = 32
	// shortest is the length, in characters, below which a text that does not fit is not cut further.
	shortest = 64
)

// Embed implements model.Model. A text longer than the model's window is embedded by
// its beginning. A blank one has no vector, and fails the call with model.ErrUnsupported.
func (c *Client) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	m := c.model(c.options.Embed)
	switch {
	case len(texts) == 0:
		return nil, nil
	case c.api == nil:
		return nil, Unset(m.name)
	case slices.ContainsFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" }):
		return nil, locales.Fail(model.ErrUnsupported, "model.blank_text")
	}
	vectors := make([][]float32, 0, len(texts))
	for batch := range slices.Chunk(texts, batchSize) {
		found, err := c.embed(ctx, m, slices.Clone(batch))
		if err != nil {
			return nil, c.explain(ctx, m, err)
		}
		if len(found) != len(batch) {
			return nil, badVectors(m, fmt.Sprintf("%d vectors for %d texts", len(found), len(batch)))
		}
		slices.SortStableFunc(found, func(a, b api.Embedding) int { return a.Index - b.Index })
		for _, one := range found {
			vectors = append(vectors, one.Embedding)
		}
	}
	for _, vector := range vectors {
		if len(vector) != len(vectors[0]) || !model.Normalize(vector) {
			return nil, badVectors(m, "a vector is zero or of another size")
		}
	}
	return vectors, nil
}

// embed halves the longest texts until they fit, since the API has no way to ask for that.
func (c *Client) embed(ctx context.Context, m *served, batch []string) ([]api.Embedding, error) {
	for repeated := false; ; {
		response, err := c.api.CreateEmbeddings(ctx, api.EmbeddingRequest{Model: api.EmbeddingModel(m.remote), Input: batch})
		if err == nil || ctx.Err() != nil {
			return response.Data, err
		}
		if key, _ := diagnose(err); key == "model.openai.too_long" && halve(batch) {
			continue
		}
		if repeated || !passing(err) {
			return nil, err
		}
		repeated = true
	}
}

func halve(texts []string) bool {
	limit := 0
	for _, text := range texts {
		limit = max(limit, utf8.RuneCountInString(text)/2)
	}
	for i, text := range texts {
		if runes := []rune(text); len(runes) > limit {
			texts[i] = string(runes[:limit])
		}
	}
	return limit >= shortest
}

func badVectors(m *served, fault string) error {
	return locales.Fail(fmt.Errorf("%w: %s", model.ErrUnsupported, fault), "model.openai.bad_vectors", "Name", m.name)
}
