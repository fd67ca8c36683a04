package planning

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	maxSources = 3
	// materialTokens is what the writer reads: about seven seconds on an ordinary processor.
	materialTokens = 240
	// maxRead is how much of a page is searched for sentences, in characters.
	maxRead = 30_000
)

type sourceArgs struct {
	Topic string `json:"topic" kind:"id"`
	// Found is the search's data, and Pages a list of {url, text} for those of its results that could be read. Both are JSON.
	Found string `json:"found" kind:"id"`
	Pages string `json:"pages,omitempty" kind:"id"`
}

type source struct {
	Title string `json:"title"`
	URL   string `json:"url"`
	// Says are the sentences that bear most on the topic, the best first.
	Says []string `json:"says"`
	// Unread reports that they come from the search's snippet.
	Unread bool `json:"unread,omitempty"`
}

type sources struct {
	Topic         string   `json:"topic"`
	Sources       []source `json:"sources"`
	Material      string   `json:"material"`
	OnlyWikipedia bool     `json:"only_wikipedia,omitempty"`
}

func sourcesTool() tools.Tool {
	return tools.New(tools.Definition[sourceArgs, sourceArgs]{
		Spec: hidden("pick_passages", "Pick the sentences of some pages that bear on a topic."), Prepare: tools.AsGiven[sourceArgs],
		Run: func(_ context.Context, call tools.Call, a sourceArgs) (tools.Result, error) {
			s := sourcesOf(a)
			if len(s.Sources) == 0 {
				return tools.Result{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("pick_passages.nothing", "Topic", a.Topic), Hint: "nothing was found"}
			}
			return tools.Result{Quiet: true, Outside: true, Data: tools.JSON(s)}, nil
		},
	})
}

func sourcesOf(a sourceArgs) sources {
	type page struct{ URL, Text string }
	found, _ := decoded[search.Found](a.Found)
	pages, _ := decoded[[]page](a.Pages)
	var read, unread []source
	seen := map[string]bool{}
	for _, hit := range found.Hits {
		s := source{Title: words.Clip(cmp.Or(hit.Title, hit.URL), 80), URL: hit.URL}
		if i := slices.IndexFunc(pages, func(p page) bool { return p.URL == hit.URL }); i >= 0 {
			s.Says = telling(pages[i].Text, a.Topic, seen)
		}
		if len(s.Says) > 0 {
			read = append(read, s)
		} else if s.Says, s.Unread = telling(hit.Snippet, a.Topic, seen), true; len(s.Says) > 0 {
			unread = append(unread, s)
		}
	}
	all := slices.Concat(read, unread)
	s := sources{Topic: a.Topic, Sources: all[:min(len(all), maxSources)], OnlyWikipedia: found.Provider == search.Wikipedia}
	var material []string
	for i := range s.Sources {
		budget, says := materialTokens/len(s.Sources), s.Sources[i].Says
		n := slices.IndexFunc(says, func(sentence string) bool {
			budget -= model.Tokens(sentence)
			return budget < 0
		})
		if n >= 0 {
			s.Sources[i].Says = says[:max(n, 1)]
		}
		material = append(material, strings.Join(s.Sources[i].Says, " "))
	}
	s.Material = strings.Join(material, "\n")
	return s
}

// stems returns the beginnings of a text's telling words, its figures, and its Chinese characters in pairs.
func stems(text string) []string {
	const length = 5
	var all []string
	terms := words.Terms(text)
	for i, term := range terms {
		letters := []rune(strings.TrimSuffix(term, "s"))
		switch {
		case words.HasHan(term) && i > 0 && words.HasHan(terms[i-1]):
			all = append(all, terms[i-1]+term)
		case !words.HasHan(term) && (len(term) > 2 || term[0] <= '9') && !common.MatchString(term):
			all = append(all, string(letters[:min(len(letters), length)]))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func shared(keys []string, text string) int {
	own := stems(text)
	return len(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !slices.Contains(own, key) }))
}

var (
	statement = pattern(`[.。!！;；…]["”)）]?$`)
	furniture = pattern(`\b(?:cookies|subscribe|newsletter|sign (?:up|in)|log in|all rights reserved|click here|javascript)\b`, `版权所有|登录|扫码|关注我们|免责声明`)
	footnote  = pattern(`\[\d+\]`)
)

// telling returns a text's few best sentences for a topic that no other source has: those with its words, with figures, or early.
func telling(text, topic string, seen map[string]bool) []string {
	const most, leastWords, longest = 4, 6, 280
	type scored struct {
		text  string
		score float64
	}
	keys, all := stems(topic), []scored{}
	for _, sentence := range sentences(footnote.ReplaceAllString(words.Clip(text, maxRead), "")) {
		if len(words.Terms(sentence)) < leastWords || furniture.MatchString(sentence) || seen[sentence] || !statement.MatchString(sentence) && sentence != text {
			continue
		}
		score := 2*float64(shared(keys, sentence))/float64(max(len(keys), 1)) + 1/float64(len(all)+2)
		if strings.ContainsAny(sentence, "0123456789") {
			score += 0.3
		}
		all, seen[sentence] = append(all, scored{words.Clip(sentence, longest), score}), true
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var best []string
	for _, s := range all[:min(len(all), most)] {
		best = append(best, s.text)
	}
	return best
}
