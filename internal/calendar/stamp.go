package calendar

import (
	"errors"
	"strings"
	"time"

	"github.com/emersion/go-ical"
)

const (
	dateLayout = "20060102"
	wallLayout = "20060102T150405"
	utcLayout  = wallLayout + "Z"
	day        = 24 * time.Hour
)

// stamp is a date or a time as an event writes it.
type stamp struct {
	wall time.Time
	zone *zone
	date bool
	// tzid and utc say how it was written. With neither, it floats.
	tzid string
	utc  bool
}

func (o *object) stamp(prop *ical.Prop, home *time.Location) (s stamp, err error) {
	if prop == nil {
		return s, errors.New("the event has no time")
	}
	value := strings.ToUpper(strings.TrimSpace(prop.Value))
	s.zone = &zone{location: home}
	if s.date = len(value) == len(dateLayout); s.date {
		s.wall, err = time.Parse(dateLayout, value)
		return s, err
	}
	if value, s.utc = strings.CutSuffix(value, "Z"); s.utc {
		s.zone.location = time.UTC
	} else if s.tzid = strings.Join(prop.Params.Values(ical.ParamTimezoneID), ","); s.tzid != "" {
		s.zone = o.zones.named(s.tzid, home)
	}
	s.wall, err = time.Parse(wallLayout, value)
	return s, err
}

func (s stamp) instant() time.Time { return s.zone.instant(s.wall) }

func (s stamp) at(wall time.Time) stamp {
	s.wall = wall
	return s
}

// align returns the wall clock that another stamp names in the series that starts at s.
func (s stamp) align(other stamp) time.Time {
	switch {
	case s.date && other.utc: // midnight somewhere
		return other.wall.Round(day)
	case s.date:
		return other.wall.Truncate(day)
	case other.date:
		return other.wall.Add(s.wall.Sub(s.wall.Truncate(day)))
	case !other.utc && (other.tzid == "" || other.tzid == s.tzid):
		return other.wall
	}
	return s.zone.wall(other.instant())
}

func (s stamp) prop(name string) *ical.Prop {
	prop := ical.NewProp(name)
	switch prop.Value = s.wall.Format(wallLayout); {
	case s.date:
		prop.SetDate(s.wall)
	case s.utc:
		prop.Value += "Z"
	case s.tzid != "":
		prop.Params.Set(ical.ParamTimezoneID, s.tzid)
	}
	return prop
}

// listed returns a property for each value of those that hold lists.
func listed(c *ical.Component, name string) []*ical.Prop {
	var props []*ical.Prop
	for _, prop := range c.Props.Values(name) {
		for value := range strings.SplitSeq(prop.Value, ",") {
			if value != "" {
				props = append(props, &ical.Prop{Name: name, Params: prop.Params, Value: value})
			}
		}
	}
	return props
}

func setRaw(c *ical.Component, name, value string) {
	c.Props.Set(&ical.Prop{Name: name, Params: ical.Params{}, Value: value})
}
