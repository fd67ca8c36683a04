package search_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakesearch"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/locales"
)

func standIns(t *testing.T) (*fakesearch.Server, search.Services) {
	s := fakesearch.New()
	t.Cleanup(s.Close)
	s.Set(fakesearch.Index{Answer: "42", Results: []fakesearch.Result{
		{Title: "First\n one", URL: "https://a.example/"}, {Title: "Again", URL: "https://a.example/"},
		{Title: "Script", URL: "javascript:x()"}, {Title: "Second", URL: "https://b.example/"},
	}})
	return s, search.Services{SearXNGURL: s.SearXNGURL + "/search/", SerpAPIURL: s.SerpAPIURL, SerpAPIKey: fakesearch.Key, WikipediaURL: s.WikipediaURL, ArxivURL: s.ArxivURL}
}

func TestTheNextProviderServesWhenOneFails(t *testing.T) {
	fake, services := standIns(t)
	want := search.Found{Provider: search.SearXNG, Answer: "42", Hits: []search.Hit{{Title: "First one", URL: "https://a.example/"}, {Title: "Second", URL: "https://b.example/"}}}
	found, failures := services.Web(t.Context(), "!!g a&b", locales.Chinese)
	assert.Equal(t, want, found)
	assert.Empty(t, failures)

	fake.Fail("searxng", http.StatusForbidden)
	found, failures = services.Web(t.Context(), "c", locales.English)
	want.Provider = search.SerpAPI
	assert.Equal(t, want, found)
	assert.Equal(t, "[SearXNG: no_json (HTTP 403)]", fmt.Sprint(failures))
	assert.Equal(t, []string{"searxng zh-CN: g a&b", "serpapi en: c"}, fake.Asked())
}

func TestAFailureHasItsCauseAndNoKey(t *testing.T) {
	fake, services := standIns(t)
	services.SearXNGURL, services.SerpAPIKey = "", "wrong"
	failure := func() string {
		found, failures := services.Web(t.Context(), "a", locales.English)
		assert.Empty(t, found.Provider)
		return fmt.Sprint(failures)
	}
	assert.Equal(t, "[SerpAPI: bad_key (HTTP 401)]", failure())
	fake.Fail("serpapi", http.StatusTooManyRequests)
	assert.Equal(t, "[SerpAPI: limited (HTTP 429)]", failure())
	fake.Close()
	assert.Equal(t, "[SerpAPI: unreachable (HTTP 0)]", failure())
}

func TestWikipediaServesWhenNoProviderIsSet(t *testing.T) {
	fake, services := standIns(t)
	services.SearXNGURL, services.SerpAPIKey = "", ""
	found, _ := services.Web(t.Context(), "水獭", locales.Chinese)
	require.Len(t, found.Hits, 2)
	assert.Equal(t, "First one", found.Hits[0].Title)
	assert.Equal(t, []string{"wikipedia zh: 水獭"}, fake.Asked())
}

func TestATopicStaysTextInAnArxivQuery(t *testing.T) {
	fake, services := standIns(t)
	for _, query := range []string{`(self-play) OR "go" cs.AI`, "see astro-ph/0601001"} {
		_, failure := services.Papers(t.Context(), query, true)
		require.Nil(t, failure)
	}
	assert.Equal(t, []string{`arxiv submittedDate: all:"self-play" AND all:"OR" AND all:"go" AND cat:cs.AI`, "arxiv submittedDate: astro-ph/0601001"}, fake.Asked())
}

func TestRecordedAnswers(t *testing.T) {
	dir := os.Getenv("NOD_TEST_DATA")
	if dir == "" {
		t.Skip("set NOD_TEST_DATA to the folder of public test files")
	}
	sample := func(name string) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.ServeFile(w, r, filepath.Join(dir, "api-samples", name))
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	for title, services := range map[string]search.Services{
		"What other shows": {SearXNGURL: sample("searxng/search.json")}, "Unix": {SerpAPIURL: sample("serpapi/google.json"), SerpAPIKey: "k"},
	} {
		found, failures := services.Web(t.Context(), "a", locales.English)
		require.Empty(t, failures)
		assert.Contains(t, found.Hits[0].Title, title)
		assert.NotEmpty(t, found.Hits[0].Snippet)
	}
	for name, count := range map[string]int{"empty": 0, "by_id": 1, "old_style_id": 1, "search": 10, "error": 0} {
		papers, failure := search.Services{ArxivURL: sample("arxiv/" + name + ".xml")}.Papers(t.Context(), "a", false)
		assert.Equal(t, name == "error", failure != nil, name)
		assert.Len(t, papers, count, name)
		for _, p := range papers {
			assert.Contains(t, p.URL, "https://arxiv.org/abs/")
			assert.NotEmpty(t, p.Authors)
			assert.NotZero(t, p.Published)
		}
	}
}
