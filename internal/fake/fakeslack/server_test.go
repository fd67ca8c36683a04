package fakeslack_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeslack"
)

type result struct{ Error, TS, URL string }

func start(t *testing.T) *fakeslack.Server {
	t.Helper()
	s := fakeslack.New("bot", "app")
	t.Cleanup(s.Close)
	s.AddChannel(fakeslack.Channel{ID: "C1"})
	return s
}

// call posts alternating names and values, with the bot's token and channel C1 unless they say otherwise.
func call(t *testing.T, address string, pairs ...string) result {
	t.Helper()
	form := url.Values{"token": {"bot"}, "channel": {"C1"}}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	response, err := http.PostForm(address, form)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	var r result
	require.NoError(t, json.NewDecoder(response.Body).Decode(&r))
	return r
}

func TestItRefusesWhatSlackRefuses(t *testing.T) {
	s := start(t)
	s.AddChannel(fakeslack.Channel{ID: "C2", WithoutBot: true})
	list := func(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }
	text := func(n int) string { return `{"type":"plain_text","text":"` + strings.Repeat("长", n) + `"}` }
	buttons := func(label, n int) string {
		return `[{"type":"actions","elements":` + list(`{"type":"button","text":`+text(label)+`}`, n) + `}]`
	}
	for i, c := range []struct{ name, value, code string }{
		{"token", "", "not_authed"},
		{"token", "wrong", "invalid_auth"},
		{"token", "app", "not_allowed_token_type"},
		{"channel", "C2", "not_in_channel"},
		{"channel", "C3", "channel_not_found"},
		{"text", "", "no_text"},
		{"blocks", list(`{"type":"divider"}`, 50), ""},
		{"blocks", list(`{"type":"divider"}`, 51), "invalid_blocks"},
		{"blocks", list(`{"type":"section","text":`+text(3000)+`}`, 1), ""},
		{"blocks", list(`{"type":"section","text":`+text(3001)+`}`, 1), "invalid_blocks"},
		{"blocks", list(`{"type":"markdown","text":"`+strings.Repeat("x", 6001)+`"}`, 2), "msg_blocks_too_long"},
		{"blocks", buttons(75, 25), ""},
		{"blocks", buttons(76, 1), "invalid_blocks"},
		{"blocks", buttons(1, 26), "invalid_blocks"},
	} {
		assert.Equal(t, c.code, call(t, s.APIURL+"chat.postMessage", "text", "hi", c.name, c.value).Error, "case %d", i)
	}
	ts := call(t, s.APIURL+"chat.postMessage", "text", "hi", "blocks", buttons(1, 1)).TS
	assert.Equal(t, "msg_too_long", call(t, s.APIURL+"chat.update", "ts", ts, "text", strings.Repeat("x", 4001)).Error)
	assert.Empty(t, call(t, s.APIURL+"chat.update", "ts", ts, "text", "<!here>").Error)
	edited, err := s.WaitText(t.Context(), "C1", "<!here>")
	require.NoError(t, err)
	assert.Len(t, edited.Buttons, 1, "only an empty list clears blocks")
	assert.Equal(t, []string{"<!here>"}, edited.Pings)
	assert.True(t, edited.Unfurls)
}

func TestOnlyEventsWaitForTheNextConnection(t *testing.T) {
	s := start(t)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	assert.ErrorIs(t, s.Slash("U1", "C1", "hi"), fakeslack.ErrOffline)
	ts := s.DM("U1", "hi")
	for attempt := range 2 {
		conn, response, err := websocket.DefaultDialer.Dial(call(t, s.APIURL+"apps.connections.open", "token", "app").URL, nil)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		var frame map[string]any
		require.NoError(t, conn.ReadJSON(&frame))
		assert.Equal(t, "hello", frame["type"])
		require.NoError(t, conn.ReadJSON(&frame))
		assert.EqualValues(t, attempt, frame["retry_attempt"])
		if attempt == 1 {
			require.NoError(t, conn.WriteJSON(map[string]any{"envelope_id": frame["envelope_id"]}))
			require.NoError(t, s.WaitAcked(ctx))
		}
		require.NoError(t, conn.Close())
	}
	assert.Equal(t, []fakeslack.Envelope{{Kind: "message", TS: ts, Attempts: 2, Acked: true}}, s.Envelopes())
}
