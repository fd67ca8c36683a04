package fakeollama

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func post(t *testing.T, s *Server, route, body string) (int, string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/api/"+route, strings.NewReader(body))
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, string(text)
}

func TestItRefusesWhatOllamaRefuses(t *testing.T) {
	s := New()
	defer s.Close()
	s.Respond(func(Request) Answer { return Answer{Content: "hi"} })
	const hello = `"messages":[{"role":"user","content":"hello there"}]`
	for body, want := range map[string]int{
		`{"model":"fake-chat",` + hello + `}`:                                          200,
		`{"model":"absent",` + hello + `}`:                                             404,
		`{"model":"fake-embed",` + hello + `}`:                                         400,
		`{"model":"fake-chat","messages":"hello"}`:                                     400,
		`{"model":"fake-chat","think":true,` + hello + `}`:                             400,
		`{"model":"fake-chat","truncate":false,"options":{"num_ctx":4},` + hello + `}`: 400,
		`{"model":"fake-chat","format":{"pattern":"^\\d$"},` + hello + `}`:             500,
	} {
		status, _ := post(t, s, "chat", body)
		assert.Equal(t, want, status, body)
	}
	assert.Len(t, s.Requests(), 1)
}

func TestTheQueueAnswersBeforeTheFunction(t *testing.T) {
	s := New()
	defer s.Close()
	s.Respond(func(r Request) Answer { return Answer{Content: "you said " + r.Last().Content} })
	s.Queue(Answer{Content: "from the queue"})
	for _, want := range []string{"from the queue", "you said hi"} {
		_, text := post(t, s, "chat", `{"model":"fake-chat","stream":false,"messages":[{"role":"user","content":"hi"}]}`)
		assert.Contains(t, text, want)
	}
}

func TestSimilarTextsAreNear(t *testing.T) {
	nearness := func(a, b string) (dot float32) {
		other := vector(b, 256)
		for i, x := range vector(a, 256) {
			dot += x * other[i]
		}
		return dot
	}
	assert.InDelta(t, 1, nearness("👍", "👍"), 1e-5)
	assert.Greater(t, nearness("rain in Oslo", "Is it raining in Oslo?"), nearness("rain in Oslo", "call my dentist")+0.3)
	assert.Greater(t, nearness("明天会下雨吗", "今天下雨吗"), nearness("明天会下雨吗", "给牙医打电话")+0.3)
}
