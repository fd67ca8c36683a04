package app

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/fake/fakeollama"
)

func (r *rig) measured(ctx context.Context) (text string) {
	Measure(ctx, r.Settings, func(string) {}, func(f Finding) { text += f.String() + "\n" })
	return text
}

func TestAMeasurementSaysWhatTheFiguresMean(t *testing.T) {
	r := newRig(t)
	r.ollama.Respond(func(fakeollama.Request) fakeollama.Answer { return fakeollama.Answer{Content: "Once upon a time."} })
	text := r.measured(t.Context())
	for _, part := range []string{"✓ Embedding time", "reads 1000 tokens a second, and writes 100", "! Prompt cache: Not reused", "guided only", "✓ Typical wait: About 0.3 s", "Recommended model", "an estimate"} {
		assert.Contains(t, text, part)
	}
	assert.NotContains(t, text, "goes to the open planner")
	r.Model.Planner = "open"
	assert.Contains(t, r.measured(t.Context()), "! Tool calling: Not reliable, yet")
}

func TestAModelThatCallsToolsMayPlanOpenly(t *testing.T) {
	r := newRig(t)
	call := func(name, args string) fakeollama.Answer {
		return fakeollama.Answer{Calls: []fakeollama.Call{{Name: name, Args: args}}}
	}
	prose := fakeollama.Answer{Content: "Once upon a time."}
	r.ollama.Queue(prose, prose, call("notify_user", `{"user":"u4821","text":"here"}`), call("parcel_owner", `{"parcel":"M52"}`), prose, call("notify_user", `{"user":"u77","text":"周五关门"}`))
	text := r.measured(t.Context())
	assert.Contains(t, text, "✓ Tool calling: Passed")
	assert.Contains(t, text, "s for a request that goes to the open planner")
}

func TestASlowOrFailingModelIsOnlyDoubted(t *testing.T) {
	r := newRig(t)
	assert.Contains(t, r.measured(t.Context()), "! Measurement: ")
	r.ollama.Queue(fakeollama.Answer{Block: make(chan struct{})})
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	text := r.measured(ctx)
	assert.Contains(t, text, "! Measurement: Not finished")
	assert.NotContains(t, text, string(Trouble))
}

func TestAnotherMachinesMemoryIsUnknown(t *testing.T) {
	assert.Positive(t, serverMemory("http://localhost:11434"))
	assert.Zero(t, serverMemory("http://models.example:11434"))
}

func TestDoctorChecksTheSmallModelAndThePrompts(t *testing.T) {
	r := newRig(t)
	r.Model.Small, r.Model.Prompts = "tiny", r.DataDir+"/none.yaml"
	var lines []string
	for _, finding := range Examine(t.Context(), r.Settings) {
		lines = append(lines, finding.String())
	}
	assert.Regexp(t, "✗ Prompts: .*none.yaml.*\n✗ Small model: .*tiny", strings.Join(lines, "\n"))
}
