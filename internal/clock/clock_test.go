package clock

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAClockRunsOnFromWhereItWasSet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Date(2027, 3, 8, 10, 0, 0, 0, time.UTC)
		c := At(start)
		time.Sleep(time.Minute)
		assert.WithinDuration(t, start.Add(time.Minute), c.Now(), 0)
		c.Advance(time.Hour)
		assert.WithinDuration(t, start.Add(61*time.Minute), c.Now(), 0)
		assert.WithinDuration(t, time.Now(), new(Clock).Now(), 0)
	})
}

func TestEachJumpWakesEverySleeper(t *testing.T) {
	closed := func(moved <-chan struct{}) bool {
		select {
		case <-moved:
			return true
		default:
			return false
		}
	}
	var c Clock
	for range 2 {
		first, second := c.Moved(), c.Moved()
		assert.False(t, closed(first))
		c.Advance(time.Second)
		assert.True(t, closed(first) && closed(second))
	}
}
