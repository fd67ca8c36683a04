package search

import (
	"context"
	"encoding/xml"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// Paper is one of arXiv's.
type Paper struct {
	Title     string    `json:"title" xml:"title"`
	Authors   []string  `json:"authors" xml:"author>name"`
	Published time.Time `json:"published" xml:"published"`
	Abstract  string    `json:"abstract" xml:"summary"`
	URL       string    `json:"url" xml:"id"`
}

var (
	paperID = lazy.Compile(`\b(?:\d\d(?:0[1-9]|1[0-2])\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?\b`)
	// term has none of the marks of arXiv's query language.
	term     = lazy.Compile(`[\pL\pN]+(?:[.'-][\pL\pN]+)*`)
	category = lazy.Compile(`^(?:cs|math|stat|eess|econ|q-bio|q-fin|astro-ph)\.[A-Z]{2}$`)
)

// PaperID returns the first arXiv id in a text, or nothing.
func PaperID(text string) string { return paperID.FindString(text) }

// Papers returns the paper whose id a query holds, or else those that have all its words: the best or the newest.
func (s Services) Papers(ctx context.Context, query string, newest bool) ([]Paper, *Failure) {
	values := url.Values{"max_results": {strconv.Itoa(maxHits)}, "sortBy": {"relevance"}, "sortOrder": {"descending"}}
	if newest {
		values.Set("sortBy", "submittedDate")
	}
	if id := PaperID(query); id != "" {
		values.Set("id_list", id)
	} else {
		terms := term.FindAllString(query, -1)
		for i, t := range terms {
			if terms[i] = `all:"` + t + `"`; category.MatchString(t) {
				terms[i] = "cat:" + t
			}
		}
		values.Set("search_query", strings.Join(terms, " AND "))
	}
	body, failure := get(ctx, Arxiv, s.ArxivURL, values)
	if failure != nil {
		return nil, failure.meaning(http.StatusBadRequest, badQuery)
	}
	var feed struct {
		XMLName xml.Name `xml:"feed"`
		Entries []Paper  `xml:"entry"`
	}
	if xml.Unmarshal(body, &feed) != nil {
		return nil, &Failure{Arxiv, garbled, http.StatusOK}
	}
	papers := []Paper{}
	for _, p := range feed.Entries {
		if strings.Contains(p.URL, "/api/errors") {
			return nil, &Failure{Arxiv, badQuery, http.StatusOK}
		}
		p.Title, p.Abstract, p.URL = words.OneLine(p.Title), words.OneLine(p.Abstract), strings.Replace(p.URL, "http://", "https://", 1)
		papers = append(papers, p)
	}
	return papers, nil
}
