package agent

import (
	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
)

// outside reports that the run holds text that the person did not write. Its local changes then ask first.
func (s *state) outside() bool { return s.inherited || s.bringsOutside() }

// bringsOutside leaves out what came from earlier runs, so that outside text fades with the history.
func (s *state) bringsOutside() bool {
	return s.Quote != "" && s.About == "" || s.any(func(st *step) bool { return st.result != nil && st.result.Outside })
}

// inherits reports that a plan's steps may stem from outside text in an earlier run:
// the one that is replied to or, where the model read the history, any in that.
func (j *journal) inherits(next plan.Plan) bool {
	if len(next.Steps) == 0 || j.Request != nil || j.outside() {
		return false
	}
	if next.Open && j.Due.IsZero() {
		p, err := pastOf(j.tx, j.Run)
		if j.check(err); p.outsideFor(j.Person) {
			return true
		}
	}
	_, quoted, err := repliedTo(j.tx, j.Run)
	j.check(err)
	return quoted != nil && quoted.outsideFor(j.Person)
}

func (s *state) outsideFor(person string) bool { return s.Person != person || s.bringsOutside() }

// repliedTo returns the message of Nod's that a run quotes, and the run that said it, or nil.
func repliedTo(tx store.Tx, run Run) (spoken, *state, error) {
	if run.About == "" {
		return spoken{}, nil, nil
	}
	message, ok, err := store.Get[spoken](tx, spokenKey(run.About))
	if !ok || err != nil {
		return message, nil, err
	}
	s, err := load(tx, message.Run)
	return message, s, err
}
