package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

var (
	errStopped   = errors.New("the person stopped the run")
	errOutOfTime = errors.New("the run is out of time")
)

// move is what a run does next. It follows from the journal alone, so a restart goes on where it left off.
type move int

const (
	moveNone move = iota
	moveRecover
	moveHear
	movePlan
	moveBind
	movePrepare
	moveAct
	moveTell
)

func (s *state) next() move {
	switch {
	case s.ended:
		return moveNone
	case s.any(in(started)):
		return moveRecover
	case s.halt != nil:
		return moveTell
	case s.unheard():
		return moveHear
	case s.any(s.bindable), s.any((*step).toDelegate):
		return moveBind
	case s.any(in(planned)):
		return movePrepare
	case s.any((*step).ready):
		return moveAct
	case s.needsPlan():
		return movePlan
	}
	return moveTell
}

func (s *state) needsPlan() bool {
	last := s.last()
	if len(s.rounds) == 0 || last.chosen != "" {
		return true
	}
	if last.Open {
		// A routine's answer is whole as it is.
		routines := !slices.ContainsFunc(last.steps, func(st *step) bool { return st.result == nil || st.result.Flow == nil })
		return !routines && !s.any(func(st *step) bool {
			refused := st.state == declined && st.reason != reasonDropped && (st.reason != reasonReplaced || !s.isPlan())
			return st.round == last && (st.waiting() || !st.settled() || refused || st.failedWith(tools.Unknown))
		})
	}
	return s.any(s.mendable)
}

// mendable reports a guided call that was refused. It goes back to the model, once.
func (s *state) mendable(st *step) bool {
	return st.failedWith(tools.Invalid) && st.Source != "" && !st.told && s.steps[0].round == s.last() && !s.last().Open
}

// advance is the one loop: it makes a run's next move until the run ends or waits for a person.
func (a *Agent) advance(ctx context.Context, id string) error {
	work, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	a.inFlight.Store(id, stop)
	defer a.inFlight.Delete(id)
	work, cancel := context.WithTimeoutCause(work, a.opts.Timeout, errOutOfTime)
	defer cancel()
	if a.opts.Shared {
		go a.awaitHalt(work, id, stop)
	}

	for busy, begun := false, false; ; begun = true {
		s, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (*state, error) { return load(tx, id) })
		if errors.Is(err, errNoRun) { // it ended in silence, and was erased
			return nil
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return fmt.Errorf("advance run %s: %w", id, err)
		}
		if !begun {
			if work, err = a.working(work, s.Run); err != nil {
				return fmt.Errorf("advance run %s: %w", id, err)
			}
		}
		next, rested := s.next(), false
		if slices.Contains([]move{moveHear, movePlan, movePrepare, moveAct}, next) {
			if err := a.opts.Mirror.Sync(ctx, mirror.Of(s.Owner)); err != nil {
				return fmt.Errorf("advance run %s: %w", id, err)
			}
		}
		if s.Parent != nil {
			role, _ := a.opts.Planner.Role(s.Parent.Role)
			work = model.Named(work, role.Model)
		}
		if !busy && next != moveNone && next != moveTell && s.Due.IsZero() && (!s.Unaddressed || len(s.rounds) > 0) {
			if busy = true; s.Paced {
				work = model.Waiting(work, a.inLine(ctx, s.Run))
			}
			go a.voice.Busy(work, s.Run)
		}
		switch {
		case next == moveNone:
			return nil
		case next == moveRecover:
			err = a.record(ctx, id, (*journal).recover)
		case next == moveTell:
			err = a.record(ctx, id, func(j *journal) { rested = j.tell() })
		case errors.Is(context.Cause(work), errOutOfTime):
			err = a.record(ctx, id, func(j *journal) { j.haltFor(reasonTime, "") })
		case work.Err() != nil: // a stop or a shutdown, which the next reading shows
		case next == moveHear:
			err = a.hear(work, s)
		case next == movePlan:
			rested, err = a.planInTurn(work, s)
		case next == moveBind:
			err = a.record(ctx, id, func(j *journal) {
				j.bind()
				j.delegate()
			})
		case next == movePrepare:
			err = each(s.where(in(planned)), func(st *step) error { return a.prepare(work, s, st) })
		case next == moveAct:
			err = a.actOnReady(work, s)
		}
		if errors.Is(err, errFault) && s.halt == nil { // it would fail for ever, and hold up its conversation
			slog.Error("giving up on a run", "run", id, "error", err)
			rested, err = false, a.record(ctx, id, func(j *journal) { j.haltFor(reasonFault, "") })
		}
		if err != nil {
			return fmt.Errorf("advance run %s: %w", id, err)
		}
		if rested {
			return nil
		}
	}
}

// storeAway returns an error that is the store's outage. That fails no step: the move is made again.
func storeAway(err error) error {
	if errors.Is(err, store.ErrUnreachable) {
		return err
	}
	return nil
}

func each(steps []*step, do func(*step) error) error {
	const atOnce = 16
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, st := range steps {
		group.Go(func() error { return do(st) })
	}
	return group.Wait()
}

// actOnReady runs the reads side by side, or else the first change.
func (a *Agent) actOnReady(ctx context.Context, s *state) error {
	steps := s.where(func(st *step) bool { return st.ready() && st.isRead() })
	if len(steps) == 0 {
		steps = s.where((*step).ready)[:1]
	}
	return each(steps, func(st *step) error { return a.act(ctx, s, st) })
}

func (j *journal) haltFor(why reason, text string) {
	if j.halt == nil {
		j.add(event{Kind: halted, Reason: why, Text: text})
	}
}

// planInTurn plans a run, unless its message steers another or it must wait for its turn. It reports the latter.
func (a *Agent) planInTurn(ctx context.Context, s *state) (rest bool, err error) {
	if len(s.rounds) == 0 {
		if goOn, rest, err := a.steer(ctx, s); !goOn || err != nil {
			return rest, err
		}
	}
	return false, a.plan(ctx, s)
}

func (a *Agent) plan(ctx context.Context, s *state) error {
	if s.stuck() {
		return a.record(ctx, s.ID, (*journal).stopAsking)
	}
	in, err := a.gather(ctx, s)
	if err != nil {
		return err
	}
	if s.Unaddressed && len(s.rounds) == 0 && !a.opts.Planner.Meant(ctx, in) && ctx.Err() == nil {
		return a.record(ctx, s.ID, (*journal).ignore)
	}
	if grown, err := a.awaitRest(ctx, s, in); grown || err != nil && ctx.Err() == nil {
		return err
	}
	in.Draft = a.draftOf(ctx, s)
	next, err := a.makePlan(ctx, s, in)
	if ctx.Err() != nil || storeAway(err) != nil {
		return storeAway(err) // the loop sees why ctx has ended
	}
	return a.record(ctx, s.ID, func(j *journal) {
		if j.halt != nil || len(j.joined) > len(s.joined) {
			return
		}
		if err != nil {
			slog.Warn("cannot plan", "run", s.ID, "error", err)
			text, _ := j.Lang.Explain(err)
			j.add(event{Kind: halted, Reason: reasonModel, Text: text, Usage: next.Usage})
			return
		}
		if j.Corrects != "" && len(j.steps) == 0 {
			next = j.correct(next)
		}
		if j.fillPointed(next); !j.takeAside(next) && !j.merge(next) {
			j.adopt(next)
		}
	})
}

// adopt records as much of a plan as the limit of steps allows.
func (j *journal) adopt(next plan.Plan) {
	limit := j.agent.opts.MaxSteps
	if j.heirs(next.Steps); j.Parent != nil {
		limit = j.Parent.MaxSteps
	}
	if room := max(limit-len(j.own()), 0); len(next.Steps) > room {
		if room == 0 {
			j.add(event{Kind: halted, Reason: reasonSteps, Usage: next.Usage})
			return
		}
		next.Note = strings.TrimSpace(next.Note + "\n" + j.Lang.T("run.steps_left_out", "Count", len(next.Steps)-room, "Limit", limit))
		next.Steps = next.Steps[:room]
	}
	j.add(event{Kind: planned, Plan: &next, Outside: j.inherits(next)})
}

func (a *Agent) makePlan(ctx context.Context, s *state, in plan.Input) (next plan.Plan, err error) {
	defer recoverAs(&err)
	if len(s.Steps) > 0 {
		return a.opts.Planner.Given(ctx, in, s.Steps...)
	}
	if s.Request == nil {
		return a.opts.Planner.Plan(ctx, in)
	}
	if tool, ok := a.opts.Tools.Find(s.Request.Tool); ok && s.Request.Args == nil {
		return a.opts.Planner.Command(tool.Spec(), in.Caller), nil
	}
	return a.opts.Planner.Given(ctx, in, *s.Request)
}

// stuck reports that the model's latest plans got nowhere, so that it should not be asked again.
func (s *state) stuck() bool {
	streak := func(is func(*step) bool) (n int) {
		for _, r := range slices.Backward(s.rounds) {
			if len(r.steps) == 0 || slices.ContainsFunc(r.steps, func(st *step) bool { return !is(st) }) {
				break
			}
			n++
		}
		return n
	}
	invalid := func(st *step) bool { return st.failedWith(tools.Invalid) }
	return streak(invalid) >= 2 || streak(in(repeated)) >= 2 || streak(in(failed, repeated)) >= 3
}

// stopAsking ends a run that is stuck. Where the model only reads again what it has found, the tools' cards are the answer.
func (j *journal) stopAsking() {
	last := j.rounds[len(j.rounds)-1]
	made := slices.DeleteFunc(slices.Clone(j.own()), in(repeated))
	acted := j.any(func(st *step) bool { return st.state == finished && !st.isRead() })
	if last.steps[0].state == repeated && len(made) > 0 && made[len(made)-1].succeeded() && !acted {
		j.adopt(plan.Plan{Shown: last.Shown})
		return
	}
	j.haltFor(reasonStuck, "")
}

// recoverAs turns a panic into an error, so that one bad input ends its run and not the bot.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
