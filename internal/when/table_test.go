package when

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func zoneOf(t testing.TB, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	require.NoError(t, err)
	return zone
}

// local reads a wall-clock time of 2027, such as "03-08 09:10".
func local(t testing.TB, zone, wall string) time.Time {
	t.Helper()
	at, err := time.ParseInLocation("2006-01-02 15:04", "2027-"+wall, zoneOf(t, zone))
	require.NoError(t, err)
	return at
}

// monday is 8 March 2027, 09:10 in Beijing.
func monday(t testing.TB) time.Time { return local(t, "Asia/Shanghai", "03-08 09:10") }

// rows cuts a table into its lines, and those at each "|".
func rows(table string) [][]string {
	var all [][]string
	for line := range strings.Lines(strings.TrimSpace(table)) {
		cells := strings.Split(line, "|")
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		if len(cells) > 1 {
			all = append(all, cells)
		}
	}
	return all
}

// brief writes a result as the tables do: "start/end RRULE", without the year 2027, midnight and "FREQ=".
func brief(r Reading, err error) string {
	switch {
	case errors.Is(err, ErrUnknown):
		return "unknown"
	case errors.Is(err, ErrImpossible):
		return "impossible"
	case err != nil:
		return err.Error()
	}
	short := func(t time.Time) string {
		text := strings.TrimSuffix(t.Format(time.DateTime), ":00")
		return strings.TrimPrefix(strings.TrimSuffix(text, " 00:00"), "2027-")
	}
	text := short(r.Time)
	if !r.End.IsZero() {
		text += "/" + short(r.End)
	}
	return strings.TrimSpace(text + " " + strings.Replace(r.Repeat, "FREQ=", "", 1))
}
