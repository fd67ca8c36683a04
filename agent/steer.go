package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/store"
)

func refOf(run string, st *step) string { return fmt.Sprintf("%s/%d", run, st.number) }

// referred changes the step that a plan.Earlier's Ref names.
func (j *journal) referred(ref string, write func(*journal, *step)) {
	if id, number, ok := strings.Cut(ref, "/"); ok {
		n, _ := strconv.Atoi(number)
		j.otherIfKept(id, func(old *journal) { write(old, old.steps[n-1]) })
	}
}

// runningPlan returns the person's latest plan in a run's conversation that has not ended, or nil.
func runningPlan(tx store.Tx, run Run) (*state, error) {
	if run.Request != nil || !run.Due.IsZero() || run.Parent != nil {
		return nil, nil
	}
	places, err := store.List[place](tx, placePrefix(run.Conversation))
	for _, p := range slices.Backward(places) {
		if !p.Plan || p.Run == run.ID {
			continue
		}
		if s, err := load(tx, p.Run); err != nil || s.Person == run.Person && s.halt == nil {
			return s, err
		}
	}
	return nil, err
}

// steerable returns what a message may still change in a plan: cards first, then what lies ahead, then the routines as wholes.
func (s *state) steerable() []plan.Ahead {
	var all []plan.Ahead
	for _, is := range []func(*step) bool{
		(*step).waiting,
		func(st *step) bool { return st.open() && !st.waiting() && st.state != approved },
		func(st *step) bool { return st.state == finished && !st.settled() },
	} {
		for _, st := range s.where(func(st *step) bool { return is(st) && st.round != nil && st.after == nil }) {
			next := plan.Ahead{Earlier: s.earlier(st), Label: s.label(st), Role: st.Role}
			next.Ref = refOf(s.ID, st)
			all = append(all, next)
		}
	}
	return all
}

// steer lets a message change a plan that is under way, without waiting for its turn. It reports whether the run may go on to be planned.
func (a *Agent) steer(ctx context.Context, s *state) (goOn, rest bool, err error) {
	var running *state
	var in plan.Input
	var waits bool
	if err := a.opts.Store.View(ctx, func(tx store.Tx) (err error) {
		if waits, err = waitsItsTurn(tx, s.Run); err != nil {
			return err
		}
		if running, err = runningPlan(tx, s.Run); running != nil && err == nil {
			in.Caller, err = callerOf(tx, s.Run, s.At)
		}
		return err
	}); err != nil || running == nil {
		return !waits, waits, err
	}
	change, steers := a.opts.Planner.Steer(ctx, in, running.steerable())
	if !steers {
		return !waits, waits, nil
	}
	taken := false
	err = a.record(ctx, s.ID, func(j *journal) { taken = j.halt == nil && (j.leaveOut(change.Drops) || j.merge(change)) })
	return !taken && !waits, !taken && waits, err
}

// leaveOut declines the steps that the person no longer wants, and reports whether any had not begun.
func (j *journal) leaveOut(refs []string) bool {
	var labels []string
	for _, ref := range refs {
		j.referred(ref, func(old *journal, st *step) {
			if !old.ended && old.withdraw(st, reasonLeftOut, j.Person) {
				labels = append(labels, old.label(st))
				old.wake()
			}
		})
	}
	if len(labels) > 0 {
		j.add(event{Kind: planned, Plan: &plan.Plan{Note: j.Lang.T("flow.left_out", "Steps", strings.Join(slices.Compact(labels), ", "))}})
	}
	return len(labels) > 0
}

// withdraw declines what has not begun of a step, and reports whether there was any such.
func (j *journal) withdraw(st *step, why reason, by string) (some bool) {
	for _, child := range st.children {
		some = j.withdraw(child, why, by) || some
	}
	if st.state == delegated {
		j.other(st.child, func(child *journal) { child.stop() })
	}
	if st.open() {
		j.decline(why, by, st)
		return true
	}
	return some
}

// merge hands an answer or a correction to the plan that it belongs to, which goes on with it. It reports false for any other plan.
func (j *journal) merge(next plan.Plan) (taken bool) {
	i := slices.IndexFunc(next.Steps, func(st plan.Step) bool { return st.Replaces != "" })
	if i < 0 {
		return false
	}
	id, _, _ := strings.Cut(next.Steps[i].Replaces, "/")
	own := plan.Plan{Note: next.Note, Reply: next.Reply, Usage: next.Usage}
	link := event{Kind: merged, Text: id}
	for _, change := range next.Steps {
		moved := false
		j.referred(change.Replaces, func(old *journal, st *step) {
			if moved = old.ID == id && old.isPlan() && !old.ended && old.halt == nil && (st.open() || !st.settled() && st.state == finished); !moved {
				return
			}
			if link.Step = len(old.said); st.state != asked {
				own.Note = j.Lang.T("flow.changed", "Step", old.label(st))
			}
			old.revise(st, change, j.Text, j.Person)
		})
		if taken = taken || moved; !moved {
			own.Steps = append(own.Steps, change)
		}
	}
	if taken {
		j.add(event{Kind: planned, Plan: &own})
		j.add(link)
	}
	return taken
}

// revise puts a new step in the place of one that has not run.
func (j *journal) revise(st *step, change plan.Step, message, by string) {
	change.Replaces, change.Links = refOf(j.ID, st), flow.Links{ID: st.ID, Label: st.Label, Optional: st.Optional, Quiet: st.Quiet}
	if st.state == pending {
		change.Links, change.With = st.Links, map[string]any{}
		var given map[string]any
		j.check(json.Unmarshal(asObject(change.Args), &given))
		for name, template := range st.With {
			if given[name] == nil {
				change.With[name] = template
			}
		}
	}
	// A card stays until its successor is sure to stand.
	if st.state != asked {
		j.withdraw(st, reasonReplaced, by)
	}
	j.add(event{Kind: revised, Step: st.number, Plan: &plan.Plan{Steps: []plan.Step{change}}, Text: message, By: by})
	j.wake()
}

func (s *state) applyRevised(e event) {
	old := s.steps[e.Step-1]
	st := s.addStep(e.Plan.Steps[0], old.round)
	if st.parent, st.routine, st.item, st.message = old.parent, old.routine, old.item, &e.Text; old.state == finished {
		old.reason = reasonReplaced
	}
	if old.parent != nil {
		old.parent.children = slices.Insert(old.parent.children, slices.Index(old.parent.children, old)+1, st)
	}
}

// answerInPlace goes on with a tapped answer within a plan. It reports false for any other run.
func (j *journal) answerInPlace(key string, b button, steps []*step, by Run) (Tapped, bool) {
	i := slices.IndexFunc(steps, isQuestion)
	if i < 0 || !j.isPlan() || j.halt != nil {
		return Tapped{}, false
	}
	message, _, err := store.Get[spoken](j.tx, spokenKey(key))
	j.check(err)
	j.say(utterance{key: key, text: message.Text + "\n→ " + b.Label})
	j.decline(reasonReplaced, by.Person, steps[i])
	j.revise(steps[i], plan.Step{Request: *b.Request}, "", by.Person)
	return Tapped{Run: j.ID}, true
}

// through returns the plan that a run was merged into, or else the run.
func through(tx store.Tx, s *state) (*state, error) {
	if s.into == nil || len(s.steps) > 0 {
		return s, nil
	}
	into, err := load(tx, s.into.Text)
	if errors.Is(err, errNoRun) { // it has been pruned
		return s, nil
	}
	return into, err
}
