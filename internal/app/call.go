package app

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/nod/nod/locales"
)

// answer is what a running Nod gives a command. A failure travels unworded, since the command may speak another language.
type answer[T any] struct {
	Value   T
	Failure string
	Pairs   []any
}

// answering makes a function one of the socket's calls.
func answering[T any](do func(context.Context) (T, error)) func(context.Context) ([]byte, error) {
	return func(ctx context.Context) ([]byte, error) {
		value, err := do(ctx)
		a := answer[T]{Value: value}
		if failure, ok := errors.AsType[*locales.Error](err); ok {
			a.Failure, a.Pairs = failure.Key, failure.Pairs
		} else if err != nil {
			return nil, err
		}
		return json.Marshal(a)
	}
}

// call has the Nod that lends a store do one of its calls.
func call[T any](ctx context.Context, lent *installed, name string) (T, error) {
	var a answer[T]
	data, err := lent.lender.Call(ctx, name)
	if err == nil {
		err = json.Unmarshal(data, &a)
	}
	if a.Failure != "" {
		return a.Value, locales.Fail(nil, a.Failure, a.Pairs...)
	}
	return a.Value, lent.word(err)
}
