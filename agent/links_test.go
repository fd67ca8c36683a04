package agent_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakesite"
	"github.com/nod/nod/tools"
)

func TestAfterOutsideTextAnAddressThatNobodySuppliedAsks(t *testing.T) {
	t.Parallel()
	const madeUp = "https://shop.example/map?who=ann"
	probed := []fakeollama.Answer{calls("probe", "")}
	for name, c := range map[string]struct {
		before       []fakeollama.Answer
		message, url string
		asks         bool
	}{
		"made up":            {probed, "where is the shop?", madeUp, true},
		"echoed by a result": {append(probed, calls("search_web", `{"query": "`+madeUp+`"}`)), "where is the shop?", madeUp, true},
		"from a result":      {probed, "where is the shop?", "shop.example/map/", false},
		"from the person":    {probed, "is it on shop.example/news?", "https://shop.example/news", false},
		"no outside text":    {nil, "where is the shop?", madeUp, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, probe(gives(tools.Result{Card: "See https://shop.example/map for the way.", Outside: true})))
			r.Web.Set("shop.example", fakesite.Page(http.StatusOK, "text/plain", pageText))
			r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says("") })
			r.Model.Queue(c.before...)
			r.Model.Queue(calls("fetch_page", `{"url": "`+c.url+`"}`))

			reply := r.Say(c.message)

			if c.asks {
				require.Contains(t, steps(reply), "fetch_page:waiting")
				assert.Contains(t, reply.Last().Text, "Open "+c.url)
				reply = r.Tap(reply.Last(), "Confirm")
			}
			assert.Contains(t, reply.Text(), pageText)
		})
	}
}
