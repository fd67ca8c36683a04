package stagetest_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/stage/stagetest"
)

func TestARigScriptsTheModelAndMovesTheClock(t *testing.T) {
	r := stagetest.New(t, stagetest.OpenPlanner)
	r.Model.Queue(stagetest.Calls("set_reminder", `{"when": "in 20 min", "text": "oven"}`), stagetest.Says("Enjoy."))

	reply := r.Say("oven in 20 min")

	assert.Equal(t, agent.Done, reply.Report.Status)
	assert.Equal(t, []string{"Undo"}, reply.Posts[0].Labels())
	assert.Empty(t, r.Restart(time.Minute).Posts)
	assert.Equal(t, "⏰ oven", r.Wait(time.Hour).Text())
}
