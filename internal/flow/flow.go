// Package flow describes how the steps of a plan depend on each other. It runs nothing: the agent's loop does.
package flow

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nod/nod/internal/lazy"
)

// MaxSteps bounds a flow's steps, and MaxItems the items that one step runs for.
const (
	MaxSteps = 40
	MaxItems = 50
)

// Flow is a plan that is written down: a routine, once its parameters are known.
type Flow struct {
	// Title heads the checklist.
	Title string `json:"title,omitempty"`
	// Values are the names that every step's expressions can use.
	Values map[string]any `json:"values,omitempty"`
	Steps  []Step         `json:"steps"`
}

// Step is a call of a tool, or a task for a role.
type Step struct {
	Tool string `json:"tool,omitempty"`
	// Args are literal. Those in With are laid over them.
	Args json.RawMessage `json:"args,omitempty"`
	Links
}

// Links tie a step to earlier ones of its plan. It waits for every step that it names, and for no other.
//
// An expression is in the language of expr-lang.org. In it, an earlier step's ID stands for its Value.
type Links struct {
	ID string `json:"id,omitempty"`
	// Label is the step's line in the checklist: a key in locales, or else the words. The default is the tool's label.
	Label string `json:"label,omitempty"`
	// With holds arguments whose strings may have ${expression} in them. A string that is nothing else keeps the
	// value's type. What an expression yields is never read for expressions again. An argument that is nil or "" is left out.
	With map[string]any `json:"with,omitempty"`
	// If is an expression. The step is skipped where that is false, nil, zero or empty.
	If string `json:"if,omitempty"`
	// Each is an expression that yields a list. The step runs once for each "item", and If is asked of each.
	Each string `json:"each,omitempty"`
	// After names more steps to wait for.
	After []string `json:"after,omitempty"`
	// InsteadOf names a step. This one runs only if that fails, and then later steps get its value under that name.
	InsteadOf string `json:"instead_of,omitempty"`
	// Optional lets the steps that name this one go on if it fails or is declined. They always do if it is skipped.
	Optional bool `json:"optional,omitempty"`
	// Quiet keeps a read's result, or an optional step's failure, from the person.
	Quiet bool `json:"quiet,omitempty"`
	// Role hands the step to a sub-agent. Its arguments are "task" and "material".
	Role string `json:"role,omitempty"`
}

// Value is what later steps see of a step.
type Value struct {
	// OK reports a step that has run and succeeded. Otherwise Error may say why not, in the person's language.
	OK    bool   `expr:"ok"`
	Error string `expr:"error"`
	// Text is the result as the person would read it, and Brief as a model would.
	Text  string `expr:"text"`
	Brief string `expr:"brief"`
	// Data is the tool's whole result, as decoded from JSON.
	Data any `expr:"data"`
	// Readings are the result's measures, as decoded from JSON.
	Readings []any `expr:"readings"`
	// Files names the files that it made. Later steps find them among their attachments.
	Files []string `expr:"files"`
	// Items holds the value of each run of a step with Each. Item is the item that one of those ran for.
	Items []Value `expr:"items"`
	Item  any     `expr:"item"`
}

// Item is the name of the current item in a step with Each.
const Item = "item"

var identifier = lazy.Compile(`^[a-z][a-z0-9_]*$`)

// IsName reports whether a step or a value may be called so.
func IsName(name string) bool {
	return identifier.MatchString(name) && !slices.Contains([]string{Item, "lang", "t"}, name) && isFree(name)
}

// Names returns the names that a step refers to, or the fault in one of its expressions.
func (l Links) Names() ([]string, error) {
	names := slices.Clone(l.After)
	if l.InsteadOf != "" {
		names = append(names, l.InsteadOf)
	}
	codes := []string{l.If, l.Each}
	if _, err := mapStrings(l.With, func(text string) (any, error) {
		parts, err := partsOf(text)
		for _, p := range parts {
			codes = append(codes, p.code)
		}
		return nil, err
	}); err != nil {
		return nil, err
	}
	for _, code := range codes {
		found, err := namesIn(code)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", code, err)
		}
		names = append(names, found...)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return name == "lang" || name == "t" || name == Item && l.Each != ""
	}), nil
}

// Tied reports a step that cannot simply be called with its Args.
func (l Links) Tied() bool {
	return len(l.With)+len(l.After) > 0 || l.If+l.Each+l.InsteadOf+l.Role != ""
}
