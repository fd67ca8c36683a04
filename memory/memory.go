// Package memory keeps what is known about a person or a channel, and finds what matters to a message.
package memory

import (
	"context"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"time"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
)

// Fact is one thing that somebody said about themselves, in their words.
type Fact struct {
	ID   string    `json:"id"`
	Text string    `json:"text"`
	By   string    `json:"by,omitempty"`
	At   time.Time `json:"at"`
}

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

const (
	recalled     = 3
	maxEssential = 8
)

// essential marks what must never be missed. Embeddings do not reason: to them,
// "what should I order?" is no nearer to an allergy than to the weather.
var essential = regexp.MustCompile(`(?i)allerg|intoleran|c(o?)eliac|diabet|vegan|vegetarian|halal|kosher|pregnan|` +
	`(can'?t|cannot|don'?t|do not|never) (eat|drink|have)|call me|my name|过敏|不耐受|糖尿病|吃素|素食|清真|怀孕|忌口|不能[吃喝]|不[吃喝]|叫我|我叫`)

// Memory reads facts. They are written as a tool's writes, through the gate.
type Memory struct {
	store   store.Store
	indexes indexes
}

// New returns a memory on a store, searched with a model's embeddings.
func New(s store.Store, m model.Model) *Memory {
	return &Memory{store: s, indexes: indexes{store: s, model: m}}
}

// Facts returns all of an owner's facts, newest first.
func (m *Memory) Facts(ctx context.Context, owner string) ([]Fact, error) {
	facts, err := store.Read(ctx, m.store, func(tx store.Tx) ([]Fact, error) { return store.List[Fact](tx, FactKey(owner, "")) })
	if err != nil {
		return nil, fmt.Errorf("read facts: %w", err)
	}
	slices.SortFunc(facts, func(a, b Fact) int { return b.At.Compare(a.At) })
	return facts, nil
}

// Recall returns an owner's essential facts, and the few others that are nearest to a message.
func (m *Memory) Recall(ctx context.Context, owner, message string) ([]Fact, error) {
	facts, err := m.Facts(ctx, owner)
	if err != nil {
		return nil, err
	}
	var found, rest []Fact
	for _, fact := range facts {
		if essential.MatchString(fact.Text) && len(found) < maxEssential {
			found = append(found, fact)
		} else {
			rest = append(rest, fact)
		}
	}
	if len(rest) == 0 {
		return found, nil
	}
	near, err := m.indexes.nearest(ctx, owner, rest, message, recalled)
	if err != nil {
		slog.Debug("recalling by words alone", "error", err)
		near = byWords(rest, message, recalled)
	}
	return append(found, near...), nil
}

func byWords(facts []Fact, message string, limit int) []Fact {
	asked := words.Terms(message)
	shared := map[string]int{}
	for _, fact := range facts {
		for _, term := range words.Terms(fact.Text) {
			if slices.Contains(asked, term) {
				shared[fact.ID]++
			}
		}
	}
	slices.SortStableFunc(facts, func(a, b Fact) int { return shared[b.ID] - shared[a.ID] })
	return facts[:min(limit, len(facts))]
}
