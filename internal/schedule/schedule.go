// Package schedule stores what is to happen later, and says when it is due.
package schedule

import (
	"encoding/json"
	"errors"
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
)

// Entry is one thing that happens at a time, or on a repeat.
type Entry struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Text is what the person sees of it. With no Tool, it is also the request that is run.
	Text string          `json:"text"`
	Tool string          `json:"tool,omitempty"`
	Args json.RawMessage `json:"args,omitempty"`

	When when.Reading `json:"when"`
	Next time.Time    `json:"next"`

	// Code fixes these when the entry is made. No model has a say in where it goes.
	Person      string       `json:"person"`
	Owner       string       `json:"owner"`
	Destination string       `json:"destination"`
	Lang        locales.Lang `json:"lang"`
}

// Key is where an entry is stored. With an empty id it is the prefix of an owner's entries.
func Key(owner, id string) string { return "schedule/" + owner + "/" + id }

// Job is the kind of job that wakes the entries of a destination's platform. Whoever writes
// an entry wakes that job with the entry's key, and Take then sets it to the right time.
func Job(destination string) string { return ids.Job("due", destination) }

// Take returns an entry if it is due, with Next as its due time, and moves it on or deletes it.
// However many times it was missed, it is due once.
func Take(tx store.Tx, key string, now time.Time) (Entry, bool, error) {
	entry, ok, err := store.Get[Entry](tx, key)
	if !ok || err != nil {
		return entry, false, err
	}
	if entry.Next.After(now) {
		return entry, false, tx.Enqueue(Job(entry.Destination), key, entry.Next)
	}
	later := entry
	if later.Next, ok = entry.When.Next(now); !ok || entry.When.Repeat == "" {
		return entry, true, tx.Delete(key)
	}
	return entry, true, errors.Join(store.Put(tx, key, later), tx.Enqueue(Job(entry.Destination), key, later.Next))
}
