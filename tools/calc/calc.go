// Package calc is the calculator tool. It reads arithmetic in symbols, English or Chinese,
// works in exact fractions, and echoes what it understood beside the result.
package calc

import (
	"context"
	_ "embed" // the examples
	"encoding/json"
	"errors"
	"unicode/utf8"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// maxLength, in characters, also bounds the depth of brackets.
	maxLength = 1000
	// maxDigits bounds a value's digits before the point, and its zeros after it.
	maxDigits = 1000
)

// problem is why an expression has no result: the end of its key in locales.
type problem string

func (p problem) Error() string { return string(p) }

const (
	errUnreadable problem = "unreadable"
	errTooLong    problem = "too_long"
	errTooLarge   problem = "too_large"
	errByZero     problem = "by_zero"
	errUndefined  problem = "undefined"
)

//go:embed examples.txt
var examples string

type arguments struct {
	Expression string `json:"expression" kind:"text" help:"arithmetic only, such as (12.5 + 3) * 4 or 15% of 80"`
}

// New returns the calculate tool.
func New() tools.Tool {
	return tools.New(tools.Definition[arguments, arguments]{
		Spec:     tools.Spec{Name: "calculate", Description: "Work out an arithmetic expression.", Effect: tools.Read, Extract: extract, Picks: pickStory},
		Examples: examples,
		Prepare: func(_ context.Context, call tools.Call, args arguments) (arguments, error) {
			_, err := calculate(call.Lang, args.Expression)
			return args, err
		},
		Run: func(_ context.Context, call tools.Call, args arguments) (tools.Result, error) {
			return calculate(call.Lang, args.Expression)
		},
	})
}

func calculate(lang locales.Lang, expression string) (tools.Result, error) {
	if utf8.RuneCountInString(expression) > maxLength {
		return tools.Result{}, explain(lang, errTooLong)
	}
	v, err := evaluate(trim(lex(fold(expression))))
	if err != nil {
		return tools.Result{}, explain(lang, err)
	}
	digits, exact := v.decimal()
	sign := " ≈ "
	if exact {
		sign = " = "
	}
	return tools.Result{
		Card: v.text + sign + digits,
		Data: tools.JSON(map[string]any{"expression": v.text, "result": json.Number(digits), "exact": exact}),
	}, nil
}

func explain(lang locales.Lang, err error) *tools.Error {
	code := tools.Failed
	if errors.Is(err, errUnreadable) {
		code = tools.Invalid
	}
	text := func(lang locales.Lang) string {
		return lang.T("calculate."+err.Error(), "Length", maxLength, "Digits", maxDigits)
	}
	return &tools.Error{Code: code, Param: "expression", Text: text(lang), Hint: text(locales.English)}
}
