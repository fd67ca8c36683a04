// Package routines turns fixed flows, written in YAML, into tools. docs/routines.md gives the format.
package routines

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// me is the name under which steps find what is known of the caller.
const me = "me"

// Routine is a flow with parameters. It can be stored as JSON.
type Routine struct {
	Name string `json:"name"`
	// Title is for people. Without one it is NAME.label in locales.
	Title  string      `json:"title,omitempty"`
	Params []Param     `json:"params,omitempty"`
	Steps  []flow.Step `json:"steps"`
}

// Param is a value that the steps know by its name.
type Param struct {
	Name     string     `json:"name"`
	Kind     tools.Kind `json:"kind"`
	Help     string     `json:"help,omitempty"`
	Optional bool       `json:"optional,omitempty"`
	List     bool       `json:"list,omitempty"`
	Default  string     `json:"default,omitempty"`
	// Ask is the question. Without one it is NAME.ask.PARAM in locales.
	Ask string `json:"ask,omitempty"`
	// Choices are the question's buttons. Only the kind "choice" takes no other answer.
	Choices []Choice `json:"choices,omitempty"`
}

// Choice is an answer. Without a Label it reads NAME.choice.PARAM.VALUE in locales, or else as its Value.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label,omitempty"`
}

func (p Param) needed() bool { return !p.Optional && p.Default == "" }

// declared returns the parameter as a planner sees it. A model that must give a choice makes one up, so those are left to the question.
func (p Param) declared() tools.Param {
	declared := tools.Param{
		Name: p.Name, Kind: p.Kind, Help: cmp.Or(p.Help, p.Ask, words.Spaced(p.Name)), List: p.List, Optional: !p.needed() || len(p.Choices) > 0,
	}
	if p.Kind == tools.Choice {
		for _, choice := range p.Choices {
			declared.Choices = append(declared.Choices, choice.Value)
		}
	}
	return declared
}

// unset is the value of an optional parameter that was not given.
func (p Param) unset() any {
	switch {
	case p.List:
		return []any{}
	case p.Kind == tools.Boolean:
		return false
	case p.Kind == tools.Number, p.Kind == tools.Integer:
		return nil
	}
	return ""
}

func (r Routine) title(lang locales.Lang) string {
	label, _ := lang.Lookup(r.Name + ".label")
	return cmp.Or(r.Title, label, words.Spaced(r.Name))
}

// Resolve returns the value of each parameter, or a Missing error that asks for the first that is lacking.
// again builds the call of a button that answers it.
func (r Routine) Resolve(lang locales.Lang, args map[string]any, again func(args map[string]any) tools.Request) (map[string]any, error) {
	values := map[string]any{}
	for _, p := range r.Params {
		value, ok := p.declared().Convert(args[p.Name])
		if !ok {
			value, ok = p.declared().Convert(p.Default)
		}
		if number, isNumber := args[p.Name].(float64); isNumber && (p.Kind == tools.Number || p.Kind == tools.Integer) {
			value, ok = number, true
		}
		if !ok && p.needed() {
			return nil, r.question(lang, p, args, again)
		}
		if list, isList := args[p.Name].([]any); p.List && isList && len(list) > 0 {
			value, ok = list, true
		}
		if ok {
			values[p.Name] = value
		}
	}
	return values, nil
}

func (r Routine) question(lang locales.Lang, p Param, args map[string]any, again func(map[string]any) tools.Request) error {
	own, _ := lang.Lookup(r.Name + ".ask." + p.Name)
	question := &tools.Error{
		Code: tools.Missing, Param: p.Name, Hint: p.Name + " is required",
		Text: cmp.Or(p.Ask, own, lang.T("own.ask", "Label", r.title(lang), "Name", words.Spaced(p.Name))),
	}
	for _, choice := range p.Choices {
		answered := map[string]any{}
		maps.Copy(answered, args)
		answered[p.Name] = choice.Value
		label, _ := lang.Lookup(r.Name + ".choice." + p.Name + "." + choice.Value)
		question.Choices = append(question.Choices, tools.Button{Label: cmp.Or(choice.Label, label, choice.Value), Request: again(answered)})
	}
	return question
}

// Start returns the result that hands a routine's steps to the run. The values are those from Resolve.
func (s *Set) Start(call tools.Call, r Routine, values map[string]any) tools.Result {
	all := map[string]any{me: s.about(call)}
	for _, p := range r.Params {
		if all[p.Name] = values[p.Name]; values[p.Name] == nil {
			all[p.Name] = p.unset()
		}
	}
	return tools.Result{Quiet: true, Flow: &flow.Flow{Title: r.title(call.Lang), Values: all, Steps: slices.Clone(r.Steps)}}
}

func (s *Set) about(call tools.Call) map[string]any {
	address, mailbox := s.o.Mail(call.Caller)
	files := []any{}
	for _, file := range call.Files {
		files = append(files, file.Name)
	}
	return map[string]any{
		"name": call.Name, "city": call.City, "address": address, "mailbox": mailbox, "private": call.Private, "owner": call.Admin,
		"quote": call.Quote, "files": files, "files_are_old": call.FilesAreOld, "scheduled": !call.Due.IsZero(),
		"today": call.Now.Format("2006-01-02"),
	}
}

// tool is a routine in the registry. The inner tool requires nothing, so that the questions come in the file's order.
type tool struct {
	tools.Tool
	spec tools.Spec
}

func (t tool) Spec() tools.Spec { return t.spec }

func (s *Set) toolOf(f file) (tools.Tool, error) {
	spec := tools.Spec{
		Name: f.Name, Description: f.description, Effect: tools.Read, Added: f.added, Unconfigured: !s.connected(f.Routine),
		Like: f.like, Unattended: f.unattended, Called: []string{f.title(locales.English), f.title(locales.Chinese)},
	}
	spec.Called = append(spec.Called, locales.Words(f.Name+".called")...)
	for _, step := range f.Steps {
		if called, _ := s.spec(step.Tool); called.Known != nil {
			spec.Known = called.Known
		}
	}
	if f.added {
		spec.Label = f.title(locales.English)
	}
	var declared []tools.Param
	for _, p := range f.Params {
		loose := p.declared()
		declared, loose.Optional = append(declared, loose), true
		spec.Params = append(spec.Params, loose)
	}
	inner, err := tools.Declare(tools.Definition[map[string]any, map[string]any]{
		Spec: spec, Examples: f.examples,
		Prepare: func(_ context.Context, call tools.Call, args map[string]any) (map[string]any, error) {
			return f.Resolve(call.Lang, args, func(args map[string]any) tools.Request { return tools.Ask(f.Name, args) })
		},
		Run: func(_ context.Context, call tools.Call, values map[string]any) (tools.Result, error) {
			return s.Start(call, f.Routine, values), nil
		},
	})
	if err != nil {
		return nil, err
	}
	spec = inner.Spec()
	spec.Params, spec.Claims = declared, s.o.Claims[f.Name]
	spec.Whole = spec.Claims != nil
	return tool{inner, spec}, nil
}

// connected reports that no step that must run has a tool that is not set up.
func (s *Set) connected(r Routine) bool {
	return !slices.ContainsFunc(r.Steps, func(step flow.Step) bool {
		spec, _ := s.spec(step.Tool)
		return spec.Unconfigured && !step.Optional && step.If == "" && step.InsteadOf == ""
	})
}

func argumentsOf(step flow.Step) []string {
	all := map[string]any{}
	_ = json.Unmarshal(step.Args, &all) // the gate refuses arguments that are no object
	maps.Copy(all, step.With)
	return slices.Sorted(maps.Keys(all))
}
