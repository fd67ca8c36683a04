package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// NewReader returns a reader of the journals in a store.
func NewReader(s store.Store, registry *tools.Registry) record.Reader {
	return reader{New(Options{Store: s, Tools: registry}, nil)}
}

type reader struct{ *Agent }

func (r reader) Runs(ctx context.Context, q record.Query) ([]record.Run, error) {
	return store.Read(ctx, r.opts.Store, func(tx store.Tx) (runs []record.Run, err error) {
		prefix := ownedPrefix(q.Owner)
		if q.Deeds {
			prefix = deedPrefix(q.Owner)
		}
		var keys []string
		gone, goneErr := memory.Forgotten(tx, q.Owner)
		err = errors.Join(goneErr, tx.ScanBack(prefix, func(key string, _ []byte) bool {
			keys = append(keys, key)
			return len(keys) < record.MaxRuns
		}))
		for i := 0; i < len(keys) && err == nil && len(runs) < cmp.Or(q.Limit, record.MaxRuns); i++ {
			id, _, idErr := store.Get[string](tx, keys[i])
			run, shown, readErr := r.shown(tx, id, q, gone)
			if err = errors.Join(idErr, readErr); shown {
				runs = append(runs, run)
			}
		}
		return runs, err
	})
}

func (r reader) RepliedTo(ctx context.Context, id string) (run record.Run, shown bool, err error) {
	err = r.opts.Store.View(ctx, func(tx store.Tx) error {
		asking, _, err := store.Get[Run](tx, runKey(id))
		if err != nil {
			return err
		}
		_, quoted, err := repliedTo(tx, asking)
		if quoted == nil || err != nil {
			return err
		}
		if quoted, err = through(tx, quoted); err != nil {
			return err
		}
		id := quoted.ID
		if quoted.Parent != nil {
			id = quoted.Parent.Run
		}
		gone, err := memory.Forgotten(tx, asking.Owner)
		if err == nil {
			run, shown, err = r.shown(tx, id, record.Query{Owner: asking.Owner}, gone)
		}
		return err
	})
	return run, shown, err
}

// shown reads a run, unless it is not the query's or holds something forgotten.
func (r reader) shown(tx store.Tx, id string, q record.Query, gone memory.Gone) (record.Run, bool, error) {
	run, ok, err := store.Get[Run](tx, runKey(id))
	if !ok || err != nil || run.Owner != q.Owner || q.Person != "" && run.Person != q.Person {
		return record.Run{}, false, err
	}
	read, err := r.read(tx, run)
	if err != nil || gone.Hides(run.ID, run.At, read.Text+"\n"+read.Reply) {
		return record.Run{}, false, err
	}
	return read, true, nil
}

// read folds a run's events, and notes on the way what its state does not keep.
func (r reader) read(tx store.Tx, run Run) (record.Run, error) {
	events, err := store.List[event](tx, eventPrefix(run.ID))
	if err != nil {
		return record.Run{}, err
	}
	s := &state{Run: run}
	var steps []record.Step
	var waited time.Duration
	for _, e := range events {
		s.apply(e)
		for _, st := range s.steps[len(steps):] {
			step := record.Step{Number: st.number, Parent: e.Step, Planned: flow.Step{Tool: st.Tool, Args: st.Args, Links: st.Links}}
			if e.Kind == revised {
				step.Parent = steps[e.Step-1].Parent
			}
			steps = append(steps, step)
		}
		if e.Step == 0 || e.Kind == merged {
			continue
		}
		step := &steps[e.Step-1]
		if step.Updated = e.At; step.Began.IsZero() {
			step.Began = e.At
		}
		if e.Kind == approved && e.Grant == "" {
			step.ApprovedBy = e.By
		}
		if e.Kind == delegated {
			child, _, err := store.Get[Run](tx, runKey(e.Text))
			try, readErr := r.read(tx, child)
			if err = errors.Join(err, readErr); err != nil {
				return record.Run{}, err
			}
			step.Runs, waited = append(step.Runs, try), waited+max(try.Updated.Sub(try.At)-try.Took, 0)
		}
	}
	for i, st := range s.steps {
		r.complete(&steps[i], s, st)
	}
	described := s.described(steps)
	described.Took = max(s.elapsed-s.waited-waited, 0)
	return described, nil
}

func (r reader) complete(step *record.Step, s *state, st *step) {
	step.Round, step.Needed, step.Corrects = slices.Index(s.rounds, st.round)+1, st.serves != nil, st.Earlier != nil
	step.Args, step.Effect, step.Status, step.Reason, step.Grant = st.Args, r.effectOf(st), st.standing(), string(st.reason), st.grant
	if st.action != nil {
		step.Resolved, step.Preview = st.action.Args, st.action.Preview
	}
	if st.result != nil {
		step.Outcome, step.Files = st.result.Card, st.result.Files
	} else if st.err != nil {
		step.Error = st.err.Text
	}
}

func (st *step) standing() record.Status {
	switch {
	case st.state == undone:
		return record.Undone
	case st.state == spread:
		return record.Done
	case in(skipped, repeated)(st):
		return record.Skipped
	case in(started, approved, delegated, planned, pending)(st), st.cleared():
		return record.Running
	}
	return record.Status(st.status())
}

func (s *state) described(steps []record.Step) record.Run {
	run := record.Run{
		ID: s.ID, Conversation: s.Conversation, Destination: s.Destination, Owner: s.Owner, Person: s.Person, Name: s.Name, Text: s.Text, Due: s.Due,
		Private: s.Private, Variant: s.Variant, At: s.At, Updated: s.updated, Status: s.standing(), Steps: steps, Reply: s.reply(), Prose: s.last().Reply != "", Outside: s.outside(),
		Score: s.score(), ModelCalls: s.usage.Calls, PromptTokens: s.usage.PromptTokens, OutputTokens: s.usage.OutputTokens,
	}
	if s.Task != nil {
		run.Task = s.Task.Title
	}
	if s.halt != nil {
		run.Halt, run.Cause = string(s.halt.Reason), s.halt.Text
	}
	switch {
	case len(s.rounds) == 0:
	case s.Request != nil && s.Due.IsZero():
		run.Planner = record.Direct
	case s.Request != nil || len(s.Steps) > 0:
		run.Planner = record.Stored
	case slices.ContainsFunc(s.rounds, func(r *round) bool { return r.Open }):
		run.Planner = record.Open
	default:
		run.Planner = record.Guided
	}
	return run
}

// standing is a run's status, leaving out the steps that it can do without.
func (s *state) standing() record.Status {
	var counted []Status
	for _, st := range s.steps {
		offered := st.round == nil && (st.serves != nil || st.action == nil && st.state != failed)
		mended := st.state == failed && (s.madeUpFor(st) || s.standIn(st) != nil)
		spare := st.settled() && st.excused() && !st.failedWith(tools.Unknown) && (st.reason != reasonReplaced || s.isPlan())
		if !offered && !mended && !spare && st.state != spread {
			counted = append(counted, st.status())
		}
	}
	if !s.ended && !s.any((*step).waiting) && !s.asksWhich() {
		return record.Running
	}
	return record.Status(s.status(counted))
}
