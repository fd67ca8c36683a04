package calendar

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// colleague is somebody who talks to Nod, and their zone; nil if that is not known.
type colleague struct {
	name string
	zone *time.Location
}

// colleagues returns the people that a text names, other than the caller, with their zones on a day.
func (o Options) colleagues(ctx context.Context, c tools.Caller, text string, on time.Time) ([]colleague, error) {
	type person struct{ ID, Name, Zone string }
	people, err := store.Read(ctx, o.Store, func(tx store.Tx) ([]person, error) { return store.List[person](tx, "person/") })
	var named []colleague
	for _, p := range people {
		first, _, _ := strings.Cut(p.Name, " ")
		if p.ID == c.Person || first == "" || !words.HasAny(text, []string{first}) {
			continue
		}
		profile, err := memory.LoadProfile(ctx, o.Store, p.ID)
		if err != nil {
			return nil, err
		}
		who := colleague{name: first}
		if zone, err := time.LoadLocation(cmp.Or(profile.Zone, p.Zone, "?")); err == nil {
			if who.zone = zone; profile.Trip != nil {
				who.zone = profile.Trip.ZoneAt(on, zone)
			}
		}
		named = append(named, who)
	}
	return named, err
}

func (p colleague) String() string { return p.name + "=" + p.zone.String() }

func colleaguesOf(pairs []string) []colleague {
	var people []colleague
	for _, pair := range pairs {
		name, zoneName, _ := strings.Cut(pair, "=")
		if zone, err := time.LoadLocation(zoneName); err == nil {
			people = append(people, colleague{name, zone})
		}
	}
	return people
}

// shiftsOf says, for each person, when a repeat that keeps to one zone's clock first comes at another time on theirs.
func shiftsOf(c tools.Caller, people []colleague, events []calendar.Event, kept *time.Location) string {
	gap := func(t time.Time, zone *time.Location) int {
		_, theirs := t.In(zone).Zone()
		_, ours := t.In(kept).Zone()
		return theirs - ours
	}
	var shifts []string
	for _, p := range people {
		if p.zone == nil {
			continue
		}
		same := func(e calendar.Event) bool { return gap(e.Start, p.zone) == gap(events[0].Start, p.zone) }
		i := slices.IndexFunc(events, func(e calendar.Event) bool { return !same(e) })
		if i < 0 {
			continue
		}
		day, clock := dayOf(c, events[i].Start), events[i].Start.In(p.zone).Format(clockLayout)
		if back := slices.IndexFunc(events[i:], same); back > 0 {
			shifts = append(shifts, c.Lang.T("create_event.shift_until", "Day", day, "Clock", clock, "Name", p.name, "Last", dayOf(c, events[i+back-1].Start)))
		} else {
			shifts = append(shifts, c.Lang.T("create_event.shift", "Day", day, "Clock", clock, "Name", p.name))
		}
	}
	return lines(shifts...)
}
