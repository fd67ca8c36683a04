package app

import (
	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/web"
)

func (a *App) webTools(guarded *egress.Client) []tools.Tool {
	s := a.settings.Search
	services := search.Services{SearXNGURL: s.SearXNGURL, SerpAPIURL: s.SerpAPIURL, SerpAPIKey: s.SerpAPIKey, WikipediaURL: s.WikipediaURL, ArxivURL: s.ArxivURL}
	return []tools.Tool{web.Search(services, a.memory.Facts), web.Fetch(guarded), web.Arxiv(services)}
}
