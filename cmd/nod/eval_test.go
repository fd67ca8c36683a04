//go:build unix

package main_test

import (
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
)

const birdCases = `
- {name: heron, turns: [{say: "what is a heron", says: [bird]}]}
- {name: stork, turns: [{say: "what is a stork", says: [bird]}]}
`

func TestAnInterruptedEvalShowsWhatItHasAndResumes(t *testing.T) {
	h := newHome(t)
	h.scripted(fakeollama.Answer{Content: "A bird."}, fakeollama.Answer{Block: make(chan struct{})}, fakeollama.Answer{Content: "A fish."})
	args := []string{"eval", "--cases", h.write("birds.yaml", birdCases), "--out", "a.json"}
	p := h.command(args...).start()
	require.True(t, within(patience, func() bool { return len(h.model.Requests()) == 2 }))
	stopped := p.signal(syscall.SIGINT)
	assert.Equal(t, 1, stopped.status)
	assert.Regexp(t, `(?s)all +1/1 .*only 1 of 2`, stopped.stdout)

	assert.Regexp(t, `my_birds +1/2 `, h.run(args...).stdout)
	assert.Len(t, h.model.Requests(), 3, "the first case is not played again")
	assert.Regexp(t, `all +1/2 +1/2`, h.run("eval", "compare", "a.json", "a.json").stdout)

	h.env["NOD_RUN_PLANS"] = "false"
	refused := h.run(args...)
	assert.Equal(t, 2, refused.status)
	assert.Contains(t, refused.stderr, "other settings")
}

func TestEvalComparesTwoModelsOneAfterTheOther(t *testing.T) {
	h := newHome(t)
	h.scripted()
	h.model.Install("other", fakeollama.Model{Capabilities: []string{"completion", "tools"}, Window: 8192})
	var calls atomic.Int32
	h.model.Respond(func(r fakeollama.Request) fakeollama.Answer {
		if calls.Add(1) == 3 && r.Model == "other" {
			return fakeollama.Answer{Content: "A fish."}
		}
		return fakeollama.Answer{Content: "A bird."}
	})
	cases := h.write("birds.yaml", birdCases)
	got := h.run("eval", "--cases", cases, "--against", "model.chat=other")
	assert.Regexp(t, `(?s)all +2/2 +1/2.*my_birds/heron +✓ +✗`, got.stdout)
	assert.NotContains(t, got.stdout, "stork")
	assert.Contains(t, h.run("eval", "--cases", cases, "--against", "mail.smtp=x").stderr, "model.chat")
}

func TestAThumbDownBecomesACaseThatFailsUntilTheAnswerChanges(t *testing.T) {
	h := newHome(t)
	h.scripted(fakeollama.Answer{Content: "A fish (grey)."}, fakeollama.Answer{Content: "A fish (grey)."}, fakeollama.Answer{Content: "A bird."})
	h.run("ask", "what is a heron")
	h.run("ask", "👎")
	assert.Regexp(t, `1\. .* what is a heron\s+👎 A fish`, h.run("eval", "add").stdout)
	added := h.run("eval", "add", "1").stdout
	assert.Contains(t, added, filepath.Join(h.dir, "data", "evals"))
	assert.Contains(t, added, "your own words")
	assert.Contains(t, h.run("eval", "add", "1").stderr, "left it as it is")
	assert.Regexp(t, `all +0/1 `, h.run("eval", "--only", "^my_").stdout)
	assert.Regexp(t, `all +1/1 `, h.run("eval", "--only", "^my_").stdout)
}
