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

const (
	// historyRuns bounds how far back a conversation is read.
	historyRuns = 24
	maxLessons  = 100
)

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
func (a *Agent) input(tx store.Tx, s *state) (plan.Input, error) {
	caller, err := a.callerWithFiles(tx, s.Run, s.At)
	in := plan.Input{Caller: caller, Quote: s.Quote, Chosen: s.last().chosen}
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
			in.Rounds = append(in.Rounds, a.roundOf(r, caller))
		}
	}
	in.Recall = func(ctx context.Context) []string { return a.recall(ctx, s.Run) }
	if in.Lessons, _, err = store.Get[[]route.Lesson](tx, lessonKey(s.Person)); err != nil || !s.Due.IsZero() {
		return in, err
	}
	earlier, err := before(tx, s.Run, historyRuns)
	if err != nil {
		return in, err
	}
	for _, e := range slices.Backward(earlier) {
		if e.inHistory() {
			in.History = append(in.History, plan.Turn{Message: e.Text, Reply: e.reply(), ByTools: e.last().Reply == "", Shown: e.last().Shown})
		}
	}
	in.Earlier, err = followedUp(tx, s, earlier)
	return in, err
}

// inHistory reports a run that later prompts hold as a turn.
func (s *state) inHistory() bool { return len(s.rounds) > 0 && s.Request == nil }

func (a *Agent) recall(ctx context.Context, run Run) []string {
	facts, err := a.opts.Memory.Recall(ctx, run.Owner, run.Text)
	if err != nil {
		slog.Warn("cannot recall", "run", run.ID, "error", err)
	}
	texts := make([]string, len(facts))
	for i, fact := range facts {
		texts[i] = fact.Text
	}
	return texts
}

func (a *Agent) roundOf(r *round, caller tools.Caller) plan.Round {
	out := plan.Round{Plan: r.Plan}
	for _, st := range r.steps {
		out.Outcomes = append(out.Outcomes, st.outcome())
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
