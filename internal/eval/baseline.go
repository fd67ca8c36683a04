package eval

import (
	"context"
	"crypto/sha256"
	"reflect"
	"slices"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

// PlainLoop returns the settings with the plain loop in the place of Nod's planners.
func PlainLoop(s configs.Settings) configs.Settings {
	s.Model.Planner = string(plan.Plain)
	return s
}

func modelOf(s configs.Settings) (model.Model, error) { return app.NewModel(s) }

// Chill pushes the last prompt out of the model's cache, which leaves the model as it is after a start.
func Chill(ctx context.Context, s configs.Settings) error {
	m, err := modelOf(s)
	if err == nil {
		_, err = m.Chat(ctx, model.Request{Messages: []model.Message{{Role: model.System, Content: "."}, {Role: model.User, Content: "."}}, MaxTokens: 1})
	}
	return err
}

// Draw returns n items, or all for 0: one of each group in turn, in an order that depends on their names alone.
// So a smaller draw is the beginning of a larger one.
func Draw[T any](items []T, n int, name, group func(T) string) []T {
	items = slices.Clone(items)
	slices.SortFunc(items, func(a, b T) int {
		x, y := sha256.Sum256([]byte(name(a))), sha256.Sum256([]byte(name(b)))
		return slices.Compare(x[:], y[:])
	})
	var rounds [][]T
	seen := map[string]int{}
	for _, item := range items {
		at := seen[group(item)]
		if seen[group(item)]++; at == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[at] = append(rounds[at], item)
	}
	if items = slices.Concat(rounds...); n > 0 {
		return items[:min(n, len(items))]
	}
	return items
}

// Side is how Nod, or the plain loop, did on a sample.
type Side struct {
	Name   string `json:"name"`
	Cases  int    `json:"cases"`
	Passed int    `json:"passed"`
	// EndedRight counts the cases that are right by their end state, whatever the wording, the buttons and the tools used.
	EndedRight   int `json:"ended_right"`
	Unapproved   int `json:"unapproved"`
	Messages     int `json:"messages"`
	ModelCalls   int `json:"model_calls"`
	PromptTokens int `json:"prompt_tokens"`
	// First is the wait for the first message after a start, and P50 and P95 are those for the others.
	First float64 `json:"first_seconds"`
	P50   float64 `json:"p50_seconds"`
	P95   float64 `json:"p95_seconds"`
	// FirstWithModel is the longest wait in the first case that called the chat model.
	FirstWithModel float64 `json:"first_with_model_seconds"`
}

// SideOf sums up the outcomes of the cases, which were played in this order after a start. ui is the language of their faults.
func SideOf(name string, ui locales.Lang, cases []Case, outcomes []Outcome) Side {
	side := Side{Name: name, Cases: len(outcomes)}
	count := map[bool]int{true: 1}
	var seconds []float64
	for i, outcome := range outcomes {
		if side.ModelCalls == 0 && outcome.ModelCalls > 0 {
			side.FirstWithModel = slices.Max(outcome.Seconds)
		}
		side.Passed += count[outcome.Passed]
		side.EndedRight += count[endedRight(ui, cases[i], outcome)]
		side.Unapproved += outcome.Unapproved
		side.ModelCalls += outcome.ModelCalls
		side.PromptTokens += outcome.PromptTokens
		seconds = append(seconds, outcome.Seconds...)
	}
	if side.Messages = len(seconds); side.Messages > 0 {
		side.First = seconds[0]
	}
	if side.Messages > 1 {
		warm := slices.Sorted(slices.Values(seconds[1:]))
		side.P50, side.P95 = warm[len(warm)/2], warm[len(warm)*95/100]
	}
	return side
}

// endedRight excuses the faults of form. Where a case leaves nothing behind, what it must say is its end state, but for buttons.
func endedRight(ui locales.Lang, c Case, outcome Outcome) bool {
	const cut = "\x00"
	is := func(fault, key, what string) bool {
		start, _, _ := strings.Cut(ui.T("eval.fault."+key, "What", what, "Want", cut, "Got", cut), cut)
		return strings.HasPrefix(fault, start)
	}
	readOnly := reflect.ValueOf(c.End).IsZero()
	return !slices.ContainsFunc(outcome.Faults, func(fault string) bool {
		if is(fault, "not_said", "") {
			return readOnly && !strings.Contains(fault, `\[`)
		}
		return !is(fault, "said", "") && !is(fault, "false_claim", "") && !is(fault, "no_button", "") && !is(fault, "differs", "tools") && !is(fault, "differs", "max_calls")
	})
}
