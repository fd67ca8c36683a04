package ids

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRandomIDsDifferAndFitAButton(t *testing.T) {
	seen := map[string]bool{}
	for range 1000 {
		id := Random()
		assert.Regexp(t, "^[a-z2-7]{20}$", id)
		seen[id] = true
	}
	assert.Len(t, seen, 1000)
}

// Stored runs are found by these ids, so they must never change.
func TestDerivedIDsAreFixed(t *testing.T) {
	// The start of the base 32 SHA-256 of the parts, joined with zero bytes.
	assert.Equal(t, "nvcipypzcnfbtvgmfhso", Of("telegram", "1", "23"))
	assert.NotEqual(t, Of("telegram", "1", "23"), Of("telegram", "12", "3"))
}

func TestJobsAreByPlatform(t *testing.T) {
	assert.Equal(t, "run/slack", Job("run", "slack:C1:17.2"))
	assert.Equal(t, "run/slack", Job("run", "slack"))
}
