// Package schedule stores what is to happen later, and says when it is due.
package schedule

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
)

// Kind is what a person would call an entry.
type Kind string

// The kinds.
const (
	Reminder Kind = "reminder"
	// Task is a request that is made again each time.
	Task Kind = "task"
	// Watch checks a condition, and speaks only when that turns true.
	Watch Kind = "watch"
)

// Entry is one thing that happens at a time, or on a repeat.
type Entry struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Text is what the person sees of it. With no Tool and no Steps, it is also the request that is run.
	Text string          `json:"text"`
	Tool string          `json:"tool,omitempty"`
	Args json.RawMessage `json:"args,omitempty"`
	// Topic holds more words that a person may call it by.
	Topic string    `json:"topic,omitempty"`
	Made  time.Time `json:"made,omitzero"`
	Steps []Step    `json:"steps,omitempty"`

	When when.Reading `json:"when"`
	Next time.Time    `json:"next"`
	// Until, if set, ends a repeat.
	Until time.Time `json:"until,omitzero"`
	// Extra is one run outside the series, such as a trial.
	Extra time.Time  `json:"extra,omitzero"`
	Skips []Skip     `json:"skips,omitempty"`
	Trip  *when.Stay `json:"trip,omitempty"`
	// A paused entry waits for Resumes or, if that is zero, for the person.
	Paused  bool      `json:"paused,omitempty"`
	Resumes time.Time `json:"resumes,omitzero"`

	// Code fixes these when the entry is made. No model has a say in where it goes.
	Person      string       `json:"person"`
	Owner       string       `json:"owner"`
	Destination string       `json:"destination"`
	Lang        locales.Lang `json:"lang"`
}

// Step is one call of a stored plan.
type Step struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args,omitempty"`
}

// Skip is a stretch of time in which an entry does not run. Until is not part of it.
type Skip struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// Prefix is that of everybody's entries.
const Prefix = "schedule/"

// Key is where an entry is stored. With an empty id it is the prefix of an owner's entries.
func Key(owner, id string) string { return Prefix + owner + "/" + id }

// Job is the kind of job that wakes the entries of a destination's platform. Whoever writes
// an entry wakes that job with the entry's key, and Take then sets it to the right time.
func Job(destination string) string { return ids.Job("due", destination) }

// FailingKey marks a task whose failure has been told.
func FailingKey(owner, id string) string { return "failing/" + owner + "/" + id }

// Late reports a run that should say when it was due.
func Late(due, now time.Time) bool { return !due.IsZero() && now.Sub(due) > 2*time.Minute }

// Due returns when the entry next runs, or false if it is paused until further notice.
func (e Entry) Due() (time.Time, bool) {
	if !e.Extra.IsZero() {
		return e.Extra, true
	}
	return e.Next, !e.Paused || !e.Resumes.IsZero()
}

// After returns the entry's first occurrence after a time.
func (e Entry) After(t time.Time) (time.Time, bool) {
	for {
		next, ok := e.When.Next(t)
		if e.Trip != nil {
			next, ok = e.Trip.Next(e.When, t)
		}
		i := slices.IndexFunc(e.Skips, func(skip Skip) bool { return !next.Before(skip.From) && next.Before(skip.Until) })
		if !ok || i < 0 {
			return next, ok && (e.Until.IsZero() || next.Before(e.Until))
		}
		t = e.Skips[i].Until.Add(-time.Nanosecond)
	}
}

// Take returns an entry if it is due, with Next as its due time, and moves it on or deletes it.
// However many times it was missed, it is due once.
func Take(tx store.Tx, key string, now time.Time) (Entry, bool, error) {
	entry, ok, err := store.Get[Entry](tx, key)
	at, runs := entry.Due()
	if !ok || !runs || err != nil {
		return entry, false, err
	}
	if at.After(now) {
		return entry, false, tx.Enqueue(Job(entry.Destination), key, at)
	}
	later := entry
	if entry.Next = at; !entry.Extra.IsZero() {
		later.Extra = time.Time{}
	} else if later.Next, ok = entry.After(now); !ok || entry.When.Repeat == "" {
		return entry, true, errors.Join(tx.Delete(key), tx.Delete(FailingKey(entry.Owner, entry.ID)))
	} else {
		later.Paused, later.Resumes = false, time.Time{}
		later.Skips = slices.DeleteFunc(slices.Clone(entry.Skips), func(skip Skip) bool { return skip.Until.Before(now) })
	}
	next, _ := later.Due()
	return entry, true, errors.Join(store.Put(tx, key, later), tx.Enqueue(Job(entry.Destination), key, next))
}
