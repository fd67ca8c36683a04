package slack_test

import (
	"context"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/nod/nod/adapters/slack"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/locales"
)

const (
	botToken = "xoxb-test-secret"
	appToken = "xapp-test-secret"
	ann      = "UANN"
	annDM    = "DBOTUANN"
	team     = "CTEAM"
	patience = 10 * time.Second
	tick     = 5 * time.Millisecond
)

// workspace is an adapter with a stand-in of its own.
type workspace struct {
	*fakeslack.Server
	t       *testing.T
	ctx     context.Context
	adapter *slack.Adapter
	inputs  chan bot.Incoming
	ended   chan error
}

func newWorkspace(t *testing.T) *workspace {
	t.Helper()
	t.Parallel()
	server := fakeslack.New(botToken, appToken)
	t.Cleanup(server.Close)
	server.AddUser(fakeslack.User{ID: ann, Name: "Ann", Zone: "Asia/Shanghai", Locale: "zh-CN"})
	server.AddChannel(fakeslack.Channel{ID: team, Name: "team"})
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	adapter := slack.New(slack.Options{
		BotToken: botToken, AppToken: appToken, APIURL: server.APIURL, Commands: []string{"remind", "/status"}, RateScale: math.Inf(1),
	})
	return &workspace{Server: server, t: t, ctx: ctx, adapter: adapter, inputs: make(chan bot.Incoming, 100), ended: make(chan error, 1)}
}

// listen connects, and keeps the inputs that accept takes. A nil accept takes all.
func (w *workspace) listen(accept bot.Accept) *workspace {
	w.t.Helper()
	go func() {
		w.ended <- w.adapter.Listen(w.ctx, func(ctx context.Context, in bot.Incoming) (notice string, err error) {
			if accept != nil {
				notice, err = accept(ctx, in)
			}
			if err == nil {
				w.inputs <- in
			}
			return notice, err
		})
	}()
	require.NoError(w.t, w.WaitConnected(w.ctx))
	return w
}

func (w *workspace) next() bot.Incoming {
	w.t.Helper()
	select {
	case in := <-w.inputs:
		return in
	case <-w.ctx.Done():
		require.FailNow(w.t, "no input arrived")
		return bot.Incoming{}
	}
}

// quiet asserts that everything is acknowledged and that no input is left.
func (w *workspace) quiet() {
	w.t.Helper()
	require.NoError(w.t, w.WaitAcked(w.ctx))
	assert.Empty(w.t, w.inputs)
}

func (w *workspace) slash(channel, text string) bot.Incoming {
	w.t.Helper()
	require.NoError(w.t, w.Slash(ann, channel, text))
	return w.next()
}

func (w *workspace) click(m fakeslack.Message, label string) bot.Incoming {
	w.t.Helper()
	require.NoError(w.t, w.Click(ann, m, label))
	return w.next()
}

func (w *workspace) send(out bot.Outgoing) bot.MessageID {
	w.t.Helper()
	id, err := w.adapter.Send(w.ctx, out)
	require.NoError(w.t, err)
	return id
}

// only returns the bot's one message in a channel.
func (w *workspace) only(channel string) fakeslack.Message {
	w.t.Helper()
	messages := w.BotMessages(channel)
	require.Len(w.t, messages, 1)
	return messages[0]
}

func assertExplains(t *testing.T, err error, cure string) {
	t.Helper()
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "secret")
	for _, lang := range locales.All() {
		text, ok := lang.Explain(err)
		require.True(t, ok, err)
		assert.Contains(t, text, cure)
	}
}

func TestCheckNamesTheBotWithoutConnecting(t *testing.T) {
	w := newWorkspace(t)
	for _, address := range []string{w.APIURL, strings.TrimSuffix(w.APIURL, "/")} {
		name, err := slack.New(slack.Options{BotToken: botToken + "\n", AppToken: appToken, APIURL: address}).Check(w.ctx)
		require.NoError(t, err)
		assert.Equal(t, fakeslack.BotName, name)
	}
	assert.Zero(t, w.Connections())
}

func TestAWrongTokenIsNamedAndEndsListening(t *testing.T) {
	w := newWorkspace(t)
	for _, c := range []struct{ bot, app, cure string }{
		{"xoxb-wrong-secret", appToken, "NOD_SLACK_BOT_TOKEN"},
		{appToken, botToken, "NOD_SLACK_BOT_TOKEN"},
		{botToken, "xapp-wrong-secret", "NOD_SLACK_APP_TOKEN"},
		{botToken, botToken, "NOD_SLACK_APP_TOKEN"},
		{botToken, "", "NOD_SLACK_APP_TOKEN"},
	} {
		adapter := slack.New(slack.Options{BotToken: c.bot, AppToken: c.app, APIURL: w.APIURL})
		_, err := adapter.Check(w.ctx)
		assertExplains(t, err, c.cure)
		assertExplains(t, adapter.Listen(w.ctx, nil), c.cure)
		assertExplains(t, adapter.Health(), c.cure)
	}
}

func TestCheckNamesAMissingScopeAndAnOutage(t *testing.T) {
	w := newWorkspace(t)
	w.RemoveScope("im:history")
	_, err := w.adapter.Check(w.ctx)
	assertExplains(t, err, "im:history")

	w.Fail("auth.test", fakeslack.Failure{Status: 502})
	_, err = w.adapter.Check(w.ctx)
	assertExplains(t, err, "HTTPS_PROXY")
}

func TestTheManifestGrantsWhatTheAdapterIsTestedWith(t *testing.T) {
	data, err := os.ReadFile("../../configs/slack-manifest.yaml")
	require.NoError(t, err)
	var manifest struct {
		OAuth    struct{ Scopes struct{ Bot []string } } `yaml:"oauth_config"`
		Settings struct {
			Socket bool `yaml:"socket_mode_enabled"`
			Events struct {
				Bot []string `yaml:"bot_events"`
			} `yaml:"event_subscriptions"`
		}
	}
	require.NoError(t, yaml.Unmarshal(data, &manifest))
	assert.ElementsMatch(t, fakeslack.Scopes(), manifest.OAuth.Scopes.Bot)
	assert.Subset(t, manifest.Settings.Events.Bot, []string{"app_mention", "message.im", "message.channels", "reaction_added", "reaction_removed"})
	assert.True(t, manifest.Settings.Socket)
}
