package calendar

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/calendar"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Slots lie in working hours where they can, and otherwise as near as waking hours allow.
const (
	workStart, workEnd = 9 * time.Hour, 18 * time.Hour
	wakeStart, wakeEnd = 8 * time.Hour, 22 * time.Hour
	slotStep           = 30 * time.Minute
	maxOffers          = 3
	maxSlotDays        = 62
)

type slotArgs struct {
	When    string `json:"when,omitempty" kind:"time" help:"the day or days to look in; leave it out for the next week"`
	Request string `json:"request,omitempty" kind:"message" help:"how long, and the names of the people who must come"`
}

type slotSearch struct {
	From   time.Time     `json:"from"`
	To     time.Time     `json:"to"`
	Length time.Duration `json:"length"`
	// AnyHour reports that the person named the hours, which then need not be working ones.
	AnyHour bool   `json:"any_hour,omitempty"`
	With    string `json:"with,omitempty"`
	// Zones lists the people as name=zone, the caller first. Strangers are those whose zones are not known.
	Zones     []string `json:"zones"`
	Strangers []string `json:"strangers,omitempty"`
}

func (o Options) slotTool() tools.Tool {
	return tools.New(tools.Definition[slotArgs, slotSearch]{
		Spec:     tools.Spec{Name: slotName, Description: "Find a free time for a meeting, for one or several people.", Effect: tools.Read},
		Examples: examplesOf(slotName),
		Prepare:  o.prepareSlot,
		Run: func(ctx context.Context, call tools.Call, s slotSearch) (tools.Result, error) {
			l, err := o.between(ctx, call.Caller, s.From, s.To)
			if err != nil {
				return tools.Result{}, err
			}
			return s.result(call.Caller, l), nil
		},
	})
}

func (o Options) prepareSlot(ctx context.Context, call tools.Call, args slotArgs) (slotSearch, error) {
	c, said := call.Caller, timesIn(args.Request, call.Now)
	s := slotSearch{From: c.Now, To: clock.Midnight(c.Now).AddDate(0, 0, 8), Length: cmp.Or(said.length, time.Hour)}
	if args.When != "" && !readable(args.When, c.Now) {
		return s, unreadable(c, args.When)
	}
	for _, phrase := range []string{said.phrase, args.When} {
		switch r, err := when.Parse(phrase, c.Now); {
		case err != nil, phrase != said.phrase && said.phrase != "" && strings.Contains(said.phrase, phrase):
		case isLength(r):
			s.Length = r.Duration
		default:
			if !r.HasClock && r.Duration > 0 {
				s.Length = r.Duration
			}
			if s.From, s.To = stretchOf(r, c.Now); r.HasClock && r.End.IsZero() {
				s.From = r.Time
			}
			s.AnyHour = (r.HasClock || r.Part != "") && (sinceMidnight(s.From) >= workEnd-time.Hour || r.HasClock && !r.End.IsZero())
		}
	}
	if s.From.Before(c.Now) {
		s.From = c.Now
	}
	if last := s.From.AddDate(0, 0, maxSlotDays); s.To.After(last) {
		s.To = last
	}
	people, err := o.colleagues(ctx, c, said.rest, s.From)
	first, _, _ := strings.Cut(c.Name, " ")
	s.Zones = []string{colleague{first, c.Now.Location()}.String()}
	var names []string
	for _, p := range people {
		if names = append(names, p.name); p.zone == nil {
			s.Strangers = append(s.Strangers, p.name)
		} else {
			s.Zones = append(s.Zones, p.String())
		}
	}
	others := words.Remove(companyIn(said.rest), slices.Concat(names, locales.Words("calendars.words.joints"), []string{first}))
	if others = tidy(others); others != "" {
		names, s.Strangers = append(names, others), append(s.Strangers, others)
	}
	if !c.Private && len(names) > 0 { // somebody else may book it
		names = append([]string{first}, names...)
	}
	s.With = strings.Join(names, ", ")
	return s, err
}

func sinceMidnight(t time.Time) time.Duration {
	return time.Duration(t.Hour())*time.Hour + time.Duration(t.Minute())*time.Minute
}

type offer struct {
	calendar.Slot
	// strain grows with how far the slot lies outside people's working hours.
	strain float64
}

// offers returns the best free slots, apart from each other.
func (s slotSearch) offers(c tools.Caller, l calendar.Listing, people []colleague) []offer {
	var all []offer
	from := s.From.In(c.Now.Location())
	weekdaysOnly := s.To.Sub(s.From) > 3*24*time.Hour
	for at := from.Add(-sinceMidnight(from) % slotStep).Truncate(time.Minute); !at.Add(s.Length).After(s.To); at = at.Add(slotStep) {
		o := offer{Slot: calendar.Slot{Start: at, End: at.Add(s.Length)}}
		fits := !at.Before(from) && len(l.Clashes(o.Start, o.End)) == 0
		for i, p := range people {
			if i == 0 && s.AnyHour {
				continue
			}
			local := at.In(p.zone)
			start, end := sinceMidnight(local), sinceMidnight(local)+s.Length
			weekend := local.Weekday() == time.Saturday || local.Weekday() == time.Sunday
			fits = fits && start >= wakeStart && end <= wakeEnd && (!weekend || !weekdaysOnly)
			outside := (max(workStart-start, 0) + max(end-workEnd, 0)).Hours()
			o.strain += outside * outside
		}
		if fits {
			all = append(all, o)
		}
	}
	slices.SortStableFunc(all, func(a, b offer) int { return cmp.Compare(a.strain, b.strain) })
	var best []offer
	for _, o := range all {
		near := slices.ContainsFunc(best, func(b offer) bool { return o.Start.Sub(b.Start).Abs() < max(s.Length, 2*time.Hour) })
		if !near && len(best) < maxOffers && (o.strain == 0 || all[0].strain > 0) {
			best = append(best, o)
		}
	}
	return best
}

func (s slotSearch) result(c tools.Caller, l calendar.Listing) tools.Result {
	people := colleaguesOf(s.Zones)
	if len(people) == 0 { // the caller's zone has no name
		people = []colleague{{c.Name, c.Now.Location()}}
	}
	offers, length := s.offers(c, l, people), when.DescribeDuration(s.Length, c.Lang)
	card := []string{c.Lang.T("find_slot.found", "Length", length)}
	if len(offers) == 0 {
		card[0] = c.Lang.T("find_slot.none", "Length", length, "Days", daysOf(c, s.From, s.To))
	} else if offers[0].strain > 0 {
		card[0] = c.Lang.T("find_slot.strained", "Length", length)
	}
	result, slots := tools.Result{}, []calendar.Slot{}
	for _, o := range offers {
		slots, card = append(slots, o.Slot), append(card, "• "+clocksOf(c, o.Slot, people))
		book := tools.Ask(createName, createArgs{When: interval(o.Slot), Offered: interval(o.Slot), With: s.With, Zones: s.Zones})
		result.Buttons = append(result.Buttons, tools.Button{Label: c.Lang.T("find_slot.book", "When", when.Describe(o.Start, c.Now, c.Lang)), Request: book})
		if result.Revise == nil {
			result.Revise = &book
		}
	}
	if len(s.Strangers) > 0 {
		card = append(card, c.Lang.T("find_slot.strangers", "People", strings.Join(s.Strangers, ", ")))
	}
	if !c.Private {
		card = append(card, c.Lang.T("find_slot.only_shared"))
	} else if s.With != "" {
		card = append(card, c.Lang.T("find_slot.only_yours"))
	}
	result.Card, result.Data = lines(append(card, doubtsOf(c, l))...), tools.JSON(map[string]any{"slots": slots})
	return result
}

// clocksOf words a slot on everybody's clock.
func clocksOf(c tools.Caller, s calendar.Slot, people []colleague) string {
	var clocks []string
	for _, p := range people {
		local := s.Start.In(p.zone)
		clock := local.Format(clockLayout) + " " + cityOf(c, p.zone)
		if local.Day() != s.Start.In(c.Now.Location()).Day() {
			clock += " (" + when.DescribeDay(local, c.Now.In(p.zone), c.Lang) + ")"
		}
		if !slices.Contains(clocks, clock) {
			clocks = append(clocks, clock)
		}
	}
	if len(clocks) == 1 {
		return zonedTimeOf(c, s)
	}
	return dayOf(c, s.Start) + " " + strings.Join(clocks, " / ")
}
