package calendar

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const freeMeasure = "own_time_free"

type checkArgs struct {
	When  string `json:"when,omitempty" kind:"time" help:"the day, days or time, in the user's own words; leave it out for today"`
	About string `json:"about,omitempty" kind:"message" help:"words of an event to look for, or \"next\""`
}

type check struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
	// At is a time within the day that is asked about.
	At   calendar.Slot `json:"at,omitzero"`
	Free bool          `json:"free,omitempty"`
	// Find looks for the first events that have Keys.
	Find   bool     `json:"find,omitempty"`
	Keys   []string `json:"keys,omitempty"`
	Export bool     `json:"export,omitempty"`
}

func (o Options) checkTool() tools.Tool {
	return tools.New(tools.Definition[checkArgs, check]{
		Spec: tools.Spec{
			Name: checkName, Description: "Show what is in the calendar, or whether the user is free.", Effect: tools.Read, Personal: true,
			Measures: []tools.Measure{{Name: freeMeasure, Type: tools.Flag}},
		},
		Examples: examplesOf(checkName),
		Prepare:  prepareCheck,
		Run: func(ctx context.Context, call tools.Call, q check) (tools.Result, error) {
			c := call.Caller
			if q.Export {
				return o.export(ctx, c)
			}
			l, err := o.between(ctx, c, q.From, q.To)
			if err != nil {
				return tools.Result{}, err
			}
			var card string
			if q.Find {
				l.Events, card = q.find(c, l.Events)
			} else {
				card = q.answer(c, l)
			}
			return tools.Result{Card: lines(card, doubtsOf(c, l)), Data: tools.JSON(l), Outside: o.outside(c, l.Events), Readings: q.readings(c, l, card)}, nil
		},
	})
}

func prepareCheck(_ context.Context, call tools.Call, args checkArgs) (check, error) {
	now, rest := call.Now, timesIn(args.About, call.Now).rest
	q := check{From: clock.Midnight(now), To: clock.Midnight(now).AddDate(0, 0, 1), Free: says(rest, "calendars.words.free"), Keys: keysOf(rest)}
	if q.Export = says(rest, "calendars.words.export"); args.When == "" {
		named := len(q.Keys) > 0 && (says(rest, "calendars.words.find") || !strings.Contains(call.Message, args.About) || len(q.Keys) == len(words.Terms(rest)))
		if q.Find = !q.Free && (named || says(rest, "calendars.words.next")); q.Find {
			q.From, q.To = now, now.AddDate(1, 0, 0)
		}
		return q, nil
	}
	r, err := when.Parse(args.When, now)
	if err != nil {
		return q, unreadable(call.Caller, args.When)
	}
	// "And at 4?" keeps the day.
	if earlier := (check{}); json.Unmarshal(call.Earlier, &earlier) == nil && !earlier.Find && r.HasClock && !r.HasDate {
		if kept, err := when.Parse(earlier.From.Format(time.DateOnly)+" "+args.When, now); err == nil {
			r = kept
		}
	}
	switch q.From, q.To = stretchOf(r, now); {
	case isLength(r):
		q.From, q.To = now, r.Time
	case r.HasClock && r.End.IsZero():
		q.At = calendar.Slot{Start: r.Time, End: r.Time}
		q.From, q.To = r.Time, r.Time.Add(time.Hour)
	}
	if q.To.After(q.From.AddDate(2, 0, 0)) {
		return q, &tools.Error{Code: tools.Invalid, Param: "when", Text: call.Lang.T("check_calendar.too_long"), Hint: "at most two years at once"}
	}
	return q, nil
}

func (q check) find(c tools.Caller, events []calendar.Event) ([]calendar.Event, string) {
	found := firstOfEach(matching(events, q.Keys))
	if len(q.Keys) == 0 {
		found = slices.DeleteFunc(slices.Clone(events), func(e calendar.Event) bool { return e.AllDay || e.Start.Before(c.Now) })
		found = found[:min(len(found), 1)]
	}
	switch found = found[:min(len(found), maxChoices)]; len(found) {
	case 0:
		return []calendar.Event{}, c.Lang.T("check_calendar.not_found")
	case 1:
		return found, lineOf(c, found[0], true)
	}
	return found, listOf(c, found, time.Time{})
}

// answer says first whether the time is free, and then what is in it.
func (q check) answer(c tools.Caller, l calendar.Listing) string {
	from, to := q.From.In(c.Now.Location()), q.To.In(c.Now.Location())
	asked, under := daysOf(c, from, to), from
	if asked != dayOf(c, from) {
		under = time.Time{}
	}
	wholeDays := from.Equal(clock.Midnight(from)) && to.Equal(clock.Midnight(to))
	busy := l.Clashes(from, to)
	if !q.At.Start.IsZero() {
		asked, busy = timeOf(c, q.At), l.Clashes(from, from.Add(time.Second))
	} else if !wholeDays {
		asked = timeOf(c, calendar.Slot{Start: from, End: to})
	}
	key, sure := "check_calendar.events", doubtsOf(c, l) == ""
	switch {
	case len(busy) == 0 && !sure && (q.Free || len(l.Events) == 0):
		key = "check_calendar.unsure"
	case len(busy) == 0 && q.Free:
		key = "check_calendar.free"
	case len(l.Events) == 0:
		key = "check_calendar.nothing"
	case !q.Free:
	case len(busy) == 1 && sure && !under.IsZero() && q.At.Start.IsZero() && busy[0].End.Sub(busy[0].Start) < to.Sub(from)/2:
		return lines(c.Lang.T("check_calendar.only", "When", asked, "Hours", hoursOf(c, slotOf(busy[0]))), listOf(c, l.Events, under))
	case !q.At.Start.IsZero() || !wholeDays && to.Sub(from) <= 3*time.Hour:
		key = "check_calendar.busy"
	default:
		key = "check_calendar.taken"
	}
	return lines(c.Lang.T(key, "When", asked), listOf(c, l.Events, under))
}

// readings says whether the time is free, unless a part of the calendar that could not be read may take it.
func (q check) readings(c tools.Caller, l calendar.Listing, card string) []tools.Reading {
	to := q.To
	if !q.At.Start.IsZero() {
		to = q.From.Add(time.Second)
	}
	free := len(l.Clashes(q.From, to)) == 0
	if q.Find || free && doubtsOf(c, l) != "" {
		return nil
	}
	return []tools.Reading{{Measure: freeMeasure, Holds: free, Shown: card}}
}

func (o Options) export(ctx context.Context, c tools.Caller) (tools.Result, error) {
	text, events, unreadable, err := o.open(c).Export(ctx)
	result := tools.Result{Card: c.Lang.T("check_calendar.empty")}
	if events > 0 {
		result.Card, result.Files = c.Lang.T("check_calendar.exported", "Count", events), []tools.Made{{Name: "calendar.ics", Content: []byte(text)}}
	}
	result.Card = lines(result.Card, doubtsOf(c, calendar.Listing{Unreadable: unreadable}))
	return result, unread(c, err)
}
