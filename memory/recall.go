package memory

import (
	"context"
	"hash/maphash"
	"slices"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/store"
)

const (
	recalled     = 3
	maxEssential = 8
)

// These mark what must never be missed, the vital first. Embeddings do not reason:
// to them, "what should I order?" is no nearer to an allergy than to the weather.
var (
	vital     = lazy.Compile(`(?i)allerg|intoleran|co?eliac|diabet|pregnan|过敏|不耐受|糖尿病|怀孕`)
	essential = lazy.Compile(`(?i)vegan|vegetarian|halal|kosher|(can['’]?t|cannot|don['’]?t|do not|never) (eat|drink)|` +
		`call me|my name|^I live in|吃素|素食|清真|忌口|不能[吃喝]|不[吃喝]|叫我|我叫|^我住在`)
)

// snapshot is an owner's facts, decoded. It serves until their records change or one expires.
type snapshot struct {
	sum        uint64
	until      time.Time
	byID       map[string]Fact
	texts      []Text
	essentials []Fact
}

var seed = maphash.MakeSeed()

func (m *Memory) snapshot(ctx context.Context, owner string) (*snapshot, error) {
	return store.Read(ctx, m.store, func(tx store.Tx) (*snapshot, error) {
		var hash maphash.Hash
		hash.SetSeed(seed)
		count := 0
		err := tx.Scan(FactKey(owner, ""), func(_ string, value []byte) bool {
			_, _ = hash.Write(value)
			count++
			return true
		})
		if err != nil || count == 0 {
			return &snapshot{}, err
		}
		x, now := m.index(Set{Owner: owner}), m.Now()
		if s := x.facts.Load(); s != nil && s.sum == hash.Sum64() && (s.until.IsZero() || now.Before(s.until)) {
			return s, nil
		}
		facts, err := current(tx, owner, now)
		if err != nil {
			return nil, err
		}
		s := snapshotOf(facts)
		s.sum = hash.Sum64()
		x.facts.Store(s)
		return s, nil
	})
}

func snapshotOf(facts []Fact) *snapshot {
	s := &snapshot{byID: make(map[string]Fact, len(facts))}
	var lesser []Fact
	for _, fact := range facts {
		s.byID[fact.ID], s.texts = fact, append(s.texts, Text{ID: fact.ID, Text: fact.Text})
		if !fact.Until.IsZero() && (s.until.IsZero() || fact.Until.Before(s.until)) {
			s.until = fact.Until
		}
		if fact.Home || vital.MatchString(fact.Text) {
			s.essentials = append(s.essentials, fact)
		} else if len(lesser) < maxEssential && essential.MatchString(fact.Text) {
			lesser = append(lesser, fact)
		}
	}
	s.essentials = append(s.essentials[:min(len(s.essentials), 2*maxEssential)], lesser...)
	return s
}

// Recall returns an owner's essential facts, and the few others that bear on a message.
func (m *Memory) Recall(ctx context.Context, owner, message string) ([]Fact, error) {
	s, err := m.snapshot(ctx, owner)
	if err != nil {
		return nil, err
	}
	found := slices.Clone(s.essentials)
	if len(found) == len(s.texts) {
		return found, nil
	}
	for _, hit := range m.Search(ctx, Set{Owner: owner}, s.texts, message, len(found)+recalled) {
		if len(found) < len(s.essentials)+recalled && !slices.ContainsFunc(s.essentials, func(f Fact) bool { return f.ID == hit.ID }) {
			found = append(found, s.byID[hit.ID])
		}
	}
	return found, nil
}

// Find returns the facts that bear on a query, best first.
func (m *Memory) Find(ctx context.Context, owner, query string, limit int) ([]Fact, error) {
	s, err := m.snapshot(ctx, owner)
	if err != nil {
		return nil, err
	}
	var found []Fact
	for _, hit := range m.Search(ctx, Set{Owner: owner}, s.texts, query, limit) {
		found = append(found, s.byID[hit.ID])
	}
	return found, nil
}

// Meant returns the facts that a phrase such as "the rent thing" may mean, and whether the first surely is it.
func (m *Memory) Meant(ctx context.Context, owner, phrase string, limit int) (found []Fact, sure bool, err error) {
	const clearly = 0.08
	s, err := m.snapshot(ctx, owner)
	asked := keywords(phrase)
	if err != nil || len(asked) == 0 {
		return nil, false, err
	}
	hits := m.Search(ctx, Set{Owner: owner}, s.texts, phrase, limit)
	var worded []Fact
	for _, hit := range hits {
		if found = append(found, s.byID[hit.ID]); common(asked, indexed(hit.Text)) == len(asked) {
			worded = append(worded, s.byID[hit.ID])
		}
	}
	if len(worded) > 0 || len(hits) == 0 {
		return worded, len(worded) == 1, nil
	}
	return found, hits[0].Score >= clearly && (len(hits) == 1 || hits[0].Score >= 2*hits[1].Score) && !vital.MatchString(hits[0].Text), nil
}
