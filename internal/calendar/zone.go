package calendar

import (
	_ "embed" // the Windows names
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // events name any zone

	"github.com/emersion/go-ical"
	"github.com/teambition/rrule-go"

	"github.com/nod/nod/internal/lazy"
)

//go:embed windows.txt
var windowsNames string

var (
	offsetName  = lazy.Compile(`(?i)^\(?(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?\)?(.*)$`)
	offsetValue = lazy.Compile(`^([+-])(\d\d)(\d\d)(?:\d\d)?$`)
)

// zone turns wall clocks, which are written as times in UTC, into instants.
type zone struct {
	location *time.Location
	// changes, in order, stand in for a location.
	changes []clockChange
	// doubt is the name of a zone that could only be guessed.
	doubt string
}

type clockChange struct {
	wall     time.Time
	from, to int
}

func (z *zone) instant(wall time.Time) time.Time {
	if z.location != nil {
		at := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), 0, z.location)
		return at.Add(max(wall.Sub(wallOf(at)), 0)) // a time that the clocks skip comes after the gap
	}
	offset := z.changes[0].from
	if i := sort.Search(len(z.changes), func(i int) bool { return z.changes[i].wall.After(wall) }); i > 0 {
		offset = z.changes[i-1].to
	}
	return wall.Add(-time.Duration(offset) * time.Second)
}

func (z *zone) wall(at time.Time) time.Time {
	if z.location != nil {
		return wallOf(at.In(z.location))
	}
	guess := at.UTC().Add(at.Sub(z.instant(at.UTC())))
	return guess.Add(at.Sub(z.instant(guess)))
}

func wallOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.UTC)
}

// zones are those of one file.
type zones struct {
	defined map[string]*ical.Component
	found   map[string]*zone
}

// named returns a zone. One that is not known is taken as home, and marked.
func (zs *zones) named(name string, home *time.Location) *zone {
	z, seen := zs.found[name]
	if !seen {
		z = zs.resolve(name)
		zs.found[name] = z
	}
	if z == nil {
		return &zone{location: home, doubt: name}
	}
	return z
}

func (zs *zones) resolve(name string) *zone {
	if location := locate(name); location != nil {
		return &zone{location: location}
	}
	if changes := changesOf(zs.defined[name]); len(changes) > 0 {
		return &zone{changes: changes}
	}
	// Some producers put their own path first: /example.org/2024/Europe/Berlin.
	if path := strings.Split(name, "/"); len(path) > 2 {
		if location := locate(strings.Join(path[len(path)-2:], "/")); location != nil {
			return &zone{location: location}
		}
	}
	m := offsetName.FindStringSubmatch(name)
	if m == nil {
		return nil
	}
	z := &zone{location: time.FixedZone(name, secondsOf(m))}
	if m[4] != "" { // cities follow, which may have summer time
		z.doubt = name
	}
	return z
}

func locate(name string) *time.Location {
	for line := range strings.Lines(windowsNames) {
		if windows, iana, _ := strings.Cut(line, "="); strings.EqualFold(windows, name) {
			name = strings.TrimSpace(iana)
			break
		}
	}
	if location, err := time.LoadLocation(name); err == nil && name != "" && name != "Local" {
		return location
	}
	return nil
}

func secondsOf(m []string) int {
	hours, _ := strconv.Atoi(m[2])
	minutes, _ := strconv.Atoi(m[3])
	if m[1] == "-" {
		return -hours*3600 - minutes*60
	}
	return hours*3600 + minutes*60
}

// changesOf works out a VTIMEZONE, or returns nil if it cannot.
func changesOf(definition *ical.Component) []clockChange {
	const firstYear, lastYear, most = 1970, 2100, 5000
	if definition == nil {
		return nil
	}
	var changes []clockChange
	for _, period := range definition.Children {
		from := offsetValue.FindStringSubmatch(textOf(period, ical.PropTimezoneOffsetFrom))
		to := offsetValue.FindStringSubmatch(textOf(period, ical.PropTimezoneOffsetTo))
		start, err := time.Parse(wallLayout, textOf(period, ical.PropDateTimeStart))
		if from == nil || to == nil || err != nil {
			return nil
		}
		walls := []time.Time{start}
		for _, prop := range listed(period, ical.PropRecurrenceDates) {
			if wall, err := time.Parse(wallLayout, prop.Value); err == nil {
				walls = append(walls, wall)
			}
		}
		if text := textOf(period, ical.PropRecurrenceRule); text != "" {
			option, err := rrule.StrToROption(text)
			if err != nil || option.Freq != rrule.YEARLY {
				return nil
			}
			option.Dtstart = start.AddDate(max(firstYear-start.Year(), 0), 0, 0)
			rule, err := rrule.NewRRule(*option)
			if err != nil {
				return nil
			}
			next := rule.Iterator()
			for wall, ok := next(); ok && wall.Year() < lastYear && len(walls) <= most; wall, ok = next() {
				walls = append(walls, wall)
			}
		}
		for _, wall := range walls {
			changes = append(changes, clockChange{wall, secondsOf(from), secondsOf(to)})
		}
		if len(changes) > most {
			return nil
		}
	}
	slices.SortStableFunc(changes, func(a, b clockChange) int { return a.wall.Compare(b.wall) })
	return changes
}

// define writes a VTIMEZONE from the clock changes of the year after a time.
func define(at time.Time) *ical.Component {
	definition := ical.NewComponent(ical.CompTimezone)
	definition.Props.SetText(ical.PropTimezoneID, at.Location().String())
	add := func(kind string, start, before, after time.Time) *ical.Component {
		period := ical.NewComponent(kind)
		setRaw(period, ical.PropDateTimeStart, start.Format(wallLayout))
		setRaw(period, ical.PropTimezoneOffsetFrom, before.Format("-0700"))
		setRaw(period, ical.PropTimezoneOffsetTo, after.Format("-0700"))
		definition.Children = append(definition.Children, period)
		return period
	}
	_, first := at.ZoneBounds()
	_, second := first.ZoneBounds()
	if first.IsZero() || second.IsZero() || second.After(at.AddDate(1, 1, 0)) {
		add(ical.CompTimezoneStandard, time.Unix(0, 0).UTC(), at, at)
		return definition
	}
	for _, change := range []time.Time{first, second} {
		before := change.Add(-time.Second)
		wall := wallOf(before).Add(time.Second)
		nth, kind := (wall.Day()+6)/7, ical.CompTimezoneStandard
		if wall.AddDate(0, 0, 7).Month() != wall.Month() || nth == 4 {
			nth = -1
		}
		if change.IsDST() {
			kind = ical.CompTimezoneDaylight
		}
		option := rrule.ROption{Freq: rrule.YEARLY, Bymonth: []int{int(wall.Month())}, Byweekday: []rrule.Weekday{weekdays[(wall.Weekday()+6)%7].Nth(nth)}}
		text := option.RRuleString()
		option.Dtstart = time.Date(1970, 1, 1, wall.Hour(), wall.Minute(), 0, 0, time.UTC)
		if rule, err := rrule.NewRRule(option); err == nil {
			setRaw(add(kind, rule.After(option.Dtstart, true), before, change), ical.PropRecurrenceRule, text)
		}
	}
	return definition
}

var weekdays = []rrule.Weekday{rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR, rrule.SA, rrule.SU}
