package slack_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
)

func TestAnInputThatWasNotStoredComesAgain(t *testing.T) {
	var tries atomic.Int32
	w := newWorkspace(t).listen(func(context.Context, bot.Incoming) (string, error) {
		if tries.Add(1) == 1 {
			return "", errors.New("disk full")
		}
		return "", nil
	})
	ts := w.DM(ann, "hello")
	assert.Equal(t, "hello", w.next().Text)
	w.quiet()
	assert.Equal(t, []fakeslack.Envelope{{Kind: "message", TS: ts, Attempts: 2, Acked: true}}, w.Envelopes())
}

func TestAMentionAndItsRetriesAreOneInputWithOneNotice(t *testing.T) {
	w := newWorkspace(t).listen(func(context.Context, bot.Incoming) (string, error) { return "who are you?", nil })
	ts := w.Mention(ann, team, "hello")
	assert.Equal(t, bot.MessageID(ts), w.next().ID)
	notice, err := w.WaitText(w.ctx, team, "who are you?")
	require.NoError(t, err)
	w.quiet()
	w.Redeliver(ts)
	w.quiet()
	assert.Len(t, w.Envelopes(), 2)
	assert.Equal(t, notice, w.only(team))
	assert.Equal(t, ann, notice.EphemeralTo)
	assert.Empty(t, notice.Thread, "a thread without replies would hide it")
}

func TestAChatKeepsItsOrderAndHoldsUpNoOther(t *testing.T) {
	release := make(chan struct{})
	w := newWorkspace(t).listen(func(_ context.Context, in bot.Incoming) (string, error) {
		if in.Text == "0" {
			<-release
		}
		return "", nil
	})
	for i := range 80 {
		w.DM(ann, strconv.Itoa(i))
	}
	w.DM("UBEN", "elsewhere")
	assert.Equal(t, "elsewhere", w.next().Text)
	assert.False(t, w.Envelopes()[0].Acked)
	close(release)
	for i := range 80 {
		assert.Equal(t, strconv.Itoa(i), w.next().Text)
	}
	assert.Equal(t, 2, w.Calls("users.info"))
}

func TestAHangingLookupDelaysNoAcknowledgement(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	w.Fail("users.info", fakeslack.Failure{Delay: time.Hour}, fakeslack.Failure{Delay: time.Hour})
	for range 5 {
		w.DM(ann, "hello")
	}
	for range 5 {
		assert.Equal(t, bot.Sender{ID: ann}, w.next().Sender)
	}
	w.quiet()
	for _, envelope := range w.Envelopes() {
		assert.Equal(t, 1, envelope.Attempts)
	}
}

func TestWhatCannotBeUnderstoodIsAcknowledged(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for _, kind := range []string{"events_api", "slash_commands", "interactive", "something_new"} {
		for _, payload := range []any{nil, "text", []int{1}, map[string]any{"type": "block_actions", "event": 7}} {
			require.NoError(t, w.SendRaw(kind, payload))
		}
	}
	w.quiet()
}

func TestAMessageOutlivesAFieldThatTheLibraryCannotRead(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	require.NoError(t, w.SendRaw("events_api", map[string]any{"type": "event_callback", "event": map[string]any{
		"type": "message", "channel": annDM, "user": ann, "ts": "1.5", "text": "hello", "blocks": 7,
	}}))
	assert.Equal(t, "hello", w.next().Text)
}

func TestItReconnectsAndGetsWhatItMissed(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	for i, cut := range []func(){w.Drop, func() { w.Disconnect("warning") }, func() { w.Disconnect("refresh_requested") }} {
		cut()
		ts := w.DM(ann, "hello")
		require.NoError(t, w.WaitConnection(w.ctx, i+2))
		assert.Equal(t, bot.MessageID(ts), w.next().ID)
		w.quiet()
	}
}

func TestHealthShowsAnOutageAndItsEnd(t *testing.T) {
	w := newWorkspace(t)
	assertExplains(t, w.adapter.Health(), "nod doctor")
	w.listen(nil)
	healthy := func() bool { return w.adapter.Health() == nil }
	require.Eventually(t, healthy, patience, tick)

	w.Fail("apps.connections.open", fakeslack.Failure{Status: 503}, fakeslack.Failure{Status: 404})
	w.Drop()
	require.Eventually(t, func() bool {
		err := w.adapter.Health()
		return err != nil && strings.Contains(err.Error(), "HTTPS_PROXY")
	}, patience, tick)
	w.DM(ann, "hello")
	assert.Equal(t, "hello", w.next().Text)
	assert.True(t, healthy())
}

func TestUninstallingEndsListening(t *testing.T) {
	w := newWorkspace(t).listen(nil)
	w.Uninstall()
	assertExplains(t, <-w.ended, "NOD_SLACK_BOT_TOKEN")
}

func TestListenEndsQuietlyWithItsContext(t *testing.T) {
	w := newWorkspace(t)
	var stop func()
	w.ctx, stop = context.WithCancel(w.ctx)
	w.listen(nil)
	stop()
	assert.NoError(t, <-w.ended)
	assert.Error(t, w.adapter.Health())
}
