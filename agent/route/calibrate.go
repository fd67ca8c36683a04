package route

import (
	"cmp"
	"slices"
)

const (
	folds = 4
	// wrongShare is how many held-out examples may be acted on wrongly, of those acted on. Examples are
	// written to differ from each other, so they are harder than what people type.
	wrongShare = 0.08
	// nearShare is how many examples have no other label's example nearer than Near.
	nearShare = 0.95
)

// calibrate sets the thresholds from examples that the weights did not see,
// since probabilities and similarities mean different things on each embedding model.
func (c *classifier) calibrate(samples []sample, vectors [][]float32) {
	type guess struct {
		p     float64
		right bool
	}
	var guesses []guess
	for fold := range folds {
		var seen, held []sample
		for i, s := range samples {
			if i%folds == fold {
				held = append(held, s)
			} else {
				seen = append(seen, s)
			}
		}
		w := c.fit(seen, 1)
		for _, s := range held {
			p := softmax(w.scores(s))
			top := slices.Index(p, slices.Max(p))
			g := guess{right: c.alike(top, s.label)}
			for label := range p {
				if c.alike(top, label) {
					g.p += p[label]
				}
			}
			guesses = append(guesses, g)
		}
	}
	slices.SortFunc(guesses, func(a, b guess) int { return cmp.Compare(b.p, a.p) })
	c.Threshold = 1
	wrong := 0.0
	for i, g := range guesses {
		if !g.right {
			wrong++
		}
		if wrong <= wrongShare*float64(i+1) {
			c.Threshold = g.p
		}
	}
	c.Near = nearness(samples, vectors)
}

func nearness(samples []sample, vectors [][]float32) float32 {
	const probes = 200
	var nearest []float32
	for i := 0; i < len(vectors); i += 1 + len(vectors)/probes {
		best := float32(-1)
		for j, other := range vectors {
			if samples[i].label != samples[j].label {
				best = max(best, dot(vectors[i], other))
			}
		}
		nearest = append(nearest, best)
	}
	if len(nearest) == 0 {
		return 1
	}
	slices.Sort(nearest)
	return nearest[int(nearShare*float64(len(nearest)-1))]
}

// alike reports whether two labels lead to the same act. Those that are not tools all run none.
func (c *classifier) alike(a, b int) bool {
	return a == b || !IsTool(c.Labels[a]) && !IsTool(c.Labels[b]) || c.like[a] == c.Labels[b] || c.like[b] == c.Labels[a]
}
