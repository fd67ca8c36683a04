package calendar

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	yes      = "yes"
	maxTitle = 200
)

type createArgs struct {
	Title  string `json:"title,omitempty" kind:"piece" help:"what the event is"`
	When   string `json:"when" kind:"time" help:"when it is, in the user's own words"`
	With   string `json:"with,omitempty" kind:"address" help:"who it is with: names or mail addresses, separated by commas"`
	Place  string `json:"place,omitempty" kind:"id"`
	Length string `json:"length,omitempty" kind:"id"`
	// Invite is "yes" where the people are to be mailed.
	Invite string `json:"invite,omitempty" kind:"id"`
	// Offered is the interval that When completes, and Zones lists who it was found for, as name=zone.
	Offered string   `json:"offered,omitempty" kind:"id"`
	Zones   []string `json:"zones,omitempty" kind:"id"`
}

type booked struct {
	Title string `json:"title"`
	// When is the start, as scripts expect it of any tool.
	When time.Time `json:"when"`
	calendar.Slot
	With     string       `json:"with,omitempty"`
	Place    string       `json:"place,omitempty"`
	Repeat   string       `json:"repeat,omitempty"`
	Phrase   string       `json:"phrase"`
	Reading  when.Reading `json:"reading"`
	UID      string       `json:"uid"`
	Warnings string       `json:"warnings,omitempty"`

	Organizer string             `json:"organizer,omitempty"`
	Guests    []string           `json:"guests,omitempty"`
	Learned   []contacts.Contact `json:"learned,omitempty"`
	Mail      *tools.Request     `json:"mail,omitempty"`
	Borrowed  bool               `json:"borrowed,omitempty"`
	// CallOff is the mail that takes the invitation back.
	CallOff *tools.Request `json:"call_off,omitempty"`
}

func (o Options) createTool() tools.Tool {
	return tools.New(tools.Definition[createArgs, booked]{
		Spec: tools.Spec{
			Name: createName, Description: "Put a meeting or another event in the calendar.", Effect: tools.Outward,
			Extract: extractEvent, Picks: pickTitle, Known: o.Contacts.Known,
		},
		Examples:   examplesOf(createName),
		Prepare:    o.prepareEvent,
		Preview:    func(c tools.Caller, b booked) string { return lines(b.describe(c), b.Warnings) },
		Also:       func(_ tools.Caller, b booked) *tools.Request { return b.Mail },
		Recipients: func(b booked) ([]string, bool) { return b.Guests, b.Borrowed },
		Run: func(ctx context.Context, call tools.Call, b booked) (tools.Result, error) {
			writes, err := o.open(call.Caller).Create(ctx, b.draft(call.Now), call.Now)
			return tools.Result{
				Card:   call.Lang.T("create_event.done", "What", b.describe(call.Caller)),
				Data:   tools.JSON(calendar.Event{UID: b.UID, Title: b.Title, Start: b.Start, End: b.End, AllDay: b.AllDay, Rule: b.Repeat, Attendees: b.Guests}),
				Writes: append(writes, o.Contacts.Keep(ctx, call.Caller, b.Learned)...),
				Revise: new(tools.Ask(moveName, moveArgs{ID: idOf(b.UID, b.Start)})),
				Undo:   new(tools.Ask(undoName, undoArgs{ID: idOf(b.UID, b.Start)})), UndoBoth: b.undoBoth(),
			}, unwritten(call.Caller, err)
		},
	})
}

func (o Options) prepareEvent(ctx context.Context, call tools.Call, args createArgs) (b booked, err error) {
	c := call.Caller
	b = booked{Title: words.OneLine(args.Title), With: words.OneLine(args.With), Place: words.OneLine(args.Place), Phrase: args.When, UID: call.Key + "@nod"}
	switch {
	case utf8.RuneCountInString(b.Title) > maxTitle:
		return b, &tools.Error{Code: tools.Invalid, Param: "title", Text: c.Lang.T("create_event.long_title", "Limit", maxTitle), Hint: "the title is too long"}
	case b.Title == "" && b.With != "":
		b.Title = c.Lang.T("create_event.meeting_with", "People", capital(b.With))
	case b.Title == "":
		b.Title = c.Lang.T("create_event.meeting")
	}
	var earlier booked
	_ = json.Unmarshal(call.Earlier, &earlier) // there may be none
	if err := b.setTime(c, args, earlier); err != nil {
		return b, err
	}
	if b.Warnings, err = o.warnings(ctx, c, b, args.Zones); err != nil {
		return b, err
	}
	if args.Invite == yes || earlier.Mail != nil || asksToMail(c.Message) && b.With != "" {
		err = o.invite(ctx, c, &b, args)
	}
	return b, err
}

func (b *booked) setTime(c tools.Caller, args createArgs, earlier booked) (err error) {
	length, _ := time.ParseDuration(args.Length)
	if offered, err := when.Parse(args.Offered, c.Now); err == nil && earlier.When.IsZero() {
		earlier.Slot = calendar.Slot{Start: offered.Time, End: offered.End}
		earlier.Phrase, earlier.Reading = args.Offered, readingOf(earlier.Slot, c.Now)
	}
	if !earlier.Start.IsZero() && !earlier.AllDay {
		length = earlier.End.Sub(earlier.Start)
	}
	b.Reading, err = when.Parse(args.When, c.Now)
	switch {
	case earlier.Start.IsZero():
	case earlier.Phrase == args.When:
		b.Reading, err = earlier.Reading, nil
	case err == nil && isLength(b.Reading):
		length, b.Reading = b.Reading.Duration, earlier.Reading
		b.Reading.End = time.Time{}
	default:
		b.Reading, err = when.Revise(args.When, earlier.Reading, c.Now)
	}
	if err != nil {
		return unreadable(c, args.When)
	}
	if b.Reading.Repeat != "" && b.Reading.HasClock && b.Reading.End.IsZero() && b.Reading.Duration > 0 {
		length = b.Reading.Duration
	}
	if length <= 0 {
		length = time.Hour
	}
	b.Slot, err = slotFor(c, b.Reading, length)
	b.When, b.Repeat = b.Start, b.Reading.Repeat
	if s := b.Reading.Series; s != nil && (s.Lunar || s.LeadDays > 0 || b.Repeat == "") {
		return unwritten(c, calendar.ErrRule)
	}
	return err
}

// draft sets the event in the zone whose clock its repeats follow.
func (b booked) draft(now time.Time) calendar.Draft {
	zone := now.Location()
	if named, err := time.LoadLocation(b.Reading.Zone); err == nil && b.Reading.Zone != "" && !b.AllDay {
		zone = named
	} else if b.Reading.NamedZone && !b.AllDay {
		zone = time.FixedZone(b.Reading.Zone, b.Reading.Offset)
	}
	return calendar.Draft{
		UID: b.UID, Title: b.Title, Place: b.Place, Start: b.Start.In(zone), End: b.End.In(zone), AllDay: b.AllDay,
		Rule: b.Repeat, Organizer: b.Organizer, Attendees: b.Guests,
	}
}

func (b booked) describe(c tools.Caller) string {
	at, with := zonedTimeOf(c, b.Slot), ""
	if b.Repeat != "" {
		repeat := when.DescribeRepeat(b.Reading, c.Lang)
		if b.AllDay { // the reading has an hour, as for a reminder
			repeat = strings.Replace(repeat, clockOf(c, b.Reading.Time), hoursOf(c, b.Slot), 1)
			repeat = strings.Replace(repeat, " at "+hoursOf(c, b.Slot), "", 1)
		}
		at = c.Lang.T("when.reading_with_repeat", "Time", at, "Repeat", repeat)
	}
	if !strings.Contains(strings.ToLower(b.Title), strings.ToLower(b.With)) {
		with = c.Lang.T("create_event.with", "People", b.With)
	}
	return lines(b.Title, at, b.Place, with)
}

// warnings names the clashes of the first weeks, and the clock changes that shift a repeat for somebody.
func (o Options) warnings(ctx context.Context, c tools.Caller, b booked, zones []string) (string, error) {
	const weeks = 8
	own, err := b.draft(c.Now).File()
	if err != nil {
		return "", unwritten(c, err)
	}
	from, until := b.Start.In(c.Now.Location()), b.End
	if b.Repeat != "" {
		until = until.AddDate(0, 0, 7*weeks)
	}
	book := o.open(c)
	l, err := book.Between(ctx, from, until)
	if book.ReadOnly() && err == nil {
		return "", unwritten(c, calendar.ErrReadOnly)
	}
	if err != nil {
		return "", unread(c, err)
	}
	var clashes []calendar.Event
	for _, e := range own.Between(from, until).Events {
		clashes = append(clashes, l.Clashes(e.Start, e.End)...)
	}
	clashes = slices.CompactFunc(clashes, func(a, b calendar.Event) bool { return a.UID == b.UID && a.Start.Equal(b.Start) })
	shifts := ""
	if b.Repeat != "" && !b.AllDay {
		people, err := o.colleagues(ctx, c, b.With, b.Start)
		if err != nil {
			return "", err
		}
		if len(zones) > 0 {
			people = colleaguesOf(zones)
		}
		shifts = shiftsOf(c, people, own.Between(from, from.AddDate(1, 0, 0)).Events, b.draft(c.Now).Start.Location())
	}
	return lines(clashesOf(c, clashes), shifts, doubtsOf(c, l)), nil
}
