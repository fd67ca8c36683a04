package plan

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/tools"
)

func TestANearPrecedentOfOneToolSettlesARoute(t *testing.T) {
	specs := []tools.Spec{{Name: "feed_goats"}, {Name: "milk_cows"}}
	for i, text := range []string{"feed the goats", "milk the cows"} {
		specs[i].Examples = []tools.Example{{Text: text}}
	}
	router := route.New(specs, nil, t.TempDir())
	ranking := router.Rank(t.Context(), "do the usual barn round for me")[0]
	ranking.Choices = []route.Choice{{Label: "milk_cows", P: 0.4}, {Label: "feed_goats", P: 0.3}}
	settled := func(message string, names ...string) string {
		p := Precedent{Message: message}
		for _, name := range names {
			p.Calls = append(p.Calls, tools.Request{Tool: name})
		}
		j := job{Planner: &Planner{router: router}, Input: Input{Precedents: func(context.Context) []Precedent { return []Precedent{p} }}}
		return j.byPrecedent(t.Context(), ranking)
	}
	assert.Equal(t, "feed_goats", settled("do the usual barn round", "feed_goats"))
	assert.Empty(t, settled("feed the goats", "feed_goats"), "it is not near")
	assert.Empty(t, settled("do the usual barn round", "feed_goats", "milk_cows"), "it took two tools")
	assert.Empty(t, settled("do the usual barn round", "shear_sheep"), "the router rules it out")
}
