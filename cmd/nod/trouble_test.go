//go:build unix

package main_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/fake/fakeollama"
)

func TestDoctorPassesASoundInstallation(t *testing.T) {
	h := newHome(t)
	h.telegram()
	h.slack()
	got := h.run("doctor", "--quick")
	assert.Zero(t, got.status)
	for line := range strings.Lines(got.stdout) {
		assert.Regexp(t, "^[✓–] ", line)
	}
	for _, part := range []string{"Ollama", "Chat model", "Embedding model", "Telegram", "Slack", "Sending mail", "Calendar", "Weather"} {
		assert.Contains(t, got.stdout, "✓ "+part+": ")
	}
	assert.Empty(t, h.smtp.Messages())
}

func TestDoctorMeasuresTheModelUnlessToldNotTo(t *testing.T) {
	h := newHome(t)
	h.model.Respond(func(fakeollama.Request) fakeollama.Answer { return fakeollama.Answer{Content: "Once upon a time."} })
	assert.NotContains(t, h.run("doctor", "--quick").stdout, "Speed")
	assert.Empty(t, h.model.Requests())
	got := h.run("doctor")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stdout, "✓ Speed: ")
	assert.Contains(t, got.stderr, "4/4")
}

func TestDoctorPrintsTheModelSettingsForScripts(t *testing.T) {
	h := newHome(t)
	want := []string{h.model.URL, fakeollama.ChatModel, fakeollama.EmbedModel, h.env["NOD_DATA_DIR"], h.env["NOD_CACHE_DIR"], ""}
	assert.Equal(t, result{stdout: strings.Join(want, "\n")}, h.run("doctor", "--model-settings"))
}

func TestWithoutAModelTheCauseIsNamedAndCommandsWork(t *testing.T) {
	for name, spoil := range map[string]func(*home) (says, doctorAdds []string){
		"Ollama down": func(h *home) (_, _ []string) {
			h.model.Close()
			return []string{h.model.URL, "ollama serve"}, []string{"host.docker.internal", "OLLAMA_HOST=0.0.0.0"}
		},
		"model missing": func(h *home) (_, _ []string) {
			h.model.Remove(fakeollama.ChatModel)
			return []string{"ollama pull " + fakeollama.ChatModel}, nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHome(t)
			h.scripted()
			says, doctorAdds := spoil(h)
			doctor, asked := h.run("doctor"), h.report(1, "ask", "tell me a story")
			assert.Equal(t, 1, doctor.status)
			assert.Equal(t, "failed", asked.Status)
			assert.Equal(t, "done", h.report(0, "tool", "get_weather", `{"place":"London"}`).Status)

			c := h.open(h.telegram())
			for _, text := range []string{doctor.stdout, asked.Reply, c.ask("tell me a story").text, c.ask("/status").text} {
				for _, part := range says {
					assert.Contains(t, text, part)
				}
			}
			for _, part := range doctorAdds {
				assert.Contains(t, doctor.stdout, part)
			}
			assert.Contains(t, c.ask("/remind in 3 hours water the ferns").text, "Reminder set")
			assert.Contains(t, c.ask("/remember I cycle to work").text, "Remembered")
			assert.Contains(t, c.ask("/undo").text, "Undone")
			assert.Regexp(t, `\p{Han}`, c.ask("给我讲个故事").text)
		})
	}
}

func TestAWrongTokenIsNamedAndNeverShown(t *testing.T) {
	for _, c := range []struct{ platform, variable, token string }{
		{"telegram", "NOD_TELEGRAM_TOKEN", "123456:mistyped-secret"},
		{"slack", "NOD_SLACK_BOT_TOKEN", "xoxb-mistyped-secret"},
		{"slack", "NOD_SLACK_APP_TOKEN", "xapp-mistyped-secret"},
	} {
		t.Run(c.variable, func(t *testing.T) {
			h := newHome(t)
			surfaces[c.platform](h)
			h.env[c.variable], h.env["NOD_LOG_LEVEL"] = c.token, "debug"
			doctor, serve := h.run("doctor"), h.run("serve")
			assert.Equal(t, 1, doctor.status)
			assert.Contains(t, doctor.stdout, c.variable)
			assert.Equal(t, 2, serve.status)
			assert.Contains(t, serve.stderr, c.variable)
			assert.NotContains(t, doctor.stdout+doctor.stderr+serve.stdout+serve.stderr, "-secret")
			assert.Zero(t, h.run("ask", "/help").status)
		})
	}
}

func TestOneWrongTokenLeavesTheOtherPlatformWorking(t *testing.T) {
	h := newHome(t)
	h.telegram()
	h.env["NOD_TELEGRAM_TOKEN"] = "123456:mistyped-secret"
	c := h.open(h.slack())
	eventually(t, "the refusal", func() bool { return strings.Contains(c.process.stderr.String(), "NOD_TELEGRAM_TOKEN") })
	assert.Regexp(t, "✗ Telegram: .*@BotFather.*\n✓ Slack", c.ask("/status").text)
}

func TestAPasswordInTheModelsAddressIsNeverShown(t *testing.T) {
	h := newHome(t)
	h.scripted()
	h.env["NOD_MODEL_URL"] = strings.Replace(h.model.URL, "//", "//me:url-secret@", 1)
	h.model.Close()
	for _, args := range [][]string{{"doctor"}, {"ask", "tell me a story"}, {"ask", "/status", "--json"}} {
		got := h.run(args...)
		assert.Contains(t, got.stdout, h.model.URL)
		assert.NotContains(t, got.stdout+got.stderr, "url-secret")
	}
}
