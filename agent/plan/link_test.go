package plan_test

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakesearch"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

func scene(t *testing.T, options ...stagetest.Option) *stagetest.Rig {
	r := stagetest.New(t, options...)
	r.Weather.SetRain("Oslo", 90)
	r.Weather.SetRain("Berlin", 0)
	r.Weather.SetRain("Beijing", 90)
	r.Weather.SetRain("Shanghai", 0)
	r.Web.Set("up.example.org", fakesite.Page(http.StatusOK, "text/html", "<p>Knead the dough.</p>"))
	r.Web.Set("also.example.org", fakesite.Page(http.StatusOK, "text/html", "<p>Heat the oven.</p>"))
	r.Web.Set("down.example.org", fakesite.Page(http.StatusServiceUnavailable, "text/html", ""))
	r.Search.Set(fakesearch.Index{Results: []fakesearch.Result{{Title: "Rye bread", URL: "https://up.example.org/"}, {Title: "Flat bread", URL: "https://also.example.org/"}}})
	require.NoError(t, r.Book(t.Context(), "", stage.Event{Title: "Picnic", When: "thursday 2pm"}))
	return r
}

func TestLinkedRequestsNeedNoModel(t *testing.T) {
	r := scene(t, stagetest.ModelDown)
	const mail = `To: bo@example.org`
	for _, c := range []struct{ message, want, never string }{
		{"check the weather in Oslo and mail it to bo@example.org", mail + `.*Oslo, Norway`, ""},
		{"查一下北京的天气，发给 bo@example.org", `收件人：bo@example.org.*北京`, ""},
		{"搜一下黑麦面包的做法，然后把结果存到 notes.md", `notes.md.*Rye bread`, ""},
		{"search for bread recipes and save the results to bread.md", `bread.md.*Rye bread`, ""},
		{"what is 12*12, and add that to my todo list", `Added.*144`, ""},
		{"search for bread recipes and read each of the pages", `Knead.*Heat the oven`, ""},
		{"search for bread recipes and open the first result", `Knead`, "Heat the oven"},
		{"search for bread recipes and add each of them to my todo list", `Rye bread, Flat bread`, ""},
		{"check tomorrow's weather in Oslo, and if it rains add umbrella to my shopping list", `Added.*umbrella`, ""},
		{"weather in Berlin tomorrow, and if it rains add boots to my shopping list", `not needed: add boots`, "Added"},
		{"if it rains in Oslo tomorrow mail bo@example.org", mail + `.*Oslo`, ""},
		{"cancel the picnic if it rains in Oslo on Thursday", `Picnic`, "not needed"},
		{"add sun cream to my shopping list unless it rains in Oslo tomorrow", `not needed: add sun cream`, "Added"},
		{"明天北京要是下雨，就把雨衣加到购物清单，否则把帽子加到购物清单", `雨衣`, "已[添加]+[^\n]*帽子"},
		{"if down.example.org is down, mail bo@example.org", mail + `.*down.example.org`, ""},
		{"if up.example.org is down, mail bo@example.org", `not needed`, mail},
		{"check up.example.org and down.example.org and mail bo@example.org about any that are down", mail + `.*down.example.org`, mail + `.*up.example`},
		{"检查一下 up.example.org 和 down.example.org，把挂了的发给 bo@example.org", `收件人：bo@example.org.*down.example.org`, `收件人.*up.example`},
		{"if I'm free Friday at 2pm, book a meeting called Review, otherwise add find a time to my todo list", `Review.*14:00|14:00.*Review`, "Added"},
		{"if I'm free Thursday at 2pm, book a meeting called Review, otherwise add find a time to my todo list", `Added.*find a time`, ""},
		{"if Kim agrees, add paint to my shopping list", `no way to check “Kim agrees”`, "Added"},
		{"weather in Oslo, and if it looks promising add kites to my shopping list", `can't tell`, "Added"},
		{"if it rains in Oslo and I'm free, add films to my todo list", `can't tell`, "Added"},
		{"明天北京要是下雨提醒我带伞", `带伞`, "不用做"},
		{"tell me if up.example.org goes down", `I'll check`, ""},
		{"email bo@example.org that I'll come if it rains", mail + `.*I'll come if it rains`, ""},
		{"if you can, remind me at 9pm to rest", `Reminder set`, "no way"},
		{"remind me at 5pm to call Kim, add milk to my shopping list, and what's the weather in Oslo", `call Kim\n.*milk.*Oslo, Norway`, ""},
		{"add jam to my shopping list, remind me at 6pm to stretch, what is 6*7, am I free on Friday, and what's the weather in Berlin", `jam.*stretch\n.*42.*free.*Berlin, Germany`, ""},
		{"把鸡蛋加到购物清单，下午五点提醒我取快递，再看看北京明天的天气", `鸡蛋.*取快递\n.*°C`, ""},
		{"add rice to my shopping list, what is 5*5, and if it rains in Berlin tomorrow remind me to take a coat", `rice.*25.*I'll check`, ""},
		{"what's the weather in Berlin, remind me at 7pm to run, and add figs to my shopping list", `Berlin, Germany.*run\n.*figs`, ""},
	} {
		r.Say("/new")
		text := r.Say(c.message).Text()
		assert.Regexp(t, "(?s)"+c.want, text, c.message)
		if c.never != "" {
			assert.NotRegexp(t, "(?s)"+c.never, text, c.message)
		}
	}
	assert.Empty(t, r.SMTP.Messages(), "nothing was approved")
}

func TestThatMeansWhatWasLastShown(t *testing.T) {
	r := scene(t, stagetest.ModelDown)
	r.Say("weather in Oslo")
	r.Tap(r.Say("mail that to bo@example.org").Last(), "Send")
	require.Len(t, r.SMTP.Messages(), 1)
	assert.Contains(t, r.SMTP.Messages()[0].Body, "Oslo, Norway")
}

func TestAWriterStandsBetweenAReadAndAMail(t *testing.T) {
	r := scene(t)
	r.Model.Queue(stagetest.Says("It will be wet in Oslo."))
	assert.Regexp(t, `(?s)To: bo@example.org.*It will be wet in Oslo`, r.Say("weather in Oslo, summarize it and mail it to bo@example.org").Text())
}

func TestAScheduledLinkedRequestIsPlannedWhenDue(t *testing.T) {
	r := scene(t, stagetest.ModelDown)
	r.Say("every day at 11am check the weather in Oslo and if it rains add umbrella to my shopping list")
	require.Len(t, r.Scheduled(), 1)
	assert.Regexp(t, `(?s)Added.*umbrella`, r.Wait(2*time.Hour).Text())
}

func TestOneAddedReadFeedsAnother(t *testing.T) {
	type none struct{}
	type product struct {
		SKU string `json:"sku" kind:"name" help:"the product's code"`
	}
	sellers := tools.New(tools.Definition[none, none]{
		Spec:    tools.Spec{Name: "best_sellers", Label: "Best sellers", Description: "List the best-selling products.", Effect: tools.Read, Added: true},
		Prepare: tools.AsGiven[none],
		Run: func(context.Context, tools.Call, none) (tools.Result, error) {
			return tools.Result{Card: "Mug, Lamp", Data: []byte(`{"products":[{"name":"Mug","sku":"M-1"},{"name":"Lamp","sku":"L-2"}]}`)}, nil
		},
	})
	stock := tools.New(tools.Definition[product, product]{
		Spec:    tools.Spec{Name: "get_stock", Label: "Stock", Description: "Check the stock of a product.", Effect: tools.Read, Added: true},
		Prepare: tools.AsGiven[product],
		Run: func(_ context.Context, _ tools.Call, p product) (tools.Result, error) {
			left := map[string]int{"M-1": 3, "L-2": 80}[p.SKU]
			return tools.Result{Card: fmt.Sprint(left, " left"), Data: tools.JSON(map[string]any{"quantity": left, "low": left < 10})}, nil
		},
	})
	r := scene(t, stagetest.ModelDown, stagetest.Tools(sellers, stock))
	r.Say("purchasing's email is buy@example.org")
	const request = "check the stock of our ten best sellers and mail purchasing about any that are "

	assert.Contains(t, r.Say(request+"below 2").Text(), "not needed")
	assert.Contains(t, r.Say(request+"worrying").Text(), "can't tell")
	r.Tap(r.Say(request+"low").Last(), "Send")

	require.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, []string{"buy@example.org"}, r.SMTP.Messages()[0].To)
	assert.Equal(t, "M-1: 3 left", r.SMTP.Messages()[0].Body)
}
