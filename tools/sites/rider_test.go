package sites

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/tools"
)

func TestAClosingClauseIsAReportOnlyIfItHoldsNothingElse(t *testing.T) {
	c := tools.Caller{Now: time.Date(2027, time.March, 8, 10, 0, 0, 0, time.UTC)}
	for clause, want := range map[string]string{
		"html report to me fridays": "", "mail a report to kim@example.org every monday 8am": "kim@example.org",
		"send the report to Kim daily": "Kim", "每周五把报告发给小王": "小王", "每天早上九点给我发一份报告": "",
	} {
		_, to, ok := readRider(c, clause)
		assert.True(t, ok, clause)
		assert.Equal(t, want, to, clause)
	}
	for _, clause := range []string{"remind me to write the report every friday", "mail me the report tomorrow", "每周五提醒我写报告", "no report fridays"} {
		_, _, ok := readRider(c, clause)
		assert.False(t, ok, clause)
	}
}
