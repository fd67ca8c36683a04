package agent

import (
	"context"
	"errors"
	"fmt"

	"github.com/nod/nod/internal/store"
)

// errFault marks a move that cannot be recorded although the store works, such as a tool's malformed result.
var errFault = errors.New("the move cannot be recorded")

var errNoRun = errors.New("there is no such run")

func runKey(id string) string              { return "run/" + id }
func eventPrefix(id string) string         { return "event/" + id + "/" }
func numbered(prefix string, n int) string { return fmt.Sprintf("%s%010d", prefix, n) }

func load(tx store.Tx, id string) (*state, error) {
	run, ok, err := store.Get[Run](tx, runKey(id))
	if err != nil {
		return nil, err
	}
	if !ok {
		return nil, fmt.Errorf("%w: %s", errNoRun, id)
	}
	events, err := store.List[event](tx, eventPrefix(id))
	s := &state{Run: run, tries: run.Tries}
	for _, e := range events {
		s.apply(e)
	}
	return s, err
}

// journal is a run inside a writing transaction. Its state is always current, so whatever
// is decided from it cannot be stale. The first error sticks, and fails the transaction.
type journal struct {
	*state
	agent *Agent
	tx    store.Tx
	err   error
}

func (a *Agent) journal(tx store.Tx, id string) (*journal, error) {
	s, err := load(tx, id)
	return &journal{state: s, agent: a, tx: tx}, err
}

// record changes a run in one transaction. What has happened is recorded even if ctx has ended.
func (a *Agent) record(ctx context.Context, id string, write func(*journal)) error {
	return a.opts.Store.Update(context.WithoutCancel(ctx), func(tx store.Tx) error {
		j, err := a.journal(tx, id)
		if err != nil || j.Erased { // it was erased meanwhile, and must gain no content
			return err
		}
		if err := j.try(write); err != nil {
			return fmt.Errorf("%w: %w", errFault, err)
		}
		return nil
	})
}

func (j *journal) try(write func(*journal)) (err error) {
	defer recoverAs(&err)
	write(j)
	j.showPlan()
	return j.err
}

func (j *journal) check(err error) {
	if j.err == nil {
		j.err = err
	}
}

func (j *journal) add(e event) {
	e.At = j.agent.opts.Clock.Now().UTC()
	j.check(store.Put(j.tx, numbered(eventPrefix(j.ID), j.events), e))
	j.apply(e)
	j.list(e)
	j.indexAfter(e)
	j.observe(e)
}

// otherIfKept is other for a run that may have been pruned.
func (j *journal) otherIfKept(id string, write func(*journal)) (kept bool) {
	stored, err := j.tx.Get(runKey(id))
	if j.check(err); stored != nil {
		j.other(id, write)
	}
	return stored != nil
}

// other changes another run, or this one, in the same transaction.
func (j *journal) other(id string, write func(*journal)) {
	if id == j.ID {
		write(j)
		return
	}
	other, err := j.agent.journal(j.tx, id)
	if err != nil {
		j.check(err)
		return
	}
	write(other)
	j.check(other.err)
}
