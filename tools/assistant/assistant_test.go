package assistant_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/stage/stagetest"
)

func TestTimesAndDatesAreWorkedOutByCode(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	for args, want := range map[string]string{
		`{}`:                                 "Today (Mon 8 Mar) 10:00 (Asia/Shanghai)",
		`{"place": "London"}`:                "London: Today (Mon 8 Mar) 02:00\nYour time: Today (Mon 8 Mar) 10:00",
		`{"place": "London", "when": "6pm"}`: "London: Today (Mon 8 Mar) 10:00\nYour time: Today (Mon 8 Mar) 18:00",
		`{"when": "1 April"}`:                "Thu 1 Apr, in 24 days",
	} {
		assert.Equal(t, want, r.Say("/tool tell_time "+args).Text())
	}
}

func TestSettingsSetTheZoneByNameOrByCity(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	assert.Contains(t, r.Say("/settings timezone america/new york").Text(), "America/New_York, where it is 21:00")
	assert.Contains(t, r.Say("/settings Mars/Olympus").Text(), "no time zone")
	r.Say("/settings Berlin")
	assert.Regexp(t, `City: Berlin.*\nTime zone: Europe/Berlin \(now 03:00\)`, r.Say("/settings").Text())
}
