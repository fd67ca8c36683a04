// Package search asks SearXNG, SerpAPI, Wikipedia and arXiv. Its errors hold no address, key or text of a service.
package search

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

const (
	// Timeout bounds the wait for one service.
	Timeout = 12 * time.Second

	maxBody = 5 << 20
	maxHits = 10
	// Wikipedia refuses a client that does not name itself.
	userAgent = "Nod (https://github.com/nod/nod)"
)

// Services holds the services' addresses. SearXNG is used if it has one, and SerpAPI if it has a key.
type Services struct {
	SearXNGURL, SerpAPIURL, SerpAPIKey string
	// WikipediaURL has LANG in the place of a language's code.
	WikipediaURL string
	ArxivURL     string
}

// Hit is one result.
type Hit struct {
	Title   string `json:"title"`
	Snippet string `json:"snippet,omitempty"`
	URL     string `json:"url"`
}

// Found is a provider's answer to a query.
type Found struct {
	Provider string `json:"provider"`
	// Answer is the provider's direct answer, and AnswerURL its source. Either may be missing.
	Answer    string `json:"answer,omitempty"`
	AnswerURL string `json:"answer_url,omitempty"`
	Hits      []Hit  `json:"results"`
}

// The services.
const (
	SearXNG   = "SearXNG"
	SerpAPI   = "SerpAPI"
	Wikipedia = "Wikipedia"
	Arxiv     = "arXiv"
)

// Cause is why a service gave no answer. It is also the last part of a locale key.
type Cause string

const (
	unreachable Cause = "unreachable"
	slow        Cause = "slow"
	limited     Cause = "limited"
	broken      Cause = "broken"
	garbled     Cause = "garbled"
	badKey      Cause = "bad_key"
	noJSON      Cause = "no_json"
	noEngines   Cause = "no_engines"
	badQuery    Cause = "bad_query"
)

// Failure is one service's failure.
type Failure struct {
	Service string
	Cause   Cause
	Status  int
}

func (f *Failure) Error() string {
	return fmt.Sprintf("%s: %s (HTTP %d)", f.Service, f.Cause, f.Status)
}

// Web asks each provider that is set until one has something, or Wikipedia if none is set.
// Found has no Provider if all failed. The failures are those on the way.
func (s Services) Web(ctx context.Context, query string, lang locales.Lang) (Found, []*Failure) {
	query = geo.WithoutPoints(query)
	var providers []func(context.Context, string, locales.Lang) (Found, *Failure)
	if s.SearXNGURL != "" {
		providers = append(providers, s.searxng)
	}
	if s.SerpAPIKey != "" {
		providers = append(providers, s.serpapi)
	}
	if len(providers) == 0 {
		providers = append(providers, s.wikipedia)
	}
	var last Found
	var failures []*Failure
	for _, ask := range providers {
		found, failure := ask(ctx, query, lang)
		if failure != nil {
			failures = append(failures, failure)
			continue
		}
		if last = found.tidy(); last.Answer != "" || len(last.Hits) > 0 {
			break
		}
	}
	return last, failures
}

// tidy leaves each text on one line, and each web address once.
func (f Found) tidy() Found {
	hits := []Hit{}
	for _, hit := range f.Hits {
		if len(hits) < maxHits && isWeb(hit.URL) && !slices.ContainsFunc(hits, func(h Hit) bool { return h.URL == hit.URL }) {
			hits = append(hits, Hit{Title: words.OneLine(hit.Title), Snippet: words.OneLine(hit.Snippet), URL: hit.URL})
		}
	}
	if f.Answer, f.Hits = words.OneLine(f.Answer), hits; !isWeb(f.AnswerURL) {
		f.AnswerURL = ""
	}
	return f
}

func isWeb(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http")
}

// get drops the client's own errors, which quote the address and with it the key.
func get(ctx context.Context, service, endpoint string, query url.Values) ([]byte, *Failure) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	lost := func() *Failure {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return &Failure{Service: service, Cause: slow}
		}
		return &Failure{Service: service, Cause: unreachable}
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint, nil)
	if err != nil {
		return nil, lost()
	}
	all := request.URL.Query()
	maps.Copy(all, query)
	request.URL.RawQuery = all.Encode()
	request.Header.Set("User-Agent", userAgent)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, lost()
	}
	defer func() { _ = response.Body.Close() }()
	switch status := response.StatusCode; status {
	case http.StatusOK:
	case http.StatusTooManyRequests:
		return nil, &Failure{service, limited, status}
	default:
		return nil, &Failure{service, broken, status}
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	if err != nil {
		return nil, lost()
	}
	return body, nil
}

func getJSON(ctx context.Context, service, endpoint string, query url.Values, answer any) *Failure {
	body, failure := get(ctx, service, endpoint, query)
	if failure == nil && json.Unmarshal(body, answer) != nil {
		return &Failure{service, garbled, http.StatusOK}
	}
	return failure
}

// meaning gives a status the cause that it has at one service.
func (f *Failure) meaning(status int, cause Cause) *Failure {
	if f.Status == status {
		f.Cause = cause
	}
	return f
}
