package reminder

import (
	"context"
	"strings"
	"time"

	"github.com/nod/nod/internal/geo"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const tripName = "set_trip"

type tripArgs struct {
	Place string `json:"place" kind:"name" help:"the city that the user travels to"`
	When  string `json:"when" kind:"time" help:"the first and last day there"`
}

type trip struct {
	Place string `json:"place"`
	when.Stay
}

func tripTool(s store.Store, places *geo.Client) tools.Tool {
	return tools.New(tools.Definition[tripArgs, trip]{
		Spec:     tools.Spec{Name: tripName, Description: "Have reminders follow another city's clock during a trip.", Effect: tools.Local},
		Examples: examplesOf(tripName),
		Prepare: func(ctx context.Context, call tools.Call, args tripArgs) (trip, error) {
			if !call.Private {
				return trip{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("set_trip.private"), Hint: "this works only in a private chat"}
			}
			place, err := places.Find(ctx, args.Place, call.Lang)
			if err != nil {
				return trip{}, geo.Explain(err, call.Lang, args.Place, "place", func(name string) tools.Request { return tools.Ask(tripName, tripArgs{name, args.When}) })
			}
			stay, err := readStay(call.Caller, args)
			stay.Zone = place.Zone
			return trip{place.Name, stay}, err
		},
		Preview: func(c tools.Caller, t trip) string { return t.words(c, "set_trip.preview") },
		Run: func(ctx context.Context, call tools.Call, t trip) (tools.Result, error) {
			entries, err := agenda.All(ctx, s, call.Caller)
			if err != nil {
				return tools.Result{}, err
			}
			profile, err := memory.LoadProfile(ctx, s, call.Person)
			profile.Trip = &t.Stay
			result := t.move(call.Caller, entries)
			result.Writes = append(result.Writes, tools.Write{Key: memory.ProfileKey(call.Person), Value: tools.JSON(profile)})
			return result, err
		},
	})
}

// readStay takes only a range of dates. "Next week" is offered as a button, since few trips are a whole week.
func readStay(c tools.Caller, args tripArgs) (when.Stay, error) {
	question := &tools.Error{Code: tools.Missing, Param: "when", Hint: "ask for the first and last day"}
	reading, err := when.Parse(args.When, c.Now)
	if err != nil || reading.Repeat != "" || reading.End.Sub(reading.Time) <= 25*time.Hour || !reading.End.After(c.Now) {
		return when.Stay{}, question
	}
	last := reading.End.Add(-time.Nanosecond)
	stay := when.Stay{First: reading.Time.Format(time.DateOnly), Last: last.Format(time.DateOnly)}
	if wholeWeek := reading.Time.Weekday() == time.Monday && last.Weekday() == time.Sunday; wholeWeek && !strings.ContainsAny(args.When, "0123456789到至") {
		question.Choices = []tools.Button{{
			Label:   when.DescribeDay(reading.Time, c.Now, c.Lang) + " – " + when.DescribeDay(last, c.Now, c.Lang),
			Request: tools.Ask(tripName, tripArgs{args.Place, stay.First + "/" + stay.Last}),
		}}
		return when.Stay{}, question
	}
	return stay, nil
}

func (t trip) words(c tools.Caller, key string) string {
	day := func(date string) string {
		noon, _ := time.ParseInLocation(time.DateTime, date+" 12:00:00", c.Now.Location())
		return when.DescribeDay(noon, c.Now, c.Lang)
	}
	return c.Lang.T(key, "Place", t.Place, "Zone", t.Zone, "First", day(t.First), "Last", day(t.Last))
}

// move puts the entries that come during the trip on its clock. A time that names its zone, or counts elapsed time, stays.
func (t trip) move(c tools.Caller, entries []schedule.Entry) tools.Result {
	first, _ := time.ParseInLocation(time.DateOnly, t.First, c.Now.Location())
	var moved []string
	result := tools.Result{Data: tools.JSON(t)}
	for _, e := range entries {
		e.Trip = nil
		at, ok := within(e, schedule.Skip{From: first, Until: first.AddDate(1, 0, 0)})
		if at = at.In(c.Now.Location()); !ok || !t.Covers(at) || !e.When.FollowsWallClock() {
			continue
		}
		e.Trip = &t.Stay
		if next, ok := e.After(c.Now); ok && !e.Paused {
			e.Next = next
		}
		moved = append(moved, c.Lang.T("set_trip.line", "Text", e.Text, "Clock", at.Format("15:04")))
		result.Writes = append(result.Writes, agenda.Save(e))
	}
	result.Card = t.words(c, "set_trip.done") + "\n" + c.Lang.T("set_trip.nothing_moves")
	if len(moved) > 0 {
		result.Card = t.words(c, "set_trip.done") + "\n" + c.Lang.T("set_trip.moved", "Lines", strings.Join(moved, "\n"))
	}
	return result
}
