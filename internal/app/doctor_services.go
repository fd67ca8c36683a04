package app

import (
	"context"

	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools/data"
)

// searches returns a check for each provider, since in use the second hides a failure of the first.
func (e examiner) searches() (checks []check) {
	try := func(name, key string, only search.Services) {
		checks = append(checks, func(ctx context.Context) []Finding {
			_, failures := only.Web(ctx, "London", locales.English)
			if len(failures) == 0 {
				return []Finding{e.finding(Fine, "search", name)}
			}
			f, level := failures[0], Doubt
			text := e.lang.T("search.cause."+string(f.Cause), "Service", f.Service, "Status", f.Status)
			if cure, mendable := e.lang.Lookup("doctor.search."+string(f.Cause), "Service", f.Service, "Status", f.Status, "Key", key); mendable {
				level, text = Trouble, cure
			}
			return []Finding{e.finding(level, "search", text)}
		})
	}
	if s := e.Search; s.SearXNGURL != "" {
		try(search.SearXNG, "search.searxng_url", search.Services{SearXNGURL: s.SearXNGURL})
	}
	if s := e.Search; s.SerpAPIKey != "" {
		try(search.SerpAPI, "search.serpapi_url", search.Services{SerpAPIURL: s.SerpAPIURL, SerpAPIKey: s.SerpAPIKey})
	}
	if len(checks) == 0 {
		return []check{func(context.Context) []Finding {
			return []Finding{e.finding(Off, "search", e.lang.T("doctor.no_search"))}
		}}
	}
	return checks
}

func (e examiner) databases() (checks []check) {
	for _, d := range e.Databases {
		checks = append(checks, func(ctx context.Context) []Finding {
			tables, err := data.Check(ctx, d)
			f := e.verdict("database", e.lang.T("doctor.tables", "Name", d.Name, "Count", tables), err)
			if err != nil {
				f.Text += "\n" + e.lang.T("doctor.bad_database", "Name", d.Name)
			}
			return []Finding{f}
		})
	}
	return checks
}
