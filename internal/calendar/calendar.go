package calendar

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// source is where a calendar is kept.
type source interface {
	// read returns at least what lies between two times, and everything if they are zero.
	read(ctx context.Context, from, to time.Time) (*File, error)
	// write saves an object, or removes one with no parts. What belongs in Nod's own store is returned, not written.
	write(ctx context.Context, o *object) ([]tools.Write, error)
	readOnly() bool
}

// Calendar is one owner's calendar, for the length of one call.
type Calendar struct{ source source }

// Slot is the time of an event.
type Slot struct {
	Start  time.Time `json:"start"`
	End    time.Time `json:"end"`
	AllDay bool      `json:"all_day,omitempty"`
}

// Open returns an account's calendar. It reads nothing yet.
func Open(s store.Store, a account.Calendar) *Calendar {
	address, err := url.Parse(a.URL)
	switch {
	case a.URL == "":
		return &Calendar{builtIn{s, a.Owner}}
	case err != nil || address.Host == "" || address.Scheme == "file":
		return &Calendar{feedFile(strings.TrimPrefix(a.URL, "file://"))}
	}
	link := newLink(address, a)
	if strings.HasPrefix(address.Scheme, "webcal") || strings.HasSuffix(strings.ToLower(address.Path), ".ics") {
		return &Calendar{feed{link}}
	}
	return &Calendar{&dav{link: link}}
}

// ReadOnly reports a calendar that takes no new events. For an address it may be known only after a read.
func (c *Calendar) ReadOnly() bool { return c.source.readOnly() }

// Between returns the occurrences in a time that are not cancelled, in from's zone.
func (c *Calendar) Between(ctx context.Context, from, to time.Time) (Listing, error) {
	f, err := c.source.read(ctx, from, to)
	if err != nil {
		return Listing{}, err
	}
	l := f.Between(from, to)
	l.Events = slices.DeleteFunc(l.Events, func(e Event) bool { return e.Cancelled })
	return l, nil
}

// Export returns the whole calendar as iCalendar text, and how many events are in it and were left out.
func (c *Calendar) Export(ctx context.Context) (text string, events, unreadable int, err error) {
	f, err := c.source.read(ctx, time.Time{}, time.Time{})
	if err != nil {
		return "", 0, 0, err
	}
	all := len(f.objects)
	objects := slices.DeleteFunc(f.objects, func(o *object) bool {
		_, err := encode(assemble(o))
		return err != nil
	})
	if len(objects) > 0 {
		text, err = encode(assemble(objects...))
	}
	return text, len(objects), f.unreadable + all - len(objects), err
}

// Create adds an event. Here and in the other changes, the caller must commit the writes.
func (c *Calendar) Create(ctx context.Context, d Draft, now time.Time) ([]tools.Write, error) {
	o, err := d.object(now)
	if err != nil {
		return nil, err
	}
	o.mute()
	return c.source.write(ctx, o)
}

// Cancel removes an occurrence and, with series, all that follow it.
func (c *Calendar) Cancel(ctx context.Context, e Event, series bool, now time.Time) ([]tools.Write, error) {
	return c.change(ctx, e, now, func(x edit) error {
		if series && x.event.Repeats {
			return x.cancelOnward()
		}
		x.cancelOne()
		return nil
	})
}

// Move gives an occurrence another time or, with series, shifts them all by as much.
func (c *Calendar) Move(ctx context.Context, e Event, series bool, to Slot, now time.Time) ([]tools.Write, error) {
	return c.change(ctx, e, now, func(x edit) error {
		if series && x.event.Repeats {
			return x.moveAll(to)
		}
		x.moveOne(to)
		return nil
	})
}

// change applies an edit to the event as it is now, unless it is no longer the one that was shown.
func (c *Calendar) change(ctx context.Context, e Event, now time.Time, apply func(edit) error) ([]tools.Write, error) {
	from, to := e.Start.In(now.Location()), e.End.Add(time.Second)
	f, err := c.source.read(ctx, from, to)
	if err != nil {
		return nil, &NotSent{err}
	}
	for _, o := range f.objects {
		if o.uid != e.UID {
			continue
		}
		events, _ := o.between(from, to)
		for _, current := range events {
			if !current.Start.Equal(e.Start) || current.Occurrence != e.Occurrence || current.Title != e.Title || current.Repeats != e.Repeats {
				continue
			}
			if err := apply(o.edit(current, now.Location())); err != nil {
				return nil, &NotSent{err}
			}
			o.touch(now)
			return c.source.write(ctx, o)
		}
	}
	return nil, &NotSent{ErrChanged}
}

// NotSent is the failure of a change before anything was written.
type NotSent struct{ Err error }

func (e *NotSent) Error() string { return e.Err.Error() }
func (e *NotSent) Unwrap() error { return e.Err }
