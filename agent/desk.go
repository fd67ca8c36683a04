package agent

import (
	"slices"
	"time"

	"github.com/nod/nod/internal/store"
)

// Cards returns the cards that wait for a person's decision, in any conversation, newest first.
func (a *Agent) Cards(tx store.Tx, person string) ([]Message, error) {
	places, err := store.List[place](tx, "place/")
	if err != nil {
		return nil, err
	}
	var runs []*state
	for _, p := range places {
		run, _, err := store.Get[Run](tx, runKey(p.Run))
		if err == nil && run.Person == person {
			var s *state
			s, err = load(tx, p.Run)
			runs = append(runs, s)
		}
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(runs, func(x, y *state) int { return y.updated.Compare(x.updated) })
	var cards []Message
	for _, s := range runs {
		for _, message := range s.said {
			if s.any(func(st *step) bool { return st.state == asked && st.hasCard() && st.card == message.Key }) {
				cards = append(cards, message)
			}
		}
	}
	return cards, nil
}

// Rests reports a run that has ended, or waits for a person.
func (a *Agent) Rests(tx store.Tx, id string) (bool, error) {
	run, _, err := store.Get[Run](tx, runKey(id))
	if err != nil {
		return false, err
	}
	at, open, err := store.Get[place](tx, numbered(placePrefix(run.Conversation), run.Turn))
	return !open || !at.Until.IsZero(), err
}

// Now returns the time in the zone of a run's person.
func (a *Agent) Now(tx store.Tx, run Run) (time.Time, error) {
	caller, err := callerOf(tx, run, a.opts.Clock.Now())
	return caller.Now, err
}
