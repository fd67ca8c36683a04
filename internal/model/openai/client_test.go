package openai

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	api "github.com/sashabaranov/go-openai"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/model"
)

const key = "key-of-the-test"

var hello = model.Request{Messages: []model.Message{{Role: model.User, Content: "hello"}}}

// serving returns a client of a server that wants the key, a known model, and a result for each call.
func serving(t *testing.T, o Options, answer func(http.ResponseWriter, api.ChatCompletionRequest)) *Client {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request api.ChatCompletionRequest
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
		open := map[string]bool{}
		for _, m := range request.Messages {
			for _, call := range m.ToolCalls {
				open[call.ID] = true
			}
			delete(open, m.ToolCallID)
		}
		switch {
		case r.URL.Path != "/v1/chat/completions":
			http.NotFound(w, r)
		case r.Header.Get("Authorization") != "Bearer "+key:
			refuse(w, http.StatusUnauthorized, "Incorrect API key provided: "+r.Header.Get("Authorization"))
		case request.Model != "known":
			refuse(w, http.StatusNotFound, "The model does not exist")
		case len(open) > 0:
			refuse(w, http.StatusBadRequest, "tool_calls must be followed by tool messages")
		default:
			answer(w, request)
		}
	}))
	t.Cleanup(server.Close)
	o.URL = server.URL + o.URL
	c, err := New(o)
	require.NoError(t, err)
	return c
}

func refuse(w http.ResponseWriter, status int, reason string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, `{"error":{"message":%q,"type":"invalid_request_error"}}`, reason)
}

func stream(w io.Writer, deltas ...string) {
	for _, delta := range deltas {
		fmt.Fprintf(w, "data: {\"choices\":[{\"delta\":%s}]}\n\n", delta)
	}
	fmt.Fprint(w, `data: {"choices":[{"delta":{},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":2}}`+"\n\ndata: [DONE]\n\n")
}

func TestCallsThatComeInPiecesAreJoined(t *testing.T) {
	c := serving(t, Options{URL: "/v1/chat/completions", Key: key, Chat: "openai:known"}, func(w http.ResponseWriter, _ api.ChatCompletionRequest) {
		stream(w, `{"content":"<think>hm</think>"}`,
			`{"tool_calls":[{"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\":"}}]}`,
			`{"tool_calls":[{"index":1,"id":"b","function":{"name":"two"}}]}`,
			`{"tool_calls":[{"index":0,"function":{"arguments":"1}"}}]}`)
	})
	reply, err := c.Chat(t.Context(), model.Request{Messages: []model.Message{
		hello.Messages[0], {Role: model.Assistant, Calls: []model.Call{{Name: "one"}, {Name: "two"}}}, {Role: model.Result, Content: "only one result"},
	}})
	require.NoError(t, err)
	assert.Empty(t, reply.Content)
	assert.Equal(t, []model.Call{{Name: "one", Args: []byte(`{"x":1}`)}, {Name: "two", Args: []byte("{}")}}, reply.Calls)
	assert.Equal(t, 9, reply.Usage.PromptTokens)
}

func TestARefusedParameterIsLeftOut(t *testing.T) {
	c := serving(t, Options{Key: key, Chat: "openai:known"}, func(w http.ResponseWriter, r api.ChatCompletionRequest) {
		if r.MaxCompletionTokens == 0 {
			refuse(w, http.StatusBadRequest, "Unsupported parameter: 'max_tokens' is not supported with this model.")
		} else {
			stream(w, `{"content":"Hi."}`)
		}
	})
	reply, err := c.Chat(t.Context(), hello)
	require.NoError(t, err)
	assert.Equal(t, "Hi.", reply.Content)
}

func TestFailuresAreNamedWithoutTheKey(t *testing.T) {
	for _, c := range []struct {
		options Options
		want    error
		says    string
	}{
		{Options{Key: "wrong-key", Chat: "openai:known"}, model.ErrUnreachable, "openai.key"},
		{Options{Key: key, Chat: "openai:absent"}, model.ErrMissing, "absent"},
		{Options{URL: "/other", Key: key, Chat: "openai:known"}, model.ErrUnreachable, "openai.url"},
		{Options{Key: key, Chat: "openai:known"}, nil, "broke off"},
	} {
		_, err := serving(t, c.options, func(w http.ResponseWriter, _ api.ChatCompletionRequest) {
			fmt.Fprint(w, `data: {"choices":[{"delta":{"content":"Half an"}}]}`+"\n\n")
		}).Chat(t.Context(), hello)
		require.ErrorContains(t, err, c.says)
		if c.want != nil {
			assert.ErrorIs(t, err, c.want)
		}
		assert.NotContains(t, err.Error(), c.options.Key)
	}
}

func TestRealModelThroughOllamasCompatibleAPI(t *testing.T) {
	address := os.Getenv("NOD_TEST_MODEL_URL")
	if address == "" {
		t.Skip("set NOD_TEST_MODEL_URL to an Ollama that has test-chat and test-embed")
	}
	c, err := New(Options{URL: address, Chat: "openai:test-chat", Embed: "openai:test-embed"})
	require.NoError(t, err)
	request := hello
	request.Format, request.MaxTokens = json.RawMessage(`{"type":"object","properties":{"mood":{"enum":["glad"]}},"required":["mood"]}`), 30
	reply, err := c.Chat(t.Context(), request)
	require.NoError(t, err)
	assert.JSONEq(t, `{"mood":"glad"}`, reply.Content)
	assert.Positive(t, reply.Usage.PromptTokens)
	vectors, err := c.Embed(t.Context(), []string{"rain", "下雨"})
	require.NoError(t, err)
	assert.Len(t, vectors, 2)
	_, err = c.Chatter(model.Named(t.Context(), "openai:absent"))
	assert.ErrorIs(t, err, model.ErrMissing)
}
