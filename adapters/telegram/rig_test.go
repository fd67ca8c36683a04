package telegram

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/locales"
)

const (
	secret   = "AAE-test_secret"
	token    = "4242:" + secret
	atBot    = "@" + faketelegram.BotName
	group    = int64(-1001234567890)
	patience = 10 * time.Second
)

var (
	ann     = faketelegram.User{ID: 5_000_000_001, Name: "Ann", Language: "zh-hans"}
	toAnn   = bot.Address{Chat: "5000000001"}
	toGroup = bot.Address{Chat: "-1001234567890"}
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	m.Run()
}

// rig is an adapter and its stand-in, with a forum that has topic 7.
type rig struct {
	*faketelegram.Server
	t       *testing.T
	adapter *Adapter
	inputs  chan bot.Incoming
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	server := faketelegram.New(token)
	t.Cleanup(server.Close)
	server.AddGroup(group, 7)
	return &rig{Server: server, t: t, adapter: New(Options{Token: token, APIURL: server.URL, RateUnit: time.Nanosecond}), inputs: make(chan bot.Incoming, 200)}
}

func listening(t *testing.T) *rig {
	r := newRig(t)
	r.listen("")
	return r
}

// sending is a rig in which Ann has opened her chat.
func sending(t *testing.T) *rig {
	r := newRig(t)
	r.Say(ann, "/start")
	return r
}

func (r *rig) listen(notice string) (stop func()) {
	return r.listenWith(func(_ context.Context, in bot.Incoming) (string, error) {
		r.inputs <- in
		return notice, nil
	})
}

func (r *rig) listenWith(accept bot.Accept) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		assert.NoError(r.t, r.adapter.Listen(ctx, accept))
	}()
	stop = func() { cancel(); <-done }
	r.t.Cleanup(stop)
	return stop
}

func (r *rig) next() bot.Incoming {
	r.t.Helper()
	select {
	case in := <-r.inputs:
		return in
	case <-time.After(patience):
		require.FailNow(r.t, "no input arrived")
		return bot.Incoming{}
	}
}

// quiet asserts that no other input is on its way.
func (r *rig) quiet() {
	r.t.Helper()
	r.Say(ann, "the end")
	assert.Equal(r.t, "the end", r.next().Text)
}

func (r *rig) eventually(condition func() bool) {
	r.t.Helper()
	require.Eventually(r.t, condition, patience, 2*time.Millisecond)
}

func (r *rig) awaitHealth(key string) {
	r.t.Helper()
	r.eventually(func() bool { return keyOf(r.adapter.Health()) == key })
}

func (r *rig) send(out bot.Outgoing) bot.MessageID {
	r.t.Helper()
	id, err := r.adapter.Send(r.t.Context(), out)
	require.NoError(r.t, err)
	return id
}

// only returns the bot's one message in a chat.
func (r *rig) only(chat int64) faketelegram.Message {
	r.t.Helper()
	messages := r.BotMessages(chat)
	require.Len(r.t, messages, 1)
	return messages[0]
}

func keyOf(err error) string {
	if known, ok := errors.AsType[*locales.Error](err); ok {
		return known.Key
	}
	return ""
}
