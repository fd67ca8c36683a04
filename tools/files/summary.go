package files

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// The budget of a summary: so many parts, each read in about partSeconds, and summaryTime in all.
	summaryParts = 6
	topicParts   = 3
	partSeconds  = 12
	summaryTime  = 3 * time.Minute
	// ownSummary is the size, in bytes, up to which a text is shown in the place of its summary.
	ownSummary = 500

	minPartTokens = 200
	pointTokens   = 110
	quoteLength   = 160
)

// summary has a point for each part that was read.
type summary struct {
	Points  []string `json:"points"`
	Read    int      `json:"parts_read"`
	Parts   int      `json:"parts"`
	Percent int      `json:"percent"`

	quotes, topical bool
}

func summarize(ctx context.Context, call tools.Call, name, text, about string) *summary {
	ctx, cancel := context.WithTimeout(ctx, summaryTime)
	defer cancel()
	parts := split(text, max(call.Model.Budget(ctx, partSeconds)-model.Tokens(about), minPartTokens))
	chosen := nearest(parts, about)
	s := &summary{Parts: len(parts), topical: len(chosen) > 0}
	if !s.topical {
		chosen, about = spread(parts), ""
	}
	covered := 0
	for i, part := range chosen {
		if ctx.Err() != nil {
			break
		}
		if len(chosen) > 1 {
			call.Progress(call.Lang.T("read_file.progress", "Name", name, "Part", i+1, "Parts", len(chosen)))
		}
		point, ok := pointOf(ctx, call, part, about)
		if !ok {
			point, s.quotes = "“"+quote(part, about)+"”", true
		}
		if s.Read, covered = s.Read+1, covered+len(part); !slices.Contains(s.Points, point) {
			s.Points = append(s.Points, point)
		}
	}
	s.Percent = percent(covered, len(text))
	return s
}

func (s *summary) card(lang locales.Lang, name string) string {
	key := "read_file.covered_spread"
	if s.Read == s.Parts {
		key = "read_file.covered_all"
	} else if s.topical {
		key = "read_file.covered_nearest"
	}
	note := lang.T(key, "Percent", s.Percent, "Read", s.Read, "Parts", s.Parts)
	if s.quotes {
		note += "\n" + lang.T("read_file.quoted")
	}
	return lang.T("read_file.summary", "Name", name) + "\n• " + strings.Join(s.Points, "\n• ") + "\n\n" + note
}

var (
	sentenceEnd = lazy.Compile(`[.!?]\s+|[。！？]\s*|\n+`)
)

// sentences cuts a text after each sentence or line, and where one has more than limit bytes.
func sentences(text string, limit int) []string {
	var all []string
	for text != "" {
		end := min(len(text), limit)
		for end < len(text) && !utf8.RuneStart(text[end]) {
			end++
		}
		if at := sentenceEnd.FindStringIndex(text[:end]); at != nil {
			end = at[1]
		}
		all, text = append(all, text[:end]), text[end:]
	}
	return all
}

// split cuts a text between sentences, into parts of like length that have at most so many tokens.
func split(text string, budget int) []string {
	total := model.Tokens(text)
	even := total/(total/budget+1) + 1
	var parts []string
	start, end, tokens := 0, 0, 0
	for _, sentence := range sentences(text, budget) {
		own := model.Tokens(sentence)
		if tokens > even || tokens+own > budget {
			parts, start, tokens = append(parts, text[start:end]), end, 0
		}
		end, tokens = end+len(sentence), tokens+own
	}
	return append(parts, text[start:])
}

// spread returns as many parts as the budget allows, at even steps from the first to the last.
func spread(parts []string) []string {
	if len(parts) <= summaryParts {
		return parts
	}
	chosen := make([]string, summaryParts)
	for i := range chosen {
		chosen[i] = parts[i*(len(parts)-1)/(summaryParts-1)]
	}
	return chosen
}

// nearest returns, in their order, the few texts that have most of a topic's words. A rare word counts for more.
func nearest(texts []string, about string) []string {
	scores := make([]float64, len(texts))
	for _, term := range words.Terms(about) {
		var holders []int
		for i, text := range texts {
			if strings.Contains(strings.ToLower(text), term) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			scores[i] += 1 / float64(len(holders))
		}
	}
	ranked := slices.Sorted(slices.Values(scores))
	least := max(ranked[max(len(ranked)-topicParts, 0)], ranked[len(ranked)-1]/2)
	var chosen []string
	for i, text := range texts {
		if scores[i] > 0 && scores[i] >= least && len(chosen) < topicParts {
			chosen = append(chosen, text)
		}
	}
	return chosen
}

// pointOf asks the model for a part's gist. It takes only whole sentences, in the person's language, with the part's own figures.
func pointOf(ctx context.Context, call tools.Call, part, about string) (string, bool) {
	q := tools.Question{Instruction: call.Lang.T("read_file.instruction"), Text: part, MaxTokens: pointTokens}
	if about != "" {
		q.Instruction, q.Text = call.Lang.T("read_file.instruction_about"), part+"\n\n"+about+"?"
	}
	answer, err := call.Model.Ask(ctx, q)
	answer = words.OneLine(answer) + " "
	ends := sentenceEnd.FindAllStringIndex(answer, 3)
	if err != nil || len(ends) == 0 {
		return "", false
	}
	answer = strings.TrimSpace(answer[:ends[len(ends)-1][1]])
	own := numeral.Figures(part)
	invented := slices.ContainsFunc(numeral.Figures(answer), func(n string) bool { return !slices.Contains(own, n) })
	lang, known := locales.Detect(answer)
	return answer, !invented && known && lang == call.Lang
}

// quote returns a part's sentences on a topic, or else its first.
func quote(part, about string) string {
	if near := nearest(sentences(part, len(part)), about); len(near) > 0 {
		part = strings.Join(near, " ")
	}
	return words.Clip(words.OneLine(part), quoteLength)
}
