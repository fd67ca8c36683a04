package sandbox

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/table"
)

func TestCodeHasTablesStatisticsAndCharts(t *testing.T) {
	tables, err := table.Read(t.Context(), "t.csv", []byte("k,v\na,1\nb,\nc,4\n"))
	require.NoError(t, err)
	got, err := Run(t.Context(), Job{Tables: tables, Code: "v = column('v')\nbar(column('k'), v)\nprint(sum(v), mean(v), rows[2]['k'])\npow(2, 70)"})
	require.NoError(t, err)
	assert.Equal(t, "5 2.5 c\n1180591620717411303424\n", got.Printed)
	require.Len(t, got.Plots, 1)
	assert.Equal(t, []string{"a", "c"}, got.Plots[0].Labels)
}

func TestRunawayCodeEnds(t *testing.T) {
	got, err := Run(t.Context(), Job{Code: "while True: pass", Time: 100 * time.Millisecond})
	require.NoError(t, err)
	assert.Equal(t, Time, got.Exceeded)
	for code, want := range map[string]Limit{"x = 'x' * 1000000000": Memory, "while True: print('x')": Output} {
		got, err := Run(t.Context(), Job{Code: code})
		require.NoError(t, err)
		assert.Equal(t, want, got.Exceeded, code)
	}
}

func TestCodeReachesNothingElse(t *testing.T) {
	for code, want := range map[string]string{"x = 1\nopen('a')": "2:1: undefined: open", "load('os', 'environ')": "load not implemented"} {
		got, err := Run(t.Context(), Job{Code: code})
		require.NoError(t, err)
		assert.Contains(t, got.Fault, want)
	}
}
