package agent

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/tools"
)

// A run may hold so many steps in all, and routines within routines so deep.
const (
	maxRunSteps = 300
	maxDepth    = 3
)

// addFlow adds a routine's steps. Their names are their own, and no planner hears of them.
func (s *state) addFlow(routine *step) {
	own := &round{}
	for _, next := range routine.result.Flow.Steps {
		st := s.addStep(plan.Step{Request: tools.Request{Tool: next.Tool, Args: next.Args}, Links: next.Links}, own)
		st.parent, st.routine, routine.children = routine, routine, append(routine.children, st)
	}
}

// binding is a step's arguments once worked out, for one item if it has Each.
type binding struct {
	Args json.RawMessage `json:"args"`
	Item any             `json:"item,omitempty"`
}

func (s *state) addItems(each *step, bindings []binding) {
	for _, b := range bindings {
		links := flow.Links{Label: each.Label, Quiet: each.Quiet, Optional: each.Optional, Role: each.Role}
		st := s.addStep(plan.Step{Request: tools.Request{Tool: each.Tool, Args: b.Args}, Links: links}, each.round)
		st.state, st.item, st.parent, st.routine, each.children = planned, b.Item, each, each.routine, append(each.children, st)
	}
}

// admits returns why a routine's steps cannot join the run, or nil.
func (j *journal) admits(st *step, f *flow.Flow) *tools.Error {
	depth := 0
	for outer := st; outer != nil; outer = outer.routine {
		depth++
	}
	if depth <= maxDepth && len(f.Steps) <= flow.MaxSteps && len(j.steps)+len(f.Steps) <= maxRunSteps {
		return nil
	}
	return &tools.Error{Code: tools.Failed, Text: j.Lang.T("flow.too_large", "Step", j.label(st)), Hint: "the routine is too large"}
}

// isPlan reports a run whose steps hang together, so that an answer or a correction must go on within it.
func (s *state) isPlan() bool {
	return s.Parent != nil || s.any(func(st *step) bool { return st.Tied() || st.parent != nil })
}

// named returns the step that a name stands for, as another step sees it: the latest of that name, or what replaces it.
func (s *state) named(name string, from *step) *step {
	var found *step
	for _, st := range s.steps {
		if st.ID == name && st.routine == from.routine && st != from && (found == nil || found.settled()) {
			found = st
		}
	}
	if found == nil || from.InsteadOf == name {
		return found
	}
	for hops := 0; hops < flow.MaxSteps && s.standIn(found) != nil && s.standIn(found) != from; hops++ {
		found = s.standIn(found)
	}
	return found
}

// standIn returns the step that runs in the place of a failed one. What may have happened is not done again another way.
func (s *state) standIn(st *step) *step {
	if st.ID == "" || !st.settled() || st.succeeded() || st.state == skipped || st.failedWith(tools.Unknown) || st.state == declined && st.reason != reasonDropped {
		return nil
	}
	others := s.where(func(other *step) bool { return other.InsteadOf == st.ID && other.routine == st.routine && other != st })
	if len(others) == 0 {
		return nil
	}
	return others[len(others)-1]
}

// settled reports a step that has ended, with all that it brought.
func (st *step) settled() bool {
	return in(finished, undone, spread, failed, declined, skipped, repeated)(st) && !slices.ContainsFunc(st.children, func(c *step) bool { return !c.settled() })
}

// succeeded reports a settled step that later ones can build on. One item that worked is enough.
func (st *step) succeeded() bool {
	if st.state == spread {
		return slices.ContainsFunc(st.children, (*step).succeeded)
	}
	return st.state == finished && !slices.ContainsFunc(st.children, func(c *step) bool {
		replaced := slices.ContainsFunc(st.children, func(other *step) bool { return c.ID != "" && other.InsteadOf == c.ID })
		return !c.succeeded() && !c.excused() && !replaced
	})
}

// excused reports a step without which the plan goes on.
func (st *step) excused() bool {
	return st.Optional || in(skipped, repeated)(st) || st.reason == reasonReplaced || st.reason == reasonLeftOut
}

// mayAsk reports a step whose missing detail is worth a question.
func (st *step) mayAsk() bool { return st.serves == nil && (!st.Optional || !st.Quiet) }

// awaited returns the steps that one refers to, by name.
func (s *state) awaited(st *step) map[string]*step {
	names, _ := st.Names() // binding reports the fault
	steps := map[string]*step{}
	for _, name := range names {
		if other := s.named(name, st); other != nil {
			steps[name] = other
		}
	}
	return steps
}

// bindable reports a pending step whose earlier steps have all ended, and will not be tried again.
func (s *state) bindable(st *step) bool {
	if st.state != pending {
		return false
	}
	for _, other := range s.awaited(st) {
		if !other.settled() || s.mendable(other) {
			return false
		}
	}
	return true
}

// bind works out the steps whose turn has come: each is dropped, skipped, spread over its items or given its arguments.
func (j *journal) bind() {
	for _, st := range j.where(j.bindable) {
		if j.halt == nil {
			j.add(j.bound(st))
		}
	}
}

func (j *journal) bound(st *step) event {
	scope := flow.NewScope(j.Lang, nil)
	if st.routine != nil {
		scope = flow.NewScope(j.Lang, st.routine.result.Flow.Values)
	}
	for name, other := range j.awaited(st) {
		switch scope[name] = j.value(other); {
		case name == st.InsteadOf && j.standIn(other) != st:
			return event{Kind: skipped, Step: st.number}
		case name == st.InsteadOf:
		case other.reason == reasonLeftOut && !other.Optional:
			return event{Kind: declined, Step: st.number, Reason: reasonLeftOut}
		case !other.succeeded() && !other.excused():
			return event{Kind: declined, Step: st.number, Reason: reasonDropped}
		}
	}
	bindings, err := bindingsOf(st, scope, j.textParams(st))
	switch {
	case err != nil:
		slog.Warn("cannot work out a step", "run", j.ID, "step", st.number, "error", err)
		failure := &tools.Error{Code: tools.Invalid, Text: j.Lang.T("flow.unworkable", "Step", j.label(st)), Hint: err.Error()}
		return event{Kind: failed, Step: st.number, Error: failure}
	case len(bindings) == 0:
		return event{Kind: skipped, Step: st.number}
	case len(bindings) > flow.MaxItems || len(j.steps)+len(bindings) > maxRunSteps:
		text := j.Lang.T("flow.too_many", "Step", j.label(st), "Count", len(bindings), "Limit", flow.MaxItems)
		return event{Kind: failed, Step: st.number, Error: &tools.Error{Code: tools.Failed, Text: text, Hint: "too many items"}}
	case st.Each != "":
		return event{Kind: spread, Step: st.number, Bindings: bindings}
	}
	return event{Kind: bound, Step: st.number, Bindings: bindings}
}

// textParams names the arguments of a step that take prose.
func (j *journal) textParams(st *step) []string {
	tool, known := j.agent.opts.Tools.Find(st.Tool)
	if st.Role != "" || !known {
		return []string{"task", "material"}
	}
	var names []string
	for _, p := range tool.Spec().Params {
		if !p.List && (p.Kind == tools.Text || p.Kind == tools.Piece || p.Kind == tools.Message) {
			names = append(names, p.Name)
		}
	}
	return names
}

func bindingsOf(st *step, scope flow.Scope, texts []string) (bindings []binding, err error) {
	names, err := st.Names()
	for _, name := range names {
		if _, known := scope[name]; !known && st.routine == nil { // a routine's parameter may be unset
			return nil, fmt.Errorf("no earlier step has the id %q", name)
		}
	}
	items := []any{nil}
	if st.Each != "" && err == nil {
		items, err = scope.List(st.Each)
	}
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		own := scope.With(flow.Item, item)
		wanted, err := own.Holds(st.If)
		var args json.RawMessage
		if wanted {
			args, err = own.Args(st.Args, st.With, texts...)
		}
		if err != nil {
			return nil, err
		}
		if earlier, isStep := item.(flow.Value); isStep {
			item = earlier.Item
		}
		if wanted {
			bindings = append(bindings, binding{Args: args, Item: item})
		}
	}
	return bindings, nil
}

// value returns what later steps see of one. A routine's text is all that it shows.
func (s *state) value(st *step) flow.Value {
	v := flow.Value{OK: st.succeeded(), Item: st.item}
	if st.state == failed {
		v.Error = st.err.Text
	}
	if r := st.result; r != nil {
		v.Text, v.Brief = r.Card, briefOf(*r)
		_ = json.Unmarshal(r.Data, &v.Data) // it may have none
		_ = json.Unmarshal(tools.JSON(r.Readings), &v.Readings)
		for _, file := range r.Files {
			v.Files = append(v.Files, file.Name)
		}
	}
	var data []any
	for _, child := range st.children {
		part := s.value(child)
		if v.Files = append(v.Files, part.Files...); !part.OK || st.state != spread && child.Quiet {
			continue
		}
		v.Text, v.Brief = paragraphs(v.Text, part.Text), paragraphs(v.Brief, part.Brief)
		if st.state == spread {
			v.Items, v.Readings, data = append(v.Items, part), append(v.Readings, part.Readings...), append(data, part.Data)
			v.Data = data
		}
	}
	return v
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }

// unseen reports an ended step that the person is not told of.
func (s *state) unseen(st *step) bool {
	if st.state == failed {
		return st.Quiet && st.Optional || s.standIn(st) != nil || s.Parent != nil && !st.hasCard()
	}
	return st.isRead() && (st.Quiet || s.Parent != nil || st.routine != nil && st.routine.Quiet)
}

// heirs gives the steps of a repair the links of those that they mend, so that later steps go on with them.
func (s *state) heirs(steps []plan.Step) {
	for _, old := range s.where(s.mendable) {
		if i := slices.IndexFunc(steps, func(next plan.Step) bool { return next.Tool == old.Tool && next.ID == "" }); i >= 0 {
			steps[i].Links = old.Links
		}
	}
}
