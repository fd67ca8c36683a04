package calendar

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/emersion/go-ical"
	"github.com/teambition/rrule-go"
)

// edit is a change to the object of one occurrence.
type edit struct {
	*object
	event Event
	home  *time.Location
	// start is the series' start, and wall the occurrence's place in it.
	start stamp
	wall  time.Time
}

func (o *object) edit(e Event, home *time.Location) edit {
	x := edit{object: o, event: e, home: home}
	x.start, _ = o.stamp(o.parts()[0].Props.Get(ical.PropDateTimeStart), home) // it has just been listed
	x.wall, _ = time.Parse(wallLayout, e.Occurrence)
	return x
}

// takeOverrides removes and returns the overrides of some occurrences.
func (x edit) takeOverrides(of func(wall time.Time) bool) (taken []*ical.Component) {
	x.overrides = slices.DeleteFunc(x.overrides, func(part *ical.Component) bool {
		wall, ok := x.replaces(part, x.start, x.home)
		if ok = ok && of(wall); ok {
			taken = append(taken, part)
		}
		return ok
	})
	return taken
}

func (x edit) cancelOne() {
	x.takeOverrides(x.wall.Equal)
	if x.event.Repeats {
		x.master.Props.Add(x.start.at(x.wall).prop(ical.PropExceptionDates))
	} else if x.event.Occurrence == "" {
		x.master = nil
	}
}

// cancelOnward ends the series before the occurrence, and keeps its past.
func (x edit) cancelOnward() error {
	x.takeOverrides(func(wall time.Time) bool { return !wall.Before(x.wall) })
	if !x.wall.After(x.start.wall) {
		x.master, x.overrides = nil, nil
		return nil
	}
	for _, prop := range listed(x.master, ical.PropRecurrenceDates) {
		extra, err := x.stamp(prop, x.home)
		if err != nil {
			return ErrRule
		}
		if wall := x.start.align(extra); !wall.Before(x.wall) {
			x.master.Props.Add(x.start.at(wall).prop(ical.PropExceptionDates))
		}
	}
	return x.changeRule(func(option *rrule.ROption) error {
		option.Count, option.Until = 0, x.wall.Add(-time.Second)
		return nil
	})
}

func (x edit) changeRule(change func(*rrule.ROption) error) error {
	if x.event.Rule == "" {
		return nil
	}
	option, err := optionOf(x.event.Rule, x.start)
	if err != nil || change(option) != nil {
		return ErrRule
	}
	until := x.start.zone.instant(option.Until).UTC().Format(utcLayout)
	if x.start.date {
		until = option.Until.Format(dateLayout)
	}
	setRaw(x.master, ical.PropRecurrenceRule, untilField.ReplaceAllString(option.RRuleString(), "UNTIL="+until))
	return nil
}

func (x edit) moveOne(to Slot) {
	part := x.master
	if x.event.Occurrence != "" {
		if taken := x.takeOverrides(x.wall.Equal); len(taken) > 0 {
			part = slices.MaxFunc(taken, func(a, b *ical.Component) int { return sequenceOf(a) - sequenceOf(b) })
		} else {
			part = &ical.Component{Name: ical.CompEvent, Props: maps.Clone(x.master.Props), Children: x.master.Children}
			for _, name := range []string{ical.PropRecurrenceRule, ical.PropRecurrenceDates, ical.PropExceptionDates} {
				part.Props.Del(name)
			}
			part.Props.Set(x.start.at(x.wall).prop(ical.PropRecurrenceID))
		}
		x.overrides = append(x.overrides, part)
	}
	start := x.start
	if to.AllDay {
		start = stamp{zone: &zone{location: x.home}, date: true}
	} else if start.date || start.zone.doubt != "" {
		start = stamp{zone: &zone{location: time.UTC}, utc: true}
	}
	setTimes(part, start.at(start.zone.wall(to.Start)), to.End)
}

// moveAll shifts the whole series, and its exceptions with it, as far as the occurrence moves.
func (x edit) moveAll(to Slot) error {
	if to.AllDay != x.start.date {
		return ErrRule
	}
	target := x.start.zone.wall(to.Start)
	shift, days := target.Sub(x.wall), int(target.Truncate(day).Sub(x.wall.Truncate(day))/day)
	if err := x.changeRule(func(option *rrule.ROption) error { return shiftRule(option, shift, days) }); err != nil {
		return err
	}
	x.takeOverrides(x.wall.Equal)
	for _, part := range x.parts() {
		for _, name := range []string{ical.PropExceptionDates, ical.PropRecurrenceDates, ical.PropRecurrenceID} {
			props := listed(part, name)
			part.Props.Del(name)
			for _, prop := range props {
				s, err := x.stamp(prop, x.home)
				if err != nil {
					return ErrRule
				}
				part.Props.Add(x.start.at(x.start.align(s).Add(shift)).prop(name))
			}
		}
	}
	start := x.start.at(x.start.wall.Add(shift))
	setTimes(x.master, start, start.zone.instant(start.wall.Add(x.start.zone.wall(to.End).Sub(target))))
	return nil
}

func shiftRule(o *rrule.ROption, shift time.Duration, days int) error {
	byDate := len(o.Bymonthday)+len(o.Byyearday)+len(o.Bysetpos)+len(o.Bymonth) > 0 || o.Freq < rrule.WEEKLY && len(o.Byweekday) > 0
	if days != 0 && byDate || len(o.Byhour)+len(o.Byminute) > 0 {
		return ErrRule
	}
	if !o.Until.IsZero() {
		o.Until = o.Until.Add(shift)
	}
	if days != 0 {
		later := func(weekday rrule.Weekday) rrule.Weekday { return weekdays[(weekday.Day()+days%7+7)%7] }
		for i, weekday := range o.Byweekday {
			o.Byweekday[i] = later(weekday)
		}
		if o.Interval > 1 {
			o.Wkst = later(o.Wkst)
		}
	}
	return nil
}

// touch marks a new version, which other calendar apps look for.
func (o *object) touch(now time.Time) {
	for _, part := range o.parts() {
		setRaw(part, ical.PropSequence, strconv.Itoa(sequenceOf(part)+1))
		part.Props.SetDateTime(ical.PropDateTimeStamp, now.UTC())
	}
}

// mute tells a server that mails attendees by itself to leave that to Nod.
func (o *object) mute() {
	for _, part := range o.parts() {
		for _, prop := range slices.Concat(part.Props.Values(ical.PropAttendee), part.Props.Values(ical.PropOrganizer)) {
			prop.Params.Set("SCHEDULE-AGENT", "CLIENT")
		}
	}
}
