package stage

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/memory"
)

// Event is an event for the built-in calendar. When is a time phrase; with no end, it lasts an hour.
type Event struct {
	Title string `yaml:"title"`
	When  string `yaml:"when"`
}

// personID returns the id under which the bot keeps somebody's records.
func personID(person string) string {
	if person == Owner {
		return "owner"
	}
	return Platform + ":" + person
}

// Book puts events in the owner's calendar or, if one is named, a channel's.
func (s *Stage) Book(ctx context.Context, channel string, events ...Event) error {
	zone, err := time.LoadLocation(s.Options.Settings.Timezone)
	if err != nil {
		return err
	}
	now, owner := s.Clock.Now().In(zone), personID(Owner)
	if channel != "" {
		owner = "chat:" + Platform + ":" + channel + ":"
	}
	for _, e := range events {
		r, err := when.Parse(e.When, now)
		if err != nil {
			return err
		}
		d := calendar.Draft{UID: ids.Random(), Title: e.Title, Start: r.Time, End: r.End, AllDay: !r.HasClock, Rule: r.Repeat}
		if r.End.IsZero() {
			d.End = d.Start.Add(time.Hour)
		}
		writes, err := calendar.Open(s.App.Store, account.Calendar{Owner: owner}).Create(ctx, d, now)
		if err != nil {
			return err
		}
		if err := s.App.Store.Update(ctx, func(tx store.Tx) error { return tx.Put(writes[0].Key, writes[0].Value) }); err != nil {
			return err
		}
	}
	return nil
}

// Events returns what all the built-in calendars have in a time, in order.
func (s *Stage) Events(ctx context.Context, from, to time.Time) ([]calendar.Event, error) {
	records, err := Records[struct{ ICS string }](ctx, s, "calendar/")
	var events []calendar.Event
	for _, record := range records {
		f, err := calendar.Parse([]byte(record.ICS))
		if err != nil {
			return nil, err
		}
		events = append(events, f.Between(from, to).Events...)
	}
	slices.SortStableFunc(events, func(a, b calendar.Event) int { return a.Start.Compare(b.Start) })
	return events, err
}

// Meet makes somebody known to the bot, as living in a zone. Call it before they speak.
func (s *Stage) Meet(ctx context.Context, name, zone string) error {
	id := personID(strings.ToLower(name))
	return s.App.Store.Update(ctx, func(tx store.Tx) error {
		return errors.Join(
			store.Put(tx, "person/"+id, map[string]string{"id": id, "name": name}),
			store.Put(tx, memory.ProfileKey(id), memory.Profile{Zone: zone}))
	})
}
