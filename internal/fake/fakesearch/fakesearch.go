// Package fakesearch stands in for SearXNG, SerpAPI, Wikipedia and arXiv, and refuses what they refuse.
package fakesearch

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nod/nod/internal/lazy"
)

// Key is the only key that SerpAPI accepts.
const Key = "serp-5ecret-key"

// Result is a page or a paper.
type Result struct {
	Title   string `yaml:"title"`
	Snippet string `yaml:"snippet"`
	URL     string `yaml:"url"`
	// Date is the day when a paper was submitted.
	Date string `yaml:"date"`
}

// Index is what every service finds.
type Index struct {
	// For is a regular expression. A query that it does not match, in any case, finds nothing.
	For     string   `yaml:"for"`
	Answer  string   `yaml:"answer"`
	Results []Result `yaml:"results"`
}

// Server is the four services.
type Server struct {
	SearXNGURL, SerpAPIURL, WikipediaURL, ArxivURL string

	server  *httptest.Server
	mu      sync.Mutex
	index   Index
	failing map[string]int
	asked   []string
}

type object = map[string]any

// New starts the services, with nothing to find.
func New() *Server {
	s := &Server{failing: map[string]int{}}
	mux := http.NewServeMux()
	for path, serve := range map[string]http.HandlerFunc{
		"/searxng/search": s.searxng, "/serpapi/search": s.serpapi, "/wikipedia/{lang}/w/api.php": s.wikipedia, "/arxiv/api/query": s.arxiv,
	} {
		mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if status := s.failing[strings.Split(path, "/")[1]]; status != 0 {
				http.Error(w, "cannot serve "+r.URL.String(), status)
				return
			}
			serve(w, r)
		})
	}
	s.server = httptest.NewServer(mux)
	at := s.server.URL
	s.SearXNGURL, s.SerpAPIURL, s.WikipediaURL, s.ArxivURL = at+"/searxng", at+"/serpapi/search", at+"/wikipedia/LANG/w/api.php", at+"/arxiv/api/query"
	return s
}

// Close stops the services.
func (s *Server) Close() { s.server.Close() }

// Set replaces what there is to find.
func (s *Server) Set(index Index) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.index = index
}

// Fail makes a service, named in lower case, answer with a status. Zero mends it.
func (s *Server) Fail(service string, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failing[service] = status
}

// Asked returns the queries that were served, each as "service option: query". The option is the language or the order.
func (s *Server) Asked() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.asked)
}

func (s *Server) find(service, option, query string) Index {
	s.asked = append(s.asked, fmt.Sprintf("%s %s: %s", service, option, query))
	if ok, _ := regexp.MatchString("(?i)"+s.index.For, query); !ok {
		return Index{}
	}
	return s.index
}

func send(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body)
}

func (s *Server) searxng(w http.ResponseWriter, r *http.Request) {
	query := r.FormValue("q")
	switch {
	case r.FormValue("format") != "json":
		_, _ = fmt.Fprint(w, "<!DOCTYPE html><title>SearXNG</title>")
		return
	case query == "":
		send(w, http.StatusBadRequest, object{"error": "No query"})
		return
	}
	found, results, answers := s.find("searxng", r.FormValue("language"), query), []object{}, []object{}
	for _, hit := range found.Results {
		results = append(results, object{"title": hit.Title, "content": hit.Snippet, "url": hit.URL, "publishedDate": nil, "category": "general"})
	}
	if found.Answer != "" {
		answers = append(answers, object{"answer": found.Answer, "url": nil})
	}
	send(w, http.StatusOK, object{"query": query, "results": results, "answers": answers, "infoboxes": []object{}, "unresponsive_engines": [][]string{}})
}

func (s *Server) serpapi(w http.ResponseWriter, r *http.Request) {
	switch {
	case r.FormValue("api_key") != Key:
		send(w, http.StatusUnauthorized, object{"error": "Invalid API key."})
		return
	case r.FormValue("q") == "":
		send(w, http.StatusBadRequest, object{"error": "Missing query `q` parameter."})
		return
	}
	found := s.find("serpapi", r.FormValue("hl"), r.FormValue("q"))
	var results []object
	for i, hit := range found.Results {
		results = append(results, object{"position": i + 1, "title": hit.Title, "snippet": hit.Snippet, "link": hit.URL})
	}
	body := object{"search_metadata": object{"status": "Success"}, "organic_results": results}
	if results == nil {
		delete(body, "organic_results")
		body["error"] = "Google hasn't returned any results for this query."
	}
	if found.Answer != "" {
		body["answer_box"] = object{"type": "organic_result", "answer": found.Answer}
	}
	send(w, http.StatusOK, body)
}

func (s *Server) wikipedia(w http.ResponseWriter, r *http.Request) {
	const longest = 300
	query, lang := r.FormValue("gsrsearch"), r.PathValue("lang")
	switch {
	case r.UserAgent() == "" || strings.HasPrefix(r.UserAgent(), "Go-http-client"):
		http.Error(w, "Please set a user-agent.", http.StatusForbidden)
		return
	case lang != "en" && lang != "zh":
		http.NotFound(w, r)
		return
	case r.FormValue("action") != "query" || r.FormValue("generator") != "search" || r.FormValue("formatversion") != "2" || query == "" || len([]rune(query)) > longest:
		send(w, http.StatusOK, object{"error": object{"code": "badvalue"}})
		return
	}
	body := object{"batchcomplete": true}
	var pages []object
	for i, hit := range slices.Backward(s.find("wikipedia", lang, query).Results) { // only the index gives the order
		pages = append(pages, object{"index": i + 1, "title": hit.Title, "extract": hit.Snippet, "fullurl": hit.URL})
		body["query"] = object{"pages": pages}
	}
	send(w, http.StatusOK, body)
}

const arxivTerm = `(?:all|ti|au|abs|cat):(?:"[^"]+"|[\w.-]+)`

var (
	arxivQuery = lazy.Compile(`^` + arxivTerm + `(?: (?:AND|OR|ANDNOT) ` + arxivTerm + `)*$`)
	arxivID    = lazy.Compile(`^(?:\d{4}\.\d{4,5}|[\w.-]+/\d{7})(?:v\d+)?$`)
)

func (s *Server) arxiv(w http.ResponseWriter, r *http.Request) {
	query, id, order := r.FormValue("search_query"), r.FormValue("id_list"), cmp.Or(r.FormValue("sortBy"), "relevance")
	w.Header().Set("Content-Type", "application/atom+xml")
	var papers []Result
	if arxivQuery.MatchString(query) != arxivID.MatchString(id) && slices.Contains([]string{"relevance", "submittedDate", "lastUpdatedDate"}, order) {
		papers = slices.Clone(s.find("arxiv", order, query+id).Results)
	} else {
		w.WriteHeader(http.StatusBadRequest)
		papers = []Result{{Title: "Error", Snippet: "malformed query", URL: "https://arxiv.org/api/errors#malformed_query"}}
	}
	if order != "relevance" {
		slices.SortStableFunc(papers, func(a, b Result) int { return cmp.Compare(b.Date, a.Date) })
	}
	_, _ = fmt.Fprint(w, `<?xml version='1.0' encoding='UTF-8'?><feed xmlns="http://www.w3.org/2005/Atom">`)
	for _, p := range papers {
		_, _ = fmt.Fprintf(w, `<entry><id>%s</id><title>%s</title><summary>%s</summary><published>%sT12:00:00Z</published>`+
			`<author><name>A. Author</name></author><author><name>B. Author</name></author></entry>`,
			html.EscapeString(p.URL), html.EscapeString(p.Title), html.EscapeString(p.Snippet), cmp.Or(p.Date, "2020-01-01"))
	}
	_, _ = fmt.Fprint(w, "</feed>")
}
