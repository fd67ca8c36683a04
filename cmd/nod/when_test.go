package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
)

// runWhen runs `nod when` on Monday 8 March 2027 at 02:00 UTC, and checks that nothing is stored.
func runWhen(t *testing.T, settings string, args ...string) (string, *cli, error) {
	t.Helper()
	config, data := filepath.Join(t.TempDir(), "nod.yaml"), t.TempDir()
	require.NoError(t, os.WriteFile(config, []byte(settings), 0o600))
	t.Setenv("NOD_DATA_DIR", data)
	var out bytes.Buffer
	c := &cli{clock: &clock.Clock{}}
	root := c.root()
	root.SetOut(&out)
	root.SetArgs(append([]string{"when", "--config", config, "--now", "2027-03-08T02:00:00Z"}, args...))
	err := root.ExecuteContext(t.Context())
	stored, readErr := os.ReadDir(data)
	require.NoError(t, readErr)
	assert.Empty(t, stored)
	return out.String(), c, err
}

func TestWhenPrintsTheNextOccurrenceAsJSON(t *testing.T) {
	for phrase, want := range map[string]string{
		"周五下午三点":             `{"time": "2027-03-12T15:00:00+08:00", "repeat": ""}`,
		"every weekday 9:30": `{"time": "2027-03-09T09:30:00+08:00", "repeat": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}`,
		"tomorrow":           `{"time": "2027-03-09T09:00:00+08:00", "repeat": ""}`,
		"22-26 March":        `{"time": "2027-03-22T00:00:00+08:00", "repeat": ""}`,
	} {
		out, _, err := runWhen(t, "timezone: Asia/Shanghai", "--json", phrase)
		require.NoError(t, err)
		assert.JSONEq(t, want, out, phrase)
	}
}

func TestWhenFollowsTheZoneAndLanguage(t *testing.T) {
	out, _, err := runWhen(t, "timezone: America/New_York\nlanguage: en", "tmrw", "3pm")
	require.NoError(t, err)
	assert.Equal(t, "Tomorrow (Mon 8 Mar) 15:00, once\n", out)

	out, _, err = runWhen(t, "timezone: Asia/Shanghai\nlanguage: zh", "tmrw", "3pm")
	require.NoError(t, err)
	assert.Equal(t, "明天（周二 3/9）15:00，一次\n", out)
}

func TestWhenFailsOnAPhraseThatItCannotRead(t *testing.T) {
	for phrase, want := range map[string]string{"banana": "can't read “banana”", "feb 30": "no such time as “feb 30”"} {
		out, c, err := runWhen(t, "language: en", "--json", phrase)
		text, _ := c.lang.Explain(err)
		assert.Contains(t, text, want)
		assert.Empty(t, out)
		// These two make the exit status 1 and not 2.
		assert.True(t, c.started)
		assert.NotErrorAs(t, err, new(usageError))
	}
}
