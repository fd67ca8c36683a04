package route

import (
	"slices"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// pool gives one of two tools that do nearly the same the probability of both, so that neither is in doubt for the other's sake.
// That is the one that the text names, or else the likelier.
func pool(choices []Choice, text string, twins []tools.Spec) {
	// The rival keeps a little, so that it can still be offered.
	const kept = 0.05
	for _, twin := range twins {
		own := slices.IndexFunc(choices, func(c Choice) bool { return c.Label == twin.Name })
		other := slices.IndexFunc(choices, func(c Choice) bool { return c.Label == twin.Like })
		if own < 0 || other < 0 {
			continue
		}
		taken, rival := &choices[other], &choices[own]
		if rival.P > taken.P || words.HasAny(text, twin.Called) {
			taken, rival = rival, taken
		}
		left := min(taken.P, rival.P) * kept
		taken.P, rival.P = taken.P+rival.P-left, left
	}
}
