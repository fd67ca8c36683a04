package condition

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// CardText is the measure that every read tool has: the words of its card.
const CardText = "card"

// WithMeasures gives a tool that declares no measures those of its card and of its data's top-level fields.
func WithMeasures(spec tools.Spec, found []tools.Found) tools.Spec {
	if len(spec.Measures) > 0 {
		return spec
	}
	spec.Measures = []tools.Measure{{Name: CardText, Type: tools.Wording}}
	if len(found) > 0 && found[0].Result != nil {
		measures, _ := Fields(*found[0].Result)
		spec.Measures = append(spec.Measures, measures...)
	}
	return spec
}

// Fields returns the measures and readings of a result whose tool declares none.
func Fields(result tools.Result) ([]tools.Measure, []tools.Reading) {
	var data map[string]any
	_ = json.Unmarshal(result.Data, &data) // other data has no fields
	var measures []tools.Measure
	shown := words.Clip(result.Card, 300)
	readings := []tools.Reading{{Measure: CardText, Text: result.Card, Shown: shown}}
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

// FirstLines joins lines, and counts those that do not fit on a screen.
func FirstLines(lang locales.Lang, lines []string) string {
	const shown = 10
	if len(lines) > shown {
		lines = append(slices.Clone(lines[:shown]), lang.T("reminder.more", "Count", len(lines)-shown))
	}
	return strings.Join(lines, "\n")
}
