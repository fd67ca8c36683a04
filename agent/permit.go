package agent

import (
	"strings"

	"github.com/nod/nod/tools"
)

// admit records a prepared action, and whether it must ask first.
func (j *journal) admit(st *step, action tools.Action, askedBefore bool) {
	gated := j.asksFirst(action.Effect, askedBefore)
	if links := j.unsupplied(st); !gated && len(links) > 0 {
		gated, action.Preview = true, j.Lang.T("link.unsupplied", "Links", strings.Join(links, " "))
	}
	j.add(event{Kind: prepared, Step: st.number, Action: &action, Gated: gated})
}

// asksFirst reports whether an action needs an approval. One that corrects a card asks again.
func (j *journal) asksFirst(effect tools.Effect, askedBefore bool) bool {
	if effect == tools.Local {
		return askedBefore || j.outside() || j.agent.opts.ConfirmLocal && j.Due.IsZero()
	}
	return effect != tools.Read
}
