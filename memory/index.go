package memory

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/philippgille/chromem-go"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
)

// indexes holds a chromem collection for each owner, built at first use from vectors in the store.
// chromem's own files are not used: one damaged file keeps its whole database from opening.
type indexes struct {
	store   store.Store
	model   model.Model
	byOwner sync.Map
}

type index struct {
	sync.Mutex
	// space names the embedding model and its size. Vectors of another are of no use.
	space      string
	collection *chromem.Collection
	held       map[string]bool
}

func vectorKey(owner, id, space string) string { return "vector/" + owner + "/" + id + "/" + space }

// nearest returns those of the facts that are nearest in meaning to a text.
func (x *indexes) nearest(ctx context.Context, owner string, facts []Fact, text string, limit int) ([]Fact, error) {
	info, err := x.model.Embedder(ctx)
	if err != nil {
		return nil, err
	}
	query, err := x.model.Embed(ctx, []string{text})
	if err != nil {
		return nil, err
	}
	entry, _ := x.byOwner.LoadOrStore(owner, &index{})
	own := entry.(*index)
	own.Lock()
	defer own.Unlock()
	if err := x.update(ctx, own, owner, ids.Of(info.Name, info.ID, fmt.Sprint(len(query[0]))), facts); err != nil {
		return nil, err
	}
	results, err := own.collection.QueryEmbedding(ctx, query[0], min(limit, own.collection.Count()), nil, nil)
	var found []Fact
	for _, result := range results {
		found = append(found, facts[slices.IndexFunc(facts, func(f Fact) bool { return f.ID == result.ID })])
	}
	return found, err
}

// update makes an index hold exactly these facts.
func (x *indexes) update(ctx context.Context, own *index, owner, space string, facts []Fact) error {
	if own.space != space {
		// With no function of its own, chromem would send texts to OpenAI.
		never := func(context.Context, string) ([]float32, error) { return nil, errors.New("vectors are supplied") }
		collection, err := chromem.NewDB().CreateCollection(owner, nil, never)
		if err != nil {
			return err
		}
		own.space, own.collection, own.held = space, collection, map[string]bool{}
	}
	wanted := make(map[string]bool, len(facts))
	var missing []Fact
	for _, fact := range facts {
		if wanted[fact.ID] = true; !own.held[fact.ID] {
			missing = append(missing, fact)
		}
	}
	for id := range own.held {
		if !wanted[id] {
			if err := own.collection.Delete(ctx, nil, nil, id); err != nil {
				return err
			}
			delete(own.held, id)
		}
	}
	for batch := range slices.Chunk(missing, 32) {
		vectors, err := x.vectors(ctx, owner, space, batch)
		if err != nil {
			return err
		}
		for i, fact := range batch {
			if err := own.collection.AddDocument(ctx, chromem.Document{ID: fact.ID, Embedding: vectors[i]}); err != nil {
				return err
			}
			own.held[fact.ID] = true
		}
	}
	return nil
}

// vectors reads the facts' vectors from the store, and makes and stores those that it lacks.
func (x *indexes) vectors(ctx context.Context, owner, space string, facts []Fact) ([][]float32, error) {
	vectors := make([][]float32, len(facts))
	var texts []string
	err := x.store.View(ctx, func(tx store.Tx) error {
		for i, fact := range facts {
			data, err := tx.Get(vectorKey(owner, fact.ID, space))
			if data == nil {
				texts = append(texts, fact.Text)
			} else {
				vectors[i] = make([]float32, len(data)/4)
				_, err = binary.Decode(data, binary.LittleEndian, vectors[i])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil || len(texts) == 0 {
		return vectors, err
	}
	made, err := x.model.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	return vectors, x.store.Update(ctx, func(tx store.Tx) error {
		for i, fact := range facts {
			if vectors[i] != nil {
				continue
			}
			vectors[i], made = made[0], made[1:]
			data, _ := binary.Append(nil, binary.LittleEndian, vectors[i])
			if err := tx.Put(vectorKey(owner, fact.ID, space), data); err != nil {
				return err
			}
		}
		return nil
	})
}
