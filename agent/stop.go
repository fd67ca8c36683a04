package agent

import (
	"context"

	"github.com/nod/nod/internal/store"
)

// Stop halts the person's open runs in a conversation, and takes back their cards.
func (a *Agent) Stop(ctx context.Context, run Run) error {
	var stopped []string
	err := a.atOnce(ctx, run, func(j *journal) (string, error) {
		var wanted, tooLate bool
		places, err := store.List[place](j.tx, placePrefix(j.Conversation))
		for _, p := range places {
			j.other(p.Run, func(open *journal) {
				if open.Person != j.Person || open.halt != nil || !open.Due.IsZero() {
					return
				}
				wanted, tooLate = wanted || !open.onlyOffers(), tooLate || open.any(in(started))
				open.haltFor(reasonStopped, "")
				open.declineWaiting(reasonStopped)
				open.wake()
				stopped = append(stopped, open.ID)
			})
		}
		switch {
		case tooLate:
			return j.Lang.T("run.stopped_late"), err
		case wanted:
			return j.Lang.T("run.stopped"), err
		}
		return j.Lang.T("run.nothing_to_stop"), err
	})
	for _, id := range stopped {
		if cancel, ok := a.inFlight.Load(id); ok && err == nil {
			cancel.(context.CancelCauseFunc)(errStopped)
		}
	}
	return err
}

// onlyOffers reports a run that is done but for a question that the person is free to ignore.
// To call that stopped would suggest that their latest request was.
func (s *state) onlyOffers() bool {
	return s.next() == moveTell && s.any(in(asked)) && !s.asksWhich() &&
		!s.any(func(st *step) bool { return st.waiting() && (st.round != nil || st.gated) })
}
