package sites_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// chat starts a bot that has no model, and may reach one site, whose /broken fails.
func chat(t *testing.T) (r *stagetest.Rig, site string, visits *atomic.Int64) {
	visits = new(atomic.Int64)
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if visits.Add(1); request.URL.Path == "/broken" {
			out.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(server.Close)
	allow := stagetest.With(func(o *app.Options) {
		o.Egress, o.Settings.Web.AllowHosts = nil, []string{server.Listener.Addr().String()}
	})
	return stagetest.New(t, allow), server.URL, visits
}

func withList(text, content string) bot.Incoming {
	in := stage.Direct(stage.Owner, text)
	in.Files = []bot.File{{Name: "ours.csv", Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}}
	return in
}

func TestACheckNeedsNoModelAndOffersTheReport(t *testing.T) {
	r, site, _ := chat(t)
	reply := r.Say("are " + site + "/home and " + site + "/broken up?")
	assert.Regexp(t, `^1 of 2 sites is down.\n❌ .*/broken is down: HTTP 502\n✅ .*/home is up`, reply.Text())
	reports := func() []string {
		made, err := filepath.Glob(filepath.Join(r.Options.Settings.DataDir, "files", "*", "*", "sites-*.html"))
		require.NoError(t, err)
		return made
	}
	assert.Empty(t, reports())
	r.Tap(reply.Last(), "HTML report")
	assert.Len(t, reports(), 1)

	assert.Contains(t, r.Say(site+"/broken 是不是挂了").Text(), "无法访问：HTTP 502")
}

func TestTheSitesMayComeInAFileOrAsAnAnswer(t *testing.T) {
	r, site, _ := chat(t)
	assert.Contains(t, r.Say("are our sites up").Text(), "Which sites?")
	assert.Contains(t, r.Say(site+"/a "+site+"/b").Text(), "All 2 sites are up.")
	assert.Contains(t, r.Tell(withList("check these sites", "name,url\nShop,"+site+"/broken\n")).Text(), "is down")
}

func TestASiteThatIsNotAllowedIsNotVisited(t *testing.T) {
	_, site, visits := chat(t)
	assert.Regexp(t, `(?s)was not checked.*web\.allow_hosts`, stagetest.New(t).Say("is "+site+" up").Text())
	assert.Zero(t, visits.Load())
}

func TestTheReportIsCheckedAndMailedOnlyAfterATap(t *testing.T) {
	r, site, visits := chat(t)
	card := r.Tell(withList("email me the site report", site+"/home\n"+site+"/broken\noops\n")).Last()
	assert.Regexp(t, `(?s)To: ann@example.com\n.*2 sites.*/broken.*oops`, card.Text)
	assert.Zero(t, visits.Load())
	assert.Empty(t, r.SMTP.Messages())

	r.Restart(0)
	assert.Contains(t, r.Tap(card, "Send").Text(), "Sent to ann@example.com")
	require.Len(t, r.SMTP.Messages(), 1)
	sent := r.SMTP.Messages()[0]
	assert.Equal(t, []string{"ann@example.com"}, sent.To)
	assert.Equal(t, "Site report: 1 of 2 sites is down.", sent.Subject)
	assert.Contains(t, sent.Files["sites-2027-03-08-1000.html"], "HTTP 502")
}

func TestAReportTakesItsSitesFromTheWholeMessageBeforeAnEarlierFile(t *testing.T) {
	r, site, _ := chat(t)
	r.Tell(withList("check these sites", site+"/old"))
	card := r.Say("check if " + site + "/new is up, and email me the site report").Text()
	assert.Contains(t, card, "An HTML report on 1 site:\n• "+site+"/new")
}

func TestOnlyTheOwnerMailsAReport(t *testing.T) {
	r, site, _ := chat(t)
	request := "把 " + site + " 的状态报告发给 kim@example.org"
	assert.Contains(t, r.Say(request).Text(), "收件人：kim@example.org")
	reply := r.Tell(stage.Direct(stage.Guest, "email me a site report for "+site))
	assert.Contains(t, reply.Text(), "Your mailbox is not connected")
	assert.Empty(t, r.SMTP.Messages())
}
