package agent

import (
	"errors"
	"fmt"
	"slices"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// An owner's runs are listed by time, across conversations: all of them, and apart from those the deeds.
func ownedPrefix(owner string) string { return "owned/" + owner + "/" }
func deedPrefix(owner string) string  { return "deed/" + owner + "/" }

func (r Run) listedAs(prefix string) string {
	return fmt.Sprintf("%s%020d/%010d/%s", prefix, r.At.UnixNano(), r.Turn, r.ID)
}

// list keeps a run's entries in its owner's lists in step with its events.
func (j *journal) list(e event) {
	if !slices.Contains([]kind{planned, prepared, failed, ended}, e.Kind) {
		return
	}
	if j.Parent == nil && (e.Kind == planned || e.Kind == ended) {
		j.check(store.Put(j.tx, j.listedAs(ownedPrefix(j.Owner)), j.ID))
	}
	if j.Parent == nil && !j.Due.IsZero() || j.any(func(st *step) bool { return j.agent.effectOf(st) == tools.Outward }) {
		j.check(store.Put(j.tx, j.listedAs(deedPrefix(j.Owner)), j.ID))
	}
	if e.Kind == ended {
		j.keepPrecedent()
	}
}

func (j *journal) unlist() {
	j.check(errors.Join(j.tx.Delete(j.listedAs(ownedPrefix(j.Owner))), j.tx.Delete(j.listedAs(deedPrefix(j.Owner)))))
}

// accountable reports a scheduled run that stays on record although it said nothing: a task that failed again, or sent something.
func (s *state) accountable() bool {
	return s.Task != nil && (s.halt != nil || s.last().Failed || s.any(func(st *step) bool {
		return st.state == failed && !st.Optional || st.result != nil && st.action.Effect == tools.Outward
	}))
}

func (a *Agent) effectOf(st *step) tools.Effect {
	if st.action != nil {
		return st.action.Effect
	}
	if st.Role == "" && a.opts.Tools != nil {
		if tool, ok := a.opts.Tools.Find(st.Tool); ok {
			return tool.Spec().Effect
		}
	}
	return tools.Read
}
