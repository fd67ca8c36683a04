package route

import (
	"context"
	"slices"

	"github.com/nod/nod/internal/cache"
	"github.com/nod/nod/internal/model"
)

// recipe is part of the weights' cache key. Change it with the features or the training.
const recipe = "6"

// batch is small enough that a waiting person's own text is embedded within a second.
const batch = 32

var trained cache.Memo[classifier]

func (r *Router) classifier(embedder string, vectors [][]float32) *classifier {
	key := []string{recipe, embedder}
	for _, example := range r.examples[:r.trained] {
		key = append(key, example.label+example.like, example.Text)
	}
	c := new(trained.Get(func() (c classifier) {
		if !r.cache.Load(&c, "router", key...) {
			c = *train(embedder, r.examples[:r.trained], vectors[:min(r.trained, len(vectors))])
			r.cache.Save(c, "router", key...)
		}
		return c
	}, key...))
	c.vectors = vectors
	if r.trained < len(r.examples) {
		c.untrained = newLikeness(c, r.examples)
		for _, example := range r.examples[r.trained:] {
			key = append(key, example.label, example.Text)
		}
		if !r.cache.Load(&c.untrained.temperature, "likeness", key...) {
			c.untrained.temperature = c.untrained.calibrate(r.examples[:r.trained])
			r.cache.Save(c.untrained.temperature, "likeness", key...)
		}
	}
	return c
}

// vectors embeds the examples that the cache lacks, and keeps its progress when it is interrupted.
func (r *Router) vectors(ctx context.Context, info model.Info, progress func(done, total int)) ([][]float32, error) {
	known := map[string][]float32{}
	r.cache.Load(&known, "vectors", info.Name, info.ID)
	var missing []string
	for _, example := range r.examples {
		if known[example.Text] == nil {
			missing = append(missing, example.Text)
		}
	}
	if len(missing) > 0 {
		defer r.cache.Save(known, "vectors", info.Name, info.ID)
	}
	done := 0
	for texts := range slices.Chunk(missing, batch) {
		vectors, err := r.model.Embed(ctx, texts)
		if err != nil {
			return nil, err
		}
		for i, text := range texts {
			known[text] = vectors[i]
		}
		if done += len(texts); progress != nil {
			progress(done, len(missing))
		}
	}
	vectors := make([][]float32, len(r.examples))
	for i, example := range r.examples {
		if vectors[i] = known[example.Text]; len(vectors[i]) != len(vectors[0]) {
			clear(known) // the model changed under its name; the next try starts afresh
			return nil, model.ErrUnsupported
		}
	}
	return vectors, nil
}
