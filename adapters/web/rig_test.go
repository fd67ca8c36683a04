package web_test

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage/stagetest"
)

const mail = `/tool send_email {"to":"bo@example.org","subject":"Lunch","body":"At noon."}`

// site is a bot with its dashboard, and one browser's cookies.
type site struct {
	*stagetest.Rig
	t      testing.TB
	base   string
	client *http.Client
}

func closed(t testing.TB, options ...stagetest.Option) *site {
	serve := stagetest.With(func(o *app.Options) { o.Resident, o.Settings.Dashboard.Listen = true, "127.0.0.1:0" })
	jar, _ := cookiejar.New(nil)
	s := &site{Rig: stagetest.New(t, append([]stagetest.Option{serve}, options...)...), t: t, client: &http.Client{Jar: jar}}
	s.base, _, _ = strings.Cut(s.link(), "/login")
	return s
}

func open(t testing.TB, options ...stagetest.Option) *site { return closed(t, options...).loggedIn() }

func (s *site) loggedIn() *site {
	status, _ := s.post("/login", "link", s.link())
	require.Equal(s.t, http.StatusOK, status)
	return s
}

func (s *site) link() string {
	link, err := s.App.Invite(s.t.Context())
	require.NoError(s.t, err)
	return link
}

func (s *site) request(method, path string, pairs ...string) *http.Request {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Set(pairs[i], pairs[i+1])
	}
	r, err := http.NewRequest(method, s.base+path, strings.NewReader(form.Encode()))
	require.NoError(s.t, err)
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return r
}

func (s *site) do(r *http.Request) (int, string) {
	response, err := s.client.Do(r)
	require.NoError(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response.StatusCode, string(body)
}

func (s *site) post(path string, pairs ...string) (int, string) {
	return s.do(s.request(http.MethodPost, path, pairs...))
}

func (s *site) get(path string) string {
	s.t.Helper()
	status, body := s.do(s.request(http.MethodGet, path))
	require.Equal(s.t, http.StatusOK, status, path)
	return body
}

// say sends a message in the chat, and returns the log once that holds a text.
func (s *site) say(text, awaited string) (log string) {
	s.t.Helper()
	s.post("/chat", "text", text)
	s.Until(awaited, func() bool {
		log = s.get("/chat/log")
		return strings.Contains(log, awaited) && !strings.Contains(log, "working")
	})
	return log
}

// button returns the value of a page's first button with a label.
func (s *site) button(page, label string) string {
	s.t.Helper()
	m := regexp.MustCompile(`value="([^"]+)"[^>]*>` + label + `</button>`).FindStringSubmatch(page)
	require.NotNil(s.t, m, "no button %q in %s", label, page)
	return m[1]
}
