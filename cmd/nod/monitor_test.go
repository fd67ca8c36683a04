//go:build unix

package main_test

import (
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
)

// served returns what asks the running bot's dashboard for a path.
func (h *home) served() func(path string) (int, string) {
	base, _, _ := strings.Cut(h.ok("dashboard"), "/login#")
	return func(path string) (int, string) {
		response, err := http.Get(base + path)
		require.NoError(h.t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(h.t, err)
		return response.StatusCode, string(body)
	}
}

func TestHealthAndMetricsFollowTheModelAndThePlatform(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	assert.Contains(t, h.fails("dashboard"), "not running")
	h.env["NOD_DASHBOARD_LISTEN"], h.env["NOD_LOG_FORMAT"], h.env["NOD_MODEL_FALLBACK"] = "127.0.0.1:0", "json", "spare"
	h.model.Install("spare", fakeollama.Model{Capabilities: []string{"completion", "tools"}, Window: 8192})
	h.scripted()
	h.model.Respond(func(r fakeollama.Request) fakeollama.Answer {
		if r.Model != "spare" {
			return fakeollama.Answer{Status: http.StatusInternalServerError, Error: "out of memory"}
		}
		return fakeollama.Answer{Content: "They hold hands."}
	})
	telegram := h.telegram()
	c := h.open(telegram)
	c.ask(`/tool calculate {"expression":"1/0"}`)
	get := h.served()
	becomes := func(status int, part string) {
		eventually(t, part, func() bool {
			got, body := get("/healthz")
			return got == status && strings.Contains(body, part)
		})
	}
	becomes(http.StatusOK, `"status":"ok"`)

	assert.Equal(t, "They hold hands.", c.ask("tell me about otters").text)
	becomes(http.StatusOK, `"status":"degraded","down":["chat_model"]`)
	_, metrics := get("/metrics")
	for _, line := range []string{`nod_runs_total{status="failed"} 1`, `nod_tool_errors_total{tool="calculate"} 1`, `nod_up{part="chat_model"} 0`, "nod_model_fallback_answers_total 1"} {
		assert.Contains(t, metrics, line+"\n")
	}
	telegram.Close()
	becomes(http.StatusServiceUnavailable, `"telegram":"down"`)

	got := c.process.signal(syscall.SIGTERM)
	assert.Zero(t, got.status)
	assert.Regexp(t, `\A(\{"time":.*\}\n)+\z`, got.stderr)
	assert.NotContains(t, got.stderr, "otters")
}
