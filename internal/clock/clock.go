// Package clock tells the time, which a flag or a test may have moved.
package clock

import (
	"context"
	"sync"
	"time"
)

// Clock runs at the real rate from wherever it was set. The zero value is the real time.
type Clock struct {
	mu     sync.Mutex
	offset time.Duration
	moved  chan struct{}
}

// At returns a clock that starts at t and runs on.
func At(t time.Time) *Clock { return &Clock{offset: time.Until(t)} }

// Now returns the clock's time.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Now().Add(c.offset).Round(0)
}

// Advance jumps the clock forward.
func (c *Clock) Advance(d time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.offset += d
	if c.moved != nil {
		close(c.moved)
		c.moved = nil
	}
}

// Moved is closed at the next jump, so that a sleeper can look at the time again.
func (c *Clock) Moved() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.moved == nil {
		c.moved = make(chan struct{})
	}
	return c.moved
}

// Sleep waits for some real time, or until ctx ends, and returns ctx's error.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err()
}

// Midnight returns the start of a time's day, in its zone.
func Midnight(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
}
