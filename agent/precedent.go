package agent

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	maxPrecedents = 40
	// maxPrecedent bounds a precedent's message and arguments together, in bytes: a small model reads slowly.
	maxPrecedent = 600
)

// precedentKey holds the ids of an owner's runs that went well, newest first. Their words stay
// in the journal alone, so an undo, a forgetting or an erasure needs no second place.
func precedentKey(owner string) string { return "precedents/" + owner }

// keepPrecedent adds an ended run to its owner's precedents if it went well, and drops the one that it corrects.
func (j *journal) keepPrecedent() {
	if !j.Private || j.Parent != nil || !j.Due.IsZero() || len(j.steps) == 0 {
		return
	}
	kept, _, err := store.Get[[]string](j.tx, precedentKey(j.Owner))
	j.check(err)
	was := slices.Clone(kept)
	if corrected := j.corrected(); corrected != "" {
		kept = slices.DeleteFunc(kept, func(id string) bool { return id == corrected })
	} else if _, ok := j.agent.precedent(j.state); ok {
		kept = slices.Insert(kept[:min(len(kept), maxPrecedents-1)], 0, j.ID)
	}
	if !slices.Equal(kept, was) {
		j.check(store.Put(j.tx, precedentKey(j.Owner), kept))
	}
}

// corrected returns the earlier run whose step this one changes, or "".
func (j *journal) corrected() string {
	earlier, err := before(j.tx, j.Run, followUpRuns)
	_, quoted, quoteErr := repliedTo(j.tx, j.Run)
	if j.check(errors.Join(err, quoteErr)); quoted != nil {
		earlier = slices.Insert(earlier, 0, quoted)
	}
	for _, e := range earlier {
		if e.any(func(old *step) bool {
			return j.any(func(st *step) bool {
				revises := old.result != nil && old.result.Revise != nil && old.result.Revise.Tool == st.Tool && st.Tool != old.Tool
				return revises || st.Earlier != nil && st.Tool == old.Tool
			})
		}) {
			return e.ID
		}
	}
	return ""
}

// precedent returns a run as an example. It must have gone well, and its arguments must be the message's own words.
func (a *Agent) precedent(s *state) (plan.Precedent, bool) {
	p, size := plan.Precedent{Message: s.Text}, len(s.Text)
	flawed := func(st *step) bool {
		return st.round != nil && !in(finished, skipped, spread)(st) || st.Earlier != nil || st.Replaces != ""
	}
	if s.score() < 0 || s.Request != nil || s.Quote != "" || s.About != "" || s.standing() != record.Done || s.any(flawed) {
		return p, false
	}
	own := words.Terms(s.Text)
	for _, st := range s.where(func(st *step) bool { return st.round != nil && st.parent == nil && st.after == nil }) {
		spec := a.specOf(st)
		var args map[string]json.RawMessage
		if spec.Hidden || len(st.Args) > 0 && json.Unmarshal(st.Args, &args) != nil {
			return p, false
		}
		for name, value := range args {
			// What a link brought from another step is left out.
			if _, linked := st.With[name]; linked {
				delete(args, name)
				continue
			}
			param, _ := spec.Param(name)
			for _, text := range stringsIn(value) {
				if !slices.Contains(param.Choices, text) && slices.ContainsFunc(words.Terms(text), func(term string) bool { return !slices.Contains(own, term) }) {
					return p, false
				}
			}
		}
		call := tools.Request{Tool: spec.Name, Args: asObject(tools.JSON(args))}
		p.Calls, size = append(p.Calls, call), size+len(call.Args)
	}
	return p, len(p.Calls) > 0 && size <= maxPrecedent
}

// precedents returns a person's precedents, newest first. A channel has none, since its prompts serve everybody in it.
func (a *Agent) precedents(ctx context.Context, run Run) []plan.Precedent {
	if !run.Private {
		return nil
	}
	all, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (all []plan.Precedent, err error) {
		gone, goneErr := memory.Forgotten(tx, run.Owner)
		kept, _, err := store.Get[[]string](tx, precedentKey(run.Owner))
		if err = errors.Join(err, goneErr); err != nil {
			return nil, err
		}
		for _, id := range kept {
			s, err := load(tx, id)
			if err != nil {
				return nil, err
			}
			known := slices.ContainsFunc(all, func(p plan.Precedent) bool { return p.Message == s.Text })
			if p, ok := a.precedent(s); ok && !known && !s.hiddenBy(gone) {
				all = append(all, p)
			}
		}
		return all, nil
	})
	if err != nil {
		slog.Warn("cannot read the precedents", "run", run.ID, "error", err)
	}
	return all
}
