package watch_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

func serve(r *stagetest.Rig, host, html string) {
	r.Web.Set(host, fakesite.Page(http.StatusOK, "text/html; charset=utf-8", html))
}

func TestTheForecastIsFetchedWhenTheTimeComes(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*stagetest.Rig)
		want   string
	}{
		"wet":     {func(r *stagetest.Rig) { r.Weather.SetRainOn("Beijing", "2027-03-09", 90) }, "^⏰ take an umbrella\nBeijing · Today .*90%"},
		"dry":     {func(r *stagetest.Rig) { r.Weather.SetRainOn("Beijing", "2027-03-10", 90) }, "^$"},
		"failing": {func(r *stagetest.Rig) { r.Weather.SetFailing(true) }, "could not check"},
	} {
		t.Run(name, func(t *testing.T) {
			r := stagetest.New(t, stagetest.ModelDown)
			assert.Contains(t, r.Say("tomorrow 7am, if rain is forecast in Beijing tell me to take an umbrella").Text(), "Tue 9 Mar) 07:00, once")
			assert.Empty(t, r.Wait(20*time.Hour+59*time.Minute).Posts)
			c.change(r)
			assert.Regexp(t, c.want, r.Wait(2*time.Minute).Text())
			assert.Empty(t, r.Scheduled())
		})
	}
}

func TestSentencesKeepTheirConditionTimeAndMessage(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	r.Say("/settings Beijing")
	serve(r, "shop.example", `<p class="price">$120</p><p>Sold out</p>`)
	for message, want := range map[string]string{
		"remind me to salt the path if it snows on Friday":             "only if snow is forecast remind you: salt the path\nWhen: Fri 12 Mar 07:00, once",
		"if it rains tomorrow, remind me at 8 to take the bus":         "remind you: take the bus\nWhen: Tomorrow (Tue 9 Mar) 08:00",
		"if it doesn't rain on Sunday remind me to water the beans":    "only if it looks dry",
		"if it rains tonight tell me to fetch the washing":             "Today (Mon 8 Mar)",
		"warn me when the temperature in Oslo drops below -5":          "is below -5",
		"let me know if the temperature goes over 95F":                 "is above 35",
		"every day at 6:30 if it rains or snows remind me to walk":     "rain is forecast or snow is forecast",
		"alert me when shop.example/a is back in stock":                "it is in stock",
		"watch shop.example/a and tell me if the price goes down":      "the price falls",
		"tell me when shop.example/a no longer says \"Sold out\"":      "does not have “Sold out”",
		"lmk if it drops below 5 and rains":                            "is below 5 and rain is forecast",
		"shop.example/a 降到90了吱一声":                                      "90",
		"要是超过30度而且下雨就跟我讲一下":                                            "高于 30，而且",
		"monitor shop.example every 2 minutes":                         "every 2 min",
		"后天不下雨的话提醒我晒被子":                                                "预报无雨才提醒你：晒被子",
		"气温低于零下十度就通知我":                                                 "低于 -10",
		"如果周五下雨，早上八点提醒我打车":                                             "打车\n时间：周五 3/12 08:00",
		"shop.example/a 降到100以下告诉我":                                    "低于 100",
		"tell me if shop.example/a gets more interesting":              "couldn't read that condition",
		"if it's cold and windy tomorrow remind me to wear a big coat": "or colder and the wind",
	} {
		r.Say("/new")
		assert.Contains(t, r.Say(message).Text(), want, message)
	}
}

func TestJoinedConditionsMustAllHold(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	serve(r, "shop.example", `<p class="price">$120</p><p>Sold out</p>`)
	r.Say("tell me when shop.example/a is below 100 and in stock")
	serve(r, "shop.example", `<p class="price">$90</p><p>Sold out</p>`)
	assert.Empty(t, r.Wait(2*time.Hour).Posts)
	serve(r, "shop.example", `<p class="price">$90</p><p>In stock</p>`)
	assert.Contains(t, r.Wait(2*time.Hour).Text(), "below 100 and it is in stock")
}

func TestAPlainReminderOrQuestionIsNoWatch(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	for message, tool := range map[string]string{
		"remind me at 6 to check if it rains":          "set_reminder",
		"remind me at 6 to read example.org/post":      "set_reminder",
		"tell me if it will rain in Oslo tomorrow":     "get_weather",
		"明天八点提醒我下雨天少开车":                                "set_reminder",
		"remind me tomorrow to watch example.org/talk": "set_reminder",
	} {
		assert.Equal(t, tool, r.Say(message).Report.Steps[0].Tool, message)
	}
}

func TestAMissingPlaceIsAskedForWhenTheWatchIsSet(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	assert.Contains(t, r.Say("if it rains tomorrow remind me to take a coat").Text(), "Which town")
	assert.Contains(t, r.Say("Lisbon").Text(), "Lisbon · Tomorrow")
	r.Weather.SetRain("Lisbon", 80)
	assert.Contains(t, r.Wait(24*time.Hour).Text(), "take a coat")
}

func TestAChangingTimestampIsNoNews(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	page := func(age int, stock string) {
		serve(r, "shop.example", fmt.Sprintf("<h1>Kettle</h1><p>%s</p><p>updated %d min ago</p><p>Last updated: %d March 2027</p>", stock, age, age))
	}
	page(4, "Sold out")
	r.Say("watch shop.example/kettle for changes")
	page(9, "Sold out")
	assert.Empty(t, r.Wait(2*time.Hour).Posts)

	page(12, "In stock")
	reply := r.Wait(3 * time.Hour)

	require.Len(t, reply.Posts, 1)
	assert.Contains(t, reply.Text(), "Before: Sold out\nNow: In stock")
	assert.Len(t, stagetest.Stored[agent.Run](r, "run/"), 2, "silent checks leave no record")
}

func TestASiteGivesOneAlertAndOneRecovery(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	serve(r, "a.example", "ok")
	serve(r, "b.example", "ok")
	r.Say("check a.example and b.example every 10m, yell if down")
	r.Web.Set("b.example", fakesite.Page(http.StatusBadGateway, "text/plain", ""))

	down := r.Wait(25 * time.Minute)
	require.Len(t, down.Posts, 1)
	assert.NotContains(t, down.Text(), "a.example")
	assert.Empty(t, r.Restart(time.Minute).Posts)
	serve(r, "b.example", "ok")
	assert.Contains(t, r.Wait(time.Hour).Text(), "is up again after 20 min")

	r.Tap(down.Last(), "Stop watching")
	assert.Empty(t, r.Scheduled())
	assert.Empty(t, stagetest.Stored[any](r, "watch/"))
}

func TestAPriceThatCannotBeReadIsSaidAtOnceAndLaterOnce(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	serve(r, "shop.example", "<p>Call us for a quote</p>")
	assert.Contains(t, r.Say("tell me when shop.example/a is below 100").Text(), "I have set nothing")
	assert.Empty(t, r.Scheduled())

	serve(r, "shop.example", `<p class="price">$120</p>`)
	r.Say("tell me when shop.example/a is below 100")
	serve(r, "shop.example", "<p>Call us for a quote</p>")
	assert.Equal(t, 1, strings.Count(r.Wait(5*time.Hour).Text(), "could not check"))
}

func TestAnyReadToolCanBeWatchedByItsData(t *testing.T) {
	var level atomic.Int64
	level.Store(50)
	type none struct{}
	tank := tools.New(tools.Definition[none, none]{
		Spec: tools.Spec{Name: "read_tank", Description: "Read the tank.", Effect: tools.Read}, Prepare: tools.AsGiven[none],
		Run: func(context.Context, tools.Call, none) (tools.Result, error) {
			return tools.Result{Card: fmt.Sprint("Tank: ", level.Load()), Data: tools.JSON(map[string]int64{"capacity": 90, "level": level.Load()})}, nil
		},
	})
	r := stagetest.New(t, stagetest.ModelDown, stagetest.Tools(tank))
	r.Say(`/tool set_watch {"check": {"tool": "read_tank"}, "condition": "level below 20"}`)
	assert.Empty(t, r.Wait(time.Hour).Posts)
	level.Store(15)
	assert.Equal(t, "🔔 Now level is below 20.\nTank: 15", r.Wait(3*time.Hour).Text())

	refused := r.Say(`/tool set_watch {"check": {"tool": "send_email", "args": {"to": "bo@example.org", "body": "hi"}}}`)
	assert.Equal(t, agent.Failed, refused.Report.Status)
	assert.Empty(t, r.SMTP.Messages())
}
