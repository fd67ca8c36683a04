package planning

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const (
	// gap is the time to get from one thing to the next, and the step between starts.
	gap = 30 * time.Minute
	// wetPercent is the chance of rain from which nothing outdoors is suggested.
	wetPercent = 50
	sightsADay = 2
)

// daysArgs hold earlier steps' data, as JSON.
type daysArgs struct {
	Wishes   string `json:"wishes" kind:"id"`
	Calendar string `json:"calendar,omitempty" kind:"id"`
	Forecast string `json:"forecast,omitempty" kind:"id"`
	Places   string `json:"places,omitempty" kind:"id"`
}

type forecast struct {
	// Start has the place's own offset.
	Start time.Time `json:"start"`
	Days  []struct {
		Date    string   `json:"date"`
		Chance  *float64 `json:"rain_probability"`
		Outlook string   `json:"outlook"`
	} `json:"days"`
}

// rain returns a day's chance of rain in percent, and whether the forecast gives that figure. An unknown day is middling.
func (f forecast) rain(day time.Time) (float64, bool) {
	for _, d := range f.Days {
		if d.Date == day.Format(time.DateOnly) && d.Chance != nil {
			return *d.Chance, true
		} else if percent, known := map[string]float64{"dry": 5, "likely": 70}[d.Outlook]; known && d.Date == day.Format(time.DateOnly) {
			return percent, false
		}
	}
	return wetPercent - 10, false
}

type entry struct {
	Title   string    `json:"title"`
	Start   time.Time `json:"start"`
	End     time.Time `json:"end"`
	Link    string    `json:"link,omitempty"`
	Outdoor bool      `json:"outdoor,omitempty"`
}

// layout is a plan for some days, as it is filled.
type layout struct {
	wishes
	now    time.Time
	days   []time.Time
	kept   calendar.Listing
	sky    forecast
	added  []entry
	noRoom []string
}

func daysTool() tools.Tool {
	return tools.New(tools.Definition[daysArgs, daysArgs]{
		Spec: hidden("lay_out_days", "Fit things to do around the calendar and the weather."), Prepare: tools.AsGiven[daysArgs], Run: layOut,
	})
}

func layOut(ctx context.Context, call tools.Call, a daysArgs) (tools.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, judgingTime)
	defer cancel()
	w, ok := decoded[wishes](a.Wishes)
	if !ok {
		return tools.Result{}, &tools.Error{Code: tools.Invalid, Param: "wishes", Hint: "wishes must be the data of " + wishesName}
	}
	l, zone := layout{wishes: w, now: call.Now}, call.Now.Location()
	var notes []string
	note := func(holds bool, key string, pairs ...any) {
		if holds {
			notes = append(notes, call.Lang.T("lay_out_days."+key, pairs...))
		}
	}
	l.kept, ok = decoded[calendar.Listing](a.Calendar)
	note(!ok || l.kept.Unreadable > 0, "no_calendar")
	l.sky, ok = decoded[forecast](a.Forecast)
	note(!ok && w.Place != "", "no_forecast")
	note(w.Place == "", "no_place")
	_, there := l.sky.Start.Zone()
	if _, here := l.sky.Start.In(zone).Zone(); ok && w.Trip && there != here {
		zone = l.sky.Start.Location()
		note(true, "local_time", "Place", w.Place)
	}
	for day := w.From.In(call.Now.Location()); day.Before(w.To) && len(l.days) < maxDays; day = day.AddDate(0, 0, 1) {
		l.days = append(l.days, time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone))
	}
	l.fitWants(ctx, call.Model)
	found, searched := decoded[search.Found](a.Places)
	var sights []sight
	if found.Provider != search.Wikipedia {
		sights = sightsIn(ctx, call.Model, found.Hits, w.Place, sightsADay*len(l.days))
	}
	note(found.Provider == search.Wikipedia, "no_search")
	note(w.Trip && found.Provider != search.Wikipedia && len(sights) == 0, "no_sights")
	l.fitSights(sights)
	if len(w.Wants)+len(sights) < len(l.days) {
		l.suggest(call.Caller)
	}
	note(len(l.noRoom) > 0, "no_room", "What", strings.Join(l.noRoom, ", "))
	note(len(w.Unread) > 0, "unread", "What", strings.Join(w.Unread, ", "))
	note(w.Shortened, "shortened", "Limit", maxDays)
	note(len(l.added) == 0, "full")
	slices.SortFunc(l.added, func(a, b entry) int { return a.Start.Compare(b.Start) })
	result := tools.Result{Card: joined("\n\n", l.card(call.Caller), strings.Join(notes, "\n")), Data: tools.JSON(map[string]any{"events": l.added}), Outside: searched, Cites: searched}
	var all agenda.Several
	for _, e := range l.added {
		all.Texts, all.Times = append(all.Texts, e.Title), append(all.Times, interval(e.Start, e.End))
	}
	if len(l.added) > 0 {
		result.Buttons = []tools.Button{{Label: call.Lang.T("lay_out_days.add"), Request: tools.Ask(agenda.CreateSeveralTool, all), Stay: true}}
	}
	return result, nil
}

// fitWants places first what has least choice: a fixed time, then a day, then the need for dry weather.
func (l *layout) fitWants(ctx context.Context, m tools.Model) {
	kinds := map[string]activity{}
	for _, w := range l.Wants {
		kinds[w.Title] = judgedActivity(ctx, m, w.Title)
	}
	freedom := func(w want) int {
		return slices.Index([]bool{w.Fixed, !w.From.IsZero(), kinds[w.Title].outdoor, true}, true)
	}
	for _, w := range slices.SortedStableFunc(slices.Values(l.Wants), func(a, b want) int { return cmp.Compare(freedom(a), freedom(b)) }) {
		if !l.fit(w, kinds[w.Title], "", false) {
			l.noRoom = append(l.noRoom, w.Title)
		}
	}
}

func (l *layout) fitSights(sights []sight) {
	for _, outdoor := range []bool{true, false} {
		for _, s := range sights {
			if a, _ := activityOf(s.name); a.outdoor == outdoor && !l.avoids(s.name) {
				a.first, a.last = 9*h, 16*h
				l.fit(want{Title: s.name}, a, s.link, false)
			}
		}
	}
}

func (l *layout) suggest(c tools.Caller) {
	for _, key := range suggestions[cmp.Or(l.Mood, "mixed")] {
		title := c.Lang.T("lay_out_days.idea." + key)
		a, _ := activityOf(title)
		if !l.avoids(title) && !slices.ContainsFunc(l.added, func(e entry) bool { return a.Regexp != nil && a.MatchString(e.Title) }) {
			l.fit(want{Title: title}, a, "", true)
		}
	}
}

// avoids reports something of a kind that the person has ruled out.
func (l *layout) avoids(title string) bool {
	a, known := activityOf(title)
	return slices.ContainsFunc(l.Avoid, func(clause string) bool {
		return known && a.MatchString(clause) || a.outdoor && moodOf(clause) == "outdoors"
	})
}

// fit adds something at its best free time: outdoors on the driest day, else on the emptiest, and near its usual hour.
func (l *layout) fit(w want, a activity, link string, onlyIfDry bool) bool {
	best, least := entry{}, math.Inf(1)
	length := cmp.Or(w.Length, a.length)
	for _, day := range l.days {
		rain, _ := l.sky.rain(day)
		if a.outdoor && onlyIfDry && rain >= wetPercent {
			continue
		}
		cost := 0.0
		if a.outdoor {
			cost = rain * 100
		}
		for _, e := range l.added {
			if clock.Midnight(e.Start).Equal(day) {
				cost += 10
			}
		}
		for _, start := range w.starts(day, a) {
			e := entry{w.Title, start, start.Add(length), link, a.outdoor}
			if total := cost + start.Sub(at(day, a.usual)).Abs().Hours(); total < least && l.free(e, day, w.Fixed) {
				best, least = e, total
			}
		}
	}
	if best.Title != "" {
		l.added = append(l.added, best)
	}
	return best.Title != ""
}

func sameDate(a, b time.Time) bool { return a.Format(time.DateOnly) == b.Format(time.DateOnly) }

// starts returns when a want may begin on a day. The hours that the person names outrank the usual ones.
func (w want) starts(day time.Time, a activity) []time.Time {
	first, last := a.first, a.last
	if span := w.To.Sub(w.From); !w.From.IsZero() && span <= wholeDay+h {
		if !sameDate(w.From, day) {
			return nil
		}
		if clock := w.From.Sub(clock.Midnight(w.From)); w.Fixed {
			first, last = clock, clock
		} else if span < wholeDay-h {
			first, last = max(clock, 8*h), min(clock+span-gap, 21*h)
		}
	}
	var all []time.Time
	for clock := first; clock <= last; clock += gap {
		all = append(all, at(day, clock))
	}
	return all
}

// free reports a time that keeps every limit, and clear of all else. One that the person fixed needs no gap around it.
func (l *layout) free(e entry, day time.Time, fixed bool) bool {
	from, to := e.Start.Add(-gap), e.End.Add(gap)
	if fixed {
		from, to = e.Start, e.End
	}
	return from.After(l.now) && !slices.ContainsFunc(l.Limits, func(x limit) bool {
		return !fixed && (x.Day.IsZero() || sameDate(x.Day, day)) && e.Start.Before(at(day, x.To)) && e.End.After(at(day, x.From))
	}) && !slices.ContainsFunc(l.kept.Events, func(k calendar.Event) bool {
		return !k.AllDay && !k.Free && !k.Cancelled && k.Overlaps(from, to)
	}) && !slices.ContainsFunc(l.added, func(k entry) bool { return k.Start.Before(to) && k.End.After(from) })
}

func (l *layout) card(c tools.Caller) string {
	var blocks []string
	linked := map[string]bool{}
	for _, day := range l.days {
		hours := func(from, to time.Time) string {
			return fmt.Sprintf("%s–%s ", from.In(day.Location()).Format("15:04"), to.In(day.Location()).Format("15:04"))
		}
		var lines []string
		for _, k := range l.kept.Events {
			title := c.Lang.T("lay_out_days.kept", "Title", words.Clip(k.Title, 60))
			if k.AllDay && k.Overlaps(at(day, 12*h), at(day, 13*h)) {
				lines = append(lines, " "+title)
			} else if !k.AllDay && k.Overlaps(day, day.AddDate(0, 0, 1)) {
				lines = append(lines, hours(k.Start, k.End)+title)
			}
		}
		rain, known := l.sky.rain(day)
		for _, e := range l.added {
			if !clock.Midnight(e.Start).Equal(day) {
				continue
			}
			line := hours(e.Start, e.End) + e.Title
			if e.Outdoor && rain >= wetPercent {
				line = c.Lang.T("lay_out_days.wet", "What", line)
			}
			if e.Link != "" && !linked[e.Link] {
				line, linked[e.Link] = line+"\n"+e.Link, true
			}
			lines = append(lines, line)
		}
		if slices.Sort(lines); len(lines) == 0 {
			lines = []string{c.Lang.T("lay_out_days.empty")}
		}
		heading := when.DescribeDay(time.Date(day.Year(), day.Month(), day.Day(), 12, 0, 0, 0, c.Now.Location()), c.Now, c.Lang)
		if known {
			heading = c.Lang.T("lay_out_days.day", "Day", heading, "Percent", math.Round(rain))
		}
		blocks = append(blocks, heading+"\n• "+strings.ReplaceAll(strings.Join(lines, "\n• "), "•  ", "• "))
	}
	if l.Trip && len(blocks) > 0 {
		blocks[0] = c.Lang.T("lay_out_days.trip", "Place", l.Place) + "\n\n" + blocks[0]
	}
	return strings.Join(blocks, "\n\n")
}
