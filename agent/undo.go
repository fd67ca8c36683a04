package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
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

// reversible reports an outward action that has named the call which takes it back.
func (st *step) reversible() bool { return st.state == finished && st.result.Undo != nil }

// answeredFor reports a step, such as an invitation, that the reversal of the step before it deals with.
func (st *step) answeredFor() bool {
	return st.state == finished && st.after != nil && st.after.reversible() && st.after.result.UndoBoth != nil
}

// asks reports a call that waits for a card, and so may never be made.
func (a *Agent) asks(request tools.Request) bool {
	tool, ok := a.opts.Tools.Find(request.Tool)
	return ok && tool.Spec().Effect == tools.Outward
}

// reversals returns the calls that take some steps back, last first. Their tools say whether that is still possible.
func (j *journal) reversals(steps []*step, by string) []tools.Request {
	var requests []tools.Request
	for _, st := range slices.Backward(steps) {
		if st.result == nil || st.result.Undo == nil {
			continue
		}
		request := *st.result.Undo
		if j.any(func(also *step) bool { return also.after == st && also.answeredFor() }) {
			request = *st.result.UndoBoth
		}
		if requests = append(requests, request); st.reversible() && !j.agent.asks(request) {
			j.add(event{Kind: undone, Step: st.number, By: by})
		}
	}
	return requests
}

// Undo takes back the person's latest change in a conversation, and says what cannot be taken back.
func (a *Agent) Undo(ctx context.Context, run Run) error {
	err := a.opts.Store.Update(ctx, func(tx store.Tx) error {
		j, err := a.receive(tx, run)
		if j == nil || err != nil {
			return err
		}
		j.undoLatest()
		return j.err
	})
	if err != nil {
		return fmt.Errorf("undo in run %s: %w", run.ID, err)
	}
	return nil
}

// undoLatest reverts writes at once. Calls that take outward actions back become this run's plan.
func (j *journal) undoLatest() {
	earlier, err := before(j.tx, j.Run, historyRuns)
	j.check(err)
	earlier = slices.DeleteFunc(earlier, func(s *state) bool { return s.Person != j.Person || !s.Due.IsZero() || s.Parent != nil })
	text := j.Lang.T("undo.nothing")
	for i, s := range earlier {
		family := j.family(s)
		if slices.ContainsFunc(family, func(s *state) bool { return s.any((*step).changed) }) {
			var texts []string
			for _, member := range slices.Backward(family) {
				j.other(member.ID, func(last *journal) {
					j.Steps = append(j.Steps, last.reversals(last.where((*step).reversible), j.Person)...)
				})
				texts = append(texts, j.takeBack(member.ID))
			}
			text = strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
			break
		}
		// With a card still open, "undo that" is about the card, and not about some older change.
		if open := func(st *step) bool { return st.state == asked && st.hasCard() }; i == 0 && s.any(open) {
			j.other(s.ID, func(last *journal) {
				last.decline(reasonDeclined, j.Person, last.where(open)...)
				last.wake()
			})
			text = j.Lang.T("undo.not_yet")
			break
		}
	}
	if text != "" {
		j.say(utterance{text: text})
	}
	if len(j.Steps) == 0 {
		j.add(event{Kind: ended})
		return
	}
	j.Request = &j.Steps[0]
	j.check(store.Put(j.tx, runKey(j.ID), j.Run))
	j.check(j.enter())
}

// family returns a run and, after it, the runs of its sub-agents.
func (j *journal) family(s *state) []*state {
	all := []*state{s}
	for _, st := range s.where(func(st *step) bool { return st.child != "" }) {
		child, err := load(j.tx, st.child)
		if j.check(err); err == nil {
			all = append(all, child)
		}
	}
	return all
}

func (st *step) changed() bool {
	return st.undoable() || st.state == finished && st.action.Effect == tools.Outward
}

// takeBack reverts a run's changes, last first, and words what came of each.
func (j *journal) takeBack(id string) string {
	var lines []string
	j.other(id, func(last *journal) {
		for _, st := range slices.Backward(last.where((*step).changed)) {
			if !st.undoable() && st.reversible() || st.answeredFor() {
				continue // a call takes it back
			}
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
