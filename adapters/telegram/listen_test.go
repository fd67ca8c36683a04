package telegram

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
	"github.com/nod/nod/locales"
)

func TestAnUpdateIsConfirmedOnlyOnceAccepted(t *testing.T) {
	r := newRig(t)
	r.Say(ann, "first")
	r.Say(ann, "second")
	stop := r.listenWith(func(_ context.Context, in bot.Incoming) (string, error) {
		r.inputs <- in
		return "", errors.New("disk full")
	})
	refused := r.next()
	assert.Equal(t, refused, r.next(), "it is offered again, and nothing overtakes it")
	stop()
	assert.Equal(t, 2, r.Pending())

	r.inputs, r.adapter = make(chan bot.Incoming, 2), New(Options{Token: token, APIURL: r.URL})
	r.listen("")
	assert.Equal(t, refused, r.next())
	assert.Equal(t, "second", r.next().Text)
	r.eventually(func() bool { return r.Pending() == 0 })
}

func TestItRecoversFromAConflictAndADroppedConnection(t *testing.T) {
	r := listening(t)
	r.quiet()
	r.Conflict(time.Minute)
	r.awaitHealth("telegram.conflict")
	assert.ErrorContains(t, r.adapter.Health(), "Another copy")
	r.Fail("getUpdates", faketelegram.Dropped())
	r.Conflict(0)
	r.awaitHealth("telegram.unreachable")
	r.awaitHealth("")
	r.Say(ann, "hello")
	assert.Equal(t, "hello", r.next().Text)
	r.quiet()
}

func TestTwoCopiesAreNoticed(t *testing.T) {
	r := listening(t)
	rival := &rig{Server: r.Server, t: t, adapter: New(Options{Token: token, APIURL: r.URL})}
	rival.listen("")
	r.awaitHealth("telegram.conflict")
}

func TestAConflictThatStopsIsForgotten(t *testing.T) {
	r := newRig(t)
	now, h := time.Now(), &r.adapter.health
	_, conflict := pollReply{Code: http.StatusConflict}.updates()
	for range lastingConflicts {
		h.record(now, r.adapter.explain(conflict))
	}
	assert.Equal(t, "telegram.conflict", keyOf(h.at(now)))
	now = now.Add(2 * conflictGap)
	assert.NoError(t, h.at(now))
	h.record(now, r.adapter.explain(conflict))
	assert.Equal(t, keyInterrupted, keyOf(h.at(now)))
}

func TestItWaitsOutTroubleAtTheStart(t *testing.T) {
	r := newRig(t)
	r.Fail("getMe", faketelegram.Fault{Code: http.StatusBadGateway, Description: "Bad Gateway"})
	r.Fail("getUpdates", faketelegram.TooManyRequests(1))
	r.listen("")
	r.awaitHealth("telegram.throttled")
	r.quiet()
	assert.NoError(t, r.adapter.Health())
}

func TestAWebhookIsNamedAndLeftAlone(t *testing.T) {
	r := newRig(t)
	r.SetWebhook("https://example.org/hook")
	_, err := r.adapter.Check(t.Context())
	assert.Equal(t, keyWebhook, keyOf(err))
	r.listen("")
	r.awaitHealth(keyWebhook)
	assert.Empty(t, r.Calls("deleteWebhook"))
	r.SetWebhook("")
	r.quiet()
}

func TestUpdateIDsMayStartAgainLower(t *testing.T) {
	r := listening(t)
	r.quiet()
	r.eventually(func() bool { return r.Pending() == 0 })
	before := len(r.Calls("getUpdates"))
	r.Fail("getUpdates", faketelegram.Dropped()) // brings on an empty poll, as an idle week would
	r.eventually(func() bool { return len(r.Calls("getUpdates")) >= before+2 })
	r.RestartUpdateIDs(3)
	r.quiet()
}

func TestCheckNamesTheBot(t *testing.T) {
	r := newRig(t)
	name, err := New(Options{Token: " " + token + "\n", APIURL: r.URL + "/"}).Check(t.Context())
	require.NoError(t, err)
	assert.Equal(t, faketelegram.BotName, name)
	assert.Empty(t, r.Calls("getUpdates"))
}

func TestWrongOptionsEndListening(t *testing.T) {
	r := newRig(t)
	for _, c := range []struct{ token, url, key string }{
		{"1:" + secret, r.URL, keyWrongToken},
		{secret, r.URL, keyWrongToken},
		{"1:" + secret + "\n%zz", r.URL, keyWrongToken},
		{"", r.URL, keyWrongToken},
		{token, "no scheme", "telegram.wrong_url"},
	} {
		adapter := New(Options{Token: c.token, APIURL: c.url})
		_, checked := adapter.Check(t.Context())
		for _, err := range []error{checked, adapter.Listen(t.Context(), nil), adapter.Health()} {
			require.Equal(t, c.key, keyOf(err))
			assert.NotContains(t, err.Error(), secret)
			text, _ := locales.Chinese.Explain(err)
			assert.NotEqual(t, c.key, text)
		}
	}
}

func TestErrorsNeverHoldTheToken(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, "<html>cannot reach %s %s", r.URL.Path, url.QueryEscape(r.URL.Path))
	}))
	defer echo.Close()
	hangUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangUp.Close()
	for _, address := range []string{echo.URL, hangUp.URL} {
		adapter := New(Options{Token: token, APIURL: address})
		_, checked := adapter.Check(t.Context())
		assert.Equal(t, "telegram.unreachable", keyOf(checked))
		_, polled := adapter.getUpdates(t.Context(), 0, 0)
		_, sent := adapter.Send(t.Context(), bot.Outgoing{To: toAnn, Text: "hi"})
		_, opened := adapter.open(t.Context(), "1", "a.csv", 1)
		for _, err := range []error{checked, adapter.explain(polled), sent, opened} {
			require.Error(t, err)
			assert.NotContains(t, err.Error(), secret)
		}
	}
}

func TestEverythingGoesThroughTheProxy(t *testing.T) {
	server := faketelegram.New(token)
	t.Cleanup(server.Close)
	target, err := url.Parse(server.URL)
	require.NoError(t, err)
	var downloads atomic.Int32
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		if r.In.Method == http.MethodGet {
			downloads.Add(1)
		}
	}})
	t.Cleanup(proxy.Close)
	for name, value := range map[string]string{"HTTP_PROXY": proxy.URL, "http_proxy": proxy.URL, "NO_PROXY": "", "no_proxy": ""} {
		t.Setenv(name, value)
	}
	// Only the proxy knows this name.
	r := &rig{Server: server, t: t, adapter: New(Options{Token: token, APIURL: "http://telegram.invalid"}), inputs: make(chan bot.Incoming, 1)}
	via, err := r.adapter.client.Transport.(*http.Transport).Proxy(httptest.NewRequest(http.MethodGet, r.adapter.url, http.NoBody))
	require.NoError(t, err)
	require.Equal(t, proxy.URL, fmt.Sprint(via))

	r.listen("")
	r.Post(faketelegram.Input{From: ann, File: &faketelegram.File{Name: "a.csv", Data: []byte("1,2")}})
	assert.Equal(t, "1,2", content(t, r.next().Files[0]))
	assert.EqualValues(t, 1, downloads.Load())
	r.send(bot.Outgoing{To: toAnn, Text: "got it"})
}

func TestTheMenuIsSetInBothLanguagesAndMayFail(t *testing.T) {
	r := newRig(t)
	r.adapter = New(Options{Token: token, APIURL: r.URL, Commands: []string{"help", "undescribed"}})
	r.Fail("setMyCommands", faketelegram.TooManyRequests(60))
	stop := r.listen("")
	r.quiet()
	r.eventually(func() bool { return len(r.Calls("setMyCommands")) == 2 })
	stop()

	r.adapter.setMenu(t.Context())
	for code, lang := range map[string]locales.Lang{"": locales.English, "zh": locales.Chinese} {
		menu := r.Commands(code)
		require.Len(t, menu, 2)
		assert.Equal(t, "help", menu[0].Name)
		assert.Contains(t, menu[0].Description, lookup(lang, "command.help"))
	}
}

func content(t *testing.T, file bot.File) string {
	t.Helper()
	body, err := file.Open(t.Context())
	require.NoError(t, err)
	data, err := io.ReadAll(body)
	require.NoError(t, errors.Join(err, body.Close()))
	return string(data)
}
