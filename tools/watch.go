package tools

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

// Measure is something in a read tool's results that a watch can put a condition on.
// A tool that declares none can still be watched: by its card's text and its data's top-level fields.
//
// Its texts are in locales under TOOL.measure.NAME: "words" (what people call it, separated by "|"),
// "label" (a noun for a figure; for a flag, a clause such as "a site is down"), and for a flag
// optionally "opposite" (words for its absence), "absent" (the clause for that) and "over" (said when it ends, with Subject and Duration).
type Measure struct {
	Name string
	Type MeasureType
}

// MeasureType says which conditions suit a measure.
type MeasureType string

// The types.
const (
	// Flag holds or does not.
	Flag MeasureType = "flag"
	// Figure is above or below a limit. A tool's first figure is meant where a limit names none.
	Figure MeasureType = "figure"
	// Wording has a phrase, or changes.
	Wording MeasureType = "wording"
)

// Reading is one measure of one subject in a result. What could not be measured has no reading.
type Reading struct {
	Measure string `json:"measure"`
	// Subject tells apart the things that one result covers, such as sites. It is the same on every call.
	Subject string `json:"subject,omitempty"`
	Holds   bool   `json:"holds,omitempty"`
	// Low and High are a figure's range; they are equal for a single value.
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Text is a wording, in lines.
	Text string `json:"text,omitempty"`
	// Shown is the reading as one line for the person, with its subject.
	Shown string `json:"shown,omitempty"`
}

// MeasureKey is the start of a measure's keys in locales.
func MeasureKey(tool, measure string) string { return tool + ".measure." + measure }

// Mentioned returns the measures that a text names, by their words or the opposite ones.
func (s Spec) Mentioned(text string) []Measure {
	return slices.DeleteFunc(slices.Clone(s.Measures), func(m Measure) bool {
		key := MeasureKey(s.Name, m.Name)
		return !words.HasAny(text, slices.Concat(locales.Words(key+".words"), locales.Words(key+".opposite"), []string{strings.ReplaceAll(m.Name, "_", " ")}))
	})
}
