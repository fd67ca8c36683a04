package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

var pages = []string{"/", "/chat", "/chat/log", "/runs", "/cards", "/schedules", "/memories", "/people"}

func TestNothingIsShownOrDoneWithoutALogin(t *testing.T) {
	s := closed(t)
	card := s.Say(mail)
	for _, path := range append(pages, "/runs/"+card.Run, "/chat/file?path=nod.db", "/nowhere") {
		status, body := s.do(s.request(http.MethodGet, path))
		assert.Equal(t, http.StatusUnauthorized, status, path)
		assert.NotContains(t, body, "Lunch")
	}
	for _, path := range []string{"/chat", "/cards", "/remove", "/login"} {
		status, _ := s.post(path, "button", card.Last().Buttons[0].ID, "conversation", "stage:ann:", "link", "WRONG")
		assert.Equal(t, http.StatusUnauthorized, status, path)
	}
	s.Wait(0)
	assert.Empty(t, s.SMTP.Messages())
}

func TestALinkLogsInOnceAndLoggingOutEndsTheSession(t *testing.T) {
	s := closed(t)
	link := s.link()
	status, _ := s.post("/login", "link", link)
	require.Equal(t, http.StatusOK, status)
	stolen := s.request(http.MethodGet, "/runs")
	stolen.AddCookie(s.client.Jar.Cookies(stolen.URL)[0])
	s.post("/logout")
	status, _ = s.do(stolen)
	assert.Equal(t, http.StatusUnauthorized, status)
	status, body := s.post("/login", "link", link)
	assert.Equal(t, http.StatusUnauthorized, status)
	assert.Contains(t, body, "has been used")
}

func TestForeignOriginsAndHostsAreRefused(t *testing.T) {
	s := open(t)
	card := s.Say(mail).Last()
	approve := func() *http.Request {
		return s.request(http.MethodPost, "/cards", "button", card.Buttons[0].ID, "conversation", "stage:ann:")
	}
	for _, header := range [][2]string{
		{"Origin", "https://other.example"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"},
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
	} {
		r := approve()
		r.Header.Set(header[0], header[1])
		status, _ := s.do(r)
		assert.Equal(t, http.StatusForbidden, status, header)
	}
	for _, host := range []string{"other.example", "localhost.other.example", "127.0.0.1.other.example:8470", "192.0.2.1"} {
		for _, r := range []*http.Request{approve(), s.request(http.MethodGet, "/runs"), s.request(http.MethodGet, "/login"), s.request(http.MethodGet, "/metrics")} {
			r.AddCookie(s.client.Jar.Cookies(r.URL)[0])
			r.Host = host
			status, _ := s.do(r)
			assert.Equal(t, http.StatusForbidden, status, host)
		}
	}
	s.Wait(0)
	require.Empty(t, s.SMTP.Messages())

	r := approve()
	r.Header.Set("Origin", s.base)
	_, body := s.do(r)
	assert.Contains(t, body, "Sent to bo@example.org")
	assert.Len(t, s.SMTP.Messages(), 1)
}

func TestOnlyTheOwnerGetsALinkInPrivateAndItIsNotStored(t *testing.T) {
	s := closed(t, stagetest.With(func(o *app.Options) { o.Settings.Audit.Prompts = -1 }))
	assert.Empty(t, s.Tell(stage.Direct(stage.Guest, "/dashboard")).Notice)
	assert.Empty(t, s.Tell(stage.InChannel("team", stage.Owner, "/dashboard")).Notice)
	link := regexp.MustCompile(`http\S+`).FindString(s.Say("/dashboard").Notice)
	s.Say("/todo open " + link)
	_, secret, _ := strings.Cut(link, "#")
	require.NotEmpty(t, secret)
	require.NoError(t, store.Dump(t.Context(), s.App.Store, func(item store.Item) error {
		assert.NotContains(t, item.Key+string(item.Value), secret)
		return nil
	}))
	status, _ := s.post("/login", "link", link)
	assert.Equal(t, http.StatusOK, status)
}
