// Package calendar holds the tools that look at a calendar, find a time in it and change it. None needs the model.
package calendar

import (
	"context"
	"embed"
	"errors"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
	"github.com/nod/nod/tools/internal/gist"
)

const (
	checkName  = "check_calendar"
	slotName   = "find_slot"
	createName = "create_event"
	moveName   = agenda.MoveEventTool
	cancelName = agenda.CancelEventTool
)

//go:embed examples
var examples embed.FS

var examplesOf = gist.Examples(examples)

// Options are what the tools work with.
type Options struct {
	Store    store.Store
	Accounts *account.Book
	Contacts *contacts.Book
}

// New returns the calendar tools.
func New(o Options) []tools.Tool {
	return []tools.Tool{o.checkTool(), o.createTool(), o.slotTool(), o.moveTool(), o.cancelTool(), o.severalTool(), o.undoTool()}
}

func (o Options) open(c tools.Caller) *calendar.Calendar {
	return calendar.Open(o.Store, o.Accounts.Calendar(c))
}

func (o Options) between(ctx context.Context, c tools.Caller, from, to time.Time) (calendar.Listing, error) {
	l, err := o.open(c).Between(ctx, from.In(c.Now.Location()), to)
	return l, unread(c, err)
}

// outside reports events that somebody else may have worded.
func (o Options) outside(c tools.Caller, events []calendar.Event) bool {
	return len(events) > 0 && (!c.Private || o.Accounts.Calendar(c).URL != "")
}

// causeOf words a failure, and reports whether it is a plain refusal.
func causeOf(c tools.Caller, err error) (string, bool) {
	for known, key := range map[error]string{
		calendar.ErrLogin: "calendars.cause.login", calendar.ErrNotCalendar: "calendars.cause.not_found", calendar.ErrTooLarge: "calendars.cause.too_large",
		calendar.ErrRefused: "calendars.cause.refused", calendar.ErrReadOnly: "calendars.cause.read_only",
		calendar.ErrChanged: "calendars.cause.changed", calendar.ErrRule: "calendars.cause.rule",
	} {
		if errors.Is(err, known) {
			return c.Lang.T(key), true
		}
	}
	return c.Lang.T("calendars.cause.unreachable"), false
}

func unread(c tools.Caller, err error) error {
	if err == nil {
		return nil
	}
	cause, refused := causeOf(c, err)
	failure := &tools.Error{Code: tools.Temporary, Text: c.Lang.T("calendars.unread", "Cause", cause), Err: err,
		Hint: "the calendar could not be read; do not say that the user is free"}
	if refused {
		failure.Code = tools.Failed
	}
	return failure
}

func unwritten(c tools.Caller, err error) error {
	if err == nil {
		return nil
	}
	cause, refused := causeOf(c, err)
	if _, early := errors.AsType[*calendar.NotSent](err); early || refused {
		return &tools.Error{Code: tools.Failed, Text: c.Lang.T("calendars.unchanged", "Cause", cause), Hint: "the calendar was not changed", Err: err}
	}
	return &tools.Error{Code: tools.Unknown, Text: c.Lang.T("calendars.unknown"), Hint: "the calendar may have been changed", Err: err}
}
