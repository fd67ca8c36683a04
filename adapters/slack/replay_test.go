package slack_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The payloads are the samples of Slack's own SDKs. None is answered, since they name real hosts.
func TestSlacksOwnSamplesAreUnderstood(t *testing.T) {
	data := os.Getenv("NOD_TEST_DATA")
	if data == "" {
		t.Skip("NOD_TEST_DATA is not set")
	}
	paths, err := filepath.Glob(filepath.Join(data, "platforms", "slack", "payloads", "*.json"))
	require.NoError(t, err)
	type seen struct{ chat, text, button string }
	// The samples' bots are not ours, so their mentions stay, and the rest are no input at all.
	want := map[string]seen{
		"event.message.thread_broadcast.channel.thread": {chat: "C111", text: "a possible follow-up"},
		"event.app_mention":                             {chat: "C111", text: "@U111 hey"},
		"event.app_mention.shared":                      {chat: "C111", text: "@U123 hey"},
		"socket.events_api.app_mention":                 {chat: "C111", text: "@U222 hey"},
		"socket.slash_commands":                         {chat: "C111", text: "/help"},
		"socket.interactive.block_actions":              {chat: "C111", button: "underlying"},
		"interactive.block_actions.message":             {chat: "D065ZJQQQAE", button: "clicked"},
	}
	require.NotEmpty(t, paths)
	bothWays(t, func(t *testing.T, w *workspace) {
		got := map[string]seen{}
		for _, path := range paths {
			name := strings.TrimSuffix(filepath.Base(path), ".json")
			revokes := name == "event.app_uninstalled" || name == "event.tokens_revoked"
			connections := w.Calls("auth.test")
			require.NoError(t, w.SendRaw(sample(t, path)))
			if revokes { // the tokens are tried anew
				require.Eventually(t, func() bool { return w.Calls("auth.test") > connections && w.adapter.Health() == nil }, patience, tick)
			}
			require.NoError(t, w.WaitAcked(w.ctx), name)
			if len(w.inputs) > 0 {
				in := w.next()
				if in.Unaddressed {
					in.Text = "a possible follow-up"
				}
				got[name] = seen{in.From.Chat, in.Text, in.Button}
			}
		}
		assert.Equal(t, want, got)

		// With our bot's mention, the samples of a file and of a reply are inputs too.
		mention := func(name string) {
			kind, payload := sample(t, filepath.Join(filepath.Dir(paths[0]), name+".json"))
			payload["event"].(map[string]any)["text"] = "<@UBOT> look"
			require.NoError(t, w.SendRaw(kind, payload))
		}
		mention("event.message.file_share.group")
		files := w.next().Files
		require.Len(t, files, 1)
		assert.Equal(t, "test.png", files[0].Name)
		assert.EqualValues(t, 42706, files[0].Size)
		mention("event.message.thread_broadcast.channel.thread")
		assert.NotEmpty(t, w.next().From.Thread)
		mention("event.message.channel.bot.shared")

		kind, changed := sample(t, filepath.Join(filepath.Dir(paths[0]), "event.message.message_changed.channel.json"))
		changed["event"].(map[string]any)["channel"] = annDM
		require.NoError(t, w.SendRaw(kind, changed))
		edit := w.next()
		assert.True(t, edit.Edited)
		assert.EqualValues(t, "1665102338.901939", edit.ID)
		assert.Equal(t, "updated message", edit.Text)
		w.quiet()
	})
}

// sample returns a file's envelope type and payload.
func sample(t *testing.T, path string) (string, map[string]any) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var content map[string]any
	require.NoError(t, json.Unmarshal(data, &content))
	if payload, ok := content["payload"].(map[string]any); ok {
		return content["type"].(string), payload
	}
	if strings.HasPrefix(filepath.Base(path), "interactive.") {
		return "interactive", content
	}
	return "events_api", content
}
