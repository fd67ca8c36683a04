package agent

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const maxLessons = 100

func lessonKey(person string) string { return "lessons/" + person }

func callerOf(tx store.Tx, run Run, now time.Time) (tools.Caller, error) {
	profile, _, err := store.Get[memory.Profile](tx, memory.ProfileKey(run.Person))
	zone := time.Local
	for _, name := range []string{run.Zone, profile.Zone} {
		if known, err := time.LoadLocation(name); name != "" && err == nil {
			zone = known
		}
	}
	if trip := profile.Trip; trip != nil {
		zone = trip.ZoneAt(now, zone)
	}
	caller := tools.Caller{
		Person: run.Person, Name: run.Name, Admin: run.Admin, Owner: run.Owner, Private: run.Private,
		Destination: run.Destination, Lang: run.Lang, Now: now.In(zone), Message: run.Text, Due: run.Due,
	}
	if run.Private {
		caller.City = profile.City
	}
	return caller, err
}

func (a *Agent) callerWithFiles(tx store.Tx, run Run, now time.Time) (tools.Caller, error) {
	caller, err := callerOf(tx, run, now)
	if err == nil {
		caller.Files, caller.FilesAreOld, err = a.attached(tx, run)
	}
	return caller, err
}

// input gathers what the planner may know about a run.
func (a *Agent) input(tx store.Tx, s *state, p past) (plan.Input, error) {
	caller, err := a.callerWithFiles(tx, s.Run, s.At)
	in := plan.Input{Caller: caller, Quote: s.Quote, Thread: s.Thread, Chosen: s.last().chosen}
	if err != nil || s.Request != nil {
		return in, err
	}
	about, _, err := repliedTo(tx, s.Run)
	if err != nil {
		return in, err
	}
	in.Quote = cmp.Or(in.Quote, about.Text) // not every platform supplies the text
	for _, r := range s.rounds {
		if len(r.steps) > 0 {
			in.Rounds = append(in.Rounds, a.roundOf(s, r, caller))
		}
	}
	if p := s.Parent; p != nil {
		role, _ := a.opts.Planner.Role(p.Role)
		role.Tools = p.Tools
		in.Part = &plan.Part{Role: role, Goal: p.Goal, Material: p.Material, Complaint: p.Complaint}
		return in, nil
	}
	in.Recall = func(ctx context.Context) []string { return a.recall(ctx, s.Run) }
	if in.Lessons, _, err = store.Get[[]route.Lesson](tx, lessonKey(s.Person)); err != nil || !s.Due.IsZero() {
		return in, err
	}
	in.Precedents = func(ctx context.Context) []plan.Precedent { return a.precedents(ctx, s.Run) }
	in.Summary, in.History = p.texts(), p.history()
	in.Previous, _ = previous(s.Run, p.runs)
	in.Handed = len(s.Files) > 0 || len(p.runs) > 0 && p.runs[0].Text == "" && len(p.runs[0].Files) > 0
	in.Earlier, err = followedUp(tx, s, p.runs[:min(len(p.runs), historyRuns)])
	return in, err
}

// gather returns the planner's input, having summed up a history that has outgrown its budget.
func (a *Agent) gather(ctx context.Context, s *state) (in plan.Input, err error) {
	var p past
	read := func(tx store.Tx) (err error) {
		if s.Request == nil && s.Due.IsZero() && s.Parent == nil {
			if p, err = pastOf(tx, s.Run); err != nil {
				return err
			}
		}
		in, err = a.input(tx, s, p)
		return err
	}
	if err := a.opts.Store.View(ctx, read); err != nil {
		return in, err
	}
	if folded, err := a.fold(ctx, s, p); err != nil || !folded {
		return in, err
	}
	err = a.opts.Store.View(ctx, read)
	return in, err
}

func (a *Agent) recall(ctx context.Context, run Run) []string {
	facts, err := a.opts.Memory.Recall(ctx, run.Owner, run.Text)
	if err != nil {
		slog.Warn("cannot recall", "run", run.ID, "error", err)
	}
	texts := make([]string, len(facts))
	for i, fact := range facts {
		texts[i] = fact.Said()
	}
	return texts
}

func (a *Agent) roundOf(s *state, r *round, caller tools.Caller) plan.Round {
	out := plan.Round{Plan: r.Plan}
	for _, st := range r.steps {
		outcome := st.outcome()
		if len(st.children) > 0 && st.succeeded() {
			outcome = plan.Outcome{Brief: s.value(st).Brief, Done: true, Changed: slices.ContainsFunc(st.children, (*step).changed)}
		}
		out.Outcomes = append(out.Outcomes, outcome)
		if together, steps := a.combine(r.steps, st, caller); len(steps) > 1 && steps[0] == st {
			out.Conclusion += briefOf(together) + "\n"
		}
	}
	return out
}

func (st *step) outcome() plan.Outcome {
	switch {
	case st.result != nil:
		return plan.Outcome{Brief: briefOf(*st.result), Done: true, Changed: !st.isRead()}
	case st.state == failed || st.state == repeated:
		return plan.Outcome{Brief: "Error: " + st.err.Hint, Error: st.err}
	case st.state == skipped, st.reason == reasonReplaced:
		return plan.Outcome{Brief: "Not needed."}
	case st.state == spread:
		return st.children[0].outcome()
	case st.reason == reasonDropped:
		return plan.Outcome{Brief: "Not done, because a step before it failed."}
	case st.state == declined:
		return plan.Outcome{Brief: "The user declined."}
	}
	return plan.Outcome{Brief: "Waiting for the user."}
}

func briefOf(result tools.Result) string {
	if result.Brief != "" {
		return result.Brief
	}
	return result.Card
}
