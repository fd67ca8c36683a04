package web

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
)

const passageTokens = 60

// sentence is also cut where it runs on, so that no passage outgrows a budget.
var sentence = lazy.Compile(`(?s).{1,160}?(?:[.!?]\s|[。！？\n]|$)|.{1,120}\s|.{1,120}`)

// passagesOf cuts a text into runs of sentences, which together are the text.
func passagesOf(text string) []string {
	var all []string
	start, tokens := 0, 0
	for _, at := range sentence.FindAllStringIndex(text, -1) {
		if tokens += model.Tokens(text[at[0]:at[1]]); tokens >= passageTokens || at[1] == len(text) {
			all, start, tokens = append(all, text[start:at[1]]), at[1], 0
		}
	}
	return all
}

// ranked returns the passages' places, those with the most and the rarest words of a topic first, and else in order.
// It reports whether any has such a word.
func ranked(passages []string, topic string) ([]int, bool) {
	scores, order := make([]float64, len(passages)), make([]int, len(passages))
	lower := make([]string, len(passages))
	for i, passage := range passages {
		order[i], lower[i] = i, strings.ToLower(passage)
	}
	for _, stem := range stems(topic) {
		var holders []int
		for i, passage := range lower {
			if strings.Contains(passage, stem) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			scores[i] += math.Log(1 + float64(len(passages))/float64(len(holders)))
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return order, scores[order[0]] > 0
}

// stems returns the beginnings of a text's words, and its Chinese characters singly and in pairs.
func stems(text string) []string {
	const length = 5
	terms := words.Terms(text)
	var all []string
	for i, term := range terms {
		if i > 0 && words.HasHan(term) && words.HasHan(terms[i-1]) {
			all = append(all, terms[i-1]+term)
		}
		letters := []rune(strings.TrimSuffix(term, "s"))
		all = append(all, string(letters[:min(len(letters), length)]))
	}
	return slices.DeleteFunc(all, func(stem string) bool { return len(stem) < 2 })
}

// excerpt joins, in the page's order, the first of the ranked passages that fit a budget. It reports whether that is all.
func excerpt(passages []string, order []int, budget int) (string, bool) {
	var chosen []int
	for _, i := range order {
		if budget -= model.Tokens(passages[i]); budget < 0 && len(chosen) > 0 {
			break
		}
		chosen = append(chosen, i)
	}
	slices.Sort(chosen)
	var text strings.Builder
	for n, i := range chosen {
		if n > 0 && chosen[n-1] != i-1 {
			text.WriteString("\n…\n")
		}
		text.WriteString(passages[i])
	}
	return strings.TrimSpace(text.String()), len(chosen) == len(passages)
}
