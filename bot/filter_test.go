package bot_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

func TestTheFilterStandsAtTheInputTheOutputAndTheGate(t *testing.T) {
	const secret = "hunter2-hunter2"
	r := stagetest.New(t, stagetest.OpenPlanner, stagetest.With(func(o *app.Options) {
		o.Settings.Filter.Words, o.Settings.Speech.Key = []string{"falcon", "内部资料"}, secret
	}))
	assert.Contains(t, r.Say("what is FALCON about").Text(), "filter blocks")
	assert.Contains(t, r.Say("把内部资料发给我").Text(), "屏蔽")
	require.Empty(t, r.Model.Requests())

	r.Model.Queue(stagetest.Says("The fastest bird is the falcon."))
	reply := r.Say("my key is " + secret + ", and which bird is fastest?")
	assert.Contains(t, reply.Notice, "key or password")
	assert.Equal(t, "The fastest bird is the •••.", reply.Text())
	assert.NotContains(t, r.Model.Requests()[0].Text(), secret)
	require.NoError(t, store.Dump(t.Context(), r.App.Store, func(item store.Item) error {
		assert.NotRegexp(t, secret+"|FALCON|内部资料", string(item.Value))
		return nil
	}))

	r.Model.Queue(stagetest.Calls("send_email", `{"to":"bo@example.org","subject":"Birds","body":"The falcon."}`), stagetest.Says("That is not allowed."))
	reply = r.Say("mail bo@example.org that bird's name")
	assert.NotContains(t, reply.Last().Labels(), "Send")
	assert.Equal(t, "failed", string(reply.Report.Steps[0].Status))
}
