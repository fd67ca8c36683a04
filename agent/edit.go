package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// versionKey leads from a message's run to that of its latest edit.
func versionKey(run string) string { return "version/" + run }

// Revised returns the run for an edit of a message, whose first run has the given ID. It reports false
// for an edit that changes nothing, or that is of a message which Nod never took or which is too old to correct.
func (a *Agent) Revised(ctx context.Context, run Run) (_ Run, ok bool, err error) {
	err = a.opts.Store.View(ctx, func(tx store.Tx) error {
		id, edited, err := store.Get[string](tx, versionKey(run.ID))
		if !edited {
			id = run.ID
		}
		last, known, lastErr := store.Get[Run](tx, runKey(id))
		if err != nil || lastErr != nil || !known {
			return errors.Join(err, lastErr)
		}
		ok = last.Person == run.Person && cmp.Or(last.Typed, last.Text) != run.Text && a.opts.Clock.Now().Sub(last.At) < a.opts.Expiry
		run.Message, run.Corrects, run.ID, run.Files = run.ID, last.ID, ids.Of(last.ID, run.Text), last.Files
		return nil
	})
	if err != nil {
		return run, false, fmt.Errorf("read an edit: %w", err)
	}
	return run, ok, nil
}

// Correct starts the run for an edit, and stops what the earlier wording has not done yet. Its cards are left to the new plan.
func (a *Agent) Correct(ctx context.Context, run Run) error {
	var stopped []string
	err := a.opts.Store.Update(ctx, func(tx store.Tx) error {
		old, err := a.journal(tx, run.Corrects)
		if errors.Is(err, errNoRun) { // it has just been pruned, and is too old to correct
			return nil
		}
		if err != nil {
			return err
		}
		if !old.ended && (old.next() != moveTell || old.isPlan() || old.asksWhich()) {
			stopped = old.stop()
		}
		return errors.Join(old.err, store.Put(tx, versionKey(run.Message), run.ID), a.Start(tx, run))
	})
	if err == nil {
		a.interrupt(stopped)
	}
	return err
}

// correct turns the plan for an edited message into changes to what its earlier wording did. What is still wanted is not
// done again, what differs is revised, and the person's own changes that are no longer wanted are taken back.
func (j *journal) correct(next plan.Plan) plan.Plan {
	var done []*step
	for id, kept := j.Corrects, true; id != "" && kept && j.err == nil; {
		kept = j.otherIfKept(id, func(old *journal) {
			id, done = old.Corrects, old.where(func(st *step) bool { return st.serves == nil && st.after == nil && (st.changed() || st.state == asked) })
			if len(done) > 0 || len(old.steps) > 0 {
				next, id = j.against(old, done, next), ""
			}
		})
	}
	return next
}

func (j *journal) against(old *journal, done []*step, next plan.Plan) plan.Plan {
	planned := len(next.Steps)
	var steps []plan.Step
	for _, wanted := range next.Steps {
		i := slices.IndexFunc(done, func(st *step) bool {
			return st.asWorded().Tool == wanted.Tool && sameArgs(st.asWorded().Args, wanted.Args)
		})
		if i >= 0 && wanted.ID == "" {
			done = slices.Delete(done, i, i+1)
			continue
		}
		steps = append(steps, wanted)
	}
	for n, wanted := range steps {
		i := slices.IndexFunc(done, func(st *step) bool { return st.asWorded().Tool == wanted.Tool })
		switch {
		case i < 0:
			continue
		case done[i].state == asked:
			steps[n].Replaces = refOf(old.ID, done[i])
		default:
			revision, ok := j.agent.revision(done[i], wanted.Request)
			if !ok {
				continue
			}
			steps[n].Request, steps[n].Worded, steps[n].Source = revision, &wanted.Request, ""
		}
		done = slices.Delete(done, i, i+1)
	}
	next.Steps = steps
	// A message that has become a question or plain talk takes nothing back.
	for _, st := range slices.Backward(done) {
		switch {
		case planned == 0:
		case st.state == asked:
			old.decline(reasonReplaced, j.Person, st)
			old.wake()
		case st.undoable() && old.revert(st, j.Person):
			next.Note = paragraphs(next.Note, j.Lang.T("undo.done")+"\n"+st.result.Card)
		default:
			next.Note = paragraphs(next.Note, j.Lang.T("edit.stands")+"\n"+st.result.Card)
		}
	}
	if planned > 0 && len(steps) == 0 && next.Note == "" {
		next.Note = j.Lang.T("edit.same")
	}
	return next
}

// asWorded returns a step's call as its message asked for it.
func (st *step) asWorded() tools.Request {
	if st.Worded != nil {
		return *st.Worded
	}
	return st.Request
}

// revision returns the call that changes a finished step into a wanted one, if its tool names one that takes all that differs.
func (a *Agent) revision(st *step, wanted tools.Request) (tools.Request, bool) {
	if st.result.Revise == nil {
		return tools.Request{}, false
	}
	tool, known := a.opts.Tools.Find(st.result.Revise.Tool)
	var was, now, args map[string]json.RawMessage
	if !known || errors.Join(json.Unmarshal(st.asWorded().Args, &was), json.Unmarshal(wanted.Args, &now), json.Unmarshal(st.result.Revise.Args, &args)) != nil {
		return tools.Request{}, false
	}
	maps.DeleteFunc(now, func(name string, value json.RawMessage) bool { return sameArgs(value, was[name]) })
	for name, value := range now {
		if _, takes := tool.Spec().Param(name); !takes {
			return tools.Request{}, false
		}
		args[name] = value
	}
	return tools.Ask(tool.Spec().Name, args), len(now) > 0
}
