package calendar

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestPublicCalendarsReadAsExpected(t *testing.T) {
	if os.Getenv("NOD_TEST_DATA") == "" {
		t.Skip("NOD_TEST_DATA is not set")
	}
	dir := filepath.Join(os.Getenv("NOD_TEST_DATA"), "calendar")
	lines, err := os.ReadFile(filepath.Join(dir, "expected.jsonl"))
	require.NoError(t, err)
	type occurrence struct{ Start, End, Summary string }
	for line := range bytes.Lines(lines) {
		var c struct {
			File        string
			Window      [2]time.Time
			Occurrences []occurrence
		}
		require.NoError(t, json.Unmarshal(line, &c))
		t.Run(c.File, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(dir, c.File))
			require.NoError(t, err)
			f, err := Parse(data)
			require.NoError(t, err)
			l := f.Between(c.Window[0], c.Window[1])
			if c.Occurrences == nil {
				return
			}
			var got []occurrence
			for _, e := range l.Events {
				if e.AllDay {
					got = append(got, occurrence{e.Start.Format(time.DateOnly), e.End.Format(time.DateOnly), e.Title})
				} else {
					got = append(got, occurrence{e.Start.Format(time.RFC3339), e.End.Format(time.RFC3339), e.Title})
				}
			}
			for i, want := range c.Occurrences {
				c.Occurrences[i].Summary = strings.TrimSpace(want.Summary)
				// A day that ends on its own date still lasts that day.
				if date, err := time.Parse(time.DateOnly, want.End); err == nil && want.Start == want.End {
					c.Occurrences[i].End = date.Add(day).Format(time.DateOnly)
				}
			}
			require.ElementsMatch(t, c.Occurrences, got)
			require.Zero(t, l.Unreadable)
		})
	}
}
