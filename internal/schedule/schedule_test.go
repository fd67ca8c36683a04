package schedule_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/store/bolt"
	"github.com/nod/nod/internal/when"
)

const layout = "2006-01-02 15:04"

// dueTimes stores a phrase said in Berlin, looks at it after every step until an end, and returns when it was due.
func dueTimes(t *testing.T, phrase, from string, step, length time.Duration) []string {
	t.Helper()
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	start, err := time.ParseInLocation(layout, from, berlin)
	require.NoError(t, err)
	reading, err := when.Parse(phrase, start)
	require.NoError(t, err)
	s, err := bolt.Open(filepath.Join(t.TempDir(), "nod.db"), &clock.Clock{})
	require.NoError(t, err)
	defer s.Close()

	var times []string
	key := schedule.Key("owner", "id")
	require.NoError(t, s.Update(t.Context(), func(tx store.Tx) error {
		require.NoError(t, store.Put(tx, key, schedule.Entry{When: reading, Next: reading.Moment(start), Destination: "stage:chat:"}))
		for now := start.UTC(); now.Sub(start) <= length; now = now.Add(step) {
			entry, due, err := schedule.Take(tx, key, now)
			require.NoError(t, err)
			if due {
				times = append(times, entry.Next.In(berlin).Format(layout))
			}
		}
		return nil
	}))
	return times
}

const day = 24 * time.Hour

func TestAOneOffIsDueOnceAndARepeatEveryTime(t *testing.T) {
	assert.Equal(t, []string{"2027-03-08 10:20"}, dueTimes(t, "in 20 min", "2027-03-08 10:00", time.Minute, 2*day))
	assert.Equal(t, []string{"2027-03-09 07:00"}, dueTimes(t, "明早7点", "2027-03-08 10:00", time.Hour, 9*day))
	assert.Equal(t, []string{"2027-03-08 10:20", "2027-03-08 10:40", "2027-03-08 11:00"},
		dueTimes(t, "every 20 min", "2027-03-08 10:00", time.Minute, time.Hour))
}

func TestMissedTimesAreDueOnce(t *testing.T) {
	assert.Equal(t, []string{"2027-03-09 09:00", "2027-03-14 09:00"}, dueTimes(t, "every day at 9:00", "2027-03-08 10:00", 5*day, 10*day))
}

func TestADailyTimeSurvivesTheChangesOfTheClock(t *testing.T) {
	for _, c := range []struct {
		phrase, from string
		want         []string
	}{
		{"every day at 9:00", "2027-03-26 12:00", []string{"2027-03-27 09:00", "2027-03-28 09:00", "2027-03-29 09:00"}},
		{"every day at 9:00", "2027-10-29 12:00", []string{"2027-10-30 09:00", "2027-10-31 09:00", "2027-11-01 09:00"}},
		{"every day at 2:30am", "2027-03-26 12:00", []string{"2027-03-27 02:30", "2027-03-28 03:00", "2027-03-29 02:30"}},
		{"every day at 2:30am", "2027-10-29 12:00", []string{"2027-10-30 02:30", "2027-10-31 02:30", "2027-11-01 02:30"}},
	} {
		assert.Equal(t, c.want, dueTimes(t, c.phrase, c.from, 10*time.Minute, 3*day))
	}
}
