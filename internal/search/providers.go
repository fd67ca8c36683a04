package search

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/locales"
)

// tag is a language as SearXNG and Google spell it.
func tag(lang locales.Lang) string {
	if lang == locales.Chinese {
		return "zh-CN"
	}
	return "en"
}

func (s Services) searxng(ctx context.Context, query string, lang locales.Lang) (Found, *Failure) {
	var answer struct {
		Results []struct{ Title, Content, URL string }
		// An answer is a string in older releases, and an object in newer ones.
		Answers      []any
		Unresponsive []any `json:"unresponsive_engines"`
	}
	endpoint, err := url.Parse(s.SearXNGURL)
	if err != nil {
		return Found{}, &Failure{Service: SearXNG, Cause: unreachable}
	}
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/search") + "/search"
	// To SearXNG, a word that starts with "!" chooses an engine or redirects.
	terms := strings.Fields(query)
	for i, term := range terms {
		terms[i] = strings.TrimLeft(term, "!")
	}
	values := url.Values{"q": {strings.Join(terms, " ")}, "format": {"json"}, "language": {tag(lang)}}
	if failure := getJSON(ctx, SearXNG, endpoint.String(), values, &answer); failure != nil {
		return Found{}, failure.meaning(http.StatusForbidden, noJSON)
	}
	found := Found{Provider: SearXNG}
	for _, r := range answer.Results {
		found.Hits = append(found.Hits, Hit{r.Title, r.Content, r.URL})
	}
	if len(answer.Answers) > 0 {
		first := answer.Answers[0]
		found.Answer, found.AnswerURL = cmp.Or(field(first), field(first, "answer")), field(first, "url")
	}
	switch {
	case answer.Results == nil:
		return Found{}, &Failure{SearXNG, garbled, http.StatusOK}
	case len(found.Hits) == 0 && found.Answer == "" && len(answer.Unresponsive) > 0:
		return Found{}, &Failure{SearXNG, noEngines, http.StatusOK}
	}
	return found, nil
}

// field returns the string or number at a path in decoded JSON, or nothing.
func field(value any, path ...string) string {
	for _, name := range path {
		object, _ := value.(map[string]any)
		value = object[name]
	}
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	text, _ := value.(string)
	return text
}

func (s Services) serpapi(ctx context.Context, query string, lang locales.Lang) (Found, *Failure) {
	var answer struct {
		Metadata struct{ Status string }                 `json:"search_metadata"`
		Results  []struct{ Title, Snippet, Link string } `json:"organic_results"`
		// Each type of answer box has fields of its own.
		Box any `json:"answer_box"`
	}
	values := url.Values{"engine": {"google"}, "q": {query}, "hl": {strings.ToLower(tag(lang))}, "api_key": {s.SerpAPIKey}}
	if failure := getJSON(ctx, SerpAPI, s.SerpAPIURL, values, &answer); failure != nil {
		return Found{}, failure.meaning(http.StatusUnauthorized, badKey)
	}
	if answer.Metadata.Status != "Success" { // which it also is where nothing was found
		return Found{}, &Failure{SerpAPI, garbled, http.StatusOK}
	}
	box := answer.Box
	found := Found{Provider: SerpAPI, Answer: cmp.Or(field(box, "answer"), field(box, "result"), field(box, "snippet")), AnswerURL: field(box, "link")}
	if price := field(box, "price"); found.Answer == "" && price != "" {
		found.Answer = fmt.Sprint(field(box, "title"), " ", price, " ", field(box, "currency"))
	}
	for _, r := range answer.Results {
		found.Hits = append(found.Hits, Hit{r.Title, r.Snippet, r.Link})
	}
	return found, nil
}

func (s Services) wikipedia(ctx context.Context, query string, lang locales.Lang) (Found, *Failure) {
	type article struct {
		Index                   int
		Title, Extract, FullURL string
	}
	var answer struct {
		Error any
		Query struct{ Pages []article }
	}
	values := url.Values{
		"action": {"query"}, "format": {"json"}, "formatversion": {"2"}, "generator": {"search"}, "gsrsearch": {query}, "gsrlimit": {"5"},
		"prop": {"extracts|info"}, "inprop": {"url"}, "exintro": {"1"}, "explaintext": {"1"}, "exchars": {"400"},
	}
	if lang == locales.Chinese {
		values.Set("variant", "zh-cn")
	}
	endpoint := strings.Replace(s.WikipediaURL, "LANG", string(cmp.Or(lang, locales.English)), 1)
	if failure := getJSON(ctx, Wikipedia, endpoint, values, &answer); failure != nil {
		return Found{}, failure
	}
	if answer.Error != nil {
		return Found{}, &Failure{Wikipedia, badQuery, http.StatusOK}
	}
	slices.SortFunc(answer.Query.Pages, func(a, b article) int { return a.Index - b.Index })
	found := Found{Provider: Wikipedia}
	for _, page := range answer.Query.Pages {
		found.Hits = append(found.Hits, Hit{page.Title, page.Extract, page.FullURL})
	}
	return found, nil
}
