package route

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

// commonWord is how many examples must have a word before a slip of the finger is taken for it.
const commonWord = 10

var latinWord = lazy.Compile(`\b[A-Za-z][a-z]{3,14}\b`)

// commonWords returns the words that many examples have, the commonest first.
func commonWords(examples []labelled) []string {
	counts := map[string]int{}
	for _, example := range examples {
		for _, word := range latinWord.FindAllString(example.Text, -1) {
			counts[strings.ToLower(word)]++
		}
	}
	var common []string
	for word, count := range counts {
		if count >= commonWord {
			common = append(common, word)
		}
	}
	slices.SortFunc(common, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return common
}

// mended returns a text with its unknown words spelt as the common ones that they are one slip from. It serves the ranking alone.
func (c *classifier) mended(text string) string {
	return latinWord.ReplaceAllStringFunc(text, func(word string) string {
		lower := strings.ToLower(word)
		if _, known := c.Features[lower]; known {
			return word
		}
		if i := slices.IndexFunc(c.Common, func(common string) bool { return oneSlip(lower, common) }); i >= 0 {
			return c.Common[i]
		}
		return word
	})
}

// oneSlip reports a letter left out, doubled, or swapped with the next, and in a long word also a wrong one.
// In a short word a wrong letter more often makes another word.
func oneSlip(typed, word string) bool {
	const long = 6
	at := 0
	for at < min(len(typed), len(word)) && typed[at] == word[at] {
		at++
	}
	switch a, b := typed[at:], word[at:]; {
	case at == 0:
		return false
	case len(a)+1 == len(b):
		return a == b[1:]
	case len(a) == len(b)+1:
		return a[1:] == b && (a[0] == typed[at-1] || len(word) >= long)
	case len(a) != len(b) || a == "":
		return false
	default:
		return len(word) >= long && a[1:] == b[1:] || len(a) > 1 && a[0] == b[1] && a[1] == b[0] && a[2:] == b[2:]
	}
}
