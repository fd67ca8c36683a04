package planning

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/tools"
)

func wishesOf(t *testing.T, request string) wishes {
	t.Helper()
	w, err := readWishes(t.Context(), monday(), wishArgs{Request: request})
	assert.NoError(t, err, request)
	return w
}

func TestWishesAreReadFromTheRequest(t *testing.T) {
	for request, want := range map[string]string{
		"plan Saturday, home by six":                                      "Beijing 13-14 18-24",
		"plan my weekend, nothing before 9:30 or after 8pm":               "Beijing 13-15 0-9.5 20-24",
		"plan my weekend, not earlier than 11, keep Sunday evening free":  "Beijing 13-15 0-11 Sun18-24",
		"sort out the weekend: I want to go to the gym and visit grandma": "Beijing 13-15 Gym Visit grandma",
		"plan my weekend with a hike on Sunday":                           "Beijing 13-15 Hike",
		"plan a 3 day trip to New York from Thursday":                     "New York 11-14",
		"I'm in Berlin Thursday to Saturday, plan it":                     "Berlin 11-14",
		"安排周末，想去公园和看电影，晚上九点以后别排":                                          "Beijing 13-15 21-24 公园 看电影",
		"周末规划一下，十点半再出门":                                                   "Beijing 13-15 0-10.5",
		"这周五去成都玩三天，排个行程":                                                  "成都 12-15",
		"周六苏州一日游怎么安排":                                                     "苏州 13-14",
		"规划一下周末去南京的行程":                                                    "南京 13-15",
	} {
		w := wishesOf(t, request)
		got := fmt.Sprintf("%s %d-%d", w.Place, w.From.Day(), w.To.Day())
		for _, x := range w.Limits {
			if got += " "; !x.Day.IsZero() {
				got += x.Day.Format("Mon")
			}
			got += fmt.Sprintf("%g-%g", x.From.Hours(), x.To.Hours())
		}
		for _, wanted := range w.Wants {
			got += " " + wanted.Title
		}
		assert.Equal(t, want, got, request)
		assert.Empty(t, w.Unread, request)
	}
}

func TestOnlyAVagueGoalGetsTheWizard(t *testing.T) {
	call := monday()
	call.City = ""
	for a, want := range map[wishArgs]string{
		{Request: "plan my weekend"}: "place", {Request: "plan my weekend", Place: nowhere}: "mood", {Request: "plan my weekend", Place: "Oslo", Mood: "restful"}: "",
		{Request: "plan my weekend, nothing before 10"}: "", {Request: "plan a trip"}: "place", {Request: "plan a trip", Place: "Oslo"}: "when",
		{Request: "帮我规划一下周末"}: "place", {Request: "帮我做个旅行计划"}: "place",
	} {
		_, err := readWishes(t.Context(), call, a)
		assert.Equal(t, want, asked(err), a)
	}
}

func TestAPlanKeepsEventsLimitsAndTheDryDay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		first, last, dry := 8+random.IntN(4), 6+random.IntN(4), 13+random.IntN(2)
		w := wishesOf(t, fmt.Sprintf("plan my weekend, nothing before %d, home by %d, I want a run, the museum and groceries", first, last))
		start := w.From.Add(time.Duration(random.IntN(96)) * gap)
		kept := calendar.Event{Title: "Kept", Start: start, End: start.Add(h)}
		result, err := layOut(t.Context(), monday(), daysArgs{
			Wishes: string(tools.JSON(w)), Calendar: string(tools.JSON(calendar.Listing{Events: []calendar.Event{kept}})),
			Forecast: fmt.Sprintf(`{"days":[{"date":"2027-03-%d","rain_probability":20},{"date":"2027-03-%d","rain_probability":45}]}`, dry, 27-dry),
		})
		require.NoError(t, err)
		plan, _ := decoded[struct{ Events []entry }](string(result.Data))
		require.Len(t, plan.Events, 3, result.Card)
		assert.Contains(t, result.Card, "Kept (already")
		for i, e := range plan.Events {
			assert.False(t, kept.Overlaps(e.Start, e.End) || i > 0 && e.Start.Before(plan.Events[i-1].End), result.Card)
			assert.False(t, e.Start.Hour() < first || e.End.After(at(e.Start, time.Duration(12+last)*h)), result.Card)
			assert.True(t, e.Title != "Run" || e.Start.Day() == dry, result.Card)
		}
	}
}

func TestAPlanSaysWhatItLacked(t *testing.T) {
	result, err := layOut(t.Context(), monday(), daysArgs{
		Wishes: string(tools.JSON(wishesOf(t, "plan a trip to Oslo this weekend, no museums"))), Calendar: "null",
		Places: string(tools.JSON(search.Found{Provider: search.Wikipedia, Hits: []search.Hit{{Title: "Frogner Park"}}})),
	})
	require.NoError(t, err)
	assert.Regexp(t, "(?s)couldn't read all of your calendar.*no forecast.*No web search", result.Card)
	assert.NotRegexp(t, "Frogner|Museum", result.Card)
}

func TestPlacesComeOnlyFromTheResults(t *testing.T) {
	hits := []search.Hit{{Title: "Munch Museum | Tickets", URL: "m"}, {Title: "10 best parks", Snippet: "In Oslo, see Frogner Park.", URL: "g"}}
	assert.Equal(t, []sight{{"Munch Museum", "m"}, {"Frogner Park", "g"}}, sightsIn(t.Context(), says(`["Oslo","Troll Castle","Frogner Park"]`), hits, "Oslo", 4))
}
