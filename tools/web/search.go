package web

import (
	"cmp"
	"context"
	_ "embed" // the examples
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

const (
	shownResults = 3
	// These are in characters. Wikipedia takes no longer query.
	maxQuery      = 300
	titleLength   = 100
	snippetLength = 160
	answerLength  = 300
)

//go:embed search_examples.txt
var searchExamples string

// Facts returns what is remembered about a person or a channel.
type Facts func(ctx context.Context, owner string) ([]memory.Fact, error)

type searchArguments struct {
	Query string `json:"query" kind:"message" help:"the words to search for"`
}

// Search returns the search_web tool.
func Search(services search.Services, facts Facts) tools.Tool {
	return tools.New(tools.Definition[searchArguments, searchArguments]{
		Spec: tools.Spec{
			Name: "search_web", Description: "Search the web for news, prices, places and other current facts.",
			Effect: tools.Read, Timeout: 3 * search.Timeout,
		},
		Examples: searchExamples,
		Prepare: func(_ context.Context, call tools.Call, args searchArguments) (searchArguments, error) {
			query := queryOf(call.Caller, args.Query)
			var earlier searchArguments
			if json.Unmarshal(call.Earlier, &earlier) == nil && args.Query == call.Message {
				query = followUp(earlier.Query, query)
			}
			return searchArguments{query}, checkQuery(call.Lang, query)
		},
		Run: func(ctx context.Context, call tools.Call, args searchArguments) (tools.Result, error) {
			found, failures := services.Web(ctx, args.Query, call.Lang)
			if found.Provider == "" {
				return tools.Result{}, notSearched(call.Lang, failures...)
			}
			for _, failure := range failures {
				slog.Warn("a search provider failed", "error", failure)
			}
			var notes []string
			if aboutEating(args.Query, found) {
				known, err := facts(ctx, call.Owner)
				if err != nil {
					return tools.Result{}, fmt.Errorf("read the allergies: %w", err)
				}
				found, notes = allergiesIn(known).heed(call.Lang, found)
			}
			if found.Provider == search.Wikipedia {
				notes = append(notes, call.Lang.T("search_web.only_wikipedia"))
			}
			return tools.Result{Card: searchCard(call.Lang, args.Query, found, notes), Data: tools.JSON(found), Outside: true, Cites: true}, nil
		},
	})
}

func checkQuery(lang locales.Lang, query string) error {
	switch {
	case len(words.Terms(query)) == 0:
		return &tools.Error{Code: tools.Missing, Param: "query"}
	case len([]rune(query)) > maxQuery:
		return &tools.Error{Code: tools.Invalid, Param: "query", Text: lang.T("search.too_long", "Limit", maxQuery), Hint: "query must be a few words"}
	}
	return nil
}

// notSearched is never Temporary: each provider has been waited for already.
func notSearched(lang locales.Lang, failures ...*search.Failure) *tools.Error {
	explain := func(lang locales.Lang) string {
		lines := []string{lang.T("search.failed")}
		for _, f := range failures {
			lines = append(lines, lang.T("search.cause."+string(f.Cause), "Service", f.Service, "Status", f.Status))
		}
		return strings.Join(lines, "\n")
	}
	var err error
	for _, f := range failures {
		err = errors.Join(err, f)
	}
	return &tools.Error{Code: tools.Failed, Text: explain(lang), Hint: explain(locales.English), Err: err}
}

func searchCard(lang locales.Lang, query string, found search.Found, notes []string) string {
	var blocks []string
	if found.Answer != "" {
		blocks = append(blocks, lines(words.Clip(found.Answer, answerLength), found.AnswerURL))
	}
	for i, hit := range found.Hits[:min(len(found.Hits), shownResults)] {
		blocks = append(blocks, lines(numbered(i, cmp.Or(hit.Title, hit.URL)), snippet(hit.Snippet), hit.URL))
	}
	if len(blocks) == 0 {
		blocks = append(blocks, lang.T("search_web.nothing", "Query", query))
	}
	return strings.Join(append(blocks, notes...), "\n\n")
}

func numbered(i int, title string) string {
	return fmt.Sprintf("%d. %s", i+1, words.Clip(title, titleLength))
}

// snippet clips a text to a few lines of a phone, where a Chinese character is twice as wide.
func snippet(text string) string {
	if lang, _ := locales.Detect(text); lang == locales.Chinese {
		return words.Clip(text, snippetLength/2)
	}
	return words.Clip(text, snippetLength)
}

// lines joins those that are not empty.
func lines(all ...string) string {
	return strings.Join(slices.DeleteFunc(all, func(line string) bool { return line == "" }), "\n")
}
