package calendar

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/emersion/go-ical"

	"github.com/nod/nod/internal/lazy"
)

// Draft is an event to be made.
type Draft struct {
	UID, Title, Place string
	// A repeat follows the wall clock of Start's zone.
	Start, End time.Time
	AllDay     bool
	Rule       string
	// Organizer and Attendees are mail addresses.
	Organizer string
	Attendees []string
}

func (d Draft) object(now time.Time) (*object, error) {
	event := ical.NewComponent(ical.CompEvent)
	start := stamp{zone: &zone{location: time.UTC}, utc: true}
	var parts []*ical.Component
	switch {
	case d.AllDay:
		start = stamp{zone: &zone{location: d.Start.Location()}, date: true}
	case d.Rule != "" && d.Start.Location().String() != "UTC":
		start = stamp{zone: &zone{location: d.Start.Location()}, tzid: d.Start.Location().String()}
		parts = append(parts, define(d.Start))
	}
	start.wall = start.zone.wall(d.Start)
	setTimes(event, start, d.End)
	for name, text := range map[string]string{ical.PropUID: d.UID, ical.PropSummary: d.Title, ical.PropLocation: d.Place} {
		if text != "" {
			event.Props.SetText(name, strings.Join(strings.Fields(text), " "))
		}
	}
	event.Props.SetDateTime(ical.PropDateTimeStamp, now.UTC())
	if rule := d.Rule; rule != "" {
		if _, err := ruleOf(rule, start); err != nil {
			return nil, ErrRule
		}
		if option, _ := optionOf(rule, stamp{zone: start.zone}); d.AllDay {
			rule = untilField.ReplaceAllString(rule, "UNTIL="+option.Until.Format(dateLayout))
		}
		setRaw(event, ical.PropRecurrenceRule, rule)
	}
	if d.Organizer != "" {
		setRaw(event, ical.PropOrganizer, "mailto:"+d.Organizer)
	}
	for _, address := range d.Attendees {
		params := ical.Params{ical.ParamParticipationStatus: {"NEEDS-ACTION"}, ical.ParamRSVP: {"TRUE"}}
		event.Props.Add(&ical.Prop{Name: ical.PropAttendee, Params: params, Value: "mailto:" + address})
	}
	return group(append(parts, event))[0], nil
}

var untilField = lazy.Compile(`UNTIL=\w+`)

// File returns the draft as a calendar of its own, or ErrRule.
func (d Draft) File() (*File, error) {
	o, err := d.object(d.Start)
	return &File{objects: []*object{o}}, err
}

// Invitation returns the draft as the iCalendar text of a request to attend.
func (d Draft) Invitation(now time.Time) (string, error) { return d.message(now, "REQUEST", "0") }

// Cancellation returns the iCalendar text that takes the Invitation back.
func (d Draft) Cancellation(now time.Time) (string, error) { return d.message(now, "CANCEL", "1") }

func (d Draft) message(now time.Time, method, sequence string) (string, error) {
	o, err := d.object(now)
	if err != nil {
		return "", err
	}
	setRaw(o.master, ical.PropSequence, sequence)
	whole := assemble(o)
	whole.Props.SetText(ical.PropMethod, method)
	return encode(whole)
}

func setTimes(part *ical.Component, start stamp, end time.Time) {
	part.Props.Set(start.prop(ical.PropDateTimeStart))
	part.Props.Set(start.at(start.zone.wall(end)).prop(ical.PropDateTimeEnd))
	part.Props.Del(ical.PropDuration)
}

func (o *object) parts() []*ical.Component {
	if o.master == nil {
		return o.overrides
	}
	return append([]*ical.Component{o.master}, o.overrides...)
}

// assemble puts objects and their zones in one calendar.
func assemble(objects ...*object) *ical.Calendar {
	whole := ical.NewCalendar()
	whole.Props.SetText(ical.PropVersion, "2.0")
	whole.Props.SetText(ical.PropProductID, "-//Nod//Calendar//EN")
	defined := map[string]*ical.Component{}
	var events []*ical.Component
	for _, o := range objects {
		maps.Copy(defined, o.zones.defined)
		events = append(events, o.parts()...)
	}
	for _, name := range slices.Sorted(maps.Keys(defined)) {
		whole.Children = append(whole.Children, defined[name])
	}
	for _, event := range events {
		if event.Props.Get(ical.PropDateTimeStamp) == nil { // required, and often left out
			event.Props.SetDateTime(ical.PropDateTimeStamp, time.Unix(0, 0).UTC())
		}
	}
	whole.Children = append(whole.Children, events...)
	return whole
}

func encode(whole *ical.Calendar) (string, error) {
	var text strings.Builder
	err := ical.NewEncoder(&text).Encode(whole)
	return text.String(), err
}
