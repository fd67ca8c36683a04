package planning

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

type briefArgs struct {
	Sources string `json:"sources" kind:"id"`
	Prose   string `json:"prose,omitempty" kind:"id"`
}

func briefTool() tools.Tool {
	return tools.New(tools.Definition[briefArgs, briefArgs]{
		Spec: hidden("cite_sources", "Put a brief together with its numbered sources."), Prepare: tools.AsGiven[briefArgs],
		Run: func(_ context.Context, call tools.Call, a briefArgs) (tools.Result, error) {
			s, ok := decoded[sources](a.Sources)
			if !ok {
				return tools.Result{}, &tools.Error{Code: tools.Invalid, Param: "sources", Hint: "sources must be the data of pick_passages"}
			}
			return tools.Result{Card: s.brief(call.Lang, a.Prose), Data: tools.JSON(s), Outside: true, Cites: true}, nil
		},
	})
}

func (s sources) brief(lang locales.Lang, prose string) string {
	lines := s.cited(lang, prose)
	if len(lines) < min(2, len(s.Sources)) {
		lines = []string{lang.T("cite_sources.extract")}
		for i, from := range s.Sources {
			lines = append(lines, fmt.Sprintf("• %s [%d]", strings.ReplaceAll(strings.Join(from.Says[:min(len(from.Says), 2)], " "), "。 ", "。"), i+1))
		}
	}
	list := []string{lang.T("cite_sources.sources")}
	for i, from := range s.Sources {
		if from.Unread {
			from.Title = lang.T("cite_sources.unread", "Title", from.Title)
		}
		list = append(list, fmt.Sprintf("[%d] %s\n%s", i+1, from.Title, from.URL))
	}
	if s.OnlyWikipedia {
		list = append(list, "", lang.T("search_web.only_wikipedia"))
	}
	return joined("\n\n", capital(s.Topic), strings.Join(lines, "\n"), strings.Join(list, "\n"))
}

var (
	emphasis = pattern(`\*\*|(?m)^\s*(?:#.*|[-*•]|\d[.)、])\s`)
)

// cited returns the whole sentences of some prose that the sources bear out, each with the numbers of those that do.
// A sentence needs all its figures and links from them and, where they are in its language, most of its words.
func (s sources) cited(lang locales.Lang, prose string) []string {
	const most = 5
	var lines []string
	written, _ := locales.Detect(s.Material)
	figures := numeral.Figures(s.Material + " " + s.Topic)
	for _, sentence := range sentences(emphasis.ReplaceAllString(footnote.ReplaceAllString(prose, ""), "")) {
		keys := stems(sentence)
		own, _ := locales.Detect(sentence)
		if own != lang || !statement.MatchString(sentence) || written == lang && 2*shared(keys, s.Material+" "+s.Topic) < len(keys) ||
			slices.ContainsFunc(numeral.Figures(sentence), func(f string) bool { return !slices.Contains(figures, f) }) ||
			slices.ContainsFunc(words.Links(sentence), func(link words.Span) bool { return !strings.Contains(s.Material, link.Text) }) {
			continue
		}
		if line := strings.TrimSpace("• " + sentence + " " + s.backing(keys)); len(lines) < most && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// backing numbers the source that has most of some words, and any other that has several of the rest.
func (s sources) backing(keys []string) string {
	var numbers []string
	for least := 1; ; least = 3 {
		best, most := -1, least-1
		for i, from := range s.Sources {
			if n := shared(keys, strings.Join(from.Says, " ")); n > most {
				best, most = i, n
			}
		}
		if best < 0 {
			slices.Sort(numbers)
			return strings.Join(numbers, "")
		}
		has := stems(strings.Join(s.Sources[best].Says, " "))
		keys = slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(has, key) })
		numbers = append(numbers, fmt.Sprintf("[%d]", best+1))
	}
}
