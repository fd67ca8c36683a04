package watch

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// cardText is the measure that every read tool has: the words of its card.
	cardText = "card"
	// maxText bounds the wording that is kept between checks, in characters.
	maxText = 200_000
)

// state is what a watch saw at its last check.
type state struct {
	Subjects map[string]sighting `json:"subjects,omitempty"`
	// Failing reports that the person knows that it could not be checked.
	Failing bool `json:"failing,omitempty"`
}

type sighting struct {
	// Since is when the condition turned true, and zero while it is false.
	Since time.Time `json:"since,omitzero"`
	// Last is kept only for a test that compares.
	Last *tools.Reading `json:"last,omitempty"`
}

// verdict is what one check makes of its reads.
type verdict struct {
	state state
	// alerts has a line for each subject that turned true, over for each that ended, and shown for all.
	alerts, over, shown []string
	// cause says why something could not be checked. unreadable reports that the read itself worked.
	cause      string
	unreadable bool
	outside    bool
}

// withMeasures gives a tool that declares no measures those of its card and of its data's top-level fields.
func withMeasures(spec tools.Spec, found []tools.Found) tools.Spec {
	if len(spec.Measures) > 0 {
		return spec
	}
	spec.Measures = []tools.Measure{{Name: cardText, Type: tools.Wording}}
	if len(found) > 0 && found[0].Result != nil {
		measures, _ := fields(*found[0].Result)
		spec.Measures = append(spec.Measures, measures...)
	}
	return spec
}

func fields(result tools.Result) ([]tools.Measure, []tools.Reading) {
	var data map[string]any
	_ = json.Unmarshal(result.Data, &data) // other data has no fields
	var measures []tools.Measure
	shown := words.Clip(result.Card, 300)
	readings := []tools.Reading{{Measure: cardText, Text: result.Card, Shown: shown}}
	for _, name := range slices.Sorted(maps.Keys(data)) {
		switch value := data[name].(type) {
		case float64:
			measures = append(measures, tools.Measure{Name: name, Type: tools.Figure})
			readings = append(readings, tools.Reading{Measure: name, Low: value, High: value, Shown: shown})
		case bool:
			measures = append(measures, tools.Measure{Name: name, Type: tools.Flag})
			readings = append(readings, tools.Reading{Measure: name, Holds: value, Shown: shown})
		}
	}
	return measures, readings
}

func (r rule) judge(spec tools.Spec, c tools.Caller, found []tools.Found, before state) verdict {
	v := verdict{state: state{Subjects: map[string]sighting{}}}
	for i, read := range found {
		prefix := strconv.Itoa(i) + "/"
		var readings []tools.Reading
		if read.Result != nil {
			if readings, v.outside = read.Result.Readings, v.outside || read.Result.Outside; len(spec.Measures) == 0 || spec.Measures[0].Name == cardText {
				_, readings = fields(*read.Result)
			}
		}
		readings = slices.DeleteFunc(slices.Clone(readings), func(reading tools.Reading) bool { return !slices.Contains(r.Condition.Measures, reading.Measure) })
		for _, reading := range readings {
			key := prefix + reading.Measure + "/" + reading.Subject
			v.state.Subjects[key] = v.see(c, r.Condition, reading, before.Subjects[key])
		}
		if len(readings) > 0 {
			continue
		}
		if v.unreadable = read.Error == nil; v.unreadable {
			v.cause = c.Lang.T("watch.no_reading", "Label", label(c.Lang, r.Condition.Tool, r.Condition.Measures[0])) + "\n" + words.Clip(read.Result.Card, 200)
		} else {
			v.cause = read.Error.Text
		}
		for key, last := range before.Subjects { // what could not be checked stays as it was
			if strings.HasPrefix(key, prefix) {
				v.state.Subjects[key] = last
			}
		}
	}
	v.state.Failing = v.cause != ""
	return v
}

// see judges one reading, notes what there is to say, and returns what to keep of it.
func (v *verdict) see(c tools.Caller, cond condition, now tools.Reading, last sighting) sighting {
	add := func(to *[]string, line string) {
		if line != "" && !slices.Contains(*to, line) {
			*to = append(*to, line)
		}
	}
	add(&v.shown, now.Shown)
	if cond.compares() {
		now.Text = words.Clip(now.Text, maxText)
		if last.Last != nil {
			add(&v.alerts, difference(c.Lang, cond.Test, *last.Last, now))
		}
		now.Text = strings.Join(steadyLines(now.Text), "\n")
		return sighting{Last: &now}
	}
	switch is, was := cond.passes(now), !last.Since.IsZero(); {
	case is && was:
		return last
	case is:
		add(&v.alerts, cmp.Or(now.Shown, now.Subject, cond.words(c.Lang)))
		return sighting{Since: c.Now}
	case was && cond.Test == holds:
		line, _ := c.Lang.Lookup(tools.MeasureKey(cond.Tool, now.Measure)+".over",
			"Subject", now.Subject, "Duration", when.DescribeDuration(c.Now.Sub(last.Since).Round(time.Minute), c.Lang))
		add(&v.over, line)
	}
	return sighting{}
}

func (c condition) passes(r tools.Reading) bool {
	_, says := words.Locate(r.Text, c.Phrase)
	return map[test]bool{
		holds: r.Holds, absent: !r.Holds, has: says, lacks: !says,
		below: r.Low < c.Limit, atMost: r.Low <= c.Limit, above: r.High > c.Limit, atLeast: r.High >= c.Limit,
	}[c.Test]
}

// firstLines joins lines, and counts those that do not fit on a screen.
func firstLines(lang locales.Lang, lines []string) string {
	const shown = 10
	if len(lines) > shown {
		lines = append(slices.Clone(lines[:shown]), lang.T("reminder.more", "Count", len(lines)-shown))
	}
	return strings.Join(lines, "\n")
}
