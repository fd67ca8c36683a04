// Package planning holds the hidden tools behind four routines: meeting notes, scheduling a meeting, a plan for
// some days, and a research brief. Each reads a request, or puts together what other steps have found.
package planning

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	marks = " \t\r\n,.;:!?-–—，。；：！？、\"“”「」"
	// maxRequest is how much of a request is read for its wording, in characters.
	maxRequest = 1000
	// judgingTime bounds all of one step's questions to the model, and toolTime the step.
	judgingTime = 40 * time.Second
	toolTime    = judgingTime + 30*time.Second
)

// Options are what the tools work with.
type Options struct {
	// Known returns the names of known people as a text spells them.
	Known func(ctx context.Context, c tools.Caller, text string) []string
	// CanMail reports whether somebody has a mailbox to send from.
	CanMail func(tools.Caller) bool
}

// New returns the tools.
func New(o Options) []tools.Tool {
	return []tools.Tool{o.notesTool(), o.recipientsTool(), o.meetingTool(), wishesTool(), daysTool(), o.topicTool(), sourcesTool(), briefTool()}
}

func hidden(name, description string) tools.Spec {
	return tools.Spec{Name: name, Description: description, Effect: tools.Read, Hidden: true, Timeout: toolTime}
}

// asData is the Run of a tool whose Prepare has done all the work, for later steps.
func asData[R any](_ context.Context, _ tools.Call, resolved R) (tools.Result, error) {
	return tools.Result{Quiet: true, Data: tools.JSON(resolved)}, nil
}

// decoded reads what an earlier step found. It reports false where that step gave nothing.
func decoded[T any](text string) (T, bool) {
	var value *T
	if json.Unmarshal([]byte(text), &value) != nil || value == nil {
		return *new(T), false
	}
	return *value, true
}

// judge returns the model's choice, or "" if it gives none.
func judge(ctx context.Context, m tools.Model, q tools.Question) string {
	if m == nil || ctx.Err() != nil {
		return ""
	}
	answer, err := m.Ask(ctx, q)
	if err != nil || !slices.Contains(q.Choices, answer) {
		return ""
	}
	return answer
}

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
	if hasHan(phrase) {
		return strings.Replace(text, phrase, "", 1)
	}
	return strings.Replace(text, phrase, " ", 1)
}

func hasHan(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Han, r) })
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

func midnight(t time.Time) time.Time { return at(t, 0) }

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
