package route

import (
	"cmp"
	"context"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/nod/nod/internal/words"
)

const (
	// Where there are no vectors, texts that share these parts of their features are alike, and ask the same.
	alikeInWords, sameInWords = 0.3, 0.5
	// alikeMargin is how far below the classifier's Near two texts are still alike.
	alikeMargin = 0.1
	// maxKept bounds the vectors of earlier texts that stay in memory.
	maxKept = 2000
)

// Likeness is how near one of some texts is to a ranked one.
type Likeness struct {
	Index int
	// Same reports that the two ask the same.
	Same  bool
	score float32
}

// Alike returns those of some texts that are like the ranked one, nearest first: in meaning where it has a vector, else in words.
func (r *Router) Alike(ctx context.Context, to Ranking, texts []string) []Likeness {
	var vectors [][]float32
	if to.vector != nil {
		vectors = r.keptVectors(ctx, to.by, texts)
	}
	var found []Likeness
	own := features(to.text)
	for i, text := range texts {
		score, alike, same := overlap(own, features(words.Clip(text, maxText))), float32(alikeInWords), float32(sameInWords)
		if vectors != nil {
			score, alike, same = dot(to.vector, vectors[i]), to.by.Near-alikeMargin, to.by.Near
		}
		if score >= alike {
			found = append(found, Likeness{Index: i, Same: score >= same, score: score})
		}
	}
	slices.SortStableFunc(found, func(a, b Likeness) int { return cmp.Compare(b.score, a.score) })
	return found
}

// kept holds vectors by a hash of their model and text.
type kept struct {
	sync.Mutex
	vectors map[[sha256.Size]byte][]float32
}

// keptVectors embeds each text once. It returns nil if the model fails.
func (r *Router) keptVectors(ctx context.Context, by *classifier, texts []string) [][]float32 {
	key := func(i int) [sha256.Size]byte { return sha256.Sum256([]byte(by.Embedder + "\n" + texts[i])) }
	vectors := make([][]float32, len(texts))
	var missing []int
	var clipped []string
	r.kept.Lock()
	for i, text := range texts {
		if vectors[i] = r.kept.vectors[key(i)]; vectors[i] == nil {
			missing, clipped = append(missing, i), append(clipped, words.Clip(text, maxText))
		}
	}
	r.kept.Unlock()
	if len(missing) == 0 {
		return vectors
	}
	made := r.embed(ctx, by, clipped)
	if made == nil {
		return nil
	}
	r.kept.Lock()
	defer r.kept.Unlock()
	if r.kept.vectors == nil || len(r.kept.vectors) > maxKept {
		r.kept.vectors = map[[sha256.Size]byte][]float32{}
	}
	for n, i := range missing {
		vectors[i], r.kept.vectors[key(i)] = made[n], made[n]
	}
	return vectors
}
