package web

import (
	"context"
	_ "embed" // the examples
	"strings"
	"time"

	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

//go:embed arxiv_examples.txt
var arxivExamples string

type paperArguments struct {
	Query string `json:"query" kind:"message" help:"the topic in English, an author or an arXiv id"`
}

type paperSearch struct {
	Query  string `json:"query"`
	Newest bool   `json:"newest"`
}

// Arxiv returns the search_arxiv tool.
func Arxiv(services search.Services) tools.Tool {
	return tools.New(tools.Definition[paperArguments, paperSearch]{
		Spec:     tools.Spec{Name: "search_arxiv", Description: "Find research papers on arXiv.", Effect: tools.Read},
		Examples: arxivExamples,
		Prepare:  preparePapers,
		Run: func(ctx context.Context, call tools.Call, s paperSearch) (tools.Result, error) {
			papers, failure := services.Papers(ctx, s.Query, s.Newest)
			if failure != nil {
				return tools.Result{}, notSearched(call.Lang, failure)
			}
			return tools.Result{Card: s.card(call.Lang, papers), Data: tools.JSON(papers), Outside: true, Cites: true}, nil
		},
	})
}

func preparePapers(ctx context.Context, call tools.Call, args paperArguments) (paperSearch, error) {
	if id := search.PaperID(args.Query); id != "" {
		return paperSearch{Query: id}, nil
	}
	recent := locales.Words("search_arxiv.recent")
	topic := words.Remove(args.Query, append(locales.Words("search_arxiv.wording"), recent...))
	s := paperSearch{
		Query:  strings.Trim(words.Flat(topic), marks),
		Newest: words.HasAny(args.Query+" "+call.Message, recent),
	}
	if err := checkQuery(call.Lang, s.Query); err != nil || !words.HasHan(s.Query) {
		return s, err
	}
	if s.Query = translated(ctx, call, s.Query, locales.English); s.Query == "" {
		return s, &tools.Error{Code: tools.Missing, Param: "query", Text: call.Lang.T("search_arxiv.in_english")}
	}
	return s, nil
}

func (s paperSearch) card(lang locales.Lang, papers []search.Paper) string {
	if len(papers) == 0 {
		return lang.T("search_arxiv.nothing", "Query", s.Query)
	}
	blocks := []string{lang.T("search_arxiv.best", "Query", s.Query)}
	if s.Newest {
		blocks[0] = lang.T("search_arxiv.newest", "Query", s.Query)
	}
	for i, p := range papers[:min(len(papers), shownResults)] {
		by := strings.Join(p.Authors, "")
		if len(p.Authors) > 1 {
			by = lang.T("search_arxiv.and_others", "Name", p.Authors[0])
		}
		blocks = append(blocks, lines(numbered(i, p.Title), p.Published.Format(time.DateOnly)+" · "+by, snippet(p.Abstract), p.URL))
	}
	return strings.Join(blocks, "\n\n")
}
