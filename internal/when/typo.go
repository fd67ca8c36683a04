package when

import (
	"slices"
	"strings"
)

var (
	// mendable words are long enough to be told with one letter wrong.
	mendable = strings.Fields(`today tomorrow tonight morning afternoon evening midnight minutes weekend weekday
		monday tuesday wednesday thursday friday saturday sunday
		january february august september october november december`)
	// lookalikes are one slip away from those, and words in their own right.
	lookalikes = strings.Fields("toady toddy tody moaning mooning mourning eventing minuses minuter sundae sundry augusta auguste augusto frida")
)

// spellings are common mistakes that are more than one slip, or in a word too short to mend.
//
//nolint:misspell // they are wrong on purpose
var spellings = map[string]string{
	"tommorow": "tomorrow", "wensday": "wednesday", "wendsday": "wednesday", "fourty": "forty", "untill": "until",
}

// readTokens is tokenize with slips of the thumb mended. One that could be either of two words is left.
func readTokens(text string) []token {
	tokens := tokenize(text)
	for i, t := range tokens {
		if t.kind != letters || len(t.text) < 5 || compiled().known[t.text] {
			continue
		}
		if word, ok := spellings[t.text]; ok {
			tokens[i].text = word
			continue
		}
		var meant []string
		for _, word := range mendable {
			if word[0] == t.text[0] && oneSlipApart(word, t.text) {
				meant = append(meant, word)
			}
		}
		if len(meant) == 1 && !slices.Contains(lookalikes, t.text) {
			tokens[i].text = meant[0]
		}
	}
	return tokens
}

// oneSlipApart reports whether one letter is wrong, missing, extra, or swapped with the next.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(a) <= 1 && len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
