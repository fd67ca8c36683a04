package agent

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strconv"
	"strings"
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
	// A follow-up reaches back this far, unless it replies to a message or a card still waits.
	followUpRuns = 3
	followUpTime = 2 * time.Hour
	maxLessons   = 100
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
	caller := tools.Caller{
		Person: run.Person, Name: run.Name, Admin: run.Admin, Owner: run.Owner, Private: run.Private,
		Destination: run.Destination, Lang: run.Lang, Now: now.In(zone), Message: run.Text, Due: run.Due,
	}
	if run.Private {
		caller.City = profile.City
	}
	return caller, err
}

// input gathers what the planner may know about a run.
func (a *Agent) input(tx store.Tx, s *state) (plan.Input, error) {
	caller, err := callerOf(tx, s.Run, s.At)
	in := plan.Input{Caller: caller, Quote: s.Quote, Chosen: s.last().chosen}
	if err != nil || s.Request != nil {
		return in, err
	}
	for _, file := range s.Files {
		in.Files = append(in.Files, file.Name)
	}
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
		if len(e.rounds) > 0 && e.Request == nil {
			in.History = append(in.History, plan.Turn{Message: e.Text, Reply: e.reply(), Shown: e.last().Shown})
		}
	}
	in.Earlier, err = followedUp(tx, s, earlier)
	return in, err
}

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
		return plan.Outcome{Brief: briefOf(*st.result), Changed: !st.isRead()}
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

// followedUp returns the steps that a message would change if it were a follow-up:
// those of the message that it replies to, or else the person's latest.
func followedUp(tx store.Tx, s *state, earlier []*state) ([]plan.Earlier, error) {
	if s.About != "" {
		about, _, err := store.Get[spoken](tx, spokenKey(s.About))
		if err != nil || about.Run == "" {
			return nil, err
		}
		quoted, err := load(tx, about.Run)
		if err != nil {
			return nil, err
		}
		own := quoted.Person == s.Person
		steps := quoted.changeable(func(st *step) bool { return slices.Contains(about.Steps, st.number) && (own || !st.waiting()) })
		if len(steps) > 0 {
			return steps, nil
		}
	}
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(e *state) bool { return e.Person != s.Person })
	for i, e := range earlier[:min(len(earlier), followUpRuns)] {
		if i+1 < len(earlier) && e.answers(earlier[i+1]) && earlier[i+1].any(isQuestion) {
			e = earlier[i+1] // it asked for two things, and has got one
		}
		recent := s.At.Sub(e.updated) < followUpTime
		steps := e.changeable(func(st *step) bool {
			if isQuestion(st) {
				return i == 0
			}
			return recent || st.state == asked
		})
		if len(steps) > 0 {
			return steps, nil
		}
	}
	return nil, nil
}

func isQuestion(st *step) bool { return st.state == asked && st.err != nil }

func (s *state) answers(other *state) bool {
	return s.any(func(st *step) bool { return strings.HasPrefix(st.Replaces, other.ID) })
}

// changeable returns one tool's steps among those given: a question's, else a card's, else the last that finished.
func (s *state) changeable(among func(*step) bool) []plan.Earlier {
	for _, is := range []func(*step) bool{isQuestion, in(asked), in(finished)} {
		steps := s.where(func(st *step) bool { return among(st) && is(st) })
		if len(steps) == 0 {
			continue
		}
		last := steps[len(steps)-1]
		var found []plan.Earlier
		for _, st := range steps {
			// Reads are followed up together ("and tomorrow?"), changes one at a time.
			if st == last || st.Tool == last.Tool && (st.isRead() || isQuestion(st)) {
				found = append(found, s.earlier(st))
			}
		}
		return found
	}
	return nil
}

func (s *state) earlier(st *step) plan.Earlier {
	e := plan.Earlier{Request: st.Request, Resolved: st.Earlier}
	if st.action != nil {
		e.Resolved = st.action.Args
	}
	if st.state == asked {
		e.Ref = fmt.Sprintf("%s/%d", s.ID, st.number)
	}
	if isQuestion(st) {
		e.Missing = st.err.Param
	}
	if st.result != nil && st.result.Revise != nil {
		e.Request, e.Resolved = *st.result.Revise, nil
	}
	return e
}

// replace takes back the card or question that a new step stands in for.
func (j *journal) replace(ref string) {
	id, number, ok := strings.Cut(ref, "/")
	if !ok {
		return
	}
	n, _ := strconv.Atoi(number)
	j.other(id, func(old *journal) {
		if st := old.steps[n-1]; st.state == asked {
			old.decline(st, reasonReplaced, j.Person)
			old.wake()
		}
	})
}
