// Package memory keeps what is known about a person or a channel, and finds what matters to a message.
package memory

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
)

// Fact is one thing that somebody said about themselves, in their words.
type Fact struct {
	ID   string    `json:"id"`
	Text string    `json:"text"`
	By   string    `json:"by,omitempty"`
	At   time.Time `json:"at"`
	// Until is when it stops being true, if it has an end.
	Until time.Time `json:"until,omitzero"`
	// Home reports that it shows the city of the person's Profile.
	Home bool `json:"home,omitempty"`
	// Runs are those that stated it.
	Runs []string `json:"runs,omitempty"`
	// Was holds the facts that it replaced, oldest first. They are never recalled.
	Was []Past `json:"was,omitempty"`
}

// Past is a fact that no longer holds.
type Past struct {
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

func (f Fact) holds(now time.Time) bool { return f.Until.IsZero() || now.Before(f.Until) }

// Profile holds the facts that code acts on.
type Profile struct {
	City string `json:"city,omitempty"`
	// Zone is an IANA name.
	Zone string `json:"zone,omitempty"`
	// Trip is a stay whose zone holds while it lasts.
	Trip *when.Stay `json:"trip,omitempty"`
}

// ProfileKey is where a person's Profile is stored.
func ProfileKey(person string) string { return "profile/" + person }

// LoadProfile returns a person's Profile, which may be empty.
func LoadProfile(ctx context.Context, s store.Store, person string) (Profile, error) {
	return store.Read(ctx, s, func(tx store.Tx) (Profile, error) {
		profile, _, err := store.Get[Profile](tx, ProfileKey(person))
		return profile, err
	})
}

// FactKey is where a Fact is stored. A fact's text never changes under its id.
func FactKey(owner, id string) string { return "fact/" + owner + "/" + id }

// Memory reads and searches facts. They are written as a tool's writes, through the gate.
type Memory struct {
	// Now tells which facts have expired. It may be replaced before first use.
	Now     func() time.Time
	store   store.Store
	model   model.Model
	floors  sync.Map
	mu      sync.Mutex
	indexes map[Set]*index
}

// New returns a memory on a store, searched with a model's embeddings.
func New(s store.Store, m model.Model) *Memory {
	return &Memory{Now: time.Now, store: s, model: m, indexes: map[Set]*index{}}
}

// Facts returns the facts that hold for an owner, newest first.
func (m *Memory) Facts(ctx context.Context, owner string) ([]Fact, error) {
	return store.Read(ctx, m.store, func(tx store.Tx) ([]Fact, error) { return current(tx, owner, m.Now()) })
}

func current(tx store.Tx, owner string, now time.Time) ([]Fact, error) {
	facts, err := store.List[Fact](tx, FactKey(owner, ""))
	if err != nil {
		return nil, fmt.Errorf("read facts: %w", err)
	}
	facts = slices.DeleteFunc(facts, func(f Fact) bool { return !f.holds(now) })
	slices.SortStableFunc(facts, func(a, b Fact) int { return b.At.Compare(a.At) })
	return facts, nil
}
