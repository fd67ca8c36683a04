package agent

import (
	"slices"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
)

// Task names the scheduled request that started a run.
type Task struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

// frame puts a scheduled request's name above what it says. A failure is told once, until the request works again.
func (j *journal) frame(all []utterance, caller tools.Caller) []utterance {
	if j.Task == nil || len(j.said) > 0 {
		return all
	}
	key := schedule.FailingKey(j.Owner, j.Task.ID)
	toldBefore, _, err := store.Get[bool](j.tx, key)
	j.check(err)
	heading := j.Lang.T("task.heading", "Title", j.Task.Title)
	switch fails := j.last().Failed || slices.ContainsFunc(all, func(u utterance) bool { return u.failure }); {
	case !fails:
		j.check(j.tx.Delete(key))
	case toldBefore:
		all = slices.DeleteFunc(all, func(u utterance) bool { return u.failure || j.last().Failed })
	default:
		j.check(store.Put(j.tx, key, true))
		heading = j.Lang.T("task.failed", "Title", j.Task.Title)
	}
	if schedule.Late(j.Due, caller.Now) {
		heading += "\n" + j.Lang.T("task.late", "When", when.Describe(j.Due, caller.Now, j.Lang))
	}
	if i := slices.IndexFunc(all, func(u utterance) bool { return u.text != "" }); i >= 0 && !all[i].markdown {
		all[i].text = heading + "\n\n" + all[i].text
	} else if i >= 0 {
		all = slices.Insert(all, 0, utterance{text: heading})
	}
	return all
}

// AtWork reports whether any of some runs of a conversation is neither over nor waiting for a person.
func (a *Agent) AtWork(tx store.Tx, conversation string, runs []Run) (bool, error) {
	places, err := store.List[place](tx, placePrefix(conversation))
	return slices.ContainsFunc(places, func(p place) bool {
		return !p.Until.After(a.opts.Clock.Now()) && slices.ContainsFunc(runs, func(run Run) bool { return run.ID == p.Run })
	}), err
}

// triesMatter reports a sub-agent that has said or changed something, or yet may. Only its parent leads to it.
func (j *journal) triesMatter() bool {
	return slices.ContainsFunc(j.withTries()[1:], func(try *state) bool { return !try.ended || len(try.said) > 0 || try.any((*step).changed) })
}

// erase removes a scheduled run that had nothing to say, so that a watch's checks neither fill the store nor crowd out the history.
func (j *journal) erase() {
	for _, try := range j.tries {
		j.otherIfKept(try, (*journal).remove)
	}
	j.remove()
	j.recount(j.unindex(), nil)
}
