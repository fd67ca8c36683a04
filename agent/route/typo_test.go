package route

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASlipOfTheFingerIsReadAsTheCommonWord(t *testing.T) {
	c := &classifier{Common: []string{"remind", "email", "weather", "list", "rain"}, Features: map[string]int{"main": 0, "last": 1}}
	for typed, want := range map[string]string{
		"remnd me": "remind me", "Emial Bo": "email Bo", "weathre": "weather", "waather": "weather", "lisst": "list",
		"last main": "last main", "lost ruin": "lost ruin", "leather": "leather", "天气 wether": "天气 weather",
	} {
		assert.Equal(t, want, c.mended(typed))
	}
}
