package plan_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/locales"
)

func TestTheCheckerHoldsProseAgainstItsSources(t *testing.T) {
	const sources = "Sales rose to 1,204.50 in March, says https://www.example.org/report/ (ask kim@example.org). The team shipped 07 boxes of tea on time."
	for prose, complaint := range map[string]string{
		"Sales rose to 1204.5 in March. See example.org/report or ask Kim@example.org.": "",
		"About 1,204 in sales, from 3 sources.":                                         "",
		"Sales rose to 1,240.":                                                          "1240",
		"See https://example.org/other for sales.":                                      "example.org/other",
		"Ask bo@example.org about sales.":                                               "bo@example.org",
		"":                                                                              "no result",
		"…":                                                                             "no result",
		"三月销售额上升了。":                                                                     "English",
		`{"name": "x", "arguments": {}}`:                                                "plain",
		"I'm sorry, I cannot see any text.":                                             "finished result",
		"Sales rose in March. Regards, [Your Name]":                                     "finished result",
		"Sum up the report.":                                                            "finished result",
		"Sales rose in March. Sales rose in March. Sales rose in March.":            "finished result",
		"Dolphins are clever animals that live near warm coasts around our planet.": "Keep to",
	} {
		got := plan.Review(plan.Work{Request: "Sum up the report.", Sources: sources, Prose: prose, Lang: locales.English})
		assert.Contains(t, got, complaint, prose)
		assert.Equal(t, complaint == "", got == "", "%s: %s", prose, got)
	}
	assert.Empty(t, plan.Review(plan.Work{Found: true}))
}
