package agent

import (
	"slices"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/tools"
)

// maxNeeds bounds the reads that one action may ask for.
const maxNeeds = 20

// addNeeds adds the reads that an action needs, once the gate has cleared it. They pass the gate
// like any step, but only the action hears of them.
func (s *state) addNeeds(st *step) {
	for _, request := range st.action.Needs[:min(len(st.action.Needs), maxNeeds)] {
		need := s.addStep(plan.Step{Request: request}, nil)
		need.serves, st.needs = st, append(st.needs, need)
	}
}

func (st *step) hasNeeds() bool {
	return !slices.ContainsFunc(st.needs, func(need *step) bool { return !in(finished, failed)(need) })
}

func (st *step) found() []tools.Found {
	var all []tools.Found
	for _, need := range st.needs {
		all = append(all, tools.Found{Request: need.Request, Result: need.result, Error: need.err})
	}
	return all
}

// own returns the steps that the run makes for its own sake.
func (s *state) own() []*step {
	return s.where(func(st *step) bool {
		return st.serves == nil && st.parent == nil && st.routine == nil && st.reason != reasonReplaced
	})
}
