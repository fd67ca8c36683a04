package faketelegram_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/faketelegram"
)

const token = "42:secret"

type reply struct {
	OK          bool
	Description string
	Result      json.RawMessage
}

func newServer(t *testing.T) *faketelegram.Server {
	s := faketelegram.New(token)
	t.Cleanup(s.Close)
	return s
}

func call(t *testing.T, s *faketelegram.Server, method string, pairs ...string) (r reply) {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	response, err := http.PostForm(s.URL+"/bot"+token+"/"+method, form)
	if assert.NoError(t, err) {
		assert.NoError(t, json.NewDecoder(response.Body).Decode(&r))
		assert.NoError(t, response.Body.Close())
	}
	return r
}

func TestItRefusesWhatTelegramRefuses(t *testing.T) {
	s := newServer(t)
	s.Say(faketelegram.User{ID: 1}, "hi")
	for _, c := range [][3]string{
		{"text", strings.Repeat("字", 4097), "too long"},
		{"text", " \n", "text is empty"},
		{"chat_id", "2", "chat not found"},
		{"message_thread_id", "55", "thread not found"},
		{"reply_parameters", `{"message_id":99}`, "replied not found"},
		{"entities", `[{"type":"bold","offset":2,"length":2}]`, "out of range"},
		{"entities", `[{"type":"bold","offset":0,"length":1}]`, "cuts a UTF-16 symbol"},
		{"reply_markup", `{"inline_keyboard":[[{"text":"a","callback_data":"` + strings.Repeat("字", 22) + `"}]]}`, "BUTTON_DATA_INVALID"},
	} {
		assert.Contains(t, call(t, s, "sendMessage", "chat_id", "1", "text", "🙂a", c[0], c[1]).Description, c[2])
	}
	assert.Empty(t, s.BotMessages(1))

	longest := strings.Repeat("🙂", 4096)
	require.True(t, call(t, s, "sendMessage", "chat_id", "1", "text", longest).OK)
	assert.Contains(t, call(t, s, "editMessageText", "chat_id", "1", "message_id", "2", "text", longest).Description, "not modified")
}

func TestOnlyAHigherOffsetConfirmsAnUpdate(t *testing.T) {
	s := newServer(t)
	s.RestartUpdateIDs(10)
	s.Say(faketelegram.User{ID: 1}, "hi")
	for offset, pending := range []int{1, 0} {
		call(t, s, "getUpdates", "offset", strconv.Itoa(10+offset))
		assert.Equal(t, pending, s.Pending())
	}
}

func TestTheOlderPollLoses(t *testing.T) {
	s := newServer(t)
	older := make(chan reply)
	go func() { older <- call(t, s, "getUpdates", "timeout", "30") }()
	require.Eventually(t, func() bool { return len(s.Calls()) == 1 }, 5*time.Second, time.Millisecond)
	assert.True(t, call(t, s, "getUpdates").OK)
	assert.Contains(t, (<-older).Description, "terminated by other getUpdates request")
}

func TestPrivacyModeHidesChatterAndMentions(t *testing.T) {
	s := newServer(t)
	delivered := func(text string, replyTo int) bool {
		before := s.Pending()
		s.Post(faketelegram.Input{From: faketelegram.User{ID: 1}, Chat: -5, Text: text, ReplyTo: replyTo})
		return s.Pending() > before
	}
	assert.False(t, delivered("@"+faketelegram.BotName+" hi", 0))
	assert.False(t, delivered("/help", 0))
	assert.True(t, delivered("/help@"+faketelegram.BotName, 0))
	call(t, s, "sendMessage", "chat_id", "-5", "text", "hello")
	assert.True(t, delivered("/help", 0))
	assert.True(t, delivered("thanks", s.BotMessages(-5)[0].ID))
	assert.False(t, delivered("lunch?", 0))
	s.SetPrivacy(false)
	assert.True(t, delivered("lunch?", 0))
}
