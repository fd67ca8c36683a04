package routines

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	listName = "show_routines"
	// perPage and shownFaults keep the list to one screen.
	perPage     = 10
	shownFaults = 3
)

//go:embed examples.txt
var listExamples string

// Entry is a routine in the list.
type Entry struct {
	Title string
	// Request starts it.
	Request tools.Request
	names   []string
}

// Source returns a person's own routines.
type Source func(context.Context, tools.Caller) ([]Entry, error)

// Include puts a source's entries at the top of /routines. Call it before the bot starts.
func (s *Set) Include(source Source) { s.sources = append(s.sources, source) }

type listArgs struct {
	Page int `json:"page,omitempty"`
	// Name is the rest of the command's line. In plain words, a routine is asked for by its own examples.
	Name string `json:"name,omitempty"`
}

func (s *Set) listTool() tools.Tool {
	type args struct {
		Request string `json:"request,omitempty" kind:"message" help:"the routine's name, if one is named"`
		Page    string `json:"page,omitempty" kind:"id"`
	}
	return tools.New(tools.Definition[args, listArgs]{
		Spec: tools.Spec{
			Name: listName, Description: "List the routines that can be run.", Effect: tools.Read, Command: "routines",
			Like: "show_help", Called: locales.Words("show_routines.called"),
		},
		Examples: listExamples,
		Prepare: func(_ context.Context, _ tools.Call, a args) (listArgs, error) {
			page, _ := tools.Param{Kind: tools.Integer}.Convert(a.Page)
			n, _ := page.(float64)
			return listArgs{Page: max(int(n), 0), Name: a.Request}, nil
		},
		Run: s.list,
	})
}

func (s *Set) list(ctx context.Context, call tools.Call, a listArgs) (tools.Result, error) {
	var offered, rest []Entry
	for _, source := range s.sources {
		own, err := source(ctx, call.Caller)
		if err != nil {
			return tools.Result{}, err
		}
		offered = append(offered, own...)
	}
	scope := flow.NewScope(call.Lang, map[string]any{me: s.about(call)})
	for _, added := range []bool{true, false} {
		for _, f := range s.installed {
			entry := Entry{f.title(call.Lang), tools.Request{Tool: f.Name}, []string{words.Spaced(f.Name), f.title(locales.English), f.title(locales.Chinese)}}
			switch holds, _ := scope.Holds(f.offered); {
			case f.added != added:
			case holds && s.connected(f.Routine):
				offered = append(offered, entry)
			default:
				rest = append(rest, entry)
			}
		}
	}
	if found := named(slices.Concat(offered, rest), a.Name); len(found) == 1 {
		return tools.Result{Quiet: true, Then: &found[0].Request}, nil
	}
	return s.page(call, offered, len(rest), a.Page), nil
}

// named returns the entries that are called so, or else those whose names have all the words.
func named(entries []Entry, name string) []Entry {
	terms := words.Terms(words.Spaced(name))
	var exact, partly []Entry
	for _, entry := range entries {
		names := append([]string{entry.Title}, entry.names...)
		if slices.ContainsFunc(names, func(name string) bool { return slices.Equal(words.Terms(words.Spaced(name)), terms) }) {
			exact = append(exact, entry)
		}
		if slices.ContainsFunc(names, func(own string) bool { return words.HasAny(own, []string{strings.Join(terms, " ")}) }) {
			partly = append(partly, entry)
		}
	}
	switch {
	case len(terms) == 0:
		return nil
	case len(exact) > 0:
		return exact[:1]
	}
	return partly
}

func (s *Set) page(call tools.Call, entries []Entry, unconnected, page int) tools.Result {
	var result tools.Result
	var titles []string
	entries = entries[min(min(page, len(entries))*perPage, len(entries)):]
	for _, entry := range entries[:min(perPage, len(entries))] {
		titles = append(titles, entry.Title)
		result.Buttons = append(result.Buttons, tools.Button{Label: entry.Title, Request: entry.Request, Stay: true})
	}
	if len(entries) > perPage {
		result.Buttons = append(result.Buttons, tools.Button{Label: call.Lang.T("routines.more"), Request: tools.Ask(listName, map[string]int{"page": page + 1})})
	}
	parts := []string{call.Lang.T("routines.none")}
	if len(titles) > 0 {
		parts = []string{call.Lang.T("routines.list", "Titles", "• "+strings.Join(titles, "\n• "))}
	}
	if unconnected > 0 {
		parts = append(parts, call.Lang.T("routines.unconnected", "Count", unconnected))
	}
	if call.Admin && call.Private && len(s.faults) > 0 {
		parts = append(parts, call.Lang.T("routines.refused", "Count", len(s.faults)))
		for _, err := range s.faults[:min(shownFaults, len(s.faults))] {
			text, _ := call.Lang.Explain(err)
			parts = append(parts, text)
		}
	}
	result.Card, result.Data = strings.Join(parts, "\n\n"), tools.JSON(map[string]any{"routines": titles})
	return result
}
