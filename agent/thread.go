package agent

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// Attends reports whether a line that mentions nobody may be meant for Nod: the thread's last request was this person's, and not long ago.
func (a *Agent) Attends(ctx context.Context, conversation, person string) (bool, error) {
	return store.Read(ctx, a.opts.Store, func(tx store.Tx) (bool, error) {
		last, err := latest(tx, conversation)
		if last == nil || err != nil {
			return false, err
		}
		recent := a.opts.Clock.Now().Sub(last.updated) < followUpTime || !last.ended
		return last.Person == person && last.Due.IsZero() && recent, nil
	})
}

// ignore ends a run whose message was not meant for Nod, and keeps nothing of it.
func (j *journal) ignore() {
	j.check(j.tx.Delete(j.placeKey()))
	j.erase()
	j.wakeFirst()
}

// withThread makes a thread's earlier lines a run's quotation, where its words point at them.
func (r Run) withThread() Run {
	if r.Thread != "" && !r.Unaddressed && (r.Quote == "" || r.About != "") && plan.Points(r.Text) {
		r.Quote = r.Thread
	}
	return r
}

// readsThread reports a run whose steps may stem from other people's lines.
func (s *state) readsThread() bool {
	return s.Thread != "" && (s.Quote == s.Thread || slices.ContainsFunc(s.rounds, func(r *round) bool { return r.Open || r.Reply != "" }) ||
		s.any(func(st *step) bool {
			return st.result != nil && st.result.Flow != nil && slices.ContainsFunc(stringsIn(tools.JSON(st.result.Flow.Values)), func(v string) bool { return strings.Contains(v, s.Thread) })
		}))
}
