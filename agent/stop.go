package agent

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
)

// secondThoughts is how long after a change a spoken "cancel" undoes it.
const secondThoughts = 2 * time.Minute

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
		// Right after a change, "never mind" can only mean that.
		last, lastErr := before(j.tx, j.Run, 1)
		if err = errors.Join(err, lastErr); len(last) == 1 && !strings.HasPrefix(j.Text, "/") && last[0].Person == j.Person &&
			last[0].Due.IsZero() && last[0].any((*step).undoable) && j.At.Sub(last[0].updated) < secondThoughts {
			return j.takeBack(last[0].ID), err
		}
		return j.Lang.T("run.nothing_to_stop"), err
	})
	if err == nil {
		a.interrupt(stopped)
	}
	return err
}

// interrupt cuts short what some runs are doing, such as a model call.
func (a *Agent) interrupt(runs []string) {
	for _, id := range runs {
		if cancel, ok := a.inFlight.Load(id); ok {
			cancel.(context.CancelCauseFunc)(errStopped)
		}
	}
}

func (j *journal) stopTap(Run) Tapped { return Tapped{} }

func (j *journal) answerInPlace(string, button, []*step, Run) (Tapped, bool) { return Tapped{}, false }

// onlyOffers reports a run that is done but for a question that the person is free to ignore.
// To call that stopped would suggest that their latest request was.
func (s *state) onlyOffers() bool {
	return s.next() == moveTell && s.any(in(asked)) && !s.asksWhich() &&
		!s.any(func(st *step) bool { return st.waiting() && (st.round != nil || st.gated) })
}
