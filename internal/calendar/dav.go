package calendar

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/emersion/go-ical"
	"github.com/emersion/go-webdav"
	"github.com/emersion/go-webdav/caldav"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/tools"
)

// dav is a CalDAV account. All its calendars are read, and the first that can be written takes new events.
type dav struct {
	link      *link
	client    *caldav.Client
	calendars []caldav.Calendar
}

func writable(c caldav.Calendar) bool { return !c.ReadOnly }

func (d *dav) readOnly() bool { return d.client != nil && !slices.ContainsFunc(d.calendars, writable) }

// discover finds the calendars from the address of one of them, of their user, or of the server.
func (d *dav) discover(ctx context.Context) (err error) {
	if len(d.calendars) > 0 {
		return nil
	}
	given := cmp.Or(d.link.address.Path, "/")
	for _, start := range []string{given, "/.well-known/caldav"} {
		address := *d.link.address
		address.Path, address.RawPath = start, ""
		client, failure := caldav.NewClient(d.link, address.String())
		if failure != nil {
			return ErrNotCalendar
		}
		d.client = client
		if d.calendars, failure = d.find(ctx, start); failure == nil {
			return nil
		}
		// A mistyped calendar must not turn into all the others.
		if err = cmp.Or(err, failure); given != "/" || errors.Is(failure, ErrLogin) {
			break
		}
	}
	return err
}

func (d *dav) find(ctx context.Context, start string) ([]caldav.Calendar, error) {
	if one, err := d.client.FindCalendar(ctx, start); err == nil && len(one.SupportedComponentSet) > 0 { // the library takes any collection for a calendar
		return []caldav.Calendar{*one}, nil
	}
	principal, err := d.client.FindCurrentUserPrincipal(ctx)
	if err != nil {
		return nil, err
	}
	home, err := d.client.FindCalendarHomeSet(ctx, principal)
	if err != nil {
		return nil, err
	}
	all, err := d.client.FindCalendars(ctx, home)
	all = slices.DeleteFunc(all, func(c caldav.Calendar) bool {
		return len(c.SupportedComponentSet) > 0 && !slices.Contains(c.SupportedComponentSet, ical.CompEvent)
	})
	if err != nil || len(all) == 0 {
		return nil, cmp.Or(err, ErrNotCalendar)
	}
	slices.SortFunc(all, func(a, b caldav.Calendar) int { return cmp.Compare(a.Path, b.Path) })
	return all, nil
}

func (d *dav) read(ctx context.Context, from, to time.Time) (_ *File, err error) {
	defer survive(&err)
	if err := d.discover(ctx); err != nil {
		if f, other := (feed{d.link}).read(ctx, from, to); other == nil { // not every feed's address ends in .ics
			return f, nil
		}
		return nil, err
	}
	filter := caldav.CompFilter{Name: ical.CompEvent}
	if !from.IsZero() { // the server may read an event's zone differently
		filter.Start, filter.End = from.Add(-2*day).UTC(), to.Add(2*day).UTC()
	}
	query := &caldav.CalendarQuery{
		CompRequest: caldav.CalendarCompRequest{Name: ical.CompCalendar, AllProps: true, AllComps: true},
		CompFilter:  caldav.CompFilter{Name: ical.CompCalendar, Comps: []caldav.CompFilter{filter}},
	}
	f := &File{}
	for _, c := range d.calendars {
		found, err := d.client.QueryCalendar(ctx, c.Path, query)
		if each, ok := err.(interface{ Unwrap() []error }); ok && found != nil {
			f.unreadable += len(each.Unwrap())
		} else if err != nil {
			return nil, err
		}
		for _, item := range found {
			for _, o := range group(item.Data.Children) {
				o.path, o.etag = item.Path, item.ETag
				f.objects = append(f.objects, o)
			}
		}
	}
	return f, nil
}

func (d *dav) write(ctx context.Context, o *object) (_ []tools.Write, err error) {
	if err := d.discover(ctx); err != nil {
		return nil, &NotSent{err}
	}
	if d.readOnly() {
		return nil, &NotSent{ErrReadOnly}
	}
	var options caldav.PutCalendarObjectOptions
	if o.path == "" {
		options.IfNoneMatch = "*"
		o.path = path.Join(d.calendars[slices.IndexFunc(d.calendars, writable)].Path, ids.Of(o.uid)+".ics")
	} else if o.etag != "" {
		options.IfMatch = webdav.ConditionalMatch(strconv.Quote(o.etag))
	}
	if len(o.parts()) == 0 {
		return nil, d.client.RemoveAll(ctx, o.path, &webdav.RemoveAllOptions{IfMatch: options.IfMatch})
	}
	_, err = d.client.PutCalendarObject(ctx, o.path, assemble(o), &options)
	return nil, err
}
