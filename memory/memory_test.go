package memory_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/memory"
)

func TestRecallKeepsEssentialsAtHandAndFindsTheRest(t *testing.T) {
	s, err := bolt.Open(filepath.Join(t.TempDir(), "nod.db"), clock.At(time.Now()))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Close()) })
	server := fakeollama.New()
	t.Cleanup(server.Close)
	client, err := ollama.New(ollama.Options{URL: server.URL, Chat: fakeollama.ChatModel, Embed: fakeollama.EmbedModel})
	require.NoError(t, err)
	facts := []string{"我对海鲜过敏", "my bike is a green Brompton"}
	for i := range 20 {
		facts = append(facts, fmt.Sprintf("shelf %d holds jars", i))
	}
	for i, text := range facts {
		fact := memory.Fact{ID: fmt.Sprint(i), Text: text}
		require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error { return store.Put(tx, memory.FactKey("ann", fact.ID), fact) }))
	}
	m := memory.New(s, client)

	for _, change := range []func(){func() {}, func() { server.SetEmbedSize(96) }, server.Close} {
		change()
		found, err := m.Recall(t.Context(), "ann", "which bike is my bike")
		require.NoError(t, err)
		assert.Equal(t, facts[:2], []string{found[0].Text, found[1].Text})
	}
	others, err := m.Recall(t.Context(), "ben", "which bike is my bike")
	require.NoError(t, err)
	assert.Empty(t, others)
}
