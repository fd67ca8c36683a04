package lazy

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAValueIsKeptWhileItIsUsedAndNoLonger(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		builds := 0
		get := Func(func() int { builds++; return builds })
		assert.Zero(t, builds)
		for range 10 {
			assert.Equal(t, 1, get())
			time.Sleep(Linger - time.Second)
		}
		time.Sleep(2 * Linger)
		assert.Equal(t, 2, get())
	})
}

func TestAFailedBuildIsTriedAgain(t *testing.T) {
	var v Value[string]
	assert.Nil(t, v.Get(func() *string { return nil }))
	assert.Equal(t, "built", *v.Get(func() *string { return new("built") }))
}

func TestTestsRefuseABadExpressionAtOnce(t *testing.T) {
	assert.Panics(t, func() { Compile(`(`) })
	assert.Equal(t, []string{"ab", "b"}, Compile(`a(b)`).FindStringSubmatch("cab"))
}
