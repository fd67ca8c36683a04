package agent

import (
	"cmp"
	"context"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
)

// observed is a store that passes on a transaction's outcomes once it has committed, however often it was tried.
type observed struct {
	store.Store
	observe func(record.Outcome)
}

type observedTx struct {
	store.Tx
	outcomes []record.Outcome
}

func (o observed) Update(ctx context.Context, write func(store.Tx) error) error {
	last := &observedTx{}
	err := o.Store.Update(ctx, func(tx store.Tx) error {
		last = &observedTx{Tx: tx}
		return write(last)
	})
	if err == nil {
		for _, outcome := range last.outcomes {
			o.observe(outcome)
		}
	}
	return err
}

// observe notes the outcome that an event is, if it is one.
func (j *journal) observe(e event) {
	tx, wanted := j.tx.(*observedTx)
	switch {
	case !wanted:
	case e.Kind == ended && j.counts():
		tx.outcomes = append(tx.outcomes, record.Outcome{
			Status: j.state.standing(), Variant: j.Variant, Took: took(j.withTries()),
			ModelCalls: j.usage.Calls, PromptTokens: j.usage.PromptTokens, OutputTokens: j.usage.OutputTokens,
		})
	case (e.Kind == finished || e.Kind == failed) && j.steps[e.Step-1].Role == "":
		st := j.steps[e.Step-1]
		tx.outcomes = append(tx.outcomes, record.Outcome{
			Step: true, Tool: j.agent.toolOf(st), Effect: j.agent.effectOf(st), Status: st.standing(), Variant: j.Variant,
			Took: max(e.At.Sub(cmp.Or(st.clearedAt, e.At)), 0),
		})
	}
}
