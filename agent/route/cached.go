package route

import (
	"context"
	"slices"

	"github.com/nod/nod/internal/cache"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
)

// recipe is part of the weights' cache key. Change it with the features or the training.
const recipe = "6"

// batch is small enough that a waiting person's own text is embedded within a second.
const batch = 32

var trained cache.Memo[classifier]

// basis is an embedding model that the router is prepared for. Its classifier stays in the cache until it is needed.
type basis struct {
	id     string
	info   model.Info
	loaded lazy.Value[classifier]
	// pinned is the classifier where there is no cache to load it from.
	pinned *classifier
}

func (r *Router) key(embedder string, examples []labelled) []string {
	key := []string{recipe, embedder}
	for _, example := range examples {
		key = append(key, example.label+example.like, example.Text)
	}
	return key
}

func (r *Router) isCached(embedder string) (ready bool) {
	return r.cache.Load(&ready, "ready", r.key(embedder, r.examples)...) && ready
}

// restore returns a basis's classifier, or nil. What the cache has lost is left to the next Prepare.
func (r *Router) restore(b *basis) *classifier {
	if b == nil {
		return nil
	}
	if b.pinned != nil {
		return b.pinned
	}
	return b.loaded.Get(func() *classifier {
		return r.classifier(b.id, lazy.Func(func() [][]float32 {
			known := map[string][]float32{}
			r.cache.Load(&known, "vectors", b.info.Name, b.info.ID)
			vectors := r.inOrder(known)
			if vectors == nil {
				r.cache.Save(false, "ready", r.key(b.id, r.examples)...)
				r.full.CompareAndSwap(b, nil)
			}
			return vectors
		}))
	})
}

// classifier loads or trains one. It returns nil if that takes vectors which are not to be had.
func (r *Router) classifier(embedder string, vectors func() [][]float32) *classifier {
	lost := func() bool { return embedder != "" && vectors() == nil }
	key := r.key(embedder, r.examples[:r.trained])
	shared := trained.Get(func() *classifier {
		c := new(classifier)
		if r.cache.Load(c, "router", key...) {
			return c
		}
		if lost() {
			return nil
		}
		all := vectors()
		c = train(embedder, r.examples[:r.trained], all[:min(r.trained, len(all))])
		r.cache.Save(c, "router", key...)
		return c
	}, key...)
	if shared == nil || r.trained < len(r.examples) && lost() {
		return nil
	}
	c := new(*shared)
	c.vectors = vectors
	if r.trained < len(r.examples) {
		c.untrained = newLikeness(c, r.examples)
		if key = r.key(embedder, r.examples); !r.cache.Load(&c.untrained.temperature, "likeness", key...) {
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
	vectors := r.inOrder(known)
	if vectors == nil {
		clear(known) // the model changed under its name; the next try starts afresh
		return nil, model.ErrUnsupported
	}
	return vectors, nil
}

// inOrder returns each example's vector, or nil unless all are known and of one length.
func (r *Router) inOrder(known map[string][]float32) [][]float32 {
	vectors := make([][]float32, len(r.examples))
	for i, example := range r.examples {
		if vectors[i] = known[example.Text]; vectors[i] == nil || len(vectors[i]) != len(vectors[0]) {
			return nil
		}
	}
	return vectors
}
