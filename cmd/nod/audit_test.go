//go:build unix

package main_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheAuditLogSaysWhoAskedWhatRanAndWhoApproved(t *testing.T) {
	t.Parallel()
	const monday, tuesday, later = "2027-03-08T10:00:00+08:00", "2027-03-09T10:00:00+08:00", "2027-03-09T10:05:00+08:00"
	h := newHome(t)
	h.ok("tool", "send_email", mailArgs("Lunch"), "--yes", "--now", monday)
	h.ok("ask", "/todo paint \x1b[31m red", "--now", tuesday)
	h.run("tool", "calculate", `{"expression":"1/0"}`, "--now", later)
	audit := func(flags ...string) string { return h.ok(append([]string{"audit", "--now", later}, flags...)...) }

	var line struct {
		Person, Status string
		Steps          []struct {
			Tool, Effect, Status string
			Args                 map[string]any
			ApprovedBy           string `json:"approved_by"`
		}
	}
	require.NoError(t, json.Unmarshal([]byte(audit("--json", "--outward")), &line))
	step := line.Steps[0]
	assert.Equal(t, []any{"owner", "done", "send_email", "outward", "owner", "Lunch"}, []any{line.Person, line.Status, step.Tool, step.Effect, step.ApprovedBy, step.Args["subject"]})

	for flags, want := range map[string]int{
		"": 3, "--limit 2": 2, "--since 12h": 2, "--until 昨天": 1, "--since Monday --until 2027-03-08": 1,
		"--status failed": 1, "--tool Send-Email": 1, "--person owner": 3,
	} {
		assert.Equal(t, want, strings.Count(audit(append(strings.Fields(flags), "--json")...), "\n"), flags)
	}
	assert.Regexp(t, `(?s)calculate.*failed.*paint.*send_email.*approved by owner`, audit())
	assert.NotContains(t, audit(), "\x1b")
	for _, flags := range [][]string{{"--since", "whenever"}, {"--status", "fine"}, {"--person", "nobody"}, {"--limit", "-1"}} {
		got := h.run(append([]string{"audit"}, flags...)...)
		assert.Equal(t, 2, got.status)
		assert.Contains(t, got.stderr, flags[1])
	}
}
