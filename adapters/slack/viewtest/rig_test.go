// Package viewtest tries Slack's modals, App Home, assistant pane and private answers with the whole bot behind them.
package viewtest

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/adapters/slack"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/stage/stagetest"
)

const ann, ben, stranger, team = "UANN", "UBEN", "USAM", "CTEAM"

type rig struct {
	*fakeslack.Server
	nod *stagetest.Rig
	t   *testing.T
	ctx context.Context
}

func start(t *testing.T, options ...stagetest.Option) *rig {
	t.Helper()
	server := fakeslack.New("xoxb-1", "xapp-1")
	t.Cleanup(server.Close)
	server.AddUser(fakeslack.User{ID: ann, Name: "Ann", Zone: "Asia/Shanghai"})
	server.AddUser(fakeslack.User{ID: ben, Name: "Ben", Zone: "Asia/Shanghai", Locale: "zh-CN"})
	server.AddUser(fakeslack.User{ID: stranger, Name: "Sam"})
	server.AddChannel(fakeslack.Channel{ID: team, Name: "team"})
	nod := stagetest.New(t, append(options, stagetest.With(func(o *app.Options) {
		o.Adapters = append(o.Adapters, slack.New(slack.Options{BotToken: "xoxb-1", AppToken: "xapp-1", APIURL: server.APIURL, Commands: []string{"settings"}}))
		o.Allow["slack"] = []string{ann, ben}
	}))...)
	ctx, cancel := context.WithTimeout(t.Context(), 25*time.Second)
	t.Cleanup(cancel)
	require.NoError(t, server.WaitConnected(ctx))
	return &rig{server, nod, t, ctx}
}

// do waits for the app to acknowledge what a person did, and returns what came with that.
func (r *rig) do(err error) string {
	r.t.Helper()
	require.NoError(r.t, err)
	require.NoError(r.t, r.WaitAcked(r.ctx))
	for _, e := range slices.Backward(r.Envelopes()) {
		if e.Kind == "interactive" {
			return e.Reply
		}
	}
	return ""
}

// sees waits for a message of the bot's that holds all the parts.
func (r *rig) sees(channel string, parts ...string) fakeslack.Message {
	r.t.Helper()
	m, err := r.WaitMessage(r.ctx, channel, func(m fakeslack.Message) bool {
		return m.User == fakeslack.BotUser && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(m.Text, part) })
	})
	require.NoError(r.t, err, "%q among %+v", parts, r.BotMessages(channel))
	return m
}

func (r *rig) ask(user, text string, parts ...string) fakeslack.Message {
	r.t.Helper()
	r.DM(user, text)
	return r.sees(fakeslack.DMChannel(user), parts...)
}

func (r *rig) until(is func() bool) {
	r.t.Helper()
	require.Eventually(r.t, is, 20*time.Second, 5*time.Millisecond)
}

// home does something, and returns the App Home that is published after it.
func (r *rig) home(user string, do func()) (fakeslack.View, string) {
	r.t.Helper()
	old := r.Home(user).ID
	do()
	r.until(func() bool { return r.Home(user).ID != old })
	return r.Home(user), strings.Join(r.Home(user).Texts, "\n")
}

func (r *rig) settle(at bot.Address) {
	r.t.Helper()
	require.NoError(r.t, r.nod.App.Bot.Settle(r.ctx, "slack", at))
}

func TestSlacksSamplesAreAcknowledgedAndStartNothing(t *testing.T) {
	data := os.Getenv("NOD_TEST_DATA")
	if data == "" {
		t.Skip("NOD_TEST_DATA is not set")
	}
	r := start(t)
	sample := func(name string, changes ...string) (payload map[string]any) {
		text, err := os.ReadFile(filepath.Join(data, "platforms", "slack", "payloads", name+".json"))
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal([]byte(strings.NewReplacer(changes...).Replace(string(text))), &payload))
		return payload
	}
	for _, name := range []string{"block_actions.view", "message_action", "shortcut", "view_closed", "view_submission"} {
		r.do(r.SendRaw("interactive", sample("interactive."+name)))
	}
	assert.Empty(t, stagetest.Stored[json.RawMessage](r.nod, "run/"))

	_, text := r.home(ann, func() {
		r.do(r.SendRaw("events_api", sample("event.app_home_opened", "W111", ann, `"messages"`, `"home"`)))
	})
	assert.Contains(t, text, "Reminders")
	r.do(r.SendRaw("interactive", sample("interactive.message_action", "W111", ann, "T111", fakeslack.Team, "test-shortcut", "ask_nod")))
	r.sees(fakeslack.DMChannel(ann), "couldn't open the form") // the sample's trigger is not this workspace's
}
