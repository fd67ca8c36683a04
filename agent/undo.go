package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/tools"
)

// change is a write together with what it overwrote.
type change struct {
	tools.Write
	Old json.RawMessage `json:"old,omitempty"`
}

func (j *journal) write(writes []tools.Write) []change {
	changes := make([]change, len(writes))
	for i, w := range writes {
		old, err := j.tx.Get(w.Key)
		j.check(err)
		changes[i] = change{Write: w, Old: bytes.Clone(old)}
		if w.Value == nil {
			j.check(j.tx.Delete(w.Key))
		} else {
			j.check(j.tx.Put(w.Key, w.Value))
		}
		if w.Job != "" {
			j.check(j.tx.Enqueue(w.Job, w.Key, time.Time{}))
		}
	}
	return changes
}

func (st *step) undoable() bool { return st.state == finished && len(st.undo) > 0 }

// revert takes back a step's writes, unless one of its records has changed since.
func (j *journal) revert(st *step, by string) bool {
	var back []tools.Write
	for _, c := range slices.Backward(st.undo) {
		now, err := j.tx.Get(c.Key)
		j.check(err)
		if (now != nil || c.Value != nil) && !sameArgs(now, c.Value) {
			return false
		}
		back = append(back, tools.Write{Key: c.Key, Value: c.Old, Job: c.Job})
	}
	j.write(back)
	j.add(event{Kind: undone, Step: st.number, By: by})
	return true
}

// Undo takes back the person's latest change in a conversation, and says what cannot be taken back.
func (a *Agent) Undo(ctx context.Context, run Run) error {
	return a.atOnce(ctx, run, func(j *journal) (string, error) {
		earlier, err := before(j.tx, j.Run, historyRuns)
		i := slices.IndexFunc(earlier, func(s *state) bool { return s.Person == j.Person && s.Due.IsZero() && s.any((*step).changed) })
		if i < 0 {
			return j.Lang.T("undo.nothing"), err
		}
		return j.takeBack(earlier[i].ID), err
	})
}

func (st *step) changed() bool {
	return st.undoable() || st.state == finished && st.action.Effect == tools.Outward
}

// takeBack reverts a run's changes, last first, and words what came of each.
func (j *journal) takeBack(id string) string {
	var lines []string
	j.other(id, func(last *journal) {
		for _, st := range slices.Backward(last.where((*step).changed)) {
			key := "undo.done"
			if !st.undoable() {
				key = "undo.impossible"
			} else if !last.revert(st, j.Person) {
				key = "undo.too_late"
			}
			lines = append(lines, j.Lang.T(key)+"\n"+st.result.Card)
		}
	})
	return strings.Join(lines, "\n\n")
}
