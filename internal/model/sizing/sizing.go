// Package sizing estimates waits from a model's speed, and which model suits a machine.
package sizing

import "slices"

// The sizes of usual calls, in tokens.
const (
	guidedRead, guidedWritten = 150, 20
	// The open planner reads its tools and calls one, then reads the result and answers.
	openRead, resultRead, openWritten = 600, 150, 80
)

const (
	// Patience is the longest typical wait, in seconds, of a model that is recommended.
	Patience = 10
	// besides is the memory, in GB, for the context window, the embedding model and the system.
	besides = 4
)

// Speed is the tokens that a model reads and writes in a second. Both are above zero.
type Speed struct{ Read, Write float64 }

// Guided returns the seconds of a typical request that needs the model.
func (s Speed) Guided() float64 { return guidedRead/s.Read + guidedWritten/s.Write }

// Open returns the seconds of a request with one tool call, in the open planner.
func (s Speed) Open(cached bool) float64 {
	read := float64(openRead + resultRead)
	if !cached {
		read += openRead
	}
	return read/s.Read + openWritten/s.Write
}

// Choice is a chat model for a machine.
type Choice struct {
	Name string
	// Seconds is the estimate of Speed.Guided for it.
	Seconds float64
	// Fits is false where even the smallest is too slow or too large.
	Fits bool
}

type candidate struct {
	name string
	// billions counts its parameters, and gb is its file at four bits.
	billions, gb float64
}

// candidates call tools and write Chinese. The smallest is first.
var candidates = []candidate{{"qwen3:1.7b", 2, 1.4}, {"qwen3:4b-instruct", 4, 2.5}, {"qwen3:8b", 8.2, 5.2}, {"qwen3:14b", 14.8, 9.3}}

// Recommend returns the largest model that fits in memory and answers within Patience, taking time to grow with the parameters.
// A model of so many billions has shown the speed. Memory is in GB, and zero if unknown.
func Recommend(speed Speed, billions, memory float64) Choice {
	var choice Choice
	for _, c := range slices.Backward(candidates) {
		choice = Choice{Name: c.name, Seconds: speed.Guided() * c.billions / billions}
		if choice.Fits = choice.Seconds <= Patience && (memory == 0 || c.gb+besides <= memory); choice.Fits {
			break
		}
	}
	return choice
}
