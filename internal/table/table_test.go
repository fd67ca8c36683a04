package table

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpellingsGiveTheSameTable(t *testing.T) {
	for _, text := range []string{
		"day,sum\n2027-01-13,1200.5\n2027-02-01,-3\n",
		"Report\n\nday;sum\n13.01.2027;1.200,50 €\n\n01.02.2027;-3,00 €\nTotal;1.197,50 €\n",
		"day,sum\n1/13/27,\"$1,200.50\"\n2/1/27,($3.00)\n",
		"date,sum\n,EUR\n46400,1200.5\n46419,-3\n",
		"day\tsum\nJan 13, 2027\t1 200.5\n2027年2月1日\t−3\n",
	} {
		tables, err := Read(t.Context(), "a.csv", []byte(text))
		require.NoError(t, err, text)
		assert.Equal(t, []float64{1200.5, -3}, tables[0].Columns[1].Values, text)
		assert.Equal(t, "2027-02-01", tables[0].Columns[0].Label(1), text)
	}
}

func TestAnAmbiguousDateWaitsForItsSpelling(t *testing.T) {
	text := []byte("day,n\n01/02/2027,1\n03/04/2027,2\n")
	tables, err := Read(t.Context(), "a.csv", text)
	require.NoError(t, err)
	require.Len(t, tables[0].Doubts, 1)
	assert.ErrorContains(t, tables[0].Doubts[0].Cause, "“01/02/2027” (line 2)")
	tables, err = Read(t.Context(), "a.csv", text, DayFirst)
	require.NoError(t, err)
	assert.Equal(t, "2027-02-01", tables[0].Columns[0].Label(0))
}
