package agent

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
)

// secondThoughts is how long after a change a spoken "cancel" undoes it.
const secondThoughts = 2 * time.Minute

// Stop halts the person's open runs in a conversation, and takes back their cards.
func (a *Agent) Stop(ctx context.Context, run Run) error {
	var stopped []string
	err := a.atOnce(ctx, run, func(j *journal) (text string, err error) {
		text, stopped, err = j.stopEarlier()
		return text, err
	})
	if err == nil {
		a.interrupt(stopped)
	}
	return err
}

// stopEarlier returns the answer to a stop, and the runs that it halts.
func (j *journal) stopEarlier() (_ string, stopped []string, _ error) {
	var wanted []*state
	places, err := store.List[place](j.tx, placePrefix(j.Conversation))
	for _, p := range places {
		j.other(p.Run, func(open *journal) {
			if open.Turn >= j.Turn && open.Parent == nil || open.Person != j.Person || open.halt != nil || !open.Due.IsZero() {
				return
			}
			if !open.onlyOffers() {
				wanted = append(wanted, open.state)
			}
			stopped = append(stopped, open.stop()...)
		})
	}
	if len(wanted) > 0 {
		return j.stoppedText(wanted...), stopped, err
	}
	last, lastErr := before(j.tx, j.Run, 1)
	recent := len(last) == 1 && last[0].Person == j.Person && last[0].Due.IsZero() && j.At.Sub(last[0].updated) < secondThoughts
	switch err = errors.Join(err, lastErr); {
	case recent && !strings.HasPrefix(j.Text, "/") && last[0].any((*step).undoable): // right after a change, "never mind" can only mean that
		return j.takeBack(last[0].ID), stopped, err
	case recent && last[0].isPlan() && !last[0].any((*step).changed):
		return j.stoppedText(last[0]), stopped, err
	}
	return j.Lang.T("run.nothing_to_stop"), stopped, err
}

// stop halts a run and its sub-agents, and returns their ids.
func (j *journal) stop() []string {
	stopped := []string{j.ID}
	for _, id := range j.children() {
		j.other(id, func(child *journal) { stopped = append(stopped, child.stop()...) })
	}
	j.haltFor(reasonStopped, "")
	j.declineWaiting(reasonStopped)
	j.wake()
	return stopped
}

// stoppedText says whether some stopped runs have left anything behind.
func (j *journal) stoppedText(runs ...*state) string {
	some := func(is func(*step) bool) bool {
		return slices.ContainsFunc(runs, func(s *state) bool { return s.any(is) })
	}
	switch {
	case some(in(started)):
		return j.Lang.T("run.stopped_late")
	case some((*step).changed):
		return j.Lang.T("run.stopped_midway")
	}
	return j.Lang.T("run.stopped_clean")
}

func (j *journal) stopTap(by Run) Tapped {
	if j.ended || j.halt != nil {
		return Tapped{Notice: by.Lang.T("tap.handled")}
	}
	stopped := j.stop()
	j.say(utterance{text: j.stoppedText(j.state)})
	return Tapped{Run: j.ID, stopped: stopped}
}

// interrupt cuts short what some runs are doing, such as a model call.
func (a *Agent) interrupt(runs []string) {
	for _, id := range runs {
		if cancel, ok := a.inFlight.Load(id); ok {
			cancel.(context.CancelCauseFunc)(errStopped)
		}
	}
}

// awaitHalt is interrupt for a stop that another node has taken.
func (a *Agent) awaitHalt(work context.Context, id string, stop context.CancelCauseFunc) {
	for {
		select {
		case <-work.Done():
			return
		case <-time.After(time.Second):
		}
		if s, err := store.Read(work, a.opts.Store, func(tx store.Tx) (*state, error) { return load(tx, id) }); err == nil && s.halt != nil {
			stop(errStopped)
		}
	}
}

// onlyOffers reports a run that is done but for a question that the person is free to ignore.
// To call that stopped would suggest that their latest request was.
func (s *state) onlyOffers() bool {
	return s.next() == moveTell && s.any(in(asked)) && !s.asksWhich() && !s.any(in(delegated)) &&
		!s.any(func(st *step) bool { return st.waiting() && (st.round != nil || st.gated) })
}
