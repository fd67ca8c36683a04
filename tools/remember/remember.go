// Package remember keeps what a person says about themselves, for later conversations.
package remember

import (
	"context"
	_ "embed"
	"slices"
	"unicode/utf8"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// maxFact is a fact's limit, in characters: facts go into prompts.
const maxFact = 500

//go:embed examples/remember.txt
var examples string

type args struct {
	Text string `json:"text" kind:"piece" help:"the lasting fact or preference, in the user's words"`
}

// New returns the remember tool.
func New(m *memory.Memory) tools.Tool {
	return tools.New(tools.Definition[args, args]{
		Spec:     tools.Spec{Name: "remember", Description: "Remember a lasting fact or preference of the user.", Effect: tools.Local, Command: "remember"},
		Examples: examples,
		Prepare: func(_ context.Context, call tools.Call, a args) (args, error) {
			if utf8.RuneCountInString(a.Text) > maxFact {
				return a, &tools.Error{Code: tools.Failed, Text: call.Lang.T("remember.too_long", "Limit", maxFact), Hint: "the text is too long"}
			}
			return a, nil
		},
		Preview: func(c tools.Caller, a args) string { return c.Lang.T("remember.preview", "Text", a.Text) },
		Run: func(ctx context.Context, call tools.Call, a args) (tools.Result, error) {
			known, err := m.Facts(ctx, call.Owner)
			if err != nil {
				return tools.Result{}, err
			}
			if i := slices.IndexFunc(known, func(f memory.Fact) bool { return slices.Equal(words.Terms(f.Text), words.Terms(a.Text)) }); i >= 0 {
				return tools.Result{Card: call.Lang.T("remember.known", "Text", known[i].Text), Data: tools.JSON(known[i])}, nil
			}
			fact, key := memory.Fact{ID: call.Key, Text: a.Text, At: call.Now}, "remember.done"
			if !call.Private {
				fact.By, key = call.Name, "remember.done_shared"
			}
			return tools.Result{
				Card:   call.Lang.T(key, "Text", a.Text),
				Data:   tools.JSON(fact),
				Writes: []tools.Write{{Key: memory.FactKey(call.Owner, fact.ID), Value: tools.JSON(fact)}},
			}, nil
		},
	})
}
