package plan

import (
	"context"
	"slices"

	"github.com/nod/nod/tools"
)

// fill returns the calls of one tool for a part of the message. Code fills what it can find,
// and the model the rest. A hint says why an earlier try was refused, and goes to the model.
func (j *job) fill(ctx context.Context, spec tools.Spec, part part, hint string) ([]Step, error) {
	if spec.Extract != nil && hint == "" {
		if args := spec.Extract(part.text); args != nil {
			return []Step{{Request: tools.Request{Tool: spec.Name, Args: args}, Source: part.text}}, nil
		}
	}
	found := j.find(spec, part.text)
	if spec.Added {
		free, err := j.byDescription(ctx, spec, part, found.rest, hint)
		return found.steps(spec, free, part.text), err
	}
	free, _, ok := j.byWording(spec, found.rest)
	if said, dictated := j.afterRecipient(spec, part.text, found); dictated && (!ok || !endsSooner(free[0], said)) {
		free, ok = []values{said}, true
	}
	if main, _ := mainParam(spec); ok && main.Kind == tools.Text {
		if text, _ := free[0][main.Name].(string); onlyPointer.MatchString(text) { // "mail this to Kim" dictates nothing
			free = []values{merge(free[0], values{main.Name: nil})}
		}
	}
	if !ok && j.Quote == "" {
		free, _ = picked(spec, found.rest)
		ok = free != nil
	}
	if !ok || hint != "" {
		var err error
		if free, err = j.byModel(ctx, spec, part, found.rest, hint); err != nil {
			return nil, err
		}
	}
	return j.goingOn(spec, found.steps(spec, free, part.text)), nil
}

func (f finding) steps(spec tools.Spec, free []values, source string) []Step {
	var steps []Step
	for _, own := range free {
		for _, call := range f.calls {
			steps = append(steps, Step{Request: tools.Ask(spec.Name, merge(call, own)), Source: source, Unclear: f.unclear})
		}
	}
	return steps
}

// byFrame fills the free arguments of each call where the text is worded like an example.
// size is how many words that wording has.
func (p *Planner) byFrame(spec tools.Spec, rest string) (free []values, size int, ok bool) {
	m, ok := p.phrases().match(spec, rest)
	if own, sure := picked(spec, rest); sure && (!ok || m.param != "") {
		return own, max(m.size, 3), true
	}
	if !ok {
		return []values{{}}, 0, !slices.ContainsFunc(spec.Params, isFree)
	}
	if m.param == "" {
		return []values{m.fixed}, m.size, true
	}
	if param, _ := spec.Param(m.param); param.Kind == tools.Text && m.size < 2 && p.phrases().idioms[spec.Name].introduces(m.value) {
		return nil, 0, false
	}
	free, ok = m.calls(spec)
	return free, m.size, ok
}

// picked returns the free arguments of each call as the tool itself reads them, or nil.
func picked(spec tools.Spec, rest string) (free []values, sure bool) {
	if spec.Picks == nil {
		return nil, false
	}
	args, sure := spec.Picks(rest)
	main, _ := mainParam(spec)
	m := match{param: main.Name, value: unquote(args[main.Name]), fixed: values{}}
	for name, value := range args {
		if name != main.Name && value != "" {
			m.fixed[name] = value
		}
	}
	if m.value == "" && args != nil && main.Optional {
		return []values{m.fixed}, sure
	}
	if m.value == "" {
		return nil, false
	}
	free, ok := m.calls(spec)
	return free, ok && sure
}

// byWording is byFrame, or else the examples' words in another order, where those account for more of the text.
func (p *Planner) byWording(spec tools.Spec, rest string) (free []values, size int, ok bool) {
	free, size, ok = p.byFrame(spec, rest)
	main, _ := mainParam(spec)
	// A frame that ends in "to" or "that" has said where the value begins.
	if ok && (size > 2 || free[0][main.Name] == nil) {
		return free, size, ok
	}
	if m, found := p.phrases().matchLoosely(spec, rest); found && (!ok || m.size > size) {
		if loose, filled := m.calls(spec); filled {
			return loose, m.size, true
		}
	}
	return free, size, ok
}

// calls returns the free arguments of each call, unless the match leaves a required one open.
func (m match) calls(spec tools.Spec) ([]values, bool) {
	open := func(q tools.Param) bool {
		return isFree(q) && !q.Optional && q.Name != m.param && m.fixed[q.Name] == nil
	}
	if slices.ContainsFunc(spec.Params, open) {
		return nil, false
	}
	param, _ := spec.Param(m.param)
	calls := spread(spec, param, m.value)
	for i, call := range calls {
		calls[i] = merge(m.fixed, call)
	}
	return calls, true
}

// spread turns "Oslo and Bergen" into a list or into several calls, where the tool takes that.
func spread(spec tools.Spec, param tools.Param, value string) []values {
	switch {
	case param.List:
		return []values{{param.Name: listJoint.Split(value, -1)}}
	case param.Kind == tools.Name && spec.Combine != nil:
		return multiply([]values{{}}, param.Name, listJoint.Split(value, -1))
	}
	return []values{{param.Name: value}}
}

// wordedFor reports whether a text is worded like one of a tool's examples, and holds all that the tool needs.
func (j *job) wordedFor(spec tools.Spec, text string) bool {
	if spec.Extract != nil && spec.Extract(text) != nil {
		return true
	}
	found := j.find(spec, text)
	free, size, ok := j.byFrame(spec, found.rest)
	if !ok || size == 0 {
		return false
	}
	return complete(spec, merge(found.calls[0], free[0]))
}

func complete(spec tools.Spec, args values) bool {
	return !slices.ContainsFunc(spec.Params, func(p tools.Param) bool { return !p.Optional && args[p.Name] == nil })
}

// Command reads the rest of a command line as the arguments of a tool, with no model:
// what code finds goes to its argument, and what is left to the first free one.
func (p *Planner) Command(spec tools.Spec, caller tools.Caller) Plan {
	found := find(spec, caller.Message, caller)
	free := []values{{}}
	if param, ok := mainParam(spec); ok {
		if rest := trimLead(found.rest); rest != "" {
			free = spread(spec, param, rest)
		}
	}
	return Plan{Steps: found.steps(spec, free, "")}
}

// mainParam returns the free argument that a bare value is most likely meant for.
func mainParam(spec tools.Spec) (tools.Param, bool) {
	i := slices.IndexFunc(spec.Params, func(p tools.Param) bool { return isFree(p) && !p.Optional })
	if i < 0 {
		i = slices.IndexFunc(spec.Params, isFree)
	}
	if i < 0 {
		return tools.Param{}, false
	}
	return spec.Params[i], true
}
