package memory

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/philippgille/chromem-go"
)

// idleFor is how long an unused index stays in memory.
const idleFor = 15 * time.Minute

// index is a set's keywords and chromem collection, built at first use from vectors in the store.
// chromem's own files are not used: one damaged file keeps its whole database from opening.
type index struct {
	sync.Mutex
	set    Set
	evict  *time.Timer
	texts  map[string]string
	byWord map[string][]string

	space      string
	collection *chromem.Collection
	// lacking holds the texts that are not in the collection, and dropped those that should no longer be.
	lacking map[string]bool
	dropped []string
	// filling is set while vectors are made in the background.
	filling atomic.Bool
	// facts are the decoded records of a set of facts.
	facts atomic.Pointer[snapshot]
}

// index returns a set's index, and puts off its eviction.
func (m *Memory) index(set Set) *index {
	m.mu.Lock()
	defer m.mu.Unlock()
	if x := m.indexes[set]; x != nil {
		x.evict.Reset(idleFor)
		return x
	}
	x := &index{set: set, texts: map[string]string{}, byWord: map[string][]string{}, lacking: map[string]bool{}}
	x.evict = time.AfterFunc(idleFor, func() { m.release(set) })
	m.indexes[set] = x
	return x
}

func (m *Memory) release(set Set) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if x := m.indexes[set]; x != nil {
		x.evict.Stop()
		delete(m.indexes, set)
	}
}

// hold makes an index's keywords those of exactly these texts, and notes what its collection must catch up on.
func (x *index) hold(texts []Text) {
	for _, text := range texts {
		if _, ok := x.texts[text.ID]; ok {
			continue
		}
		x.texts[text.ID], x.lacking[text.ID] = text.Text, true
		for _, keyword := range indexed(text.Text) {
			x.byWord[keyword] = append(x.byWord[keyword], text.ID)
		}
	}
	if len(x.texts) == len(texts) {
		return
	}
	wanted := make(map[string]bool, len(texts))
	for _, text := range texts {
		wanted[text.ID] = true
	}
	touched := map[string]bool{}
	for id, text := range x.texts {
		if wanted[id] {
			continue
		}
		for _, keyword := range indexed(text) {
			touched[keyword] = true
		}
		delete(x.texts, id)
		delete(x.lacking, id)
		x.dropped = append(x.dropped, id)
	}
	for keyword := range touched {
		x.byWord[keyword] = slices.DeleteFunc(x.byWord[keyword], func(id string) bool { return !wanted[id] })
	}
}

// nearest returns the similarity of the texts that are nearest to a query.
func (m *Memory) nearest(ctx context.Context, x *index, q query, limit int) (map[string]float64, error) {
	const spare = 50 // keywords may lift one of these above the nearest
	if err := m.catchUp(ctx, x, q.space); err != nil || x.collection.Count() == 0 {
		return nil, err
	}
	results, err := x.collection.QueryEmbedding(ctx, q.vector, min(limit+spare, x.collection.Count()), nil, nil)
	near := make(map[string]float64, len(results))
	for _, result := range results {
		near[result.ID] = float64(result.Similarity)
	}
	return near, err
}

// catchUp brings an index's collection up to date with its texts and with the embedding model.
func (m *Memory) catchUp(ctx context.Context, x *index, space string) error {
	stale := x.space != space || len(x.dropped) > 0
	if x.space != space {
		// With no function of its own, chromem would send texts to OpenAI.
		never := func(context.Context, string) ([]float32, error) { return nil, errors.New("vectors are supplied") }
		collection, err := chromem.NewDB().CreateCollection("texts", nil, never)
		if err != nil {
			return err
		}
		x.space, x.collection = space, collection
		for id := range x.texts {
			x.lacking[id] = true
		}
	}
	if len(x.dropped) > 0 {
		if err := x.collection.Delete(ctx, nil, nil, x.dropped...); err != nil {
			return err
		}
		x.dropped = nil
	}
	if stale {
		err := m.sweep(ctx, x.set, func(id, itsSpace string) bool { _, held := x.texts[id]; return !held || itsSpace != space })
		if err != nil {
			return err
		}
	}
	missing, err := m.load(ctx, x)
	if err != nil || len(missing) == 0 {
		return err
	}
	if len(missing) > batchSize {
		m.fill(ctx, x, missing)
		return nil
	}
	if err := m.embed(ctx, x.set, space, missing); err != nil {
		return err
	}
	_, err = m.load(ctx, x)
	return err
}
