package condition

import (
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/words"
)

var (
	comparisons = []struct {
		test    Test
		pattern *lazy.Regexp
	}{
		{atMost, lazy.Compile(`(?i)\b(?:(?:drops?|falls?|dips?|down|sinks?) to|at most|no more than|or (?:less|lower|below|under))\b|<=|≤|[降跌][到至]|不超过|不高于`)},
		{atLeast, lazy.Compile(`(?i)\b(?:(?:rises?|climbs?|up) to|at least|reach(?:es)?|hits?|or (?:more|higher|above|over))\b|>=|≥|[涨升达][到至]|不低于`)},
		{below, lazy.Compile(`(?i)\b(?:below|under|(?:less|lower|cheaper|colder|fewer|faster) than)\b|<|低于|少于|小于|不到|跌破|以下|以内`)},
		{above, lazy.Compile(`(?i)\b(?:above|over|exceeds?|tops|past|(?:more|higher|dearer|hotter|warmer|slower|longer|greater) than)\b|>|高于|超过|大于|多于|突破|以上`)},
	}
	// trails marks the comparisons that follow their number.
	trails = lazy.Compile(`(?i)^(?:or |以)`)
	// A limit may stand for a figure by a word, or be in another unit than the reading.
	belowZero  = lazy.Compile(`(?i)(?:minus|零下|负|-|−)\s*$`)
	freezing   = lazy.Compile(`(?i)\bfreezing\b|冰点`)
	fahrenheit = lazy.Compile(`(?i)^\s*(?:°|degrees?)?\s*f(?:ahrenheit)?\b|^\s*(?:℉|华氏)`)
	seconds    = lazy.Compile(`(?i)^\s*(?:(?:s|secs?|seconds?)\b|秒)`)
)

// readLimit finds a comparison and the number nearest after it, or else before it: "below 5", "30度以上".
func readLimit(text string) (Test, float64, bool) {
	for _, comparison := range comparisons {
		at := comparison.pattern.FindStringIndex(text)
		if at == nil {
			continue
		}
		t := comparison.test
		if t == atMost && strings.Contains(text, "以下") { // 降到…以下
			t = below
		}
		if numbers := numbersIn(text[at[1]:]); len(numbers) > 0 {
			return t, numbers[0], true
		}
		if numbers := numbersIn(text[:at[0]]); len(numbers) > 0 && trails.MatchString(text[at[0]:at[1]]) {
			return t, numbers[len(numbers)-1], true
		}
	}
	return "", 0, false
}

func numbersIn(text string) []float64 {
	text = freezing.ReplaceAllString(strings.ToLower(text), "0")
	var found []float64
	end := 0
	for _, token := range words.Split(text) {
		if token.Start < end || strings.HasPrefix(text[token.Start:], "一下") {
			continue
		}
		rest := text[token.Start:]
		if strings.HasPrefix(rest, "零下") {
			if _, size := numeral.Read(strings.TrimSpace(rest[len("零下"):])); size > 0 {
				continue
			}
		}
		exact, size := numeral.Read(rest)
		if exact == nil || size == 0 {
			continue
		}
		value, _ := exact.Float64()
		if end = token.Start + size; belowZero.MatchString(text[:token.Start]) {
			value = -value
		}
		switch {
		case fahrenheit.MatchString(text[end:]):
			value = (value - 32) * 5 / 9
		case seconds.MatchString(text[end:]):
			value *= 1000 // times are measured in milliseconds
		}
		found = append(found, value)
	}
	return found
}

var amount = lazy.Compile(`(?i)^\s*(?:minus|零下|[-−$€£¥])?\s*(?:[\d,.]+|[零一二两三四五六七八九十百千万]+)\s*(?:度|%|°?[cf]\b|degrees)?`)

// WithoutLimit removes a comparison and its number, which would look like a name to the read.
func WithoutLimit(text string) string {
	for _, comparison := range comparisons {
		if at := OutsideLinks(comparison.pattern, text); at != nil && amount.MatchString(text[at[1]:]) {
			return strings.TrimSpace(text[:at[0]] + " " + amount.ReplaceAllString(text[at[1]:], ""))
		}
	}
	return text
}
