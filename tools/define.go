package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
)

// Definition describes a tool whose arguments are the struct A, and R once resolved.
//
// Each field of A has a json tag (omitempty makes it optional), a help tag for the model,
// and a kind tag if it is a string or a list of them; a choice also has choices:"a,b".
// R is stored between Prepare and Run, and scripts see it as the step's args.
type Definition[A, R any] struct {
	Spec Spec
	// Examples holds requests in both languages, as ParseExamples reads them.
	Examples string
	Prepare  func(context.Context, Call, A) (R, error)
	// Preview words the whole action for its card. Reads need none.
	Preview func(Caller, R) string
	// Reads, if set, reports a call that changes nothing, although the tool's other calls do.
	Reads func(R) bool
	// Also, if set, may return a step that shares the action's card.
	Also func(Caller, R) *Request
	// Recipients, if set, returns every address that an outward action reaches, copies too, and whether
	// any was taken from somebody else's text, as a reply's is. Grants are held against them.
	Recipients func(R) (addresses []string, borrowed bool)
	// Permits, if set, reports a call that lets later actions go without a card.
	Permits func(R) bool
	// Question, if set, may return the question for this action's card.
	Question func(Caller, R) string
	// Needs, if set, names reads of other tools. Run gets their outcomes in Call.Found.
	Needs func(R) []Request
	Run   func(context.Context, Call, R) (Result, error)
}

// New builds a tool. It panics if the definition contradicts itself, which is a programming error.
func New[A, R any](def Definition[A, R]) Tool {
	var err error
	if def.Spec.Params, err = paramsOf(reflect.TypeFor[A]()); err == nil {
		def.Spec.Examples, err = ParseExamples(def.Examples, def.Spec.Params)
	}
	if err != nil {
		panic(fmt.Sprintf("tool %s: %v", def.Spec.Name, err))
	}
	if def.Spec.Effect != Read && def.Preview == nil {
		panic(fmt.Sprintf("tool %s: a tool that changes something needs a Preview", def.Spec.Name))
	}
	return defined[A, R]{def}
}

// AsGiven is the Prepare of a tool that has nothing to resolve.
func AsGiven[A any](_ context.Context, _ Call, args A) (A, error) { return args, nil }

type defined[A, R any] struct{ def Definition[A, R] }

func (t defined[A, R]) Spec() Spec { return t.def.Spec }

func (t defined[A, R]) Prepare(ctx context.Context, call Call, raw json.RawMessage) (Action, error) {
	valid, err := t.def.Spec.validate(call.Lang, raw)
	if err != nil {
		return Action{}, err
	}
	var args A
	if err := json.Unmarshal(valid, &args); err != nil {
		return Action{}, fmt.Errorf("decode arguments: %w", err)
	}
	resolved, err := t.def.Prepare(ctx, call, args)
	if err != nil {
		return Action{}, err
	}
	action := Action{Args: JSON(resolved), Effect: t.def.Spec.Effect}
	if t.def.Preview != nil {
		action.Preview = t.def.Preview(call.Caller, resolved)
	}
	if t.def.Reads != nil && t.def.Reads(resolved) {
		action.Effect = Read
	}
	if t.def.Also != nil {
		action.Also = t.def.Also(call.Caller, resolved)
	}
	if t.def.Recipients != nil {
		action.Recipients, action.Borrowed = t.def.Recipients(resolved)
	}
	if t.def.Question != nil {
		action.Question = t.def.Question(call.Caller, resolved)
	}
	action.Permits = t.def.Permits != nil && t.def.Permits(resolved)
	if t.def.Needs != nil {
		action.Needs = t.def.Needs(resolved)
	}
	return action, nil
}

func (t defined[A, R]) Run(ctx context.Context, call Call, action Action) (Result, error) {
	var resolved R
	if err := json.Unmarshal(action.Args, &resolved); err != nil {
		return Result{}, &Error{Code: Failed, Hint: "the stored action cannot be read", Err: err}
	}
	return t.def.Run(ctx, call, resolved)
}
