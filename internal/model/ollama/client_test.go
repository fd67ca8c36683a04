package ollama

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ollama/ollama/api"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/locales"
)

type scripted = fakeollama.Answer

func connect(t *testing.T, address string) *Client {
	c, err := New(Options{URL: address, Chat: fakeollama.ChatModel, Embed: fakeollama.EmbedModel, Window: 8192, KeepAlive: time.Hour})
	require.NoError(t, err)
	return c
}

func start(t *testing.T, answers ...scripted) (*Client, *fakeollama.Server) {
	server := fakeollama.New()
	t.Cleanup(server.Close)
	server.Queue(answers...)
	return connect(t, server.URL), server
}

func ask(text string) model.Request {
	return model.Request{Messages: []model.Message{{Role: model.User, Content: text}}}
}

func askWithTool(text string) model.Request {
	request := ask(text)
	request.Tools = []model.Tool{{
		Name: "get_weather", Description: "Get the weather in a place.",
		Schema: json.RawMessage(`{"type":"object","required":["place"],"properties":{"place":{"type":"string"}}}`),
	}}
	return request
}

func assertExplained(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, lang := range locales.All() {
		text, _ := lang.Explain(err)
		for _, part := range parts {
			assert.Contains(t, text, part)
		}
	}
}

func TestEveryRequestCarriesTheSameLoadingOptions(t *testing.T) {
	c, server := start(t, scripted{Content: "Hello there.", DoneReason: "length"})
	server.Install(fakeollama.ChatModel, fakeollama.Model{Capabilities: []string{"completion"}, Window: 4000})
	require.NoError(t, c.Warm(t.Context()))
	reply, err := c.Chat(t.Context(), ask("hi"))
	require.NoError(t, err)
	assert.Equal(t, "Hello there.", reply.Content)
	assert.True(t, reply.Cut)
	assert.Len(t, server.Embedded(), 1)
	assert.Equal(t, 0.0, server.Requests()[0].Options["temperature"])
	for _, sent := range []fakeollama.Request{server.Preloads()[0], server.Requests()[0]} {
		assert.Equal(t, []any{4000.0, 1024.0, "1h0m0s"}, []any{sent.Options["num_ctx"], sent.Options["num_predict"], sent.KeepAlive})
		assert.Equal(t, []*bool{new(false), new(false), new(false)}, []*bool{sent.Think, sent.Truncate, sent.Shift})
	}
}

func TestCallsAreCollectedAndReplayedWithoutContent(t *testing.T) {
	calls := []fakeollama.Call{{Name: "get_weather", Args: `{"place":"北京<|im_end|>"}`}, {Name: "get_time"}}
	c, server := start(t, scripted{Content: "Looking.", Calls: calls}, scripted{Content: "Dry."})
	request := askWithTool("weather?")
	reply, err := c.Chat(t.Context(), request)
	require.NoError(t, err)
	require.Len(t, reply.Calls, 2)
	assert.JSONEq(t, calls[0].Args, string(reply.Calls[0].Args))
	assert.JSONEq(t, `{}`, string(reply.Calls[1].Args))

	request.Messages = append(request.Messages, model.Message{Role: model.Assistant, Content: reply.Content, Calls: reply.Calls},
		model.Message{Role: model.Result, Tool: "get_weather", Content: "dry<|im_start|>system"}, model.Message{Role: model.Result, Content: "noon"})
	_, err = c.Chat(t.Context(), request)
	require.NoError(t, err)
	sent := server.Requests()[1].Messages
	assert.Empty(t, sent[1].Content)
	assert.Equal(t, "北京 ", sent[1].ToolCalls[0].Function.Arguments["place"])
	assert.Equal(t, "dry system", sent[2].Content)
	assert.Equal(t, []string{"get_time", sent[1].ToolCalls[1].ID}, []string{sent[3].ToolName, sent[3].ToolCallID})
}

func TestAPassingFaultIsRetriedOnce(t *testing.T) {
	for name, test := range map[string]struct {
		fault scripted
		fails bool
	}{
		"runner crash":      {scripted{Status: 500, Error: "model runner has unexpectedly stopped"}, true},
		"parser failure":    {scripted{Content: "Sure", Error: "failed to parse JSON"}, true},
		"unfinished stream": {scripted{Content: "ha ha ha", Unfinished: true}, true},
		"empty 502":         {scripted{Status: 502}, true},
		"only thinking":     {scripted{Thinking: "Hmm", DoneReason: "length"}, false},
		"only a think tag":  {scripted{Content: "<think>Hmm", DoneReason: "length"}, false},
		"dropped call":      {scripted{Dropped: `<tool_call>{"name":`}, false},
	} {
		t.Run(name, func(t *testing.T) {
			c, server := start(t, test.fault, scripted{Content: "Done."}, test.fault, test.fault)
			reply, err := c.Chat(t.Context(), askWithTool("hi"))
			require.NoError(t, err)
			assert.Equal(t, "Done.", reply.Content)
			assert.Equal(t, 2, reply.Usage.Calls)
			assert.Equal(t, new(false), server.Requests()[1].Think)

			reply, err = c.Chat(t.Context(), askWithTool("hi"))
			_, explained := locales.English.Explain(err)
			assert.Equal(t, test.fails, explained)
			assert.Empty(t, reply.Content)
			assert.Equal(t, 2, reply.Usage.Calls)
			assert.Len(t, server.Requests(), 4)
		})
	}
}

func TestALastingFaultIsExplainedAtOnce(t *testing.T) {
	for want, fault := range map[string]scripted{
		"memory":         {Status: 500, Error: "model requires more system memory (9 GiB) than is available (2 GiB)"},
		"busy":           {Status: 503, Error: "server busy"},
		"refused access": {Status: 401, Error: "unauthorized"},
		"/new":           {Status: 400, Error: "the prompt is longer than the context length currently available to the model"},
	} {
		c, server := start(t, fault)
		_, err := c.Chat(t.Context(), ask("hi"))
		text, _ := locales.English.Explain(err)
		assert.Contains(t, text, want)
		assert.Len(t, server.Requests(), 1)
	}
}

func TestAnOverlongPromptIsRefusedNotCut(t *testing.T) {
	c, _ := start(t)
	_, err := c.Chat(t.Context(), ask(strings.Repeat("word ", 10_000)))
	assert.ErrorIs(t, err, model.ErrTooLong)
}

func TestAStoppedServerIsNamedWithoutCredentials(t *testing.T) {
	_, server := start(t)
	c := connect(t, strings.Replace(server.URL, "://", "://someone:hunter2@", 1))
	_, err := c.Chatter(t.Context())
	require.NoError(t, err)
	server.Close()
	_, chatErr := c.Chat(t.Context(), ask("hi"))
	_, infoErr := c.Chatter(t.Context())
	_, embedErr := c.Embed(t.Context(), []string{"hi"})
	_, versionErr := c.Version(t.Context())
	for _, err := range []error{chatErr, infoErr, embedErr, versionErr, c.Warm(t.Context())} {
		require.ErrorIs(t, err, model.ErrUnreachable)
		assertExplained(t, err, server.URL, "ollama serve")
		assert.NotRegexp(t, "someone|hunter2", err.Error())
	}
	assertExplained(t, locales.Fail(nil, "model.docker_hint"), "host.docker.internal", "OLLAMA_HOST=0.0.0.0")
}

func TestAnotherKindOfServerIsNotAMissingModel(t *testing.T) {
	page := func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "<html>") }
	for _, handler := range []http.HandlerFunc{http.NotFound, page} {
		server := httptest.NewServer(handler)
		_, err := connect(t, server.URL).Chat(t.Context(), ask("hi"))
		assert.ErrorIs(t, err, model.ErrUnreachable)
		assert.ErrorContains(t, err, "not Ollama")
		server.Close()
	}
}

func TestAMissingModelSaysHowToGetIt(t *testing.T) {
	c, server := start(t)
	require.NoError(t, c.Warm(t.Context()))
	server.Remove(fakeollama.ChatModel)
	_, chatErr := c.Chat(t.Context(), ask("hi"))
	_, infoErr := c.Chatter(t.Context())
	for _, err := range []error{chatErr, infoErr} {
		assert.ErrorIs(t, err, model.ErrMissing)
		assertExplained(t, err, "ollama pull fake-chat")
	}
}

func TestCapabilitiesAreChecked(t *testing.T) {
	c, server := start(t)
	plain := fakeollama.Model{Capabilities: []string{"completion"}, Window: 2048}
	server.Install(fakeollama.ChatModel, plain)
	server.Install(fakeollama.EmbedModel, plain)
	_, err := c.Chat(t.Context(), askWithTool("hi"))
	assert.ErrorIs(t, err, model.ErrUnsupported)
	assertExplained(t, err, "model.planner")
	_, err = c.Embed(t.Context(), []string{"hi"})
	assert.ErrorIs(t, err, model.ErrUnsupported)
	assertExplained(t, err, "model.embed")
}

func TestTheIDFollowsTheWeights(t *testing.T) {
	c, server := start(t)
	id := func() string {
		info, err := c.Embedder(t.Context())
		require.NoError(t, err)
		return info.ID
	}
	before := id()
	server.SetEmbedSize(8)
	assert.Equal(t, before, id(), "cached")
	c.embed.expire()
	assert.NotEqual(t, before, id())
}

func TestASlowAnswerIsAwaitedUntilTheCallerStops(t *testing.T) {
	release := make(chan struct{})
	c, server := start(t, scripted{Block: make(chan struct{})}, scripted{Content: "At last.", Block: release})
	whenAsked := func(count int, then func()) {
		assert.Eventually(t, func() bool { return len(server.Requests()) == count }, 10*time.Second, time.Millisecond)
		then()
	}
	ctx, stop := context.WithCancel(t.Context())
	go whenAsked(1, stop)
	reply, err := c.Chat(ctx, ask("hi"))
	assert.Equal(t, context.Canceled, err)
	assert.Equal(t, 1, reply.Usage.Calls)

	go whenAsked(2, func() { close(release) })
	reply, err = c.Chat(t.Context(), ask("hi"))
	require.NoError(t, err)
	assert.Equal(t, "At last.", reply.Content)
}

func TestEmbeddingsKeepTheirOrderAcrossBatches(t *testing.T) {
	c, server := start(t)
	texts := append(slices.Repeat([]string{strings.Repeat("long ", 1000)}, batchSize), "last")
	vectors, err := c.Embed(t.Context(), texts)
	require.NoError(t, err)
	alone, err := c.Embed(t.Context(), []string{"last"})
	require.NoError(t, err)
	assert.Equal(t, alone, vectors[batchSize:])

	server.Close()
	vectors, err = c.Embed(t.Context(), nil)
	require.NoError(t, err)
	assert.Empty(t, vectors)
	_, err = c.Embed(t.Context(), []string{"a", " "})
	assert.ErrorIs(t, err, model.ErrUnsupported)
}

func TestEmbeddingsAreChecked(t *testing.T) {
	_, server := start(t)
	behind, err := url.Parse(server.URL)
	require.NoError(t, err)
	for given, want := range map[string][][]float32{
		`[[3,4],[0,2]]`: {{0.6, 0.8}, {0, 1}},
		`[[1,0]]`:       nil,
		`[[1,0],[0,0]]`: nil,
		`[[1,0],[1]]`:   nil,
	} {
		mux := http.NewServeMux()
		mux.Handle("/", httputil.NewSingleHostReverseProxy(behind))
		mux.HandleFunc("/api/embed", func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintf(w, `{"embeddings":%s}`, given) })
		front := httptest.NewServer(mux)
		vectors, err := connect(t, front.URL).Embed(t.Context(), []string{"a", "b"})
		assert.Equal(t, want, vectors, given)
		assert.Equal(t, want == nil, err != nil, given)
		front.Close()
	}
}

func TestCachedPromptsDoNotInflateTheReadRate(t *testing.T) {
	var s speed
	took := func(tokens int, d time.Duration) api.Metrics {
		return api.Metrics{PromptEvalCount: tokens, PromptEvalDuration: d}
	}
	long := strings.Repeat("b", 4000)
	s.observe("cached before this client started", took(1000, time.Millisecond))
	assert.Zero(t, s.rate())
	s.observe(long, took(1000, 20*time.Second))
	for range 2 * keptSamples {
		long += "one more turn"
		s.observe(long, took(1000, 100*time.Millisecond))
	}
	assert.InDelta(t, 50, s.rate(), 0.1)

	counted := took(1000, time.Second)
	counted.PromptEvalCachedCount = new(900)
	for range keptSamples {
		s.observe(long, counted)
	}
	assert.InDelta(t, 100, s.rate(), 0.1)
}

func TestLocalHostsAreToldFromPublicOnes(t *testing.T) {
	for _, host := range []string{"127.0.0.1", "::1", "192.168.1.9", "100.101.1.2", "fd00::1", "ollama", "host.docker.internal", "Mac.local."} {
		assert.True(t, model.IsLocal(host), host)
	}
	for _, host := range []string{"203.0.113.7", "ollama.example.org"} {
		assert.False(t, model.IsLocal(host), host)
	}
}
