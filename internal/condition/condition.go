// Package condition reads a condition in a person's words, and holds a read tool's results against it. It asks no model.
package condition

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Test is what a condition asks of a reading. It is also the last part of a locale key.
type Test string

// The tests.
const (
	Holds   Test = "holds"
	absent  Test = "absent"
	below   Test = "below"
	above   Test = "above"
	atMost  Test = "at_most"
	atLeast Test = "at_least"
	Falls   Test = "falls"
	Rises   Test = "rises"
	has     Test = "has"
	lacks   Test = "lacks"
	changes Test = "changes"
)

// Condition is true where its test passes on any of its measures, and all of And are true of the same subject.
type Condition struct {
	Tool     string      `json:"tool"`
	Measures []string    `json:"measures"`
	Test     Test        `json:"test"`
	Limit    float64     `json:"limit,omitempty"`
	Phrase   string      `json:"phrase,omitempty"`
	And      []Condition `json:"and,omitempty"`
}

var (
	falling   = lazy.Compile(`(?i)\b(?:drops?|falls?|goes down|cheaper|decreases?|reduced|on sale|discount\w*)\b|降价|下降|下跌|便宜|打折|降了|跌了`)
	rising    = lazy.Compile(`(?i)\b(?:rises?|goes up|increases?|climbs?|dearer)\b|涨价|上涨|上升|涨了`)
	changing  = lazy.Compile(`(?i)\b(?:chang\w+|updat\w+|new|different|differs)\b|变|更新|改动|新的|有新`)
	negating  = lazy.Compile(`(?i)\b(?:not|no|never|unless|stops?|disappears?|gone)\b|n['’]t\b|没|不(?:再|会|下|是)|除非|消失|停了`)
	quotation = lazy.Compile(`"([^"]+)"|“([^”]+)”|「([^」]+)」|(?:^|\s)['‘]([^'’]+)['’]`)
	saying    = lazy.Compile(`(?i)(?:\b(?:says?|shows?|contains?|mentions?|lists?)\s+|出现了?|包含|显示|提到)(.+?)(?:的话|时|了|就)?$`)
	both      = lazy.Compile(`(?i)\band\b|而且|并且|且|同时|又`)
)

// Read reads a condition on a tool's measures. With no words for one, it is the tool's first measure.
func Read(spec tools.Spec, text string, now time.Time) (Condition, bool) {
	for _, link := range words.Links(text) {
		text = strings.Replace(text, link.Text, " ", 1)
	}
	if c, ok := readJoined(spec, text, now); ok {
		return c, true
	}
	of := func(t Test, kind tools.MeasureType) (Condition, bool) { return conditionOn(spec, text, t, kind) }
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
		return of(Falls, tools.Figure)
	case rising.MatchString(text) && (isA(tools.Figure) || !isA(tools.Flag)):
		return of(Rises, tools.Figure)
	case isA(tools.Flag):
		return flag(spec, text)
	case changing.MatchString(text) && isA(tools.Figure):
		return of(changes, tools.Figure)
	case said != nil:
		return wording(spec, strings.Trim(said[1], trimmed), strings.TrimSuffix(text, said[1]))
	case changing.MatchString(text):
		return of(changes, tools.Wording)
	case Supposing.MatchString(text) || Implied.MatchString(text) || len(spec.Measures) == 0:
		return Condition{}, false
	case spec.Measures[0].Type == tools.Flag && !isA(tools.Figure):
		return Condition{Tool: spec.Name, Measures: []string{spec.Measures[0].Name}, Test: Holds}, true
	case isA(tools.Figure):
		return of(changes, tools.Figure)
	}
	return of(changes, tools.Wording)
}

// readJoined reads "cold and wet". Parts that are no condition, as in "rain in Leeds and York", are passed over.
func readJoined(spec tools.Spec, text string, now time.Time) (Condition, bool) {
	const most = 6
	parts := both.Split(text, most+1)
	if len(parts) < 2 || len(parts) > most || both.MatchString(strings.Join(quotation.FindAllString(text, -1), " ")) {
		return Condition{}, false
	}
	var all []Condition
	for _, part := range parts {
		if c, ok := Read(spec, "if "+part, now); ok && !c.Compares() {
			all = append(all, c)
		}
	}
	if len(all) < 2 {
		return Condition{}, false
	}
	all[0].And = slices.Clone(all[1:])
	return all[0], true
}

// conditionOn puts a test on the measure of a type that the text names, or else on the first of that type.
func conditionOn(spec tools.Spec, text string, t Test, kind tools.MeasureType) (Condition, bool) {
	for _, measure := range slices.Concat(spec.Mentioned(text), spec.Measures) {
		if measure.Type == kind {
			return Condition{Tool: spec.Name, Measures: []string{measure.Name}, Test: t}, true
		}
	}
	return Condition{}, false
}

func wording(spec tools.Spec, phrase, rest string) (Condition, bool) {
	c, ok := conditionOn(spec, rest, has, tools.Wording)
	if c.Phrase = phrase; negating.MatchString(rest) {
		c.Test = lacks
	}
	return c, ok && phrase != ""
}

// flag reads "rain", "no rain", "dry" and "rain or snow".
func flag(spec tools.Spec, text string) (Condition, bool) {
	c := Condition{Tool: spec.Name, Test: Holds}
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
	return c, len(c.Measures) == 1 || !both.MatchString(text) && c.Test == Holds
}

// Compares reports a test that needs the last check's reading.
func (c Condition) Compares() bool { return c.Test == changes || c.Test == Falls || c.Test == Rises }

// Words says the condition back, so that a misreading shows at once.
func (c Condition) Words(lang locales.Lang) string {
	text := c.ownWords(lang)
	for _, also := range c.And {
		text += lang.T("watch.and") + also.ownWords(lang)
	}
	return text
}

func (c Condition) ownWords(lang locales.Lang) string {
	labels := make([]string, len(c.Measures))
	for i, measure := range c.Measures {
		labels[i] = Label(lang, c.Tool, measure)
	}
	if text, ok := lang.Lookup(tools.MeasureKey(c.Tool, c.Measures[0]) + ".absent"); ok && c.Test == absent {
		return text
	}
	limit := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(c.Limit, 'f', 2, 64), "0"), ".")
	return lang.T("watch.test."+string(c.Test), "Label", strings.Join(labels, lang.T("watch.or")), "Limit", limit, "Phrase", c.Phrase)
}

// Label names a measure for a person.
func Label(lang locales.Lang, tool, measure string) string {
	if text, ok := lang.Lookup(tools.MeasureKey(tool, measure) + ".label"); ok {
		return text
	}
	if measure == CardText {
		return lang.T("watch.result")
	}
	return measure
}

// Offer lists the conditions that a tool allows.
func Offer(lang locales.Lang, spec tools.Spec) string {
	lines := make([]string, len(spec.Measures))
	for i, measure := range spec.Measures {
		lines[i] = lang.T("watch.offer."+string(measure.Type), "Label", Label(lang, spec.Name, measure.Name))
	}
	return FirstLines(lang, lines)
}

// Passes reports whether one reading meets the condition. What is joined to it is held against the others of its result.
func (c Condition) Passes(r tools.Reading, others []tools.Reading) bool {
	for _, also := range c.And {
		if !slices.ContainsFunc(others, func(o tools.Reading) bool {
			return o.Subject == r.Subject && slices.Contains(also.Measures, o.Measure) && also.Passes(o, nil)
		}) {
			return false
		}
	}
	_, says := words.Locate(r.Text, c.Phrase)
	return map[Test]bool{
		Holds: r.Holds, absent: !r.Holds, has: says, lacks: !says,
		below: r.Low < c.Limit, atMost: r.Low <= c.Limit, above: r.High > c.Limit, atLeast: r.High >= c.Limit,
	}[c.Test]
}
