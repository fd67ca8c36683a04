package ollama

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/ollama/ollama/api"
)

const (
	// minSample is the fewest fresh tokens whose time is not mostly overhead.
	minSample   = 32
	keptSamples = 3
)

// speed estimates how fast the model reads tokens that are not in its cache.
type speed struct {
	mu      sync.Mutex
	last    string // the previous prompt
	samples []float64
}

// rate takes the slowest recent sample, since a cache hit that went unnoticed can only
// make one too fast.
func (s *speed) rate() float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.samples) == 0 {
		return 0
	}
	return slices.Min(s.samples)
}

func (s *speed) observe(prompt string, m api.Metrics) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fresh := float64(m.PromptEvalCount) * freshShare(s.last, prompt)
	if m.PromptEvalCachedCount != nil {
		fresh = float64(m.PromptEvalCount - *m.PromptEvalCachedCount)
	}
	s.last = prompt
	if fresh >= minSample && m.PromptEvalDuration > 0 {
		s.samples = append(s.samples, fresh/m.PromptEvalDuration.Seconds())
		s.samples = s.samples[max(len(s.samples)-keptSamples, 0):]
	}
}

// freshShare stands in for the count of cached tokens, which older servers do not give.
// It is zero where it would be a poor guess: when most of the prompt repeats the last
// one, or when the cache holds a prompt from before this client.
func freshShare(last, prompt string) float64 {
	shared := 0
	for shared < min(len(last), len(prompt)) && last[shared] == prompt[shared] {
		shared++
	}
	if last == "" || 2*shared > len(prompt) {
		return 0
	}
	return 1 - float64(shared)/float64(len(prompt))
}

// promptText lays a request out as most templates do: system text, tools, turns.
func promptText(request *api.ChatRequest) string {
	var system, turns strings.Builder
	for _, m := range request.Messages {
		if m.Role == "system" {
			system.WriteString(m.Content)
			continue
		}
		turns.WriteString(m.Role + m.Content)
		for _, call := range m.ToolCalls {
			fmt.Fprint(&turns, call.Function.Name, call.Function.Arguments.String())
		}
	}
	return fmt.Sprint(&system, request.Tools, &turns)
}
