package numeral

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFiguresAreTheSameHoweverTheyAreWritten(t *testing.T) {
	assert.Equal(t, []string{"1200000", "7", "3.5", "40"}, Figures("1,200,000 on day 07, 3.50 or 40.0."))
}
