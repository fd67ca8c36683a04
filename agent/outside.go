package agent

import (
	"slices"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// outside reports that the run holds text that the person did not write. Its local changes then ask first.
func (s *state) outside() bool {
	return s.inherited || s.bringsOutside() || s.Parent != nil && s.Parent.Outside
}

// bringsOutside leaves out what came from earlier runs, so that outside text fades with the history.
func (s *state) bringsOutside() bool {
	return s.Quote != "" && s.About == "" || s.readsThread() || s.any(func(st *step) bool { return st.result != nil && st.result.Outside })
}

// inherits reports that a plan's steps may stem from outside text in an earlier run:
// the one that is replied to or, where the model read the history, any in that.
func (j *journal) inherits(next plan.Plan) bool {
	if len(next.Steps) == 0 || j.Request != nil || j.outside() {
		return false
	}
	if text, from := j.previous(); from != nil && from.outsideFor(j.Person) && slices.ContainsFunc(next.Steps, func(st plan.Step) bool {
		first, _, _ := strings.Cut(text, "\n")
		return strings.Contains(strings.Join(stringsIn(tools.JSON(st)), "\n"), first)
	}) {
		return true
	}
	if next.Open && j.Due.IsZero() && j.Parent == nil {
		p, err := pastOf(j.tx, j.Run)
		if j.check(err); p.outsideFor(j.Person) {
			return true
		}
	}
	_, quoted, err := repliedTo(j.tx, j.Run)
	j.check(err)
	return quoted != nil && quoted.outsideFor(j.Person)
}

func (j *journal) previous() (string, *state) {
	runs, err := before(j.tx, j.Run, followUpRuns)
	j.check(err)
	return previous(j.Run, runs)
}

// previous returns what the person was last shown of reads or by the model, if that is recent, and the run that showed it.
func previous(run Run, earlier []*state) (text string, from *state) {
	for _, e := range earlier[:min(len(earlier), followUpRuns)] {
		if e.Parent != nil || run.At.Sub(e.updated) > followUpTime {
			continue
		}
		if text = e.last().Reply; text == "" {
			for _, st := range e.where(func(st *step) bool { return st.state == finished && st.isRead() && st.serves == nil && !e.unseen(st) }) {
				text = paragraphs(text, st.result.Card)
			}
		}
		if text != "" {
			return text, e
		}
	}
	return "", nil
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
