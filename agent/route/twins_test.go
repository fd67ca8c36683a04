package route

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheLikelierOfTwoAlikeToolsGetsTheProbabilityOfBoth(t *testing.T) {
	for winner, choices := range [][]Choice{{{"plain", 0.4}, {"long", 0.3}, {"other", 0.3}}, {{"plain", 0.3}, {"long", 0.4}, {"other", 0.3}}} {
		pool(choices, map[string]string{"long": "plain", "other": "absent"})
		assert.InDelta(t, 0.7, choices[winner].P, 0.02)
		assert.InDelta(t, 0.7, choices[0].P+choices[1].P, 1e-9)
		assert.InDelta(t, 0.3, choices[2].P, 1e-9)
	}
}
