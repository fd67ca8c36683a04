package assistant_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/stage/stagetest"
)

func TestDaysAreCountedToTheDayAfterUntil(t *testing.T) {
	r := stagetest.New(t)
	for _, phrase := range []string{"March 18", "until March 18", "Till 18 March", "到3月18日"} {
		assert.Contains(t, r.Say(`/tool tell_time {"when":"`+phrase+`"}`).Text(), "in 10 days", phrase)
	}
}
