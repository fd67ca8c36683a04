package watch

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const (
	day = 24 * time.Hour
	// morning is when a day is checked: before most people leave the house.
	morning = 7
	local   = "2006-01-02T15:04"
)

// plan is when a watch checks, and with which calls.
type plan struct {
	agenda.Timing
	Reads []tools.Request `json:"reads"`
	// Once ends the watch at its first alert, and Until at the latest. Begun reports that the time it is about has begun.
	Once  bool      `json:"once,omitempty"`
	Until time.Time `json:"until,omitzero"`
	Begun bool      `json:"begun,omitempty"`
}

// planOf works out the checks from the phrase that says when to check, and from the time that the reads are about.
func planOf(call tools.Call, spec tools.Spec, reads []tools.Request, phrase string) (p plan, err error) {
	p.Reads = reads
	param := ""
	if i := slices.IndexFunc(spec.Params, func(p tools.Param) bool { return p.Kind == tools.Time }); i >= 0 {
		param = spec.Params[i].Name
	}
	aboutPhrase, _ := agenda.Args(reads[0])[param].(string)
	about, aboutErr := when.Parse(aboutPhrase, call.Now)
	asked, askedErr := when.Parse(phrase, call.Now)
	switch {
	case phrase == "" && aboutErr != nil:
		p.Timing, err = agenda.ReadTime(call, repeatOf(spec.Every))
		return p, err
	case phrase == "":
		p, err = planFor(call, about)
	case askedErr == nil && asked.Repeat != "": // "tomorrow" is then meant anew on each check
		p.Timing, err = agenda.ReadTime(call, phrase)
		return p, err
	case askedErr == nil && !asked.HasClock && asked.Part == "":
		p, err = planFor(call, asked)
	case askedErr == nil && aboutErr == nil && !asked.HasDate:
		p.Timing, err = agenda.Revise(call.Caller, phrase, about, about.Moment(call.Now))
	default:
		p.Timing, err = agenda.ReadTime(call, phrase)
	}
	// The check comes on another day, so the reads get dates in the place of words.
	pinned := p.When.Format(time.DateOnly)
	if askedErr == nil && !asked.HasClock {
		pinned = iso(asked)
	}
	p.Reads, p.Once = slices.Clone(reads), true
	for i, read := range reads {
		if own, ok := agenda.Args(read)[param].(string); ok {
			if reading, err := when.Parse(own, call.Now); err == nil {
				pinned = iso(reading)
			}
		}
		if param != "" {
			p.Reads[i] = agenda.With(read, param, pinned)
		}
	}
	return p, err
}

func repeatOf(every time.Duration) string {
	if every >= day {
		return fmt.Sprintf("every day at %02d:00", morning)
	}
	return fmt.Sprintf("every %d minutes", int(cmp.Or(every, time.Hour).Minutes()))
}

// planFor checks a later day on its morning, and some later hours an hour before them.
// What has begun is checked hourly, and several days each morning, until they are over.
func planFor(call tools.Call, about when.Reading) (p plan, err error) {
	start, end := about.Time, cmp.Or(about.End, about.Time)
	first := start.Add(-time.Hour)
	if up := time.Date(start.Year(), start.Month(), start.Day(), morning, 0, 0, 0, start.Location()); !about.HasClock && first.Before(up) && up.Before(end) {
		first = up
	}
	severalDays := end.Sub(start) > day+time.Hour
	if first.After(call.Now) && !severalDays {
		p.Timing, err = agenda.ReadTime(call, first.Format(local))
		return p, err
	}
	every := time.Hour
	if severalDays {
		every = day
	}
	p.Timing, err = agenda.ReadTime(call, repeatOf(every))
	if p.Until, p.Begun = end, !first.After(call.Now); !p.Begun {
		p.When = first
	}
	return p, err
}

func iso(r when.Reading) string {
	switch {
	case r.End.IsZero():
		return r.Time.Format(local)
	case r.HasClock || r.Part != "":
		return r.Time.Format(local) + "/" + r.End.Format(local)
	}
	first, last := r.Time.Format(time.DateOnly), r.End.Add(-time.Nanosecond).Format(time.DateOnly)
	if first == last {
		return first
	}
	return first + "/" + last
}
