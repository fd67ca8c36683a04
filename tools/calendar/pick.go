package calendar

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const (
	maxChoices = 5
	// The scopes of a change to a repeating event.
	onlyOne     = "one"
	wholeSeries = "series"
)

// keysOf returns what could name an event in a text: English stems, and pairs of Chinese characters.
func keysOf(text string) []string {
	const stem = 5
	var keys []string
	for run := range strings.FieldsSeq(words.Remove(text, locales.Words("calendars.words.filler"))) {
		terms := words.Terms(run)
		for i, term := range terms {
			switch runes := []rune(strings.TrimSuffix(term, "s")); {
			case !words.HasHan(term):
				keys = append(keys, string(runes[:min(stem, len(runes))]))
			case i+1 < len(terms) && words.HasHan(terms[i+1]):
				keys = append(keys, term+terms[i+1])
			case i == 0 || !words.HasHan(terms[i-1]):
				keys = append(keys, term)
			}
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "" })
}

// shared counts the keys that a text has.
func shared(keys []string, text string) (n int) {
	own := keysOf(text)
	for _, key := range keys {
		if slices.Contains(own, key) || words.HasHan(key) && strings.Contains(text, key) {
			n++
		}
	}
	return n
}

// matching returns the events that share most with the keys, or all of them if there are none.
func matching(events []calendar.Event, keys []string) []calendar.Event {
	if len(keys) == 0 {
		return events
	}
	var found []calendar.Event
	top, scores := 1, map[string]int{}
	for _, e := range events {
		text := e.Title + " " + strings.Join(e.Attendees, " ")
		score, seen := scores[text]
		if !seen {
			score = shared(keys, text)
			scores[text] = score
		}
		if score > top {
			found, top = nil, score
		}
		if score == top {
			found = append(found, e)
		}
	}
	return found
}

// firstOfEach keeps one occurrence of each series.
func firstOfEach(events []calendar.Event) []calendar.Event {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(events), func(e calendar.Event) bool {
		again := seen[e.UID] && e.Repeats
		seen[e.UID] = true
		return again
	})
}

// search is what some words find.
type search struct {
	keys []string
	// found match the words, and near only the time. dated reports that the words name days.
	found, near []calendar.Event
	dated       bool
	doubts      string
}

func (o Options) search(ctx context.Context, c tools.Caller, which string) (search, error) {
	t := timesIn(theOne.ReplaceAllString(which, "$1"), c.Now)
	s := search{keys: keysOf(t.rest)}
	from, to := c.Now, c.Now.AddDate(1, 0, 0)
	reading, err := when.Parse(t.phrase, c.Now)
	timed := err == nil && reading.Repeat == ""
	if s.dated = timed && reading.HasDate; s.dated {
		from, to = stretchOf(reading, c.Now)
	}
	l, err := o.between(ctx, c, from, to)
	events := l.Events
	if timed && reading.HasClock && reading.End.IsZero() { // "my 7 o'clock" may be morning or evening
		events = slices.DeleteFunc(events, func(e calendar.Event) bool {
			return e.AllDay || e.Start.Hour()%12 != reading.Time.In(c.Now.Location()).Hour()%12
		})
	}
	if !s.dated || says(which, "calendars.words.series") {
		events = firstOfEach(events)
	}
	if s.found, s.doubts = matching(events, s.keys), doubtsOf(c, calendar.Listing{Unreadable: l.Unreadable}); timed {
		s.near = events
	}
	if len(s.found) > 1 && !timed && says(t.rest, "calendars.words.next") {
		s.found = s.found[:1]
	}
	return s, err
}

// stretchOf returns the time that a reading covers; for an instant, its day.
func stretchOf(r when.Reading, now time.Time) (from, to time.Time) {
	if r.End.IsZero() {
		from = clock.Midnight(r.Time.In(now.Location()))
		return from, from.AddDate(0, 0, 1)
	}
	return r.Time.In(now.Location()), r.End.In(now.Location())
}

// Has reports whether some words name an event in the caller's calendar.
func (o Options) Has(ctx context.Context, c tools.Caller, which string) bool {
	s, err := o.search(ctx, c, which)
	return err == nil && len(s.keys) > 0 && len(s.found) > 0
}

func idOf(uid string, start time.Time) string {
	return ids.Of(uid) + "@" + strconv.FormatInt(start.Unix(), 10)
}

// target is the event that a change is for.
type target struct {
	Event  calendar.Event `json:"event,omitzero"`
	Series bool           `json:"series,omitempty"`
	// Reminder reports that the words name no event, but a reminder.
	Reminder *tools.Request `json:"reminder,omitempty"`
}

// choice is how a call names its target. again is the same call with an id and a scope.
type choice struct {
	which, id, scope string
	again            func(id, scope string) tools.Request
	reminder         tools.Request
	// question asks for the scope, and all labels the whole series.
	question, all string
}

func (o Options) choose(ctx context.Context, c tools.Caller, x choice) (target, error) {
	s, err := o.candidates(ctx, c, x)
	switch {
	case err != nil:
		return target{}, err
	case len(s.found) == 0 && o.isReminder(ctx, c, s.keys):
		return target{Reminder: &x.reminder}, nil
	case o.open(c).ReadOnly():
		return target{}, unwritten(c, calendar.ErrReadOnly)
	case len(s.found) != 1:
		return target{}, s.question(c, x)
	}
	e := s.found[0]
	switch {
	case !e.Repeats:
		return target{Event: e}, nil
	case x.scope != "":
		return target{Event: e, Series: x.scope == wholeSeries}, nil
	case says(x.which, "calendars.words.series"), !s.dated && says(x.which, "calendars.words.all"):
		return target{Event: e, Series: true}, nil
	case s.dated, says(x.which, "calendars.words.next"):
		return target{Event: e}, nil
	}
	return target{}, &tools.Error{
		Code: tools.Missing, Param: "scope", Hint: "ask whether one occurrence is meant, or the series",
		Text: c.Lang.T(x.question, "Title", titleOf(c, e), "When", timeOf(c, slotOf(e))),
		Choices: []tools.Button{
			{Label: c.Lang.T("calendars.this_one"), Request: x.again(idOf(e.UID, e.Start), onlyOne)},
			{Label: c.Lang.T(x.all), Request: x.again(idOf(e.UID, e.Start), wholeSeries)},
		},
	}
}

func (o Options) candidates(ctx context.Context, c tools.Caller, x choice) (search, error) {
	if x.id == "" {
		return o.search(ctx, c, x.which)
	}
	_, seconds, _ := strings.Cut(x.id, "@")
	unix, _ := strconv.ParseInt(seconds, 10, 64)
	start, end := time.Unix(unix, 0), time.Unix(unix+1, 0)
	if x.scope == wholeSeries { // that occurrence may be gone by now
		end = end.AddDate(1, 0, 1)
	}
	l, err := o.between(ctx, c, start, end)
	i := slices.IndexFunc(l.Events, func(e calendar.Event) bool { return idOf(e.UID, start) == x.id && !e.Start.Before(start) })
	if err != nil {
		return search{}, err
	}
	if i < 0 {
		return search{}, unwritten(c, calendar.ErrChanged)
	}
	return search{found: l.Events[i : i+1]}, nil
}

func (o Options) isReminder(ctx context.Context, c tools.Caller, keys []string) bool {
	entries, err := agenda.All(ctx, o.Store, c)
	return err == nil && slices.ContainsFunc(entries, func(e schedule.Entry) bool { return shared(keys, e.Text) > 0 })
}

// question asks which event is meant, with a button for each of the first few.
func (s search) question(c tools.Caller, x choice) error {
	events, key := s.found, "calendars.which"
	if len(events) == 0 {
		events, key = s.near, "calendars.which_unsure"
	}
	if len(events) == 0 {
		return &tools.Error{Code: tools.Failed, Text: lines(c.Lang.T("calendars.no_match"), s.doubts), Hint: "no event matches"}
	}
	if s.dated && x.scope == "" && !says(x.which, "calendars.words.series") {
		x.scope = onlyOne
	}
	question := &tools.Error{Code: tools.Missing, Param: "which", Text: c.Lang.T(key), Hint: "ask which event is meant"}
	for _, e := range events[:min(len(events), maxChoices)] {
		label := words.Clip(titleOf(c, e), 24) + " · " + timeOf(c, calendar.Slot{Start: e.Start, End: e.Start, AllDay: e.AllDay})
		question.Choices = append(question.Choices, tools.Button{Label: label, Request: x.again(idOf(e.UID, e.Start), x.scope)})
	}
	return question
}

// guestsOf says that those invited to an event hear nothing from Nod about a change.
func guestsOf(c tools.Caller, e calendar.Event) string {
	if len(e.Attendees) == 0 {
		return ""
	}
	return c.Lang.T("calendars.guests", "People", words.Clip(strings.Join(e.Attendees, ", "), 120))
}
