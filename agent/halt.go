package agent

import (
	"github.com/nod/nod/internal/store"
)

// StopAll halts the open runs that are picked, in any conversation, and takes back their cards.
// The caller calls interrupt once the transaction is stored.
func (a *Agent) StopAll(tx store.Tx, picked func(Run) bool) (interrupt func(), err error) {
	var stopped []string
	places, err := store.List[place](tx, "place/")
	for i := 0; i < len(places) && err == nil; i++ {
		var j *journal
		if j, err = a.journal(tx, places[i].Run); err == nil && j.halt == nil && picked(j.Run) {
			stopped = append(stopped, j.stop()...)
			err = j.err
		}
	}
	return func() { a.interrupt(stopped) }, err
}
