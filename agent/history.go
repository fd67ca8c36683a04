package agent

import (
	"errors"
	"slices"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
)

const (
	// historyRuns is how far back a follow-up or an undo looks.
	historyRuns = 24
	// foldRuns is how many runs since the summary call for a new one, however short they are.
	foldRuns = 2 * historyRuns
	// maxOpenCards is how many cards older than the summary stay in prompts while they wait.
	maxOpenCards = 3
)

// past is what a run may know of its conversation. Nothing in it holds a forgotten fact.
type past struct {
	summary
	// runs are the latest, newest first.
	runs []*state
	// open are the turns with a card that waits, among those summed up. turns came after. Both are oldest first.
	open, turns []*state
}

func pastOf(tx store.Tx, run Run) (past, error) {
	gone, goneErr := memory.Forgotten(tx, run.Owner)
	sum, _, err := store.Get[summary](tx, summaryKey(run.Conversation))
	if err = errors.Join(err, goneErr); err != nil {
		return past{}, err
	}
	p := past{summary: sum.without(gone)}
	if p.runs, err = before(tx, run, min(max(run.Turn-1-sum.Through, historyRuns), foldRuns+historyRuns)); err != nil {
		return p, err
	}
	p.runs = slices.DeleteFunc(p.runs, func(e *state) bool { return e.hiddenBy(gone) })
	for _, e := range slices.Backward(p.runs) {
		if e.inHistory() && e.Turn > sum.Through {
			p.turns = append(p.turns, e)
		}
	}
	places, err := store.List[place](tx, placePrefix(run.Conversation))
	for _, waiting := range slices.Backward(places) {
		if waiting.Until.IsZero() || len(p.open) == maxOpenCards {
			continue
		}
		e, err := load(tx, waiting.Run)
		if err != nil {
			return p, err
		}
		waits := e.any(func(st *step) bool { return st.state == asked && st.hasCard() })
		if waits && e.Turn > sum.Since && e.Turn <= min(sum.Through, run.Turn-1) && e.inHistory() && !e.hiddenBy(gone) {
			p.open = slices.Insert(p.open, 0, e)
		}
	}
	return p, err
}

// inHistory reports a run that later prompts hold as a turn.
func (s *state) inHistory() bool { return len(s.rounds) > 0 && s.Request == nil && s.Parent == nil }

func (s *state) hiddenBy(gone memory.Gone) bool {
	return gone.Hides(s.ID, s.At, s.Text+"\n"+s.reply())
}

func (s *state) turn() plan.Turn {
	return plan.Turn{Message: s.Text, Reply: s.reply(), ByTools: s.last().Reply == "", Shown: s.last().Shown}
}

func (p past) history() []plan.Turn {
	var turns []plan.Turn
	for _, e := range slices.Concat(p.open, p.turns) {
		turn := e.turn()
		if e.Turn < p.MadeAt { // the prefix has changed anyway, so the list of tools starts afresh
			turn.Shown = nil
		}
		turns = append(turns, turn)
	}
	return turns
}

// outsideFor reports text in the summary or the turns that a person did not write.
func (p past) outsideFor(person string) bool {
	for _, n := range p.Notes {
		if slices.ContainsFunc(n.Sources, func(s source) bool { return s.Outside || s.Person != person }) {
			return true
		}
	}
	return slices.ContainsFunc(slices.Concat(p.open, p.turns), func(e *state) bool { return e.outsideFor(person) })
}

// file keeps what was said in a run, so that it can be searched.
func (j *journal) file() {
	if len(j.said) == 0 || j.Text == "" && j.Due.IsZero() {
		return
	}
	exchange := memory.Exchange{Run: j.ID, At: j.At, Person: j.Person, Name: j.Name, Message: j.Text, Reply: j.reply(), Outside: j.outside()}
	for _, st := range j.steps {
		exchange.Tools = append(exchange.Tools, st.Tool)
	}
	j.check(memory.KeepExchange(j.tx, j.Owner, exchange))
}
