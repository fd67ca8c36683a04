package sizing

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheLargestModelThatFitsIsRecommended(t *testing.T) {
	for name, c := range map[string]struct {
		speed            Speed
		billions, memory float64
		want             Choice
	}{
		"two cores":             {Speed{30, 10}, 2, 64, Choice{"qwen3:1.7b", 7, true}},
		"a laptop":              {Speed{50, 10}, 4, 16, Choice{"qwen3:4b-instruct", 5, true}},
		"too large a model":     {Speed{15, 2.5}, 8, 16, Choice{"qwen3:4b-instruct", 9, true}},
		"fast, little memory":   {Speed{1500, 200}, 4, 8, Choice{"qwen3:4b-instruct", 0.2, true}},
		"fast, unknown memory":  {Speed{1500, 200}, 4, 0, Choice{"qwen3:14b", 0.74, true}},
		"too slow for any":      {Speed{10, 2}, 2, 16, Choice{"qwen3:1.7b", 25, false}},
		"too small for any one": {Speed{30, 10}, 2, 4, Choice{"qwen3:1.7b", 7, false}},
	} {
		got := Recommend(c.speed, c.billions, c.memory)
		assert.InDelta(t, c.want.Seconds, got.Seconds, 0.01, name)
		got.Seconds = c.want.Seconds
		assert.Equal(t, c.want, got, name)
	}
}

func TestWithNoCacheTheToolsAreReadTwice(t *testing.T) {
	speed := Speed{Read: 50, Write: 10}
	assert.InDelta(t, 23, speed.Open(true), 0.01)
	assert.InDelta(t, 35, speed.Open(false), 0.01)
}
