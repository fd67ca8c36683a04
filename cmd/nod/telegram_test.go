//go:build unix

package main_test

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/faketelegram"
)

// socksListener hands out connections once they have greeted it as a SOCKS5 proxy with the login "ann:pr0xy".
type socksListener struct{ net.Listener }

func (l socksListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	read := func(n byte) []byte {
		data := make([]byte, n)
		_, _ = io.ReadFull(conn, data)
		return data
	}
	read(read(2)[1])
	_, _ = conn.Write([]byte{5, 2})
	if user := read(read(2)[1]); string(user)+":"+string(read(read(1)[0])) != "ann:pr0xy" {
		_ = conn.Close()
	}
	_, _ = conn.Write([]byte{1, 0})
	read(read(5)[4] + 2) // the name and port, which the request repeats
	_, _ = conn.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
	return conn, nil
}

func TestTheProxySettingCarriesEverythingButOllama(t *testing.T) {
	for _, scheme := range []string{"http", "socks5"} {
		t.Run(scheme, func(t *testing.T) {
			h := newHome(t)
			telegram := h.telegram()
			// Only the proxy knows these names.
			known := map[string]string{"telegram.invalid": telegram.URL, "weather.invalid": strings.TrimSuffix(h.weather.ForecastURL, "/v1/forecast")}
			proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if target, _ := url.Parse(known[r.Host]); assert.Contains(t, known, r.Host) {
					assert.Equal(t, scheme == "http", r.Header.Get("Proxy-Authorization") != "")
					(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }}).ServeHTTP(w, r)
				}
			}))
			if scheme == "socks5" {
				proxy.Listener = socksListener{proxy.Listener}
			}
			proxy.Start()
			t.Cleanup(proxy.Close)
			h.env["NOD_PROXY"], h.env["NOD_LOG_LEVEL"] = scheme+"://ann:pr0xy@"+proxy.Listener.Addr().String(), "debug"
			h.env["NOD_TELEGRAM_API_URL"], h.env["NOD_WEATHER_FORECAST_URL"] = "http://telegram.invalid", "http://weather.invalid/v1/forecast"

			c := h.open(telegram)
			telegram.Post(faketelegram.Input{From: telegram.owner(), File: &faketelegram.File{Name: "a.csv", Data: []byte("a,b\n1,2\n")}})
			assert.NotContains(t, c.next().text, "couldn't")
			assert.Contains(t, c.ask(`/tool read_file {"path": "a.csv"}`).text, "1,2")
			telegram.Post(faketelegram.Input{From: telegram.owner(), Extra: map[string]any{"location": map[string]any{"latitude": 51.5085, "longitude": -0.1257}}})
			assert.Contains(t, c.next().text, "no umbrella")
			c.ready()
			c.process.signal(syscall.SIGTERM)
			assert.NotContains(t, c.process.stderr.String(), "pr0xy")
		})
	}
}

func TestRemindersOutlastAGroupsUpgradeAndATopicsEnd(t *testing.T) {
	const small, super, forum = -55, -100555, -100777
	h := newHome(t)
	telegram := h.telegram()
	telegram.AddGroup(forum, 7, 8)
	c := h.open(telegram)
	c.ask("/ping")
	await := func(chat int64, text string) (found faketelegram.Message) {
		eventually(t, text, func() bool {
			for _, found = range telegram.BotMessages(chat) {
				if strings.Contains(found.Text, text) {
					return true
				}
			}
			return false
		})
		return found
	}
	say := func(chat int64, topic int, command, rest, answer string) {
		telegram.Post(faketelegram.Input{From: telegram.owner(), Chat: chat, Topic: topic, Text: command + "@" + faketelegram.BotName + " " + rest})
		require.Equal(t, topic, await(chat, answer).Topic)
	}
	say(small, 0, "/remember", "the door code is 4711", "4711")
	say(small, 0, "/remind", "in 2 hours water the plants", "water the plants")
	say(forum, 7, "/remind", "in 2 hours stand-up", "stand-up")
	say(forum, 8, "/remind", "in 2 hours review", "review")
	telegram.Migrate(small, super)
	telegram.DeleteTopic(forum, 7)
	eventually(t, "the upgrade is confirmed", func() bool { return telegram.Pending() == 0 })

	c.restart(syscall.SIGTERM, "--now", time.Now().Add(2*time.Hour+time.Minute).Format(time.RFC3339))
	await(super, "⏰ water the plants")
	say(super, 0, "/memory", "", "4711")
	assert.Equal(t, 8, await(forum, "⏰ review").Topic)
	assert.Contains(t, await(telegramOwner, "⏰ stand-up").Text, "could not be delivered")
}
