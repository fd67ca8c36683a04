// Package web searches the web and arXiv, and reads web pages: their text and, for a shop's page, the price and the stock.
package web

import (
	"cmp"
	"context"
	_ "embed" // the examples
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// fetchTimeout ends before the gate's own, which would count against the tool and not the site.
	fetchTimeout = 20 * time.Second

	// The card's and the brief's share of the text, in characters.
	openingLength = 400
	openingLines  = 8
	briefLength   = 3000

	textMeasure  = "text"
	priceMeasure = "price"
	stockMeasure = "in_stock"
)

//go:embed fetch_examples.txt
var fetchExamples string

type arguments struct {
	URL      string `json:"url" kind:"link" help:"the page's address"`
	Question string `json:"question,omitempty" kind:"message" help:"what to find out from it"`
}

// Fetch returns the fetch_page tool.
func Fetch(client *egress.Client) tools.Tool {
	return tools.New(tools.Definition[arguments, arguments]{
		Spec: tools.Spec{
			Name: "fetch_page", Description: "Read the text of a web page.", Effect: tools.Read, Timeout: 2*fetchTimeout + answerTime,
			Claims:   aboutAPage,
			Measures: []tools.Measure{{Name: textMeasure, Type: tools.Wording}, {Name: priceMeasure, Type: tools.Figure}, {Name: stockMeasure, Type: tools.Flag}},
		},
		Examples: fetchExamples,
		Prepare:  prepare,
		Run: func(ctx context.Context, call tools.Call, args arguments) (tools.Result, error) {
			address, _ := egress.Parse(args.URL)
			p, err := fetch(ctx, client, address)
			if err != nil {
				return tools.Result{}, notRead(call.Lang, address, err)
			}
			result := tools.Result{Card: p.card(call.Lang), Brief: p.brief(), Outside: true, Readings: p.readings(call.Lang, address.String())}
			if r := requestOf(args.Question); !call.Needed && !p.shows(r, call.Lang) {
				if p.Answer, result.Card = p.answer(ctx, call, r); p.Answer != "" {
					result.Brief, result.Cites = "", true
				}
			}
			result.Data = tools.JSON(p)
			return result, nil
		},
	})
}

func prepare(_ context.Context, call tools.Call, args arguments) (arguments, error) {
	address, ok := egress.Parse(strings.Trim(args.URL, "<>"))
	if !ok {
		return arguments{}, &tools.Error{
			Code: tools.Invalid, Param: "url", Text: call.Lang.T("egress.no_address", "Text", words.Clip(args.URL, 60)),
			Hint: "url must be one http or https address",
		}
	}
	return arguments{URL: address.Whole(), Question: requestOf(args.Question).question}, nil
}

// fetch fails with an *egress.Failure or a *locales.Error.
func fetch(ctx context.Context, client *egress.Client, address egress.Address) (page, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	answer, failure := client.Get(ctx, address)
	if failure != nil {
		return page{}, failure
	}
	switch status := answer.Status; {
	case status == http.StatusNotFound, status == http.StatusGone:
		return page{}, locales.Fail(nil, "fetch_page.not_found", "Status", status)
	case status == http.StatusUnauthorized, status == http.StatusForbidden, status == http.StatusTooManyRequests:
		return page{}, locales.Fail(nil, "fetch_page.turned_away", "Status", status)
	case status >= http.StatusMultipleChoices:
		return page{}, locales.Fail(nil, "fetch_page.bad_status", "Status", status)
	}
	return pageOf(ctx, answer)
}

// notRead is never Temporary: one dead site must not rest the tool for all the others.
func notRead(lang locales.Lang, address egress.Address, err error) *tools.Error {
	explain := func(lang locales.Lang, page string) string {
		cause, known := lang.Explain(err)
		var cure string
		if failure, ok := errors.AsType[*egress.Failure](err); ok && !known {
			cause, cure = failure.Kind.Cause(lang), failure.Kind.Cure(lang, failure.Host)
		}
		return strings.TrimSpace(lang.T("fetch_page.not_read", "Page", words.Clip(page, 80), "Cause", strings.TrimRight(cause, ".。")) + "\n" + cure)
	}
	// The hint is logged, and a query may hold a token.
	return &tools.Error{Code: tools.Failed, Text: explain(lang, address.String()), Hint: explain(locales.English, address.Host()), Err: err}
}

func (p page) card(lang locales.Lang) string {
	lines := []string{words.Clip(p.Title, 120), p.priceLine(lang), p.stockLine(lang), words.Clip(p.URL, 300)}
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	opening := strings.SplitN(strings.TrimPrefix(p.lead, p.Title+"\n"), "\n", openingLines+1)
	if len(opening) > openingLines {
		opening[openingLines] = "…"
	}
	return strings.Join(lines, "\n") + "\n\n" + words.Clip(strings.Join(opening, "\n"), openingLength)
}

func (p page) brief() string {
	lines := []string{words.Clip(cmp.Or(p.Title, p.URL), 200), p.priceLine(locales.English), p.stockLine(locales.English), words.Clip(p.lead, briefLength)}
	if lines[len(lines)-1] != p.lead {
		lines = append(lines, "(This is only the start of the page.)")
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (p page) priceLine(lang locales.Lang) string {
	if p.Price == nil {
		return ""
	}
	return lang.T("fetch_page.price_now", "Price", p.Price)
}

func (p page) stockLine(lang locales.Lang) string {
	switch {
	case p.InStock == nil:
		return ""
	case *p.InStock:
		return lang.T("fetch_page.in_stock")
	}
	return lang.T("fetch_page.out_of_stock")
}

func (p page) readings(lang locales.Lang, subject string) []tools.Reading {
	all := []tools.Reading{{Measure: textMeasure, Subject: subject, Text: p.visible, Shown: words.Clip(cmp.Or(p.Title, subject), 120)}}
	if p.Price != nil {
		all = append(all, tools.Reading{Measure: priceMeasure, Subject: subject, Low: p.Price.Amount, High: p.Price.Amount, Shown: p.priceLine(lang)})
	}
	if p.InStock != nil {
		all = append(all, tools.Reading{Measure: stockMeasure, Subject: subject, Holds: *p.InStock, Shown: p.stockLine(lang)})
	}
	return all
}
