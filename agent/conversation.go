package agent

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
)

// A conversation is two lists, both keyed by turn: the id of every run, and a place for each that has not ended.
func turnPrefix(conversation string) string  { return "turn/" + conversation + "/" }
func placePrefix(conversation string) string { return "place/" + conversation + "/" }

// place is where an open run stands. Of the queued runs only the first advances. Commands,
// taps and schedules are never queued, so that they do not wait for a slow model.
type place struct {
	Run    string `json:"run"`
	Queued bool   `json:"queued,omitempty"`
	// Plan reports a run with a checklist, which a later message may steer.
	Plan bool `json:"plan,omitempty"`
	// Until is when a parked run wakes by itself.
	Until time.Time `json:"until,omitzero"`
}

// receive stores a new run as its conversation's next turn. It returns nil for a known one.
func (a *Agent) receive(tx store.Tx, run Run) (*journal, error) {
	if known, err := tx.Get(runKey(run.ID)); known != nil || err != nil {
		return nil, err
	}
	prefix := turnPrefix(run.Conversation)
	turn, err := lastTurn(tx, run.Conversation)
	run.Turn = turn + 1
	run.At, run.Variant = a.opts.Clock.Now().UTC(), a.opts.Planner.VariantOf(run.Conversation)
	err = errors.Join(err, store.Put(tx, runKey(run.ID), run), store.Put(tx, numbered(prefix, run.Turn), run.ID))
	for _, file := range run.Files {
		err = errors.Join(err, memory.KeepDocument(tx, run.Owner, memory.Document{Name: file.Name, Path: file.Path, At: run.At}))
	}
	j := &journal{state: &state{Run: run}, agent: a, tx: tx}
	j.index()
	return j, errors.Join(err, j.err)
}

func lastTurn(tx store.Tx, conversation string) (turn int, err error) {
	prefix := turnPrefix(conversation)
	err = tx.ScanBack(prefix, func(key string, _ []byte) bool {
		turn, _ = strconv.Atoi(strings.TrimPrefix(key, prefix))
		return false
	})
	return turn, err
}

func (j *journal) placeKey() string { return numbered(placePrefix(j.Conversation), j.Turn) }

func (j *journal) enter() error {
	if j.Request != nil || !j.Due.IsZero() || j.Parent != nil {
		j.wake()
		return j.err
	}
	j.check(store.Put(j.tx, j.placeKey(), place{Run: j.ID, Queued: true}))
	j.wakeFirst()
	running, err := runningPlan(j.tx, j.Run)
	if j.check(err); running != nil || j.unheard() { // the message may be meant for it, or be a spoken "stop"
		j.wake()
	}
	return j.err
}

// waitsItsTurn reports a queued run that is not the first.
func waitsItsTurn(tx store.Tx, run Run) (bool, error) {
	places, err := store.List[place](tx, placePrefix(run.Conversation))
	return slices.IndexFunc(slices.DeleteFunc(places, func(p place) bool { return !p.Queued }), func(p place) bool { return p.Run == run.ID }) > 0, err
}

// wake has the run advance now, out of turn.
func (j *journal) wake() {
	if j.ended {
		return
	}
	j.keepPlace()
	j.check(j.tx.Enqueue(ids.Job(runJob, j.Conversation), j.ID, time.Time{}))
}

// keepPlace notes that the run is at work, in its turn or out of it.
func (j *journal) keepPlace() {
	own, _, err := store.Get[place](j.tx, j.placeKey())
	j.check(err)
	j.check(store.Put(j.tx, j.placeKey(), place{Run: j.ID, Queued: own.Queued, Plan: j.checklist != ""}))
}

// park gives up the turn. The run holds nothing until a tap or the given time wakes it.
func (j *journal) park(until time.Time) {
	j.check(store.Put(j.tx, j.placeKey(), place{Run: j.ID, Until: until, Plan: j.checklist != ""}))
	j.check(j.tx.Enqueue(ids.Job(runJob, j.Conversation), j.ID, until))
	j.wakeFirst()
}

func (j *journal) leave() {
	j.add(event{Kind: ended})
	if j.Parent != nil {
		j.handBack()
	} else {
		j.file()
	}
	j.check(j.tx.Delete(j.placeKey()))
	j.wakeFirst()
}

func (j *journal) wakeFirst() {
	var first place
	j.check(j.tx.Scan(placePrefix(j.Conversation), func(_ string, value []byte) bool {
		first = place{}
		j.check(json.Unmarshal(value, &first))
		return !first.Queued
	}))
	if first.Queued {
		j.check(j.tx.Enqueue(ids.Job(runJob, j.Conversation), first.Run, time.Time{}))
	}
}

// Working returns how many of a conversation's runs are neither over nor waiting for a person.
func (a *Agent) Working(tx store.Tx, conversation string) (int, error) {
	places, err := store.List[place](tx, placePrefix(conversation))
	return len(slices.DeleteFunc(places, func(p place) bool { return p.Until.After(a.opts.Clock.Now()) })), err
}

// runsBefore returns up to limit runs that came before one, newest first, back to the last fresh start.
func runsBefore(tx store.Tx, run Run, limit int) ([]Run, error) {
	var runs []Run
	// An erased run leaves a gap, though only where another began while it was under way.
	for turn := run.Turn - 1; turn > 0 && turn >= run.Turn-2*limit && len(runs) < limit; turn-- {
		if fresh, err := tx.Get(freshKey(run.Conversation, turn)); fresh != nil || err != nil {
			return runs, err
		}
		id, ok, err := store.Get[string](tx, numbered(turnPrefix(run.Conversation), turn))
		if ok {
			var other Run
			other, _, err = store.Get[Run](tx, runKey(id))
			runs = append(runs, other)
		}
		if err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// before is runsBefore with each run's events.
func before(tx store.Tx, run Run, limit int) ([]*state, error) {
	runs, err := runsBefore(tx, run, limit)
	states := make([]*state, len(runs))
	for i := 0; i < len(runs) && err == nil; i++ {
		states[i], err = load(tx, runs[i].ID)
	}
	if err != nil {
		return nil, err
	}
	return states, nil
}

// Reset starts a conversation afresh: its history is no longer read.
func (a *Agent) Reset(ctx context.Context, run Run) error {
	return a.atOnce(ctx, run, (*journal).reset)
}

func (j *journal) reset() (string, error) {
	return j.Lang.T("run.new"), errors.Join(
		store.Put(j.tx, freshKey(j.Conversation, j.Turn), true),
		store.Put(j.tx, summaryKey(j.Conversation), summary{Since: j.Turn, Through: j.Turn}))
}

func freshPrefix(conversation string) string        { return "fresh/" + conversation + "/" }
func freshKey(conversation string, turn int) string { return numbered(freshPrefix(conversation), turn) }
