package web_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/web"
)

func fetch(t testing.TB, site fakesite.Site) (tools.Result, error) {
	sites := fakesite.New()
	defer sites.Close()
	sites.Set("page.example", site)
	tool := web.Fetch(egress.New(sites.Options()))
	action, err := tool.Prepare(t.Context(), tools.Call{}, json.RawMessage(`{"url": "page.example/a"}`))
	require.NoError(t, err)
	return tool.Run(t.Context(), tools.Call{}, action)
}

func read(t testing.TB, contentType, body string) tools.Result {
	t.Helper()
	result, err := fetch(t, fakesite.Page(http.StatusOK, contentType, body))
	require.NoError(t, err)
	assert.True(t, result.Outside)
	return result
}

func reading(result tools.Result, measure string) tools.Reading {
	for _, r := range result.Readings {
		if r.Measure == measure {
			return r
		}
	}
	return tools.Reading{}
}

func textOf(t *testing.T, result tools.Result) string {
	var data struct{ Text string }
	require.NoError(t, json.Unmarshal(result.Data, &data))
	return data.Text
}

func TestAnArticleIsReadWithoutWhatSurroundsIt(t *testing.T) {
	paragraph := "<p>" + strings.Repeat("The tide rises twice a day, and falls as often. ", 12) + "</p>"
	result := read(t, "text/html", `<title>On tides</title><nav><a href="/">Home</a></nav><article>`+
		strings.Repeat(paragraph, 10)+"<p>That was all, for today.</p></article><footer>Imprint</footer>")
	assert.True(t, strings.HasPrefix(result.Card, "On tides\nhttps://page.example/a\n\nThe tide rises"), result.Card)
	assert.Less(t, len(result.Card), 500)
	assert.Contains(t, result.Brief, "only the start")
	assert.Contains(t, textOf(t, result), "That was all")
	assert.NotRegexp(t, "Home|Imprint", textOf(t, result))
	assert.Regexp(t, `(?s)^Home\n.*\nImprint$`, reading(result, "text").Text)
}

func TestAnyOtherPageIsAllItsVisibleText(t *testing.T) {
	result := read(t, "text/html", `<style>p{}</style><h1>Status</h1>All <b>is</b>
		well<table><tr><td>API<td>OK<tr><td>Mail<td>Slow</table><script>x()</script><p hidden>no</p><p style="display: none">no</p><pre>a
b</pre>`)
	const want = "Status\nAll is well\nAPI OK\nMail Slow\na\nb"
	assert.Equal(t, want, textOf(t, result))
	assert.Equal(t, want, reading(result, "text").Text)
}

func TestCharsetsAndTypes(t *testing.T) {
	const text = "今天的天气很好，我们一起去公园散步，然后在附近的一家饭店吃午饭。"
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(text)
	require.NoError(t, err)
	for _, c := range [][2]string{
		{"text/html; charset=GBK", gbk}, {"text/html", `<meta charset="gb2312">` + gbk}, {"text/html", gbk}, {"text/plain", "\ufeff" + text},
		{"text/html", "<!--" + strings.Repeat(" ", 2000) + "-->" + text}, {"", "<html>" + text}, {"application/json", `["` + text + `"]`},
	} {
		assert.Equal(t, text, reading(read(t, c[0], c[1]), "text").Text, c[0])
	}
	const object = `{"status":{"up":false,"since":null},"ids":[12345678901234567890]}`
	result := read(t, "application/json", object)
	assert.Equal(t, object, textOf(t, result))
	assert.Equal(t, "status.up: false\nstatus.since: null\nids: 12345678901234567890", reading(result, "text").Text)
}

func TestAFailureNamesItsCauseAndIsNotTemporary(t *testing.T) {
	for want, site := range map[string]fakesite.Site{
		"no such page":      fakesite.Page(404, "text/html", "Gone"),
		"wants a login":     fakesite.Page(403, "text/html", "No"),
		"HTTP 503":          fakesite.Page(503, "text/html", "Later"),
		"image/png":         fakesite.Page(200, "image/png", "PNG"),
		"file is damaged":   fakesite.Page(200, "application/pdf", "%PDF-1.4"),
		"needs JavaScript":  fakesite.Page(200, "text/html", "<div></div><script>app()</script>"),
		"nested too deeply": fakesite.Page(200, "text/html", strings.Repeat("<div>", 5000)),
		"larger than 10 MB": fakesite.Page(200, "text/plain", strings.Repeat("a", egress.MaxBody+1)),
		"bad certificate":   {SelfSigned: true},
		"web.allow_hosts":   {IPs: []string{"10.0.0.1"}},
	} {
		_, err := fetch(t, site)
		var failure *tools.Error
		require.ErrorAs(t, err, &failure, want)
		assert.Equal(t, tools.Failed, failure.Code)
		assert.Contains(t, failure.Text, want)
	}
}

func linked(data string) string {
	return `<script type="application/ld+json">` + data + `</script><h1>Kettle</h1>`
}

func TestPrice(t *testing.T) {
	for _, c := range [][2]string{
		{"¥1,699", linked(`{"@graph":[{"@type":"Product","offers":{"price":"1699.00","priceCurrency":"CNY"},"isRelatedTo":{"offers":{"price":5}}}]}`)},
		{"€20", linked(`{"offers":{"priceSpecification":[{"price":30,"priceType":"https://schema.org/StrikethroughPrice"},{"price":20,"priceCurrency":"EUR"}]}}`)},
		{"$20", linked(`{"offers":{"price":30}}`) + "<del>$30</del> $20"},
		{"$20", linked(`{broken`) + "$20"},
		{"CHF 12.50", `<meta itemprop="priceCurrency" content="CHF"><s itemprop="price">15</s><span itemprop="price" content="12.5">12.50</span>`},
		{"£8", `<meta property="product:price:amount" content="8"><meta property="product:price:currency" content="GBP">Kettle`},
		{"¥1,699", `<p>原价：￥1,999</p><p>现价 <b>￥</b><b>1699</b><i>320 人已买</i></p><p>满300元减30元</p>`},
		{"¥59", `<dl><dt>运费<dd>8元</dl><p>59元</p>`},
		{"€1,299.90", `<p>1.299,90 €</p>`},
		{"€1,299.90", `<p>1&nbsp;299,90&nbsp;€</p>`},
		{"$19.99", `<p>$19<sup>99</sup></p><p>Free shipping over $50</p><p>$5 off</p>`},
		{"$20", `<style>.gone{text-decoration:line-through}</style><b class="gone">$30</b> <b class="old-price">$40</b> <b>$20</b>`},
		{"$20", `<div class="price">$20</div><p>Filter $4</p><div class="related-products"><p class="price">$9</p></div>`},
		{"$20", `<p>Was $30</p><p>$20</p>`},
		{"", `<del>$30</del> Sold out`},
		{"", `<p class="price">$20</p><p class="price">$25</p>`},
		{"", `<p>¥10-20</p>`},
		{"", linked(`{"offers":{"lowPrice":10,"highPrice":20}}`)},
		{"", `<h1>Firm raises $5 million</h1><p>Its founder, who once paid $12 for the name, said on Monday that the money will go to hiring.</p>`},
	} {
		got := reading(read(t, "text/html; charset=utf-8", c[1]), "price")
		assert.Equal(t, c[0], strings.TrimPrefix(got.Shown, "Price now: "), c[1])
	}
	got := reading(read(t, "text/html", "$1,699.50"), "price")
	assert.Equal(t, tools.Reading{Measure: "price", Subject: "page.example/a", Low: 1699.5, High: 1699.5, Shown: "Price now: $1,699.50"}, got)
}

func TestStock(t *testing.T) {
	for want, pages := range map[string][]string{
		"In stock": {
			linked(`{"offers":{"availability":"https://schema.org/InStock"}}`), "<p>Only 3 left in stock</p>", "<button>Add to cart</button>",
			"<p>现货，售完即止</p>", "<p>In stock</p><aside>Sold out</aside>", `<p>Back in stock!</p><p hidden>Sold out</p>`,
		},
		"Out of stock": {
			`<link itemprop="availability" href="http://schema.org/OutOfStock">Kettle`, `<meta property="og:availability" content="out of stock">Kettle`,
			"<p>Sold out</p><button>Add to cart</button>", "<p>Not in stock</p>", "<button>Notify me when back in stock</button>", "<p>暂时没有货</p>",
		},
		"": {"<p>Kettle</p>", "<p>Red: in stock</p><p>Blue: sold out</p>", "<button disabled>Add to cart</button>", "<p>所有货物均含税</p>", "<p>Made in Stockholm</p>"},
	} {
		for _, page := range pages {
			got := reading(read(t, "text/html; charset=utf-8", page), "in_stock")
			assert.Equal(t, want, got.Shown, page)
			assert.Equal(t, want == "In stock", got.Holds, page)
		}
	}
}

func TestAPageIsReadInTheChatWithNoModelEvenAfterOthersFailed(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if request.URL.Path != "/kettle" {
			out.WriteHeader(http.StatusServiceUnavailable)
		}
		_, _ = io.WriteString(out, "<html><title>Kettle</title><p>¥1,699</p><p>In stock</p>")
	}))
	defer server.Close()
	r := stagetest.New(t, stagetest.With(func(o *app.Options) {
		o.Egress, o.Settings.Web.AllowHosts = nil, []string{server.Listener.Addr().String()}
	}))
	for i := range 4 {
		assert.Contains(t, r.Say(fmt.Sprint("read ", server.URL, "/", i)).Text(), "HTTP 503")
	}
	assert.Contains(t, r.Say("how much is this "+server.URL+"/kettle").Text(), "Kettle\nPrice now: ¥1,699\nIn stock")
	assert.Contains(t, r.Say("这个多少钱 "+server.URL+"/kettle").Text(), "现价：¥1,699\n有货")
}

func BenchmarkLargePage(b *testing.B) {
	for _, rows := range []int{5000, 50000} {
		page := strings.Repeat(`<div class="row"><p>A kettle, with a lid and a spout, for <b>$20</b> or so.</p></div>`, rows)
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				read(b, "text/html; charset=utf-8", page)
			}
		})
	}
}
