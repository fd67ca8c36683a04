package agent

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

const (
	// A follow-up reaches back this far, unless it replies to a message or a card still waits.
	followUpRuns = 3
	followUpTime = 2 * time.Hour
)

// followedUp returns the steps that a message would change if it were a follow-up:
// those of the message that it replies to, or else the person's latest.
func followedUp(tx store.Tx, s *state, earlier []*state) ([]plan.Earlier, error) {
	about, quoted, err := repliedTo(tx, s.Run)
	if err != nil {
		return nil, err
	}
	if quoted != nil {
		own := quoted.Person == s.Person
		steps := quoted.changeable(func(st *step) bool { return slices.Contains(about.Steps, st.number) && (own || !st.waiting()) })
		if len(steps) > 0 {
			return steps, nil
		}
	}
	earlier = slices.DeleteFunc(slices.Clone(earlier), func(e *state) bool { return e.Person != s.Person })
	for i := range earlier {
		if earlier[i], err = through(tx, earlier[i]); err != nil {
			return nil, err
		}
	}
	// A sub-agent is followed up only where it waits.
	earlier = slices.DeleteFunc(earlier, func(e *state) bool { return e.Parent != nil && !e.any(in(asked)) })
	for i, e := range earlier[:min(len(earlier), followUpRuns)] {
		if i+1 < len(earlier) && e.answers(earlier[i+1]) && earlier[i+1].any(isQuestion) {
			e = earlier[i+1] // it asked for two things, and has got one
		}
		recent := s.At.Sub(e.updated) < followUpTime
		steps := e.changeable(func(st *step) bool {
			if isQuestion(st) || refused(st) {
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

// refused reports a step that failed on one of its arguments, which the next message may put right.
func refused(st *step) bool { return st.failedWith(tools.Invalid) && st.err.Param != "" }

// changeable returns one tool's steps among those given: a question's, else a card's, else the last that finished.
func (s *state) changeable(among func(*step) bool) []plan.Earlier {
	for _, is := range []func(*step) bool{isQuestion, in(asked), in(finished), refused} {
		steps := s.where(func(st *step) bool {
			// A routine is followed up as a whole, but for what it has changed or asks.
			within := st.routine != nil && st.state == finished && st.isRead() && st.result.Revise == nil
			return st.serves == nil && st.Role == "" && !within && (st.after == nil || !is(st.after)) && among(st) && is(st)
		})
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
		e.Editing = st.editing
		e.Ref = refOf(s.ID, st)
	}
	if isQuestion(st) || refused(st) {
		e.Missing = st.err.Param
	}
	if st.result != nil && st.result.Revise != nil {
		e.Request, e.Resolved, e.Made = *st.result.Revise, nil, e.Resolved
	}
	return e
}

// replace takes back the card or question that a new step stands in for, and reports a card.
func (j *journal) replace(ref string) (hadCard bool) {
	j.referred(ref, func(old *journal, st *step) {
		if hadCard = st.hasCard(); st.state == asked {
			old.decline(reasonReplaced, j.Person, st)
			old.wake()
		}
	})
	return hadCard
}
