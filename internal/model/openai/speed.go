package openai

import (
	"slices"
	"sync"
	"time"
)

// speed estimates how fast a model reads, from the wait for its first word.
type speed struct {
	mu      sync.Mutex
	samples []float64
}

// rate takes the slowest recent sample, since a cache hit that the server did not report can only make one too fast.
func (s *speed) rate() float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.samples) == 0 {
		return 0
	}
	return slices.Min(s.samples)
}

func (s *speed) observe(fresh int, wait time.Duration) {
	const fewest, kept = 32, 5
	s.mu.Lock()
	defer s.mu.Unlock()
	if fresh >= fewest && wait > 0 {
		s.samples = append(s.samples, float64(fresh)/wait.Seconds())
		s.samples = s.samples[max(len(s.samples)-kept, 0):]
	}
}
