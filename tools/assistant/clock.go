package assistant

import (
	"context"
	"math"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/gist"
)

const clockName = "tell_time"

type clockArgs struct {
	Place string `json:"place,omitempty" kind:"name" help:"a city; leave it out for the user's own time"`
	When  string `json:"when,omitempty" kind:"time" help:"a day or time to work out; leave it out for now"`
}

type moment struct {
	Time time.Time `json:"time"`
	// Day reports that a day was asked about, and not a time.
	Day   bool   `json:"day,omitempty"`
	Place string `json:"place,omitempty"`
	Zone  string `json:"zone"`
}

// clockTool tells the time and works out dates, which a model can only guess at.
func clockTool(places *geo.Client) tools.Tool {
	return tools.New(tools.Definition[clockArgs, moment]{
		Spec:     tools.Spec{Name: clockName, Description: "Tell the time here or in a city, or a day's date and weekday.", Effect: tools.Read, Picks: gist.Place},
		Examples: examplesOf(clockName),
		Prepare: func(ctx context.Context, call tools.Call, args clockArgs) (moment, error) {
			m := moment{Time: call.Now, Zone: call.Now.Location().String()}
			if args.When != "" {
				reading, err := when.Parse(withoutUntil(args.When), call.Now)
				if err != nil {
					return m, &tools.Error{Code: tools.Missing, Param: "when", Hint: "the time cannot be read"}
				}
				if reading.HasClock || reading.Time.After(call.Now) || !reading.End.After(call.Now) {
					m.Time, m.Day = reading.Time, !reading.HasClock
				}
			}
			if args.Place == "" {
				return m, nil
			}
			place, err := places.Find(ctx, args.Place, call.Lang)
			if err != nil {
				return m, geo.Explain(err, call.Lang, args.Place, "place", func(name string) tools.Request { return tools.Ask(clockName, clockArgs{name, args.When}) })
			}
			m.Place, m.Zone = place.Name, place.Zone
			return m, nil
		},
		Run: func(_ context.Context, call tools.Call, m moment) (tools.Result, error) {
			return tools.Result{Card: m.card(call.Caller), Data: tools.JSON(m)}, nil
		},
	})
}

// withoutUntil leaves the day that is counted to. With the word, the phrase would be the days up to that.
func withoutUntil(phrase string) string {
	for _, word := range locales.Words("tell_time.until") {
		if until, found := words.Locate(phrase, word); found && until.Start == 0 {
			return phrase[until.End:]
		}
	}
	return phrase
}

func (m moment) card(c tools.Caller) string {
	own := when.Describe(m.Time, c.Now, c.Lang)
	if zone, err := time.LoadLocation(m.Zone); err == nil && m.Place != "" && !m.Day {
		return c.Lang.T("tell_time.there", "Place", m.Place, "There", when.Describe(m.Time, c.Now.In(zone), c.Lang), "When", own)
	}
	if !m.Day {
		return c.Lang.T("tell_time.now", "When", own, "Zone", c.Now.Location().String())
	}
	day := when.DescribeDay(m.Time, c.Now, c.Lang)
	today := clock.Midnight(c.Now)
	switch days := int(math.Floor((m.Time.Sub(today).Hours() + 1) / 24)); { // the hour allows for a clock change
	case days > 1:
		return c.Lang.T("tell_time.in_days", "Day", day, "Count", days)
	case days < -1:
		return c.Lang.T("tell_time.days_ago", "Day", day, "Count", -days)
	}
	return day
}
