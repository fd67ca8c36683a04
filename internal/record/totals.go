package record

import (
	"slices"
	"time"
)

// Day is the totals of the runs of one variant that began on one day.
type Day struct {
	// Date is as time.DateOnly, in the installation's zone.
	Date string `json:"date"`
	// Variant is empty for runs that were made without a split.
	Variant string `json:"variant,omitempty"`
	Totals
}

// Totals sum up runs that have ended. Thumbs count at once.
type Totals struct {
	Runs map[Status]int `json:"runs,omitempty"`
	Up   int            `json:"up,omitempty"`
	Down int            `json:"down,omitempty"`
	// Calls counts the steps that ran or failed, by tool, and Errors those that failed.
	Calls  map[string]int `json:"calls,omitempty"`
	Errors map[string]int `json:"errors,omitempty"`
	// Latency is of the runs that a person asked for, less their waits for a person.
	Latency      Histogram `json:"latency,omitempty"`
	ModelCalls   int       `json:"model_calls,omitempty"`
	PromptTokens int       `json:"prompt_tokens,omitempty"`
	OutputTokens int       `json:"output_tokens,omitempty"`
}

// Add adds other totals to these.
func (t *Totals) Add(other Totals) { t.add(other, 1) }

// Remove takes back an Add.
func (t *Totals) Remove(other Totals) { t.add(other, -1) }

func (t *Totals) add(o Totals, sign int) {
	t.Runs, t.Latency = sum(t.Runs, o.Runs, sign), sum(t.Latency, o.Latency, sign)
	t.Calls, t.Errors = sum(t.Calls, o.Calls, sign), sum(t.Errors, o.Errors, sign)
	t.Up += sign * o.Up
	t.Down += sign * o.Down
	t.ModelCalls += sign * o.ModelCalls
	t.PromptTokens += sign * o.PromptTokens
	t.OutputTokens += sign * o.OutputTokens
}

func sum[M ~map[K]int, K comparable](into, other M, sign int) M {
	for key, n := range other {
		if into == nil {
			into = M{}
		}
		if into[key] += sign * n; into[key] == 0 {
			delete(into, key)
		}
	}
	return into
}

// Count is how many runs have ended, with any outcome.
func (t Totals) Count() (n int) {
	for _, runs := range t.Runs {
		n += runs
	}
	return n
}

// Histogram counts durations by the upper bound of their bucket, in milliseconds. Each bound is a quarter above the last.
type Histogram map[int64]int

// Sample returns the histogram of one duration.
func Sample(d time.Duration) Histogram {
	bound := int64(1)
	for bound < d.Milliseconds() {
		bound += max(bound/4, 1)
	}
	return Histogram{bound: 1}
}

// Quantile returns the duration that a share of the samples, such as 0.95, stays within: at most a quarter too high, and 0 without samples.
func (h Histogram) Quantile(share float64) time.Duration {
	bounds, total := make([]int64, 0, len(h)), 0
	for bound, n := range h {
		bounds, total = append(bounds, bound), total+n
	}
	slices.Sort(bounds)
	seen := 0
	for _, bound := range bounds {
		if seen += h[bound]; float64(seen) >= min(share, 1)*float64(total) {
			return time.Duration(bound) * time.Millisecond
		}
	}
	return 0
}
