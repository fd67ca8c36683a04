package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"time"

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
	caller, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (tools.Caller, error) { return callerOf(tx, s.Run, now) })
	return tools.Call{Caller: caller, Key: ids.Of(s.ID, strconv.Itoa(st.number)), Earlier: st.Earlier}, err
}

// prepare resolves a step into an action, and decides whether that must ask first.
func (a *Agent) prepare(ctx context.Context, s *state, st *step) error {
	// "In two minutes" counts from when it was said.
	call, err := a.call(context.WithoutCancel(ctx), s, st, s.At)
	if err != nil {
		return err
	}
	action, err := a.resolve(ctx, s, st, call)
	if ctx.Err() != nil {
		return nil
	}
	return a.record(ctx, s.ID, func(j *journal) {
		failure := j.failure(st, err, tools.Failed)
		switch twin := j.twinOf(st, action); {
		case j.halt != nil:
		case twin != nil:
			hint := "This call was made already. Do not repeat it. Its outcome: " + twin.outcome().Brief
			j.add(event{Kind: repeated, Step: st.number, Error: &tools.Error{Code: tools.Failed, Hint: hint}})
		case failure == nil:
			gated := action.Effect == tools.Outward || action.Effect == tools.Local && s.Due.IsZero() && (a.opts.ConfirmLocal || j.outside())
			j.add(event{Kind: prepared, Step: st.number, Action: &action, Gated: gated})
			j.replace(st.Replaces)
		case failure.Code == tools.Missing:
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
	if st.Unclear != "" {
		return tools.Action{}, &tools.Error{Code: tools.Missing, Param: st.Unclear, Text: s.Lang.T("gate.unclear_time")}
	}
	return retried(ctx, a, tool.Spec(), "prepare", func(ctx context.Context) (tools.Action, error) {
		return tool.Prepare(ctx, call, st.Args)
	})
}

// twinOf returns another step of the run that makes the same call.
func (s *state) twinOf(st *step, action tools.Action) *step {
	i := slices.IndexFunc(s.steps, func(other *step) bool {
		if other.number == st.number || other.Tool != st.Tool || other.state == planned || other.state == repeated {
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
		return a.record(ctx, s.ID, func(j *journal) { j.add(event{Kind: failed, Step: st.number, Error: gone}) })
	}
	run := func(ctx context.Context) (tools.Result, error) { return tool.Run(ctx, call, *st.action) }
	if st.action.Effect == tools.Outward {
		return a.actOutward(ctx, s, st, tool.Spec(), run)
	}
	result, err := retried(ctx, a, tool.Spec(), "run", run)
	if ctx.Err() != nil {
		return nil
	}
	return a.record(ctx, s.ID, func(j *journal) {
		if j.halt == nil {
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

func (j *journal) finish(st *step, result tools.Result, failure *tools.Error) {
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
	case failure.Code == tools.Missing && st.isRead():
		j.add(event{Kind: lacking, Step: st.number, Error: failure})
	default:
		j.add(event{Kind: failed, Step: st.number, Error: failure})
	}
}

// recover settles the outward actions that a crash interrupted.
func (j *journal) recover() {
	for _, st := range j.where(in(started)) {
		j.add(event{Kind: failed, Step: st.number, Error: &tools.Error{
			Code: tools.Unknown, Text: j.Lang.T("gate.interrupted"), Hint: "interrupted; it may have happened",
		}})
	}
}

// failure logs a tool's error and words it. One that the tool did not word itself gets the given code.
func (j *journal) failure(st *step, err error, otherwise tools.Code) *tools.Error {
	if err == nil {
		return nil
	}
	failure := tools.Error{Code: otherwise, Hint: "the tool failed"}
	if known, ok := errors.AsType[*tools.Error](err); ok {
		failure = *known
	}
	if failure.Code != tools.Missing && failure.Code != tools.Invalid {
		slog.Warn("a tool failed", "run", j.ID, "tool", st.Tool, "error", err)
	}
	if failure.Text == "" {
		failure.Text = j.wording(st, failure, err)
	}
	return &failure
}

func (j *journal) wording(st *step, failure tools.Error, cause error) string {
	if text, ok := j.Lang.Explain(cause); ok {
		return text
	}
	switch {
	case failure.Code == tools.Missing:
		if text, ok := j.Lang.Lookup(st.Tool + ".ask." + failure.Param); ok {
			return text
		}
		return j.Lang.T("gate.ask", "Param", failure.Param)
	case failure.Code == tools.Unknown:
		return j.Lang.T("gate.unknown")
	case errors.Is(cause, errResting):
		return j.Lang.T("gate.resting", "Tool", j.label(st))
	case errors.Is(cause, context.DeadlineExceeded):
		return j.Lang.T("gate.timeout", "Tool", j.label(st))
	}
	return j.Lang.T("gate.failed", "Tool", j.label(st))
}

func (s *state) label(st *step) string {
	if label, ok := s.Lang.Lookup(st.Tool + ".label"); ok {
		return label
	}
	return st.Tool
}
