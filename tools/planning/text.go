package planning

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

func pattern(parts ...string) *lazy.Regexp {
	return lazy.Compile("(?i)" + strings.Join(parts, "|"))
}

var polite = pattern(`^(?:(?:hey|hi|ok|okay|so|please|pls|(?:can|could|would|will) (?:you|u)|i(?: want| need| would like|'d like) you to|help me(?: to)?)\b[\s,]*|(?:请你?|麻烦你?|你能|能不能|能否|可以|帮我们?|帮忙|给我们?|替我)[\s，,]*)+`)

func tidy(text string) string { return strings.Trim(words.OneLine(text), marks) }

func without(text string, noise ...*lazy.Regexp) string {
	for _, n := range noise {
		text = tidy(n.ReplaceAllString(text, " "))
	}
	return text
}

// cutOut removes a phrase, and leaves no gap in Chinese.
func cutOut(text, phrase string) string {
	if words.HasHan(phrase) {
		return strings.Replace(text, phrase, "", 1)
	}
	return strings.Replace(text, phrase, " ", 1)
}

func capital(text string) string {
	if len(text) < 2 || text[0] < 'a' || text[0] > 'z' || unicode.IsUpper(rune(text[1])) {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// joined joins the texts that are not empty.
func joined(joint string, texts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" }), joint)
}

// at returns a time of day on a day's wall clock.
func at(day time.Time, clock time.Duration) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), 0, int(clock.Minutes()), 0, 0, day.Location())
}

func interval(from, to time.Time) string {
	return from.Format(time.RFC3339) + "/" + to.Format(time.RFC3339)
}

var sentenceEnd = lazy.Compile(`[.!?;]+(?:\s+|$)|[。！？；\n]+`)

var abbreviation = pattern(`(?:^|[\s(.])(?:mrs?|ms|dr|prof|st|vs|etc|approx|inc|ltd|jan|feb|mar|apr|aug|sept?|oct|nov|dec|[a-z])$`)

// sentences cuts a text after each sentence's mark.
func sentences(text string) []string {
	const longestAbbreviation = 8
	var all []string
	start := 0
	for _, end := range append(sentenceEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if end[1] < len(text) && text[end[0]:end[1]] == ". " && abbreviation.MatchString(text[max(start, end[0]-longestAbbreviation):end[0]]) {
			continue
		}
		if sentence := words.OneLine(text[start:end[1]]); tidy(sentence) != "" {
			all = append(all, sentence)
		}
		start = end[1]
	}
	return all
}
