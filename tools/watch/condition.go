package watch

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// test is what a condition asks of a reading. It is also the last part of a locale key.
type test string

const (
	holds   test = "holds"
	absent  test = "absent"
	below   test = "below"
	above   test = "above"
	atMost  test = "at_most"
	atLeast test = "at_least"
	falls   test = "falls"
	rises   test = "rises"
	has     test = "has"
	lacks   test = "lacks"
	changes test = "changes"
)

// condition is true where its test passes on any of its measures.
type condition struct {
	Tool     string   `json:"tool"`
	Measures []string `json:"measures"`
	Test     test     `json:"test"`
	Limit    float64  `json:"limit,omitempty"`
	Phrase   string   `json:"phrase,omitempty"`
}

var (
	falling   = regexp.MustCompile(`(?i)\b(?:drops?|falls?|goes down|cheaper|decreases?|reduced|on sale|discount\w*)\b|降价|下降|下跌|便宜|打折|降了|跌了`)
	rising    = regexp.MustCompile(`(?i)\b(?:rises?|goes up|increases?|climbs?|dearer)\b|涨价|上涨|上升|涨了`)
	changing  = regexp.MustCompile(`(?i)\b(?:chang\w+|updat\w+|new|different|differs)\b|变|更新|改动|新的|有新`)
	negating  = regexp.MustCompile(`(?i)\b(?:not|no|never|unless|stops?|disappears?|gone)\b|n['’]t\b|没|不(?:再|会|下|是)|除非|消失|停了`)
	quotation = regexp.MustCompile(`"([^"]+)"|“([^”]+)”|「([^」]+)」|(?:^|\s)['‘]([^'’]+)['’]`)
	saying    = regexp.MustCompile(`(?i)(?:\b(?:says?|shows?|contains?|mentions?|lists?)\s+|出现了?|包含|显示|提到)(.+?)(?:的话|时|了|就)?$`)
	both      = regexp.MustCompile(`(?i)\band\b|而且|并且|又`)
)

// readCondition reads a condition on a tool's measures. With no words for one, it is the tool's first measure.
func readCondition(spec tools.Spec, text string, now time.Time) (condition, bool) {
	for _, link := range words.Links(text) {
		text = strings.Replace(text, link.Text, " ", 1)
	}
	of := func(t test, kind tools.MeasureType) (condition, bool) { return conditionOn(spec, text, t, kind) }
	if m := quotation.FindStringSubmatch(text); m != nil {
		return wording(spec, strings.Join(m[1:], ""), strings.Replace(text, m[0], " ", 1))
	}
	if t, limit, ok := readLimit(text); ok {
		c, ok := of(t, tools.Figure)
		c.Limit = limit
		return c, ok
	}
	for _, span := range when.Find(text, now) {
		text = strings.Replace(text, span.Text, " ", 1)
	}
	mentioned := spec.Mentioned(text)
	isA := func(kind tools.MeasureType) bool {
		return slices.ContainsFunc(mentioned, func(m tools.Measure) bool { return m.Type == kind })
	}
	switch said := saying.FindStringSubmatch(strings.Trim(text, trimmed)); {
	case falling.MatchString(text) && (isA(tools.Figure) || !isA(tools.Flag)):
		return of(falls, tools.Figure)
	case rising.MatchString(text) && (isA(tools.Figure) || !isA(tools.Flag)):
		return of(rises, tools.Figure)
	case isA(tools.Flag):
		return flag(spec, text)
	case changing.MatchString(text) && isA(tools.Figure):
		return of(changes, tools.Figure)
	case said != nil:
		return wording(spec, strings.Trim(said[1], trimmed), strings.TrimSuffix(text, said[1]))
	case changing.MatchString(text):
		return of(changes, tools.Wording)
	case supposing.MatchString(text) || implied.MatchString(text) || len(spec.Measures) == 0:
		return condition{}, false
	case spec.Measures[0].Type == tools.Flag && !isA(tools.Figure):
		return condition{Tool: spec.Name, Measures: []string{spec.Measures[0].Name}, Test: holds}, true
	case isA(tools.Figure):
		return of(changes, tools.Figure)
	}
	return of(changes, tools.Wording)
}

// conditionOn puts a test on the measure of a type that the text names, or else on the first of that type.
func conditionOn(spec tools.Spec, text string, t test, kind tools.MeasureType) (condition, bool) {
	for _, measure := range slices.Concat(spec.Mentioned(text), spec.Measures) {
		if measure.Type == kind {
			return condition{Tool: spec.Name, Measures: []string{measure.Name}, Test: t}, true
		}
	}
	return condition{}, false
}

func wording(spec tools.Spec, phrase, rest string) (condition, bool) {
	c, ok := conditionOn(spec, rest, has, tools.Wording)
	if c.Phrase = phrase; negating.MatchString(rest) {
		c.Test = lacks
	}
	return c, ok && phrase != ""
}

// flag reads "rain", "no rain", "dry" and "rain or snow". It refuses "cold and wet": one alert cannot stand for both.
func flag(spec tools.Spec, text string) (condition, bool) {
	c := condition{Tool: spec.Name, Test: holds}
	opposite, rest := false, text
	for _, measure := range spec.Mentioned(text) {
		if measure.Type != tools.Flag {
			continue
		}
		c.Measures = append(c.Measures, measure.Name)
		key := tools.MeasureKey(spec.Name, measure.Name)
		// The longest phrase decides, and its own "not" is no negation: "not responding", "out of stock".
		var longest words.Span
		for _, form := range []string{".words", ".opposite"} {
			for _, phrase := range locales.Words(key + form) {
				if span, ok := words.Locate(text, phrase); ok && len(span.Text) > len(longest.Text) {
					longest, opposite = span, form == ".opposite"
				}
			}
		}
		if strings.HasPrefix(longest.Text, "下") { // the verb of 不下雨 is part of both
			continue
		}
		rest = strings.Replace(rest, longest.Text, " ", 1)
	}
	if opposite != negating.MatchString(rest) {
		c.Test = absent
	}
	return c, len(c.Measures) == 1 || !both.MatchString(text) && c.Test == holds
}

// compares reports a test that needs the last check's reading.
func (c condition) compares() bool { return c.Test == changes || c.Test == falls || c.Test == rises }

// words says the condition back, so that a misreading shows at once.
func (c condition) words(lang locales.Lang) string {
	labels := make([]string, len(c.Measures))
	for i, measure := range c.Measures {
		labels[i] = label(lang, c.Tool, measure)
	}
	if text, ok := lang.Lookup(tools.MeasureKey(c.Tool, c.Measures[0]) + ".absent"); ok && c.Test == absent {
		return text
	}
	limit := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(c.Limit, 'f', 2, 64), "0"), ".")
	return lang.T("watch.test."+string(c.Test), "Label", strings.Join(labels, lang.T("watch.or")), "Limit", limit, "Phrase", c.Phrase)
}

func label(lang locales.Lang, tool, measure string) string {
	if text, ok := lang.Lookup(tools.MeasureKey(tool, measure) + ".label"); ok {
		return text
	}
	if measure == cardText {
		return lang.T("watch.result")
	}
	return measure
}

// offer lists the conditions that a tool allows.
func offer(lang locales.Lang, spec tools.Spec) string {
	lines := make([]string, len(spec.Measures))
	for i, measure := range spec.Measures {
		lines[i] = lang.T("watch.offer."+string(measure.Type), "Label", label(lang, spec.Name, measure.Name))
	}
	return firstLines(lang, lines)
}
