package watch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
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

func (r rule) judge(spec tools.Spec, c tools.Caller, found []tools.Found, before state) verdict {
	v := verdict{state: state{Subjects: map[string]sighting{}}}
	for i, read := range found {
		prefix := strconv.Itoa(i) + "/"
		var readings []tools.Reading
		if read.Result != nil {
			if readings, v.outside = read.Result.Readings, v.outside || read.Result.Outside; len(spec.Measures) == 0 || spec.Measures[0].Name == condition.CardText {
				_, readings = condition.Fields(*read.Result)
			}
		}
		all := readings
		readings = slices.DeleteFunc(slices.Clone(readings), func(reading tools.Reading) bool { return !slices.Contains(r.Condition.Measures, reading.Measure) })
		for _, reading := range readings {
			key := prefix + reading.Measure + "/" + reading.Subject
			v.state.Subjects[key] = v.see(c, r.Condition, reading, all, before.Subjects[key])
		}
		if len(readings) > 0 {
			continue
		}
		if v.unreadable = read.Error == nil; v.unreadable {
			v.cause = c.Lang.T("watch.no_reading", "Label", condition.Label(c.Lang, r.Condition.Tool, r.Condition.Measures[0])) + "\n" + words.Clip(read.Result.Card, 200)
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
func (v *verdict) see(c tools.Caller, cond condition.Condition, now tools.Reading, all []tools.Reading, last sighting) sighting {
	add := func(to *[]string, line string) {
		if line != "" && !slices.Contains(*to, line) {
			*to = append(*to, line)
		}
	}
	add(&v.shown, now.Shown)
	if cond.Compares() {
		now.Text = words.Clip(now.Text, maxText)
		if last.Last != nil {
			add(&v.alerts, difference(c.Lang, cond.Test, *last.Last, now))
		}
		now.Text = strings.Join(steadyLines(now.Text), "\n")
		return sighting{Last: &now}
	}
	switch is, was := cond.Passes(now, all), !last.Since.IsZero(); {
	case is && was:
		return last
	case is:
		add(&v.alerts, cmp.Or(now.Shown, now.Subject, cond.Words(c.Lang)))
		return sighting{Since: c.Now}
	case was && cond.Test == condition.Holds && len(cond.And) == 0:
		line, _ := c.Lang.Lookup(tools.MeasureKey(cond.Tool, now.Measure)+".over",
			"Subject", now.Subject, "Duration", when.DescribeDuration(c.Now.Sub(last.Since).Round(time.Minute), c.Lang))
		add(&v.over, line)
	}
	return sighting{}
}
