package ollama

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/model"
)

func TestOnARealOllama(t *testing.T) {
	address := os.Getenv("NOD_TEST_MODEL_URL")
	if address == "" {
		t.Skip("set NOD_TEST_MODEL_URL to an Ollama that has test-chat and test-embed")
	}
	c, err := New(Options{URL: address, Chat: "test-chat", Embed: "test-embed", KeepAlive: 24 * time.Hour})
	require.NoError(t, err)
	version, err := c.Version(t.Context())
	require.NoError(t, err)
	require.NoError(t, c.Warm(t.Context()))

	t.Run("an answer keeps to its format", func(t *testing.T) {
		request := ask("What is 2 + 3?")
		request.Format = json.RawMessage(`{"type":"object","required":["sum"],"properties":{"sum":{"type":"string","pattern":"^[0-9]$"}}}`)
		reply, err := c.Chat(t.Context(), request)
		require.NoError(t, err)
		assert.JSONEq(t, `{"sum":"5"}`, reply.Content)
	})
	t.Run("a tool is called", func(t *testing.T) {
		reply, err := c.Chat(t.Context(), askWithTool("What is the weather in Oslo?"))
		require.NoError(t, err)
		require.Len(t, reply.Calls, 1)
		assert.JSONEq(t, `{"place":"Oslo"}`, string(reply.Calls[0].Args))
		info, err := c.Chatter(t.Context())
		require.NoError(t, err)
		assert.Positive(t, info.ReadRate)
		t.Logf("Ollama %s: %+v, %+v", version, info, reply.Usage)
	})
	t.Run("an overlong prompt is refused", func(t *testing.T) {
		_, err := c.Chat(t.Context(), ask(strings.Repeat("word ", 9000)))
		assert.ErrorIs(t, err, model.ErrTooLong)
	})
	t.Run("embeddings match across languages", func(t *testing.T) {
		vectors, err := c.Embed(t.Context(), []string{"It is raining.", "下雨了。", strings.Repeat("Pay the invoice. ", 300), "👍"})
		require.NoError(t, err)
		var same, other float32
		for i, x := range vectors[0] {
			same, other = same+x*vectors[1][i], other+x*vectors[2][i]
		}
		assert.Greater(t, same, other+0.3)
	})
	t.Run("wrong models are named", func(t *testing.T) {
		wrong, err := New(Options{URL: address, Chat: "not-installed", Embed: "test-chat"})
		require.NoError(t, err)
		_, err = wrong.Chatter(t.Context())
		assert.ErrorIs(t, err, model.ErrMissing)
		_, err = wrong.Embedder(t.Context())
		assert.ErrorIs(t, err, model.ErrUnsupported)
	})
}
