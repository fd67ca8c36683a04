package when

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A corpusCase is one of the sample from Microsoft's Recognizers-Text (MIT).
type corpusCase struct {
	Text, Expression, Reference, Type, Next string
	Values                                  []any // seconds for a duration, else text
}

func (c corpusCase) now() time.Time {
	now, err := time.Parse("2006-01-02T15:04:05", c.Reference)
	if err != nil {
		return time.Date(2016, 11, 7, 0, 0, 0, 0, time.UTC)
	}
	return now
}

func (c corpusCase) isPast() bool { return strings.HasPrefix(c.Type, "date") && c.Next == "" }

// accepts takes any listed value that is not in the past.
func (c corpusCase) accepts(r Reading) bool {
	return slices.ContainsFunc(c.Values, func(listed any) bool {
		value := fmt.Sprint(listed)
		if c.Type == "recurrence" {
			return r.Series != nil && isTimex(r, value)
		}
		if c.Type == "duration" {
			want, _ := strconv.ParseFloat(value, 64)
			return r.Series == nil && r.Time.Sub(c.now()).Seconds() == want
		}
		layout := map[string]string{"date": time.DateOnly, "time": time.TimeOnly, "datetime": time.DateTime}[c.Type]
		return r.Series == nil && r.Time.Format(layout) == value && (c.Type == "time" || value >= c.now().Format(layout))
	})
}

// isTimex compares a repeat with a TIMEX such as P2D, XXXX-WXX-1 or T09.
func isTimex(r Reading, timex string) bool {
	timex = strings.Replace(timex, "P0.5Y", "P6M", 1)
	period, at, _ := strings.Cut(timex, "T")
	rule := map[string]string{"": "FREQ=DAILY", "P1WD": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "P1WE": "FREQ=WEEKLY;BYDAY=SA,SU"}[period]
	if m := regexp.MustCompile(`^P(T?)(\d+)([A-Z])$`).FindStringSubmatch(timex); m != nil {
		frequency := map[string]string{"D": "DAILY", "W": "WEEKLY", "M": "MONTHLY", "Y": "YEARLY", "TH": "HOURLY", "TM": "MINUTELY", "TS": "SECONDLY"}
		got, interval := r.Series.frequency()
		return got == frequency[m[1]+m[3]] && strconv.Itoa(interval) == m[2]
	}
	if weekday, ok := strings.CutPrefix(period, "XXXX-WXX-"); ok {
		rule = "FREQ=WEEKLY;BYDAY=" + []string{"MO", "TU", "WE", "TH", "FR", "SA", "SU"}[weekday[0]-'1']
	}
	if part, ok := map[string]dayPart{"MO": morning, "AF": afternoon, "EV": evening, "NI": evening}[at]; ok {
		return r.Repeat == rule && r.Part == string(part)
	}
	return r.Repeat == rule && (at == "" || r.Time.Format(time.TimeOnly) == (at + ":00:00")[:8])
}

func readCorpus(t *testing.T) []corpusCase {
	t.Helper()
	dir := os.Getenv("NOD_TEST_DATA")
	if dir == "" {
		t.Skip("NOD_TEST_DATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "time", "cases.jsonl"))
	require.NoError(t, err)
	var cases []corpusCase
	for line := range bytes.Lines(data) {
		var c corpusCase
		require.NoError(t, json.Unmarshal(line, &c))
		cases = append(cases, c)
	}
	return cases
}

func TestPublicPhrasesAreReadRightOrRefused(t *testing.T) {
	var right, wrong, refused float64
	for _, c := range readCorpus(t) {
		r, err := Parse(c.Expression, c.now())
		switch {
		case c.isPast():
		case err != nil:
			refused++
			t.Log("refused:", err)
		case c.accepts(r):
			right++
		default:
			wrong++
			t.Logf("wrong: %q at %s is %s %s, not %v", c.Expression, c.Reference, r.Time.Format(time.DateTime), r.Repeat, c.Values)
		}
	}
	all := right + wrong + refused
	score := fmt.Sprintf("%v right, %v wrong and %v refused of %v", right, wrong, refused, all)
	t.Log(score)
	assert.GreaterOrEqual(t, right/all, 0.90, score)
	assert.LessOrEqual(t, wrong/all, 0.01, score)
}
