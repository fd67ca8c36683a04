package lists

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestItemsAreFoundAmongStrayWords(t *testing.T) {
	for text, want := range map[string]string{
		"jot mustard down would you": "mustard", "we're nearly out of jam, add it": "jam", "家里的醋快没了 记一下": "醋",
		"baking later, put yeast on my shopping list": "yeast",
	} {
		args, _ := picks(addName)(text)
		assert.Equal(t, want, args["items"], text)
	}
}

func TestASentenceNamesTheItemsThatItHoldsInFull(t *testing.T) {
	among := []item{{ID: "1", Text: "milk"}, {ID: "2", Text: "jam"}}
	assert.Equal(t, among[1:], mentioned("jam from that corner shop", among))
	assert.Empty(t, mentioned("oat milk", among))
	assert.Empty(t, mentioned("couldn't find jam anywhere", among))
}
