package viewtest

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

// endless is a read that lasts until it is stopped.
func endless() stagetest.Option {
	return stagetest.Tools(tools.New(tools.Definition[struct{}, struct{}]{
		Spec: tools.Spec{Name: "endless", Effect: tools.Read, Hidden: true}, Prepare: tools.AsGiven[struct{}],
		Run: func(ctx context.Context, _ tools.Call, _ struct{}) (tools.Result, error) {
			<-ctx.Done()
			return tools.Result{}, ctx.Err()
		},
	}))
}

func TestThePaneSuggestsShowsItsStatusAndStops(t *testing.T) {
	r := start(t, endless())
	r.OpenTab(stranger, "messages")
	r.OpenTab(ben, "messages")
	thread := r.OpenPane(ann)
	r.until(func() bool { return len(r.Pane(ann, thread).Prompts) > 0 && len(r.Pane(ben, "").Prompts) > 0 })
	assert.Contains(t, r.Pane(ann, thread).Prompts, "Show my reminders")
	assert.Contains(t, r.Pane(ben, "").Prompts, "看看我的提醒")
	assert.Empty(t, r.Pane(stranger, "").Prompts)

	r.Reply(ann, annDM, thread, "remind me tomorrow 9am to call the bank")
	r.sees(annDM, "call the bank")
	assert.Len(t, r.nod.Scheduled(), 1, "the thread's title is no outside text")

	r.Reply(ann, annDM, thread, "/tool endless")
	r.until(func() bool { return r.Pane(ann, thread).Session == "processing" })
	r.StopSession(ann, thread)
	assert.Equal(t, thread, r.sees(annDM, "Stopped").Thread)
	r.until(func() bool { return r.Pane(ann, thread).Session == "active" })
}

func TestThePaneDoesWithoutWhatTheAppLacks(t *testing.T) {
	r := start(t, endless())
	r.Fail("agents.sessions.setStatus", fakeslack.Failure{Error: "feature_disabled"})
	thread := r.OpenPane(ann)
	r.Reply(ann, annDM, thread, "/tool endless")
	r.until(func() bool { return r.Pane(ann, thread).Status == "is working on it…" })
	r.Reply(ann, annDM, thread, "stop")
	r.until(func() bool { return r.Pane(ann, thread).Status == "" })

	r.RemoveScope("assistant:write")
	marks := r.Calls("reactions.add")
	r.Reply(ann, annDM, thread, "/tool endless")
	r.until(func() bool { return r.Calls("reactions.add") > marks })
	assert.Equal(t, 1, r.Calls("agents.sessions.setStatus"))
}
