// Package calendar reads and changes calendars: the built-in one, CalDAV accounts and .ics feeds.
// It works out repeats and zones itself, because servers disagree about both.
package calendar

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/emersion/go-ical"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/textfile"
)

const (
	// MaxSize is the most that is read of a file, a feed or a server's answer, in bytes.
	MaxSize = 32 << 20
	// maxParts bounds the alarms of an event and the periods of a zone; maxHead, a line's parameters in bytes.
	maxParts = 1000
	maxHead  = 16 << 10
)

// Why a calendar could not be read or changed.
var (
	ErrNotCalendar = errors.New("no calendar is there")
	ErrTooLarge    = errors.New("the calendar is too large")
	ErrLogin       = errors.New("the login was refused")
	ErrRefused     = errors.New("the server refused")
	ErrReadOnly    = errors.New("the calendar is read-only")
	ErrChanged     = errors.New("the event has changed")
	ErrRule        = errors.New("the repeat cannot be written")
)

var folded = lazy.Compile(`(?:\r\n|\n|\r)[ \t]`)

// File is parsed iCalendar text.
type File struct {
	// Method is that of an invitation: REQUEST, CANCEL, REPLY. A plain calendar has none, or PUBLISH.
	Method     string
	objects    []*object
	unreadable int
}

// object is all that has one UID: an event, and the occurrences that differ from it.
type object struct {
	uid string
	// master is nil where only single occurrences were shared.
	master    *ical.Component
	overrides []*ical.Component
	zones     *zones
	// path and etag say where a server has it.
	path, etag string
}

// Parse reads iCalendar text. An event that cannot be read is left out, and counted in every Listing.
func Parse(data []byte) (*File, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	// Lines are folded by bytes, even inside a character; in UTF-16 the folds show only after decoding.
	text := folded.ReplaceAllString(textfile.Decode(folded.Get().ReplaceAll(data, nil)), "")
	f := &File{}
	var parts []*ical.Component
	var block []string
	var kind string
	begun, ended := false, false
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		name, value, _ := strings.Cut(strings.ToUpper(line[:min(len(line), 40)]), ":")
		switch value = strings.TrimSpace(value); {
		case value == ical.CompCalendar && (name == "BEGIN" || name == "END"):
			begun, ended = true, name == "END"
		case name == "BEGIN" && (value == ical.CompEvent || value == ical.CompTimezone):
			if kind == ical.CompEvent {
				f.unreadable++
			}
			kind, block = value, []string{name + ":" + value}
		case kind == "" && name == ical.PropMethod:
			f.Method = value
		case kind == "":
		case name == "END" && value == kind:
			if part, err := decode(append(block, name+":"+value)); err == nil {
				parts = append(parts, part)
			} else if kind == ical.CompEvent {
				f.unreadable++
			}
			kind = ""
		default:
			block = append(block, strings.TrimRight(line, " \t"))
		}
	}
	if !begun {
		return nil, ErrNotCalendar
	}
	if !ended || kind == ical.CompEvent { // it was cut short
		f.unreadable++
	}
	f.objects = group(parts)
	return f, nil
}

func decode(lines []string) (_ *ical.Component, err error) {
	defer survive(&err)
	parts := 0
	for _, line := range lines {
		if len(line) > 6 && strings.EqualFold(line[:6], "BEGIN:") {
			parts++
		}
		if parts > maxParts || headOf(line) > maxHead {
			return nil, ErrTooLarge
		}
	}
	whole, err := ical.NewDecoder(strings.NewReader("BEGIN:VCALENDAR\n" + strings.Join(lines, "\n") + "\nEND:VCALENDAR\n")).Decode()
	if err != nil {
		return nil, err
	}
	return whole.Children[0], nil
}

// headOf returns the length of a line before its value.
func headOf(line string) int {
	quoted := false
	for i := range len(line) {
		if quoted = quoted != (line[i] == '"'); line[i] == ':' && !quoted {
			return i
		}
	}
	return len(line)
}

// survive turns a panic into an error: go-ical panics on some malformed lines.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("malformed iCalendar: %v", cause)
	}
}

func group(parts []*ical.Component) []*object {
	known := &zones{defined: map[string]*ical.Component{}, found: map[string]*zone{}}
	byUID := map[string]*object{}
	var objects []*object
	for _, part := range parts {
		if part.Name == ical.CompTimezone {
			known.defined[textOf(part, ical.PropTimezoneID)] = part
		}
		if part.Name != ical.CompEvent {
			continue
		}
		uid, isOverride := textOf(part, ical.PropUID), part.Props.Get(ical.PropRecurrenceID) != nil
		o := byUID[uid]
		// Some feeds give different events one UID; only a later version takes an event's place.
		if o == nil || uid == "" || !isOverride && o.master != nil && sequenceOf(o.master) == sequenceOf(part) {
			o = &object{uid: uid, zones: known}
			byUID[uid], objects = o, append(objects, o)
		}
		if isOverride {
			o.overrides = append(o.overrides, part)
		} else if o.master == nil || sequenceOf(part) > sequenceOf(o.master) {
			o.master = part
		}
	}
	return objects
}

var unescape = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\N`, "\n", `\,`, ",", `\;`, ";")

// textOf keeps what follows a bare comma, which go-ical drops.
func textOf(c *ical.Component, name string) string {
	if prop := c.Props.Get(name); prop != nil {
		return strings.TrimSpace(unescape.Replace(prop.Value))
	}
	return ""
}

func sequenceOf(c *ical.Component) int {
	n, _ := strconv.Atoi(textOf(c, ical.PropSequence))
	return n
}
