package telegram

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
)

// spec is the Bot API's reference, as published by PaulSonOfLars/telegram-bot-api-spec.
type spec struct {
	Methods, Types map[string]struct{ Fields []specField }
}

type specField struct {
	Name     string
	Types    []string
	Required bool
}

// check asserts that value has every required field, and none that is unknown or of the wrong type.
func (s spec) check(t *testing.T, path string, fields []specField, value object) {
	value = maps.Clone(value)
	for _, field := range fields {
		if got, ok := value[field.Name]; ok {
			s.checkType(t, path+"."+field.Name, field.Types[0], got)
		} else {
			assert.False(t, field.Required, "%s lacks %s", path, field.Name)
		}
		delete(value, field.Name)
	}
	assert.Empty(t, value, "unknown fields in %s", path)
}

func (s spec) checkType(t *testing.T, path, kind string, value any) {
	if text, ok := value.(string); ok && kind != "String" { // a form's field
		require.NoError(t, json.Unmarshal([]byte(text), &value), path)
	}
	if example, ok := (object{"String": "", "Integer": 0.0, "Boolean": true})[kind]; ok {
		assert.IsType(t, example, value, path)
	} else if element, ok := strings.CutPrefix(kind, "Array of "); ok {
		require.IsType(t, []any{}, value, path)
		for i, item := range value.([]any) {
			s.checkType(t, path+"."+strconv.Itoa(i), element, item)
		}
	} else {
		require.IsType(t, object{}, value, path)
		s.check(t, path, s.Types[kind].Fields, value.(object))
	}
}

func TestRequestsMatchTheBotAPIReference(t *testing.T) {
	folder := os.Getenv("NOD_TEST_DATA")
	if folder == "" {
		t.Skip("NOD_TEST_DATA is unset, so there is no Bot API reference")
	}
	data, err := os.ReadFile(filepath.Join(folder, "platforms", "telegram", "api.json"))
	require.NoError(t, err)
	var reference spec
	require.NoError(t, json.Unmarshal(data, &reference))

	r := newRig(t)
	r.adapter = New(Options{Token: token, APIURL: r.URL, Commands: []string{"help"}, RateUnit: time.Nanosecond})
	_, err = r.adapter.Check(t.Context())
	require.NoError(t, err)
	require.NoError(t, r.adapter.state.change(func(s *saved) { s.Webhook = hookURL }))
	r.adapter.webhook.URL = hookURL
	require.NoError(t, r.adapter.setWebhook(t.Context()))
	r.adapter.webhook.URL = ""
	r.listen("noted")
	r.Say(ann, "hi")
	r.send(bot.Outgoing{To: r.next().From, Text: "**So**", Markdown: true, Passing: true, Draft: true})
	r.Post(faketelegram.Input{From: ann, Chat: group, Topic: 7, Text: "/sum" + atBot, File: &faketelegram.File{Name: "a.csv"}})
	in := r.next()
	content(t, in.Files[0])
	go r.adapter.Busy(t.Context(), in.From)
	out := bot.Outgoing{To: in.From, Markdown: true, Buttons: confirm, Text: "> **a** *b* ~~c~~ `d` [e](https://example.org)\n```go\nf\n```"}
	out.Edit = r.send(out)
	r.send(out)
	require.NoError(t, r.adapter.SendFile(t.Context(), in.From, made(t, "a.csv", []byte("a"))))
	require.NoError(t, r.adapter.SendFile(t.Context(), in.From, made(t, "a.png", picture(t, 2, 2))))
	card, err := r.Await(t.Context(), group, func(m faketelegram.Message) bool { return m.Keyboard != nil })
	require.NoError(t, err)
	_, err = r.Tap(ann, card, "Send")
	require.NoError(t, err)
	r.eventually(func() bool { return len(r.Toasts()) > 0 && len(r.Typing()) > 0 && r.Commands("zh") != nil })

	used := map[string]bool{}
	for _, call := range r.Calls() {
		used[call.Method] = true
		require.Contains(t, reference.Methods, call.Method)
		fields := object{}
		for name, value := range call.Fields {
			fields[name] = value
		}
		delete(fields, "can_stop") // newer than the reference
		for name := range call.Files {
			fields[name] = object{} // an InputFile
		}
		reference.check(t, call.Method, reference.Methods[call.Method].Fields, fields)
	}
	assert.Equal(t, []string{
		"answerCallbackQuery", "deleteWebhook", "editMessageText", "getFile", "getMe", "getUpdates",
		"getWebhookInfo", "sendChatAction", "sendDocument", "sendMessage", "sendMessageDraft", "sendPhoto", "setMyCommands", "setWebhook",
	}, slices.Sorted(maps.Keys(used)))
}
