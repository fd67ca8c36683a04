package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

const defaultToolTimeout = 30 * time.Second

func timeoutOf(spec tools.Spec) time.Duration {
	if spec.Timeout > 0 {
		return spec.Timeout
	}
	return defaultToolTimeout
}

func (a *Agent) call(ctx context.Context, s *state, st *step, now time.Time) (tools.Call, error) {
	caller, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (tools.Caller, error) { return a.callerWithFiles(tx, s.Run, now) })
	caller.Files = append(caller.Files, a.made(s)...)
	if st.message != nil {
		caller.Message = *st.message
	} else if st.routine != nil {
		caller.Message = ""
	}
	return tools.Call{Caller: caller, Run: s.ID, Quote: cmp.Or(s.Quote, s.Thread), Key: ids.Of(s.ID, strconv.Itoa(st.number)), Earlier: st.Earlier, Found: st.found(), Model: a.opts.Planner.Adviser(caller)}, err
}

// account records what a tool's questions to the model have cost.
func (j *journal) account(call tools.Call) {
	if adviser, ok := call.Model.(*plan.Adviser); ok && adviser.Usage().Calls > 0 {
		j.add(event{Kind: consulted, Usage: adviser.Usage()})
	}
}

// prepare resolves a step into an action, and decides whether that must ask first.
func (a *Agent) prepare(ctx context.Context, s *state, st *step) error {
	// "In two minutes" counts from when it was said.
	call, err := a.call(context.WithoutCancel(ctx), s, st, s.At)
	if err != nil {
		return err
	}
	action, err := a.resolve(ctx, s, st, call)
	if ctx.Err() != nil || storeAway(err) != nil {
		return storeAway(err)
	}
	return a.record(ctx, s.ID, func(j *journal) {
		j.account(call)
		failure := j.failure(st, err, tools.Failed)
		switch twin := j.twinOf(st, action); {
		case j.halt != nil, j.steps[st.number-1].state != planned:
		case twin != nil && st.serves == nil && (action.Effect != tools.Read || st.ID == "" && st.parent == nil):
			hint := "This call was made already. Do not repeat it. Its outcome: " + twin.outcome().Brief
			j.add(event{Kind: repeated, Step: st.number, Error: &tools.Error{Code: tools.Failed, Hint: hint}})
		case failure == nil:
			askedBefore := j.replace(st.Replaces)
			j.admit(st, action, askedBefore)
		case failure.Code == tools.Missing && st.mayAsk():
			j.add(event{Kind: lacking, Step: st.number, Error: failure})
			j.replace(st.Replaces)
		default:
			j.add(event{Kind: failed, Step: st.number, Error: failure})
		}
	})
}

func (a *Agent) resolve(ctx context.Context, s *state, st *step, call tools.Call) (tools.Action, error) {
	tool, ok := a.opts.Tools.Find(st.Tool)
	if !ok || tool.Spec().Hidden && st.round != nil && st.round.Open {
		return tools.Action{}, &tools.Error{
			Code: tools.Invalid, Text: s.Lang.T("gate.no_such_tool", "Tool", st.Tool),
			Hint: fmt.Sprintf("there is no tool %q; use one of those listed", st.Tool),
		}
	}
	if st.serves != nil && (tool.Spec().Effect != tools.Read || st.serves.serves != nil) {
		return tools.Action{}, &tools.Error{Code: tools.Failed, Text: s.Lang.T("gate.not_a_read", "Tool", s.label(st)), Hint: "only a read can be needed"}
	}
	if err := a.forbids(ctx, s, st); err != nil {
		return tools.Action{}, err
	}
	if !s.mayUse(st, tool.Spec()) {
		return tools.Action{}, &tools.Error{Code: tools.Invalid, Text: s.Lang.T("role.lacks_tool", "Tool", s.label(st)), Hint: "that tool is not yours; use one of those listed"}
	}
	if st.Unclear != "" {
		return tools.Action{}, &tools.Error{Code: tools.Missing, Param: st.Unclear, Text: s.Lang.T("gate.unclear_time")}
	}
	return retried(ctx, a, tool.Spec(), "prepare", func(ctx context.Context) (tools.Action, error) {
		return tool.Prepare(ctx, call, st.Args)
	})
}

// twinOf returns another step of the run that makes the same call. A read may be made again after a change.
func (s *state) twinOf(st *step, action tools.Action) *step {
	i := slices.IndexFunc(s.steps, func(other *step) bool {
		if other.number == st.number || other.Tool != st.Tool || other.serves != nil || in(planned, pending, spread, skipped, repeated)(other) ||
			other.reason == reasonReplaced || other.reason == reasonDropped || st.Replaces == refOf(s.ID, other) {
			return false
		}
		if other.isRead() && s.any(func(c *step) bool { return c.number > other.number && c.state == finished && !c.isRead() }) {
			return false
		}
		return sameArgs(other.Args, st.Args) || other.action != nil &&
			(sameArgs(other.action.Args, action.Args) || action.Preview != "" && other.action.Preview == action.Preview)
	})
	if i < 0 {
		return nil
	}
	return s.steps[i]
}

// act is the only place where a tool runs. A crash leaves a read to be repeated, a local
// change either whole or absent, and an outward action marked as started, never to run again.
func (a *Agent) act(ctx context.Context, s *state, st *step) error {
	call, err := a.call(context.WithoutCancel(ctx), s, st, a.opts.Clock.Now())
	if err != nil {
		return err
	}
	tool, ok := a.opts.Tools.Find(st.Tool)
	if !ok { // it was removed while its card waited
		gone := &tools.Error{Code: tools.Failed, Text: s.Lang.T("gate.no_such_tool", "Tool", st.Tool)}
		return a.record(ctx, s.ID, func(j *journal) { j.finish(st, tools.Result{}, gone) })
	}
	if err := a.forbids(ctx, s, st); storeAway(err) != nil {
		return err
	} else if err != nil {
		return a.record(ctx, s.ID, func(j *journal) { j.finish(st, tools.Result{}, j.failure(st, err, tools.Failed)) })
	}
	call.Needed, call.OnProgress = st.serves != nil, a.progressOf(ctx, s, st)
	run := func(ctx context.Context) (tools.Result, error) {
		result, err := tool.Run(ctx, call, *st.action)
		if err != nil {
			return result, err
		}
		if st.serves == nil && st.ID == "" && st.parent == nil {
			result.Readings = nil
		} else if st.serves != nil && !s.Due.IsZero() && st.serves.action.Effect == tools.Local {
			result.Files = nil // a watch's checks leave nothing behind
		}
		return a.keepFiles(ctx, call, result)
	}
	if st.action.Effect == tools.Outward {
		return a.actOutward(ctx, s, st, tool.Spec(), run)
	}
	result, err := retried(ctx, a, tool.Spec(), "run", run)
	if ctx.Err() != nil || storeAway(err) != nil {
		return storeAway(err)
	}
	return a.record(ctx, s.ID, func(j *journal) {
		if j.account(call); j.halt == nil && j.steps[st.number-1].cleared() {
			j.finish(st, result, j.failure(st, err, tools.Failed))
		}
	})
}

func (a *Agent) actOutward(ctx context.Context, s *state, st *step, spec tools.Spec, run func(context.Context) (tools.Result, error)) error {
	cleared := false
	err := a.record(ctx, s.ID, func(j *journal) {
		if cleared = j.halt == nil && j.steps[st.number-1].state == approved; cleared {
			j.add(event{Kind: started, Step: st.number})
		}
	})
	if err != nil || !cleared {
		return err
	}
	// Neither a stop nor a shutdown cuts it short: that would only make its outcome unknown.
	result, err := attempt(context.WithoutCancel(ctx), spec, run)
	return a.record(ctx, s.ID, func(j *journal) { j.finish(st, result, j.failure(st, err, tools.Unknown)) })
}

// finish records how an action ended. Its card shows that at once, without waiting for the model.
func (j *journal) finish(st *step, result tools.Result, failure *tools.Error) {
	if result.Flow != nil && failure == nil {
		failure = j.admits(st, result.Flow)
	}
	switch {
	case failure == nil:
		var undo []change
		if st.action.Effect != tools.Read {
			undo = j.write(result.Writes)
		}
		if st.action.Effect != tools.Local {
			undo = nil
		}
		j.add(event{Kind: finished, Step: st.number, Result: &result, Undo: undo})
	case failure.Code == tools.Missing && st.mayAsk() && st.action.Effect != tools.Outward && !st.hasCard():
		j.add(event{Kind: lacking, Step: st.number, Error: failure})
	default:
		j.add(event{Kind: failed, Step: st.number, Error: failure})
	}
	st = j.steps[st.number-1]
	if j.refresh(st); st.state == failed {
		j.decline(reasonDropped, "", j.where(func(later *step) bool { return later.after == st && later.open() })...)
	}
}

// recover settles the outward actions that a crash interrupted.
func (j *journal) recover() {
	for _, st := range j.where(in(started)) {
		j.finish(st, tools.Result{}, &tools.Error{
			Code: tools.Unknown, Text: j.Lang.T("gate.interrupted"), Hint: "interrupted; it may have happened",
		})
	}
}
