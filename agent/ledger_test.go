package agent_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

func keysUnder(t *testing.T, s store.Store, prefixes ...string) map[string]string {
	found := map[string]string{}
	require.NoError(t, store.Dump(t.Context(), s, func(item store.Item) error {
		for _, prefix := range prefixes {
			if item.Kind == "" && strings.HasPrefix(item.Key, prefix) {
				found[item.Key] = string(item.Value)
			}
		}
		return nil
	}))
	return found
}

func TestPagesListEveryRunOnceNewestFirst(t *testing.T) {
	const runs = 330
	r := stagetest.New(t)
	stagetest.Fill(t, r.App.Store, r.Clock, runs)
	next := runs
	for filter := (record.Filter{Limit: 47}); ; {
		page, err := agent.NewLedger(r.App.Store, nil).Page(t.Context(), filter)
		require.NoError(t, err)
		for _, run := range page.Runs {
			next--
			require.Equal(t, fmt.Sprint("question ", next), run.Text)
		}
		if filter.Cursor = page.Next; page.Next == "" {
			break
		}
	}
	assert.Zero(t, next)
}

func TestRunsOfAnEarlierVersionAreIndexedToTheSameLedger(t *testing.T) {
	r := stagetest.New(t)
	r.Tap(r.Say(`/tool send_email {"to":"bo@example.org","body":"At noon."}`).Last(), "Send")
	r.Say("👍")
	r.Say(`/tool calculate {"expression":"1/0"}`)
	families := []string{"ledger/", "facet/", "asker/", "total/"}
	before := keysUnder(t, r.App.Store, families...)
	require.NoError(t, r.App.Store.Update(t.Context(), func(tx store.Tx) error {
		for key := range before {
			require.NoError(t, tx.Delete(key))
		}
		return nil
	}))
	upkeep := agent.Upkeep{Options: agent.Options{Store: r.App.Store, Clock: r.Clock, Tools: r.App.Tools, Zone: stagetest.Start().Location()}}
	require.NoError(t, upkeep.Index(t.Context()))
	assert.Equal(t, before, keysUnder(t, r.App.Store, families...))

	days, err := agent.NewLedger(r.App.Store, nil).Totals(t.Context(), stagetest.Start(), stagetest.Start())
	require.NoError(t, err)
	require.Len(t, days, 1)
	assert.Equal(t, 1, days[0].Up)
	assert.Equal(t, map[string]int{"calculate": 1}, days[0].Errors)
}

func TestRetentionDeletesEndedRunsAndKeepsWhatTheyMade(t *testing.T) {
	r := stagetest.New(t, stagetest.OpenPlanner)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says("They hold hands.") })
	r.Say("tell me about otters")
	old := r.Say("/remind in 3 days water the ferns").Last()
	card := r.Say(`/tool send_email {"to":"bo@example.org","body":"At noon."}`).Last()
	require.NotEmpty(t, keysUnder(t, r.App.Store, "prompt/"))
	r.Wait(3 * time.Hour)
	upkeep := agent.Upkeep{Options: agent.Options{Store: r.App.Store, Clock: r.Clock, KeepPrompts: -1}, Retention: 2 * time.Hour, Unpost: bot.Unpost}
	require.NoError(t, upkeep.Prune(t.Context()))

	for key, value := range keysUnder(t, r.App.Store, "") {
		assert.NotContains(t, value, "otters", key)
	}
	assert.Len(t, keysUnder(t, r.App.Store, "run/"), 1, "the open card stays")
	assert.NotEmpty(t, keysUnder(t, r.App.Store, "total/"))
	assert.NotEmpty(t, r.Tap(old, "Undo").Notice)
	assert.Contains(t, r.Tap(card, "Send").Text(), "Sent to")
	assert.Equal(t, "They hold hands.", r.Say("and beavers?").Text())
	assert.Contains(t, r.Wait(72*time.Hour).Text(), "water the ferns")
}
