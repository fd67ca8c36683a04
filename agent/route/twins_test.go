package route

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/tools"
)

var twins = []tools.Spec{{Name: "long", Like: "plain", Called: []string{"full report"}}, {Name: "other", Like: "absent"}}

func TestTheLikelierOfTwoAlikeToolsGetsTheProbabilityOfBoth(t *testing.T) {
	for winner, choices := range [][]Choice{{{"plain", 0.4}, {"long", 0.3}, {"other", 0.3}}, {{"plain", 0.3}, {"long", 0.4}, {"other", 0.3}}} {
		pool(choices, "sum it up", twins)
		assert.InDelta(t, 0.7, choices[winner].P, 0.02)
		assert.InDelta(t, 0.7, choices[0].P+choices[1].P, 1e-9)
		assert.InDelta(t, 0.3, choices[2].P, 1e-9)
	}
}

func TestOfTwoAlikeToolsTheOneThatIsNamedIsTaken(t *testing.T) {
	choices := []Choice{{"plain", 0.8}, {"long", 0.1}, {"other", 0.1}}
	pool(choices, "the Full report, please", twins)
	assert.InDelta(t, 0.9, choices[1].P, 0.01)
}
