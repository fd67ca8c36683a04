package memory

import (
	"context"
	"encoding/binary"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/philippgille/chromem-go"

	"github.com/nod/nod/internal/store"
)

// batchSize is how many texts are embedded at once, and so the most that a search waits for.
const batchSize = 32

func (s Set) prefix() string              { return "vector" + s.Kind + "/" + s.Owner + "/" }
func (s Set) key(id, space string) string { return s.prefix() + id + "/" + space }

// Index makes the vectors that a set lacks, and returns when all are stored. Search does not need it.
func (m *Memory) Index(ctx context.Context, set Set, texts []Text) error {
	if len(texts) == 0 {
		return nil
	}
	q, err := m.embedQuery(ctx, texts[0].Text)
	if err != nil {
		return err
	}
	missing, err := store.Read(ctx, m.store, func(tx store.Tx) (missing []Text, err error) {
		for _, text := range texts {
			data, getErr := tx.Get(set.key(text.ID, q.space))
			if err = errors.Join(err, getErr); data == nil {
				missing = append(missing, text)
			}
		}
		return missing, err
	})
	if err != nil {
		return err
	}
	return m.embed(ctx, set, q.space, missing)
}

// Drop deletes the vectors of some of a set's texts, or with no ids of all. A search makes again those it needs.
func (m *Memory) Drop(ctx context.Context, set Set, ids ...string) error {
	m.release(set)
	given := setOf(ids)
	return m.sweep(ctx, set, func(id, _ string) bool { return len(ids) == 0 || given[id] })
}

// load adds to a collection the stored vectors that it lacks, and returns the texts that have none.
func (m *Memory) load(ctx context.Context, x *index) (missing []Text, err error) {
	if len(x.lacking) == 0 {
		return nil, nil
	}
	err = m.store.View(ctx, func(tx store.Tx) error {
		for id := range x.lacking {
			data, err := tx.Get(x.set.key(id, x.space))
			if err != nil {
				return err
			}
			if data == nil {
				missing = append(missing, Text{ID: id, Text: x.texts[id]})
				continue
			}
			vector := make([]float32, len(data)/4)
			if _, err := binary.Decode(data, binary.LittleEndian, vector); err != nil {
				return err
			}
			if err := x.collection.AddDocument(ctx, chromem.Document{ID: id, Embedding: vector}); err != nil {
				return err
			}
			delete(x.lacking, id)
		}
		return nil
	})
	return missing, err
}

// fill makes vectors in the background. Later searches find them in the store.
func (m *Memory) fill(ctx context.Context, x *index, texts []Text) {
	if !x.filling.CompareAndSwap(false, true) {
		return
	}
	space := x.space
	go func() {
		defer x.filling.Store(false)
		if err := m.embed(context.WithoutCancel(ctx), x.set, space, texts); err != nil {
			slog.Debug("cannot rebuild an index", "error", err)
		}
	}()
}

func (m *Memory) embed(ctx context.Context, set Set, space string, texts []Text) error {
	for batch := range slices.Chunk(texts, batchSize) {
		plain := make([]string, len(batch))
		for i, text := range batch {
			plain[i] = text.Text
		}
		vectors, err := m.model.Embed(ctx, plain)
		if err != nil {
			return err
		}
		err = m.store.Update(ctx, func(tx store.Tx) (err error) {
			for i, text := range batch {
				data, _ := binary.Append(nil, binary.LittleEndian, vectors[i])
				err = errors.Join(err, tx.Put(set.key(text.ID, space), data))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *Memory) sweep(ctx context.Context, set Set, unwanted func(id, space string) bool) error {
	keys, err := store.Read(ctx, m.store, func(tx store.Tx) (keys []string, err error) {
		err = tx.Scan(set.prefix(), func(key string, _ []byte) bool {
			if id, space, _ := strings.Cut(key[len(set.prefix()):], "/"); !strings.Contains(space, "/") && unwanted(id, space) {
				keys = append(keys, key)
			}
			return true
		})
		return keys, err
	})
	if err != nil || len(keys) == 0 {
		return err
	}
	return m.store.Update(ctx, func(tx store.Tx) (err error) {
		for _, key := range keys {
			err = errors.Join(err, tx.Delete(key))
		}
		return err
	})
}
