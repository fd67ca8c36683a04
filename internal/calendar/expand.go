package calendar

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-ical"
	"github.com/teambition/rrule-go"
)

// maxSteps bounds the walk through one repeat: daily for 500 years, or hourly for 20.
const maxSteps = 200_000

// Event is one occurrence. Its times are in the zone that was asked in.
type Event struct {
	UID   string    `json:"uid"`
	Title string    `json:"title"`
	Start time.Time `json:"start"`
	// End is exclusive.
	End         time.Time `json:"end"`
	AllDay      bool      `json:"all_day,omitempty"`
	Place       string    `json:"place,omitempty"`
	Link        string    `json:"link,omitempty"`
	Description string    `json:"-"`
	// Organizer and Attendees are mail addresses.
	Organizer string   `json:"organizer,omitempty"`
	Attendees []string `json:"attendees,omitempty"`
	Repeats   bool     `json:"repeats,omitempty"`
	// Rule is the series' RRULE, and Occurrence the wall clock at which the series has this one.
	Rule       string `json:"rule,omitempty"`
	Occurrence string `json:"occurrence,omitempty"`
	// Free marks an event that does not take up its time.
	Free      bool `json:"free,omitempty"`
	Cancelled bool `json:"cancelled,omitempty"`
	// UnknownZone names a zone that had to be guessed, so that the times may be wrong.
	UnknownZone string `json:"unknown_zone,omitempty"`
}

// Overlaps reports whether the event has any time between two others.
func (e Event) Overlaps(from, to time.Time) bool {
	return e.Start.Before(to) && (e.End.After(from) || !e.Start.Before(from))
}

// Listing is what a calendar has in some time.
type Listing struct {
	Events []Event `json:"events"`
	// Unreadable counts events that could not be read. They may lie at any time.
	Unreadable int `json:"unreadable,omitempty"`
}

// Clashes returns the events that take up any of a time.
func (l Listing) Clashes(start, end time.Time) []Event {
	var clashes []Event
	for _, e := range l.Events {
		if !e.Free && !e.Cancelled && e.Overlaps(start, end) {
			clashes = append(clashes, e)
		}
	}
	return clashes
}

// Between returns the occurrences in a time, in order, the cancelled ones too.
// Dates, and times without a zone, are read in from's zone.
func (f *File) Between(from, to time.Time) Listing {
	l := Listing{Events: []Event{}, Unreadable: f.unreadable}
	for _, o := range f.objects {
		events, whole := o.between(from, to)
		if l.Events = append(l.Events, events...); !whole {
			l.Unreadable++
		}
	}
	slices.SortStableFunc(l.Events, func(a, b Event) int { return a.Start.Compare(b.Start) })
	return l
}

// Events returns each event once, at its own start, whenever that is. It suits an invitation.
func (f *File) Events(home *time.Location) []Event {
	var events []Event
	for _, o := range f.objects {
		parts := o.overrides
		if o.master != nil {
			parts = []*ical.Component{o.master}
		}
		for _, part := range parts {
			if t, err := o.timing(part, home); err == nil {
				events = append(events, t.place(o.describe(part), t.start.wall, home))
			}
		}
	}
	return events
}

// between also reports whether all of the object could be read.
func (o *object) between(from, to time.Time) (events []Event, whole bool) {
	home := from.Location()
	var series timing
	var err error
	if o.master != nil {
		if series, err = o.timing(o.master, home); err != nil {
			return nil, false
		}
	}
	whole = true
	replaced := map[time.Time]bool{}
	latest := slices.Clone(o.overrides)
	slices.SortStableFunc(latest, func(a, b *ical.Component) int { return cmp.Compare(sequenceOf(b), sequenceOf(a)) })
	for _, part := range latest {
		own, err := o.timing(part, home)
		wall, ok := o.replaces(part, series.start, home)
		whole = whole && ok && err == nil && part.Props.Get(ical.PropRecurrenceID).Params.Get(ical.ParamRange) == ""
		if err != nil || !ok || replaced[wall] {
			continue
		}
		replaced[wall] = true
		e := own.place(o.describe(part), own.start.wall, home)
		if e.Occurrence = wall.Format(wallLayout); e.Overlaps(from, to) {
			events = append(events, e)
		}
	}
	if o.master == nil {
		return events, whole
	}
	rest, err := o.expand(series, replaced, from, to)
	return append(events, rest...), whole && err == nil
}

// replaces returns the wall clock of the occurrence that an override stands for.
func (o *object) replaces(part *ical.Component, start stamp, home *time.Location) (time.Time, bool) {
	id, err := o.stamp(part.Props.Get(ical.PropRecurrenceID), home)
	if err != nil || o.master == nil {
		return id.wall, err == nil
	}
	return start.align(id), true
}

func (o *object) expand(series timing, skip map[time.Time]bool, from, to time.Time) ([]Event, error) {
	home, start := from.Location(), series.start
	for _, prop := range listed(o.master, ical.PropExceptionDates) {
		excepted, err := o.stamp(prop, home)
		if err != nil {
			return nil, err
		}
		skip[start.align(excepted)] = true
	}
	var events []Event
	base := o.describe(o.master)
	add := func(t timing, wall time.Time) {
		if e := t.place(base, wall, home); !skip[wall] && e.Overlaps(from, to) {
			skip[wall], events = true, append(events, e)
		}
	}
	add(series, start.wall)
	for _, prop := range listed(o.master, ical.PropRecurrenceDates) {
		first, last, isPeriod := strings.Cut(prop.Value, "/")
		extra, err := o.stamp(&ical.Prop{Params: prop.Params, Value: first}, home)
		if err != nil {
			return events, err
		}
		t := series
		if end, err := o.stamp(&ical.Prop{Params: prop.Params, Value: last}, home); err == nil {
			t.length = end.instant().Sub(extra.instant())
		} else if length, err := durationOf(last); isPeriod && err == nil {
			t.length = length
		}
		add(t, start.align(extra))
	}
	if base.Rule == "" {
		return events, nil
	}
	rule, err := ruleOf(base.Rule, start)
	if err != nil {
		return events, err
	}
	next, first, last := rule.Iterator(), from.Add(-series.length-2*day), to.Add(2*day)
	for range maxSteps {
		wall, ok := next()
		if !ok || wall.After(last) {
			return events, nil
		}
		if wall.After(first) {
			add(series, wall)
		}
	}
	return events, ErrTooLarge
}

// optionOf reads an RRULE in wall clocks.
func optionOf(text string, start stamp) (*rrule.ROption, error) {
	fields := strings.FieldsFunc(strings.ToUpper(strings.ReplaceAll(text, " ", "")), func(r rune) bool { return r == ';' })
	option, err := rrule.StrToROption(strings.Join(fields, ";"))
	if err != nil {
		return nil, err
	}
	for _, field := range fields {
		switch until, ok := strings.CutPrefix(field, "UNTIL="); {
		case ok && len(until) == len(dateLayout):
			option.Until = option.Until.Add(day - time.Second)
		case ok && strings.HasSuffix(until, "Z") && !start.date:
			option.Until = start.zone.wall(option.Until)
		}
	}
	return option, nil
}

func ruleOf(text string, start stamp) (*rrule.RRule, error) {
	option, err := optionOf(text, start)
	if err != nil {
		return nil, err
	}
	// rrule-go may never return from these.
	if option.Freq > rrule.HOURLY || option.Freq == rrule.HOURLY && len(option.Byhour)+len(option.Bysetpos) > 0 {
		return nil, ErrRule
	}
	if option.Dtstart = start.wall; option.Until.IsZero() { // it would stop after 290 years
		option.Until = time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return rrule.NewRRule(*option)
}

type timing struct {
	start  stamp
	length time.Duration
}

func (o *object) timing(part *ical.Component, home *time.Location) (t timing, err error) {
	if t.start, err = o.stamp(part.Props.Get(ical.PropDateTimeStart), home); err != nil {
		return t, err
	}
	if prop := part.Props.Get(ical.PropDateTimeEnd); prop != nil {
		var end stamp
		end, err = o.stamp(prop, home)
		if t.length = end.instant().Sub(t.start.instant()); t.start.date {
			t.length = end.wall.Sub(t.start.wall)
		}
	} else if prop := part.Props.Get(ical.PropDuration); prop != nil {
		t.length, err = durationOf(prop.Value)
	}
	if t.length = max(t.length, 0); t.start.date {
		t.length = max(t.length, day)
	}
	return t, err
}

// durationOf also takes days and weeks after the T, as some producers write them.
func durationOf(value string) (time.Duration, error) {
	if value = strings.ToUpper(value); strings.HasSuffix(value, "W") || strings.HasSuffix(value, "D") {
		value = strings.Replace(value, "PT", "P", 1)
	}
	return (&ical.Prop{Name: ical.PropDuration, Value: value}).Duration()
}

// place returns an event at one wall clock.
func (t timing) place(e Event, wall time.Time, home *time.Location) Event {
	e.Start, e.AllDay, e.UnknownZone = t.start.zone.instant(wall).In(home), t.start.date, t.start.zone.doubt
	if e.End = e.Start.Add(t.length); e.AllDay {
		e.End = t.start.zone.instant(wall.Add(t.length))
	}
	if e.Repeats {
		e.Occurrence = wall.Format(wallLayout)
	}
	return e
}

func (o *object) describe(part *ical.Component) Event {
	line := func(name string) string { return strings.Join(strings.Fields(textOf(part, name)), " ") }
	address := func(value string) string { return strings.TrimPrefix(strings.ToLower(value), "mailto:") }
	e := Event{
		UID: o.uid, Title: line(ical.PropSummary), Place: line(ical.PropLocation), Link: line(ical.PropURL),
		Description: textOf(part, ical.PropDescription), Organizer: address(line(ical.PropOrganizer)),
		Free: strings.EqualFold(line(ical.PropTransparency), "TRANSPARENT"), Cancelled: strings.EqualFold(line(ical.PropStatus), "CANCELLED"),
	}
	for _, prop := range part.Props.Values(ical.PropAttendee) {
		e.Attendees = append(e.Attendees, address(prop.Value))
	}
	if o.master != nil {
		e.Rule, e.Title = textOf(o.master, ical.PropRecurrenceRule), cmp.Or(e.Title, textOf(o.master, ical.PropSummary))
		e.Repeats = e.Rule != "" || o.master.Props.Get(ical.PropRecurrenceDates) != nil
	}
	return e
}
