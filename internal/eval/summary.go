package eval

import (
	"slices"
)

// Score sums up some outcomes.
type Score struct {
	// Group is a language, a language's prose cases, or "all".
	Group      string  `json:"group"`
	Cases      int     `json:"cases"`
	Passed     int     `json:"passed"`
	ModelCalls int     `json:"model_calls"`
	Messages   int     `json:"messages"`
	P50        float64 `json:"p50_seconds"`
	P95        float64 `json:"p95_seconds"`
}

// Summarize scores each language, with the cases that need the model's own prose apart, and then all.
func Summarize(outcomes []Outcome) []Score {
	groups := map[string][]Outcome{}
	var names []string
	for _, outcome := range outcomes {
		name := string(outcome.Lang)
		if outcome.Prose {
			name += "-prose"
		}
		if groups[name] == nil {
			names = append(names, name)
		}
		groups[name] = append(groups[name], outcome)
	}
	slices.Sort(names)
	var scores []Score
	for _, name := range names {
		scores = append(scores, score(name, groups[name]))
	}
	return append(scores, score("all", outcomes))
}

func score(group string, outcomes []Outcome) Score {
	s := Score{Group: group, Cases: len(outcomes)}
	var seconds []float64
	for _, outcome := range outcomes {
		if outcome.Passed {
			s.Passed++
		}
		s.ModelCalls += outcome.ModelCalls
		seconds = append(seconds, outcome.Seconds...)
	}
	slices.Sort(seconds)
	if s.Messages = len(seconds); s.Messages > 0 {
		s.P50, s.P95 = seconds[s.Messages/2], seconds[s.Messages*95/100]
	}
	return s
}
