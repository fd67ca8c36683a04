package calendar

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func event(lines ...string) string {
	return "BEGIN:VEVENT\n" + strings.Join(lines, "\n") + "\nEND:VEVENT\n"
}

func listing(t *testing.T, body string) (starts []string, l Listing) {
	t.Helper()
	f, err := Parse([]byte("BEGIN:VCALENDAR\n" + body + "END:VCALENDAR\n"))
	require.NoError(t, err)
	from := time.Date(2027, 3, 8, 0, 0, 0, 0, locate("Asia/Shanghai"))
	l = f.Between(from, from.AddDate(0, 0, 28))
	for _, e := range l.Events {
		starts = append(starts, e.Start.Format("01-02 15:04"))
	}
	return starts, l
}

const ownZone = `BEGIN:VTIMEZONE
TZID:Office
BEGIN:STANDARD
DTSTART:16010101T030000
TZOFFSETFROM:+0200
TZOFFSETTO:+0100
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
BEGIN:DAYLIGHT
DTSTART:16010101T020000
TZOFFSETFROM:+0100
TZOFFSETTO:+0200
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3
END:DAYLIGHT
END:VTIMEZONE
`

func TestZonesAreKnownByNameOrByDefinition(t *testing.T) {
	const windows = "W. Europe Standard Time"
	for _, c := range [][2]string{
		{windows, ""}, {windows, strings.Replace(ownZone, "Office", windows, 1)}, {"Office", ownZone}, {"/example.org/1/Europe/Berlin", ""},
	} {
		starts, l := listing(t, c[1]+event("DTSTART;TZID="+c[0]+":20270312T140000", "RRULE:FREQ=WEEKLY;INTERVAL=3"))
		assert.Equal(t, []string{"03-12 21:00", "04-02 20:00"}, starts, c[0])
		assert.Empty(t, l.Events[0].UnknownZone)
	}
	starts, l := listing(t, event("DTSTART;TZID=Atlantis:20270312T140000"))
	assert.Equal(t, []string{"03-12 14:00"}, starts)
	assert.Equal(t, "Atlantis", l.Events[0].UnknownZone)
}

func TestWrittenZonesAgreeWithTheZoneDatabase(t *testing.T) {
	for _, name := range []string{"Europe/London", "America/New_York", "Australia/Sydney", "Asia/Shanghai"} {
		start := time.Date(2027, 3, 8, 12, 0, 0, 0, locate(name))
		written := zone{changes: changesOf(define(start))}
		for at := start; at.Year() < 2033; at = at.AddDate(0, 0, 1) {
			require.True(t, written.instant(wallOf(at)).Equal(at), "%s %s", name, at)
		}
	}
}

func TestABadEventIsCountedAndSparesTheOthers(t *testing.T) {
	for _, bad := range []string{
		event("DTSTART:soon"), event("SUMMARY:no time"), event(`DTSTART;X="a"b:20270312T140000`), event("DTSTART;X=a"),
		event("DTSTART:20200101T100000", "RRULE:FREQ=SECONDLY"), event("DTSTART:20200101T100000", "RRULE:FREQ=SOMETIMES"), "BEGIN:VEVENT\n",
	} {
		starts, l := listing(t, bad+event("DTSTART:20270309T090000", "RDATE:20270310T090000,20270311T010000Z"))
		assert.Equal(t, []string{"03-09 09:00", "03-10 09:00", "03-11 09:00"}, starts, bad)
		assert.Equal(t, 1, l.Unreadable, bad)
	}
	_, err := Parse([]byte("<html>Please log in</html>"))
	require.ErrorIs(t, err, ErrNotCalendar)
}
