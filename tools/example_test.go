package tools

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/locales"
)

func TestExamplesKeepTheirValuesAndPlaces(t *testing.T) {
	params := reader[order](Spec{}).Spec().Params
	examples, err := ParseExamples("# a heading\r\n\r\n  get [soup](dish) or [pie](dish) [now]\r\n来[两](portions)份[饺子](dish) | note=a=b | size=large\nfeed me", params)
	require.NoError(t, err)
	assert.Equal(t, []Example{
		{"get soup or pie [now]", locales.English, []Value{{"dish", "soup", 4}, {"dish", "pie", 12}}},
		{"来两份饺子", locales.Chinese, []Value{{"portions", "两", 3}, {"dish", "饺子", 9}, {"note", "a=b", -1}, {"size", "large", -1}}},
		{"feed me", locales.English, nil},
	}, examples)

	for _, line := range []string{"get [tea](drink)", "get tea | drink=tea", "soup | or pie"} {
		_, err := ParseExamples(line, params)
		assert.ErrorContains(t, err, line)
	}
}
