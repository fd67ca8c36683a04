package when

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// A clock is a time as it was said, which may leave the half of the day open.
type clock struct {
	set  bool
	bare bool // a number with nothing to show that it is a time
	// dotted, compact and han tell how a bare one was written: 4.30, 1630, 四.
	dotted, compact, han bool
	half                 half
	hour                 int
	past                 time.Duration // negative in "ten to five"
}

type half uint8

const (
	either half = iota
	am
	pm
	asWritten
)

// timeOfDay is a clock, a part of the day, or both.
type timeOfDay struct {
	clock
	part dayPart
}

// A dayPart is the name of a part of the day; "" is the whole day.
type dayPart string

const (
	dawn      dayPart = "dawn"
	morning   dayPart = "morning"
	noon      dayPart = "noon"
	afternoon dayPart = "afternoon"
	dusk      dayPart = "dusk"
	evening   dayPart = "evening"
	lateNight dayPart = "late_night"
)

// hours returns when the part begins and ends, and when a reminder in it comes.
func (p dayPart) hours() (from, to, usual time.Duration) {
	h := map[dayPart][3]time.Duration{
		"": {0, 24, 9}, dawn: {0, 6, 5}, morning: {6, 12, 8}, noon: {12, 14, 12},
		afternoon: {12, 18, 15}, dusk: {17, 19, 18}, evening: {18, 24, 20}, lateNight: {22, 24, 23},
	}[p]
	return h[0] * time.Hour, h[1] * time.Hour, h[2] * time.Hour
}

func exactly(wall time.Duration) timeOfDay {
	return timeOfDay{clock: clock{set: true, half: asWritten, hour: int(wall / time.Hour), past: wall % time.Hour}}
}

// walls returns the one or two times after midnight that t may mean, the earlier first.
// The small hours of a night belong to its evening, so they come out at 24 hours or more.
func (t timeOfDay) walls() ([]time.Duration, error) {
	if !t.set {
		_, _, usual := t.part.hours()
		return []time.Duration{usual}, nil
	}
	if t.hour > 24 || t.past >= time.Hour || t.half == am && t.hour > 12 {
		return nil, fmt.Errorf("%w: no such time of day", ErrImpossible)
	}
	options := []int{t.hour % 12, t.hour%12 + 12}
	switch {
	case t.hour > 12 || t.hour == 0 && t.half != pm:
		options = []int{t.hour}
	case t.half == am, t.half == asWritten && t.part == "" && t.hour < 12:
		options = options[:1]
	case t.half == pm, t.half == asWritten && t.part == "":
		options = options[1:]
	case t.hour == 12:
		options = []int{12, 24}
	}
	if t.part != "" {
		hour, ok := t.part.place(options)
		if !ok {
			return nil, fmt.Errorf("%w: the hour is not in that part of the day", ErrImpossible)
		}
		options = []int{hour}
	}
	walls := make([]time.Duration, len(options))
	for i, hour := range options {
		if walls[i] = time.Duration(hour)*time.Hour + t.past; walls[i] < 0 {
			walls[i] += day
		}
	}
	return walls, nil
}

// place picks the hour that people would count to this part of the day.
func (p dayPart) place(options []int) (int, bool) {
	reach := map[dayPart][2]int{
		dawn: {0, 8}, morning: {0, 12}, noon: {10, 15}, afternoon: {12, 23},
		dusk: {16, 21}, evening: {16, 29}, lateNight: {19, 29},
	}[p]
	for _, shift := range []int{0, 24, -24} {
		for _, hour := range options {
			if hour += shift; hour >= reach[0] && hour <= reach[1] {
				return hour, true
			}
		}
	}
	return 0, false
}

// usualWall picks for a day that was named: 7 to 11 is the morning, 12 to 6 the afternoon.
func usualWall(walls []time.Duration) time.Duration {
	if walls[0] >= 6*time.Hour+45*time.Minute {
		return walls[0]
	}
	return walls[len(walls)-1]
}

// nextWaking picks where no day was named: the first to come at which people are up.
// Whoever writes at night is up for the next two hours too.
func nextWaking(walls []time.Duration, now time.Time) time.Time {
	var next time.Time
	for d := dateOf(now) + 1; d >= dateOf(now)-1; d-- {
		for _, wall := range slices.Backward(walls) {
			t := d.at(wall, now.Location())
			if t.After(now) && (len(walls) == 1 || wall%day >= 6*time.Hour || t.Sub(now) <= 2*time.Hour) {
				next = t
			}
		}
	}
	return next
}

// nearestWall picks for a follow-up: the waking time that lies closest to the earlier one.
func nearestWall(walls []time.Duration, earlier time.Duration) time.Duration {
	if len(walls) == 2 && walls[0] < 5*time.Hour && earlier >= 7*time.Hour {
		return walls[1]
	}
	return slices.MinFunc(walls, func(a, b time.Duration) int { return cmp.Compare((a - earlier).Abs(), (b - earlier).Abs()) })
}

// wallAfter picks for the end of a range: the first to come after its start.
func wallAfter(walls []time.Duration, start time.Duration) time.Duration {
	for _, wall := range walls {
		if wall > start {
			return wall
		}
	}
	return walls[0] + day
}

// leading settles the start of a range by its end: the 2 of "2-4pm" is in the afternoon.
func (t timeOfDay) leading(end timeOfDay) timeOfDay {
	starts, err := t.walls()
	ends, endErr := end.walls()
	if err != nil || endErr != nil || len(starts) == 1 || !end.set || len(ends) > 1 {
		return t
	}
	if ends[0] < starts[0] && t.hour == 12 || starts[1] < ends[0] || ends[0] <= starts[0] {
		return exactly(starts[1] % day)
	}
	return exactly(starts[0])
}
