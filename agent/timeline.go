package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
)

func (l ledger) Run(ctx context.Context, id string) (detail record.Detail, ok bool, err error) {
	err = l.opts.Store.View(ctx, func(tx store.Tx) (err error) {
		gone := forgettings{}
		detail = record.Detail{}
		if detail.Run, ok, err = l.whole(tx, id, gone); !ok {
			return err
		}
		detail.Timeline, err = timeline(tx, id, gone)
		return err
	})
	if err != nil {
		return record.Detail{}, false, fmt.Errorf("read run %s: %w", id, err)
	}
	slices.SortStableFunc(detail.Timeline, func(x, y record.Moment) int { return x.At.Compare(y.At) })
	for i := 0; detail.Forgotten && i < len(detail.Timeline); i++ {
		m := &detail.Timeline[i]
		if m.Text = ""; m.Call != nil {
			m.Call = m.Call.Figures()
		}
	}
	return detail, ok, nil
}

// timeline returns the moments of a run and of its sub-agents.
func timeline(tx store.Tx, id string, forgotten forgettings) ([]record.Moment, error) {
	run, ok, err := store.Get[Run](tx, runKey(id))
	if !ok || err != nil {
		return nil, err
	}
	events, eventsErr := store.List[event](tx, eventPrefix(id))
	calls, callsErr := store.List[keptCall](tx, promptPrefix+run.stamp()+"/")
	gone, err := forgotten.of(tx, run.Owner)
	if err = errors.Join(eventsErr, callsErr, err); err != nil {
		return nil, err
	}
	moments := []record.Moment{{At: run.At, Run: id, Kind: record.Received, Text: cmp.Or(run.Typed, run.Text)}}
	for _, kept := range calls {
		call := &kept.Call
		if kept.hiddenBy(gone) {
			call = kept.Figures()
		}
		moments = append(moments, record.Moment{At: kept.At, Run: id, Kind: record.AskedModel, Call: call})
	}
	s := &state{Run: run}
	for _, e := range events {
		s.apply(e)
		if m := s.momentOf(e); m.Kind != "" {
			moments = append(moments, m)
		}
	}
	for _, child := range s.tries {
		own, err := timeline(tx, child, forgotten)
		if err != nil {
			return nil, err
		}
		moments = append(moments, own...)
	}
	return moments, nil
}

// momentOf words an event that has been applied. It has no Kind for one that is only bookkeeping.
func (s *state) momentOf(e event) record.Moment {
	m := record.Moment{At: e.At, Run: s.ID, By: e.By, Grant: e.Grant, Score: e.Score}
	if e.Step > 0 && e.Kind != merged {
		st := s.steps[e.Step-1]
		m.Step, m.Tool = e.Step, cmp.Or(st.Tool, st.Role)
	}
	switch e.Kind {
	case extended:
		m.Kind, m.Text = record.Received, e.More.Text
	case planned, revised:
		var names []string
		for _, st := range e.Plan.Steps {
			names = append(names, cmp.Or(st.Tool, st.Role))
		}
		m.Kind, m.Text = record.Planned, strings.Join(names, ", ")
	case prepared:
		m.Kind, m.Text = record.StepPrepared, e.Action.Preview
	case asked:
		m.Kind = record.StepAsked
	case approved:
		m.Kind = record.StepApproved
	case declined:
		m.Kind, m.Text = record.StepDeclined, string(e.Reason)
	case started:
		m.Kind = record.StepStarted
	case finished:
		m.Kind, m.Text = record.StepFinished, cmp.Or(e.Result.Card, e.Result.Brief)
	case failed:
		m.Kind, m.Text = record.StepFailed, e.Error.Text
	case skipped, repeated:
		m.Kind = record.StepSkipped
	case delegated:
		m.Kind = record.StepHanded
	case undone:
		m.Kind = record.StepUndone
	case said:
		m.Kind, m.Text = record.Said, e.Message.Text
	case rated:
		m.Kind = record.Rated
	case halted:
		m.Kind, m.Text = record.Halted, cmp.Or(e.Text, string(e.Reason))
	case ended:
		m.Kind = record.Ended
	default:
	}
	return m
}
