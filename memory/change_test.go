package memory

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
)

func TestWhatANewFactReplaces(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"I love jazz", "I don't like jazz anymore"}:                     true,
		{"I love jazz music", "I used to like jazz"}:                     true,
		{"I work at Acme", "I work at Globex"}:                           true,
		{"I'm vegan", "I'm not vegan anymore"}:                           true,
		{"我喜欢喝茶", "我不喜欢茶了"}:                                              true,
		{"I love jazz", "I love opera"}:                                  false,
		{"I love coffee", "I hate iced coffee"}:                          false,
		{"I love jazz", "my son hates jazz"}:                             false,
		{"I'm allergic to prawns", "I love prawns"}:                      false,
		{"I'm allergic to eggs and soy", "I'm not allergic to eggs now"}: false,
	} {
		_, outdated := compare(Fact{Text: pair[1]}, Statement{}, []Fact{{Text: pair[0]}})
		assert.Equal(t, want, len(outdated) == 1, pair)
	}
}

// randomVectors is an embedding model that takes no time.
type randomVectors struct {
	model.Model
	calls int
}

func (*randomVectors) Embedder(context.Context) (model.Info, error) { return model.Info{}, nil }

func (r *randomVectors) Embed(_ context.Context, texts []string) ([][]float32, error) {
	r.calls++
	random, vectors := rand.New(rand.NewPCG(1, uint64(r.calls))), make([][]float32, len(texts))
	for i := range vectors {
		vectors[i] = make([]float32, 768)
		for j := range vectors[i] {
			vectors[i][j] = float32(random.NormFloat64() / 27.7)
		}
	}
	return vectors, nil
}

func filled(tb testing.TB, count int) (*Memory, *randomVectors) {
	tb.Helper()
	s, err := bolt.Open(filepath.Join(tb.TempDir(), "nod.db"), clock.At(time.Now()))
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, s.Close()) })
	var texts []Text
	require.NoError(tb, s.Update(tb.Context(), func(tx store.Tx) error {
		for i := range count {
			fact := Fact{ID: fmt.Sprintf("%020d", i), Text: fmt.Sprintf("shelf %d holds jars of kind %d", i, i%50)}
			texts = append(texts, Text{ID: fact.ID, Text: fact.Text})
			require.NoError(tb, store.Put(tx, FactKey("ann", fact.ID), fact))
		}
		return nil
	}))
	embedder := &randomVectors{}
	m := New(s, embedder)
	require.NoError(tb, m.Index(tb.Context(), Set{Owner: "ann"}, texts))
	return m, embedder
}

func TestOnlyActiveOwnersWithFactsCostAnything(t *testing.T) {
	m, embedder := filled(t, 5)
	before := embedder.calls
	_, err := m.Recall(t.Context(), "ben", "jars")
	require.NoError(t, err)
	assert.Equal(t, before, embedder.calls)
	assert.Empty(t, m.indexes)

	_, err = m.Recall(t.Context(), "ann", "jars")
	require.NoError(t, err)
	m.indexes[Set{Owner: "ann"}].evict.Reset(0)
	assert.Eventually(t, func() bool { m.mu.Lock(); defer m.mu.Unlock(); return len(m.indexes) == 0 }, time.Minute, time.Millisecond)
}

func BenchmarkRecallAmong10000(b *testing.B) {
	m, _ := filled(b, 10_000)
	recall := func() {
		found, err := m.Recall(b.Context(), "ann", "what is on shelf 4471?")
		require.NoError(b, err)
		require.NotEmpty(b, found)
	}
	recall()
	for b.Loop() {
		recall()
	}
}
