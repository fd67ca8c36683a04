package route_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/model/ollama"
	"github.com/nod/nod/tools"
)

func specs(t *testing.T) []tools.Spec {
	t.Helper()
	examples, err := tools.ParseExamples("feed the goats\ngive the goats some hay\ngoats need feeding\n喂山羊\n给山羊加点草料", nil)
	require.NoError(t, err)
	return []tools.Spec{{Name: "feed_goats", Examples: examples}, {Name: "tune_piano", Description: "Book a piano tuner for an upright piano."}}
}

func serve(t *testing.T) (*fakeollama.Server, model.Model) {
	t.Helper()
	server := fakeollama.New()
	t.Cleanup(server.Close)
	client, err := ollama.New(ollama.Options{URL: server.URL, Chat: fakeollama.ChatModel, Embed: fakeollama.EmbedModel})
	require.NoError(t, err)
	return server, client
}

func TestWordsAloneServeWhileTheModelIsDown(t *testing.T) {
	server, client := serve(t)
	server.Close()
	router := route.New(specs(t), client, t.TempDir())

	require.Error(t, router.Prepare(t.Context(), nil))

	ranked := router.Rank(t.Context(), "please feed my goats", "给山羊喂点草料", "tell me a joke", "I need a piano tuner")
	assert.Equal(t, "feed_goats", ranked[0].Top())
	assert.Equal(t, "feed_goats", ranked[1].Top())
	assert.Equal(t, route.Talk, ranked[2].Top())
	assert.Equal(t, "tune_piano", ranked[3].Top(), "a tool without examples goes by its description")
	assert.Equal(t, "feed the goats", router.Nearest(ranked[0], "feed_goats")[0].Text)
}

func TestExamplesAreEmbeddedOnceForEachModel(t *testing.T) {
	server, client := serve(t)
	dir := t.TempDir()
	require.NoError(t, route.New(specs(t), client, dir).Prepare(t.Context(), nil))
	embedded := len(server.Embedded())

	again := route.New(specs(t), client, dir)
	require.NoError(t, again.Prepare(t.Context(), nil))
	assert.Len(t, server.Embedded(), embedded)

	server.SetEmbedSize(48)
	assert.Equal(t, "feed_goats", again.Rank(t.Context(), "feed the goats")[0].Top(), "vectors of another size are not used")
}

func TestALessonHoldsForTheSameWording(t *testing.T) {
	_, client := serve(t)
	router := route.New(specs(t), client, t.TempDir())
	lessons := []route.Lesson{{Text: "do the usual at 5", Label: "feed_goats"}}
	ranked := router.Rank(t.Context(), "Do the usual at 7!", "do something else")

	label, ok := router.Recall(t.Context(), ranked[0], lessons)
	assert.True(t, ok)
	assert.Equal(t, "feed_goats", label)
	_, ok = router.Recall(t.Context(), ranked[1], lessons)
	assert.False(t, ok)
}
