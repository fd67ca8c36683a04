package route

import (
	"math"
	"math/rand/v2"
	"slices"
)

// classifier is a softmax regression on a text's features and, where there is one, its embedding.
// Its exported fields are cached.
type classifier struct {
	Embedder string
	Labels   []string
	Features map[string]int
	// Common are the words that slips are mended into.
	Common []string
	// Mean and Scale centre and size the embeddings: models differ widely in both.
	Mean    []float32
	Scale   float32
	Weights weights
	// Threshold is the probability from which a choice is acted on.
	Threshold float64
	// Near is the similarity from which two texts ask the same.
	Near float32

	// vectors returns the examples' embeddings, or nil. They are large and seldom needed.
	vectors func() [][]float32
	// like holds each label's Spec.Like, while it is trained.
	like []string
	// untrained, if set, ranks the tools that have too few examples.
	untrained *likeness
}

// weights has a dense row for each label, and a sparse row for each feature.
type weights struct {
	Dense, Sparse [][]float32
}

type sample struct {
	dense  []float32
	sparse []int
	// value is each sparse feature's, so that long and short texts weigh the same.
	value float32
	label int
}

const (
	epochs = 12
	rate   = 0.3
	// denseLength and sparseLength are the lengths of a text's embedding and of its features.
	denseLength  = 2
	sparseLength = 2.5
	// A label with fewer examples than this is weighted up.
	fewExamples = 40
	// dropout hides features while training, so that no label leans on one word.
	dropout = 0.3
)

func train(embedder string, examples []labelled, vectors [][]float32) *classifier {
	c := &classifier{Embedder: embedder, Features: map[string]int{}, Common: commonWords(examples)}
	c.standardize(vectors)
	samples := make([]sample, len(examples))
	for i, example := range examples {
		if !slices.Contains(c.Labels, example.label) {
			c.Labels, c.like = append(c.Labels, example.label), append(c.like, example.like)
		}
		found := features(example.Text)
		for _, feature := range found {
			if _, ok := c.Features[feature]; !ok {
				c.Features[feature] = len(c.Features)
			}
		}
		var vector []float32
		if vectors != nil {
			vector = vectors[i]
		}
		samples[i] = c.sample(found, vector)
		samples[i].label = slices.Index(c.Labels, example.label)
	}
	c.Weights = c.averaged(samples)
	c.calibrate(samples, vectors)
	return c
}

func (c *classifier) standardize(vectors [][]float32) {
	if len(vectors) == 0 {
		return
	}
	c.Mean = make([]float32, len(vectors[0]))
	for _, vector := range vectors {
		addScaled(c.Mean, vector, 1/float32(len(vectors)))
	}
	// Unit vectors lie, on average, this far from their mean.
	c.Scale = denseLength / float32(math.Sqrt(max(1-float64(dot(c.Mean, c.Mean)), 1e-6)))
}

func (c *classifier) sample(found []string, vector []float32) sample {
	s := sample{dense: make([]float32, len(c.Mean)), value: float32(sparseLength / math.Sqrt(float64(len(found))))}
	for i, mean := range c.Mean {
		s.dense[i] = (vector[i] - mean) * c.Scale
	}
	for _, feature := range found {
		if index, ok := c.Features[feature]; ok {
			s.sparse = append(s.sparse, index)
		}
	}
	return s
}

// averaged is the mean of several fits. One alone shifts with the order of its examples, enough to flip a close call.
func (c *classifier) averaged(samples []sample) weights {
	const fits = 4
	mean := c.fit(samples, 1)
	for seed := uint64(2); seed <= fits; seed++ {
		next := c.fit(samples, seed)
		for i, row := range slices.Concat(mean.Dense, mean.Sparse) {
			addScaled(row, row, -1/float32(seed))
			if i < len(next.Dense) {
				addScaled(row, next.Dense[i], 1/float32(seed))
			} else {
				addScaled(row, next.Sparse[i-len(next.Dense)], 1/float32(seed))
			}
		}
	}
	return mean
}

// fit runs seeded stochastic gradient descent. Rare labels are weighted up, so that a tool
// with few examples can still be chosen.
func (c *classifier) fit(samples []sample, seed uint64) weights {
	var w weights
	counts := make([]float64, len(c.Labels))
	for range c.Labels {
		w.Dense = append(w.Dense, make([]float32, len(c.Mean)))
	}
	for range len(c.Features) {
		w.Sparse = append(w.Sparse, make([]float32, len(c.Labels)))
	}
	for _, s := range samples {
		counts[s.label]++
	}
	random := rand.New(rand.NewPCG(seed, 1))
	for epoch := range epochs {
		for _, i := range random.Perm(len(samples)) {
			s := samples[i]
			s.sparse = slices.DeleteFunc(slices.Clone(s.sparse), func(int) bool { return random.Float64() < dropout })
			s.value /= 1 - dropout
			balance := max(math.Sqrt(fewExamples/counts[s.label]), 1)
			w.descend(s, rate*balance*(1-float64(epoch)/epochs))
		}
	}
	return w
}

// Training shares no memory, and would take minutes under the race detector.
//
//go:norace
func (w weights) descend(s sample, step float64) {
	for label, p := range softmax(w.scores(s)) {
		if label == s.label {
			p--
		}
		if math.Abs(p) < 1e-3 {
			continue
		}
		change := float32(-step * p)
		addScaled(w.Dense[label], s.dense, change)
		for _, feature := range s.sparse {
			w.Sparse[feature][label] += change * s.value
		}
	}
}

//go:norace
func (w weights) scores(s sample) []float64 {
	scores := make([]float64, len(w.Dense))
	for label := range scores {
		scores[label] = float64(dot(s.dense, w.Dense[label]))
	}
	for _, feature := range s.sparse {
		for label, weight := range w.Sparse[feature] {
			scores[label] += float64(weight * s.value)
		}
	}
	return scores
}

func (c *classifier) predict(text string, vector []float32) []float64 {
	return softmax(c.Weights.scores(c.sample(features(c.mended(text)), vector)))
}

//go:norace
func softmax(scores []float64) []float64 {
	top, sum := math.Inf(-1), 0.0
	for _, score := range scores {
		if score > top {
			top = score
		}
	}
	p := make([]float64, len(scores))
	for i, score := range scores {
		p[i] = math.Exp(score - top)
		sum += p[i]
	}
	for i := range p {
		p[i] /= sum
	}
	return p
}

//go:norace
func addScaled(to, from []float32, factor float32) {
	from = from[:len(to)]
	for i := range to {
		to[i] += from[i] * factor
	}
}
