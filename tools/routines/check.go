package routines

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	maxParams  = 12
	maxChoices = 12
	// maxQuoted bounds, in characters, what a fault repeats of the file.
	maxQuoted = 120
)

var (
	kinds = []string{
		string(tools.Name), string(tools.Piece), string(tools.Text), string(tools.Message), string(tools.Time), string(tools.Address), string(tools.Link),
		string(tools.Attachment), string(tools.Choice), string(tools.Number), string(tools.Integer), string(tools.Boolean), string(tools.ID),
	}
	roleArguments = []string{"task", "material"}
)

// fault is what is wrong at a path, such as "steps.2.args.to".
func fault(where, cause, value string, known ...string) error {
	return locales.Fail(nil, "routines.wrong."+cause, "Where", where, "Value", words.Clip(words.OneLine(value), maxQuoted), "Known", strings.Join(known, ", "))
}

// Check returns the first fault in a routine's parameters and steps, as a *locales.Error.
func (s *Set) Check(r Routine) error {
	return s.check(r, func(string) string { return r.title(locales.English) })
}

// check is Check with a way to name the place of a path, such as "steps.2.args.to".
func (s *Set) check(r Routine, at func(path string) string) error {
	switch {
	case len(r.Steps) == 0:
		return fault(at("steps"), "lacks", "steps")
	case len(r.Steps) > flow.MaxSteps:
		return fault(at(fmt.Sprint("steps.", flow.MaxSteps)), "too_many", "steps", fmt.Sprint(flow.MaxSteps))
	case len(r.Params) > maxParams:
		return fault(at(fmt.Sprint("params.", maxParams)), "too_many", "params", fmt.Sprint(maxParams))
	}
	values := []string{me}
	for i, p := range r.Params {
		here := func(key string) string { return at(fmt.Sprint("params.", i, ".", key)) }
		if err := checkName(here("name"), p.Name, values); err != nil {
			return err
		}
		if err := p.check(here); err != nil {
			return err
		}
		values = append(values, p.Name)
	}
	var earlier []string
	for i, step := range r.Steps {
		here := func(key string) string { return at(fmt.Sprint("steps.", i, ".", key)) }
		if err := s.checkCall(step, here); err != nil {
			return err
		}
		if err := checkLinks(step.Links, values, earlier, r.Steps[i:], here); err != nil {
			return err
		}
		if step.ID == "" {
			continue
		}
		if err := checkName(here("id"), step.ID, slices.Concat(values, earlier)); err != nil {
			return err
		}
		earlier = append(earlier, step.ID)
	}
	return nil
}

func checkName(where, name string, taken []string) error {
	switch {
	case !flow.IsName(name):
		return fault(where, "bad_name", name)
	case slices.Contains(taken, name):
		return fault(where, "taken", name)
	}
	return nil
}

func (p Param) check(at func(string) string) error {
	_, suits := p.declared().Convert(p.Default)
	switch {
	case !slices.Contains(kinds, string(p.Kind)):
		return fault(at("kind"), "kind", string(p.Kind), kinds...)
	case p.Kind == tools.Choice && len(p.Choices) == 0:
		return fault(at("kind"), "lacks", "choices")
	case len(p.Choices) > maxChoices:
		return fault(at("choices"), "too_many", "choices", fmt.Sprint(maxChoices))
	case p.Default != "" && !suits:
		return fault(at("default"), "unsuited", p.Default)
	}
	for _, choice := range p.Choices {
		if _, suits := p.declared().Convert(choice.Value); !suits {
			return fault(at("choices"), "unsuited", choice.Value)
		}
	}
	return nil
}

// spec finds a tool by its exact name.
func (s *Set) spec(name string) (tools.Spec, bool) {
	if found, ok := s.o.Tools.Find(name); ok && found.Spec().Name == name {
		return found.Spec(), true
	}
	return tools.Spec{}, false
}

func (s *Set) checkCall(step flow.Step, at func(string) string) error {
	spec, found := s.spec(step.Tool)
	known := roleArguments
	switch {
	case (step.Tool == "") == (step.Role == ""):
		return fault(at("role"), "tool_or_role", "")
	case step.Role != "" && !slices.Contains(s.o.Roles, step.Role):
		return fault(at("role"), "role", step.Role, s.o.Roles...)
	case step.Role != "" && !slices.Contains(argumentsOf(step), "task"):
		return fault(at("args"), "lacks", "task")
	case step.Tool != "" && !found:
		if near, ok := s.o.Tools.Find(step.Tool); ok {
			return fault(at("tool"), "tool", step.Tool, near.Spec().Name)
		}
		return fault(at("tool"), "tool", step.Tool)
	case step.Tool != "":
		known = nil
		for _, p := range spec.Params {
			known = append(known, p.Name)
		}
	}
	for _, name := range argumentsOf(step) {
		if !slices.Contains(known, name) {
			return fault(at("args."+name), "argument", name, known...)
		}
	}
	return nil
}

// checkLinks looks at one key at a time, so that a fault has that key's line.
func checkLinks(l flow.Links, values, earlier []string, later []flow.Step, at func(string) string) error {
	type part struct {
		key   string
		links flow.Links
		known []string
	}
	all := slices.Concat(values, earlier)
	parts := []part{{"each", flow.Links{If: l.Each}, all}, {"after", flow.Links{After: l.After}, earlier}, {"instead_of", flow.Links{InsteadOf: l.InsteadOf}, earlier}}
	if l.Each != "" {
		all = append(slices.Clone(all), flow.Item)
	}
	parts = append(parts, part{"if", flow.Links{If: l.If}, all})
	for _, name := range argumentsOf(flow.Step{Links: l}) {
		parts = append(parts, part{"args." + name, flow.Links{With: map[string]any{name: l.With[name]}}, all})
	}
	for _, p := range parts {
		names, err := p.links.Names()
		if err != nil {
			cause, _, _ := strings.Cut(err.Error(), "\n |")
			return fault(at(p.key), "expression", cause)
		}
		for _, name := range names {
			switch {
			case slices.Contains(p.known, name):
			case slices.ContainsFunc(later, func(step flow.Step) bool { return step.ID == name }):
				return fault(at(p.key), "later", name)
			default:
				return fault(at(p.key), "unknown", name, p.known...)
			}
		}
	}
	return nil
}
