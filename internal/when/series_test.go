package when

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/teambition/rrule-go"
)

// These zones change their clocks by an hour or half of one, at night or at midnight, or never.
var testZones = []string{
	"UTC", "Asia/Shanghai", "Asia/Kathmandu", "Europe/Berlin", "Europe/London", "America/New_York",
	"America/Santiago", "America/Havana", "Australia/Lord_Howe", "Pacific/Auckland",
}

func occurrences(t *testing.T, r Reading, after time.Time, n int) []time.Time {
	t.Helper()
	var all []time.Time
	for range n {
		next, ok := r.Next(after)
		require.True(t, ok)
		require.True(t, next.After(after), "%s is not after %s", next, after)
		all, after = append(all, next), next
	}
	return all
}

func randomNow(t *testing.T, random *rand.Rand) time.Time {
	t.Helper()
	return local(t, testZones[random.IntN(len(testZones))], "01-01 00:00").Add(time.Duration(random.IntN(365*24*60)) * time.Minute)
}

func TestBerlinsClockChanges(t *testing.T) {
	for _, row := range rows(`
		daily 09:00 | 03-27 00:00 | 27 09:00 CET | 28 09:00 CEST | 29 09:00 CEST
		daily 02:30 | 03-27 00:00 | 27 02:30 CET | 28 03:00 CEST | 29 02:30 CEST
		daily 09:00 | 10-30 00:00 | 30 09:00 CEST | 31 09:00 CET | 1 09:00 CET
		daily 02:30 | 10-30 00:00 | 30 02:30 CEST | 31 02:30 CEST | 1 02:30 CET
		every hour | 10-31 01:30 | 31 02:30 CEST | 31 02:30 CET | 31 03:30 CET`) {
		now := local(t, "Europe/Berlin", row[1])
		r, err := Parse(row[0], now)
		require.NoError(t, err)
		for i, at := range occurrences(t, r, now, 3) {
			assert.Equal(t, row[2+i], at.Format("2 15:04 MST"), row[0])
		}
	}
}

func TestADailyRepeatComesOnceOnEveryDayOfAYear(t *testing.T) {
	for _, zone := range testZones {
		for _, wall := range []string{"00:00", "00:30", "01:30", "02:00", "02:30", "09:00", "23:30"} {
			now := local(t, zone, "01-01 12:00")
			r, err := Parse("every day at "+wall, now)
			require.NoError(t, err)
			moved := 0
			for i, at := range occurrences(t, r, now, 365) {
				require.Equal(t, dateOf(r.Time)+date(i), dateOf(at), "%s in %s", wall, zone)
				if at.Format("15:04") != wall {
					moved++
				}
			}
			assert.LessOrEqual(t, moved, 1, "%s in %s: only a skipped hour moves it", wall, zone)
		}
	}
}

// The library works on wall clocks in UTC, as it has its own way with a skipped hour.
func TestRepeatsAgreeWithTheirRRULEAndSurviveStorage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 400 {
		now, n, dom := randomNow(t, random), 2+random.IntN(4), 1+random.IntN(31)
		weekday := time.Weekday(random.IntN(7)).String()
		patterns := []string{
			"every day", "every weekday", "every " + weekday, "every other " + weekday, "every day except " + weekday,
			fmt.Sprintf("every %d days", n), fmt.Sprintf("every %d weeks on %s", n, weekday), fmt.Sprintf("every %d months", n),
			fmt.Sprintf("每月%d号", dom), "每月最后一天", "last " + weekday + " of every month", "first working day of every month",
			fmt.Sprintf("每年%d月%d日", 1+random.IntN(12), min(dom, 28)), "every day at 05:15 and",
		}
		phrase := fmt.Sprintf("%s %02d:%02d", patterns[random.IntN(len(patterns))], 13+random.IntN(9), random.IntN(60))
		about := fmt.Sprintf("%q at %s in %s", phrase, now, now.Location())
		r, err := Parse(phrase, now)
		require.NoError(t, err, about)
		own := occurrences(t, r, now, 20)
		require.True(t, own[0].Equal(r.Time), about)

		data, err := json.Marshal(r)
		require.NoError(t, err)
		var stored Reading
		require.NoError(t, json.Unmarshal(data, &stored))
		options, err := rrule.StrToROption(r.Repeat)
		require.NoError(t, err, about)
		options.Dtstart, options.Count = dateOf(r.Time).at(clockOf(r.Time), time.UTC), len(own)
		rule, err := rrule.NewRRule(*options)
		require.NoError(t, err, about)
		byRule, restored := rule.All(), occurrences(t, stored, now.UTC(), len(own))
		require.Len(t, byRule, len(own), about)
		for i, want := range own {
			require.Equal(t, want.Format(time.DateTime), byRule[i].Format(time.DateTime), "%s: %s", about, r.Repeat)
			require.True(t, want.Equal(restored[i]), "%s: %s, but %s once stored", about, want, restored[i])
		}
	}
}

func TestElapsedTimeIgnoresClockChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		now, n := randomNow(t, random), 1+random.IntN(5000)
		step := time.Duration(n) * time.Minute
		once, err := Parse(fmt.Sprintf("in %d min", n), now)
		require.NoError(t, err)
		assert.Equal(t, step, once.Time.Sub(now))
		_, again := once.Next(once.Time)
		assert.False(t, again)

		every, err := Parse(fmt.Sprintf("every %d min", n), now)
		require.NoError(t, err)
		assert.Equal(t, 100*step, occurrences(t, every, now, 100)[99].Sub(now))
	}
}

func TestMovingToAnotherZoneKeepsTheWallClock(t *testing.T) {
	now, london := monday(t), zoneOf(t, "Europe/London")
	for _, row := range rows(`
		every day 8pm | 03-08 20:00 DAILY
		friday 3pm | 03-12 15:00
		in 20 min | 03-08 01:30`) {
		r, err := Parse(row[0], now)
		require.NoError(t, err)
		assert.Equal(t, row[1], brief(r.In(london, now), nil), row[0])
	}
}
