package stage

import (
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/fake/fakesearch"
)

// searchSettings points every search service at its stand-in.
func searchSettings(s *fakesearch.Server) configs.Search {
	return configs.Search{SearXNGURL: s.SearXNGURL, SerpAPIKey: fakesearch.Key, SerpAPIURL: s.SerpAPIURL, WikipediaURL: s.WikipediaURL, ArxivURL: s.ArxivURL}
}
