package sites_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/mail"
	"github.com/nod/nod/tools/sites"
)

const day = 24 * time.Hour

type world struct {
	*fakesite.Web
	t    testing.TB
	tool tools.Tool
	call tools.Call
}

// start has a web in which port 82 never answers.
func start(t testing.TB) *world {
	w := &world{Web: fakesite.New(), t: t}
	t.Cleanup(w.Close)
	options := w.Options()
	dial := options.Dial
	options.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		if strings.HasSuffix(address, ":82") {
			return nil, &net.OpError{Op: "dial", Err: os.ErrDeadlineExceeded}
		}
		return dial(ctx, network, address)
	}
	w.tool = sites.New(egress.New(options), mail.Options{})[0]
	w.call.Lang, w.call.Now = locales.English, time.Date(2090, 3, 8, 9, 0, 0, 0, time.UTC)
	return w
}

func (w *world) check(urls ...string) tools.Result {
	w.t.Helper()
	action, err := w.tool.Prepare(w.t.Context(), w.call, tools.JSON(map[string]any{"urls": urls}))
	require.NoError(w.t, err)
	result, err := w.tool.Run(w.t.Context(), w.call, action)
	require.NoError(w.t, err)
	assert.NotRegexp(w.t, `check_sites\.|egress\.|<no value>`, result.Card)
	return result
}

func (w *world) many(count int, site fakesite.Site) []string {
	urls := make([]string, count)
	for i := range urls {
		urls[i] = fmt.Sprintf("site%d.example", i)
		w.Set(urls[i], site)
	}
	return urls
}

type entry struct {
	URL, Error string
	Up         *bool
	Status     int
}

func entries(t *testing.T, result tools.Result) []entry {
	var data struct{ Sites []entry }
	require.NoError(t, json.Unmarshal(result.Data, &data))
	return data.Sites
}

func TestEachWayOfFailingIsAResult(t *testing.T) {
	w := start(t)
	w.Set("fine.example", fakesite.Site{})
	w.Set("broken.example", fakesite.Page(503, "text/plain", ""))
	w.Set("members.example", fakesite.Page(401, "text/plain", ""))
	w.Set("forged.example", fakesite.Site{SelfSigned: true})
	w.Set("lapsed.example", fakesite.Site{Expires: time.Date(2020, 5, 1, 0, 0, 0, 0, time.UTC)})
	w.Set("soon.example", fakesite.Site{Expires: w.call.Now.Add(14*day - time.Second)})
	w.Set("later.example", fakesite.Site{Expires: w.call.Now.Add(14 * day)})
	w.Set("nas.lan", fakesite.Site{IPs: []string{"192.168.1.5"}})
	up, down := new(true), new(false)
	for _, c := range []struct {
		entry
		card, flags string
	}{
		{entry{"fine.example", "", up, 200}, `^✅ fine.example is up: \d+ ms\nCertificate valid until 2099-01-01$`, "down=false expiring=false"},
		{entry{"http://fine.example", "", up, 200}, `^✅ http://fine.example is up: \d+ ms$`, "down=false"},
		{entry{"later.example", "", up, 200}, `^✅`, "down=false expiring=false"},
		{entry{"soon.example", "", up, 200}, `^⚠️ .* certificate expires in 13 days$`, "down=false expiring=true"},
		{entry{"members.example", "", up, 401}, `^⚠️ .*won't let me in \(HTTP 401\)`, "down=false expiring=false"},
		{entry{"broken.example", "http", down, 503}, `^❌ broken.example is down: HTTP 503$`, "down=true expiring=false"},
		{entry{"gone.example", "dns", down, 0}, `down: name not found`, "down=true"},
		{entry{"fine.example:81", "refused", down, 0}, `down: connection refused`, "down=true"},
		{entry{"fine.example:82", "timeout", down, 0}, `down: no answer in time`, "down=true"},
		{entry{"forged.example", "tls", down, 0}, `down: bad certificate`, "down=true expiring=false"},
		{entry{"lapsed.example", "tls", down, 0}, `down: certificate expired on 2020-05-01`, "down=true expiring=true"},
		{entry{"nas.lan", "private", nil, 0}, `^❔ nas.lan was not checked: .*private.*\n.*nas.lan.*web.allow_hosts`, ""},
	} {
		w.call.Lang = locales.Chinese
		assert.Regexp(t, `\p{Han}`, w.check(c.URL).Card)
		w.call.Lang = locales.English
		result := w.check(c.URL)
		assert.Equal(t, []entry{c.entry}, entries(t, result))
		assert.Regexp(t, c.card, result.Card)
		var flags []string
		hasLatency := false
		for _, reading := range result.Readings {
			assert.Equal(t, c.URL, reading.Subject)
			if reading.Measure == "latency" {
				hasLatency = true
			} else {
				flags = append(flags, fmt.Sprint(reading.Measure, "=", reading.Holds))
			}
		}
		assert.Equal(t, c.flags, strings.Join(flags, " "), c.URL)
		assert.Equal(t, c.Up == up, hasLatency, c.URL)
	}
}

func TestALongListFitsOneScreenAndComesAsAReport(t *testing.T) {
	w := start(t)
	urls := w.many(40, fakesite.Site{})
	assert.Equal(t, "All 40 sites are up.", w.check(urls...).Card)

	w.many(30, fakesite.Page(500, "text/plain", ""))
	result := w.check(urls...)
	lines := strings.Split(result.Card, "\n")
	require.Len(t, lines, 10)
	assert.Equal(t, "30 of 40 sites are down.", lines[0])
	assert.Equal(t, "…and 22 more problems in the report.", lines[9])
	assert.Len(t, entries(t, result), 40)
	require.Len(t, result.Files, 1)
	assert.Equal(t, 40, strings.Count(string(result.Files[0].Content), "<tr>"))
}

func TestTheReportIsInThePersonsLanguageAndKeepsTextAsText(t *testing.T) {
	w := start(t)
	w.Set("fine.example", fakesite.Site{})
	w.call.Message = "is fine.example/report.html up"
	assert.Empty(t, w.check("fine.example/report.html").Files)

	w.call.Lang, w.call.Message = locales.Chinese, "检查一下，给我报告"
	result := w.check("https://kim:secret@fine.example/?a=1&lt;b=x'y", "{{.Title}}&amp")
	require.Len(t, result.Files, 1)
	page := string(result.Files[0].Content)
	for _, want := range []string{`lang="zh-Hans"`, "网站检查报告", "?a=1&amp;lt;b=x&#39;y</a>", "{{.Title}}&amp;amp"} {
		assert.Contains(t, page, want)
	}
	assert.NotContains(t, page+result.Card+string(result.Data), "secret")
}

func TestSitesAreCheckedSideBySide(t *testing.T) {
	w := start(t)
	var arrived sync.WaitGroup
	arrived.Add(20)
	urls := w.many(20, fakesite.Site{Handler: func(http.ResponseWriter, *http.Request) {
		arrived.Done()
		arrived.Wait()
	}})
	assert.Equal(t, "All 20 sites are up.", w.check(urls...).Card)
}

func TestACheckThatIsCutShortCallsNoSiteDown(t *testing.T) {
	w := start(t)
	ctx, cancel := context.WithCancel(t.Context())
	w.Set("slow.example", fakesite.Site{Handler: func(http.ResponseWriter, *http.Request) { cancel() }})
	action, err := w.tool.Prepare(ctx, w.call, json.RawMessage(`{"urls": "slow.example"}`))
	require.NoError(t, err)
	_, err = w.tool.Run(ctx, w.call, action)
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkTwoHundredSitesThatEachTakeASecond(b *testing.B) {
	w := start(b)
	urls := w.many(200, fakesite.Site{Handler: func(http.ResponseWriter, *http.Request) { time.Sleep(time.Second) }})
	for b.Loop() {
		require.Equal(b, "All 200 sites are up.", w.check(urls...).Card)
	}
}
