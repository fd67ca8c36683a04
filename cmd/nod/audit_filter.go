package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

func knownStatuses() string {
	names := make([]string, len(record.RunStatuses()))
	for i, status := range record.RunStatuses() {
		names[i] = string(status)
	}
	return strings.Join(names, ", ")
}

// filter reads the flags, but for the person, whom only the store knows.
func (a *audit) filter() (f record.Filter, err error) {
	f = record.Filter{Tool: strings.TrimSpace(a.tool), Variant: strings.TrimSpace(a.variant), Outward: a.outward}
	now := a.clock.Now().In(a.settings.Zone())
	if f.Since, _, err = pastSpan("--since", a.since, now); err != nil {
		return f, err
	}
	if _, f.Until, err = pastSpan("--until", a.until, now); err != nil {
		return f, err
	}
	if !f.Until.IsZero() && !f.Since.Before(f.Until) {
		return f, locales.Fail(nil, "audit.backwards", "Since", a.moment(f.Since), "Until", a.moment(f.Until))
	}
	if a.limit < 0 {
		return f, locales.Fail(nil, "audit.bad_limit", "Value", a.limit)
	}
	f.Status, err = statusNamed(a.status)
	return f, err
}

func statusNamed(text string) (record.Status, error) {
	if text = strings.TrimSpace(text); text == "" {
		return "", nil
	}
	for _, status := range record.RunStatuses() {
		named := func(lang locales.Lang) bool { return strings.EqualFold(text, lang.T("audit.status."+string(status))) }
		if strings.EqualFold(text, string(status)) || slices.ContainsFunc(locales.All(), named) {
			return status, nil
		}
	}
	return "", locales.Fail(nil, "audit.bad_status", "Value", quotable(text), "Known", knownStatuses())
}

// personNamed takes an id, or a name that only one person has.
func (a *audit) personNamed() (string, error) {
	text := strings.TrimSpace(a.person)
	if _, known := a.names[text]; known || text == "" {
		return text, nil
	}
	var all, fitting, found []string
	for _, id := range slices.Sorted(maps.Keys(a.names)) {
		if all = append(all, printable(a.who(id, ""))); strings.EqualFold(text, id) || words.Fold(text) == words.Fold(a.names[id]) {
			fitting, found = append(fitting, all[len(all)-1]), append(found, id)
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return "", locales.Fail(nil, "audit.which_person", "Value", quotable(text), "Known", strings.Join(fitting, ", "))
	case len(all) == 0:
		return text, nil
	}
	return "", locales.Fail(nil, "audit.no_person", "Value", quotable(text), "Known", words.Clip(strings.Join(all, ", "), 400))
}

// pastSpan reads a time as one in the past. For a day or a range, end is its exclusive end, and otherwise the same as start.
func pastSpan(flag, text string, now time.Time) (start, end time.Time, err error) {
	if text = strings.TrimSpace(text); text == "" {
		return start, end, nil
	}
	if t, err := time.Parse(time.RFC3339, strings.ToUpper(text)); err == nil {
		return t, t, nil
	}
	if t, ok := ago(text, now); ok {
		return t, t, nil
	}
	r, err := when.Parse(text, now)
	if err != nil || r.Repeat != "" {
		return start, end, locales.Fail(err, "audit.bad_time", "Flag", flag, "Value", quotable(text))
	}
	if !r.HasDate && !r.HasClock && r.Duration > 0 {
		return now.Add(-r.Duration), now.Add(-r.Duration), nil
	}
	if r = lastPassed(text, r, now); r.End.IsZero() {
		return r.Time, r.Time, nil
	}
	return r.Time, r.End, nil
}

// ago reads lengths such as "90m", "7d" and "2w3d".
func ago(text string, now time.Time) (time.Time, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	for _, unit := range []struct {
		mark string
		days int
	}{{"w", 7}, {"d", 1}} {
		number, rest, found := strings.Cut(text, unit.mark)
		if count, err := strconv.ParseUint(number, 10, 16); found && err == nil {
			now, text = now.AddDate(0, 0, -unit.days*int(count)), rest
		}
	}
	if text == "" {
		return now, true
	}
	length, err := time.ParseDuration(text)
	return now.Add(-length.Abs()), err == nil
}

// lastPassed turns the next "Monday", "5 March" or "9am" into the last one. What counts from today, such as "tomorrow", stays.
func lastPassed(text string, next when.Reading, now time.Time) when.Reading {
	if !next.Time.After(now) {
		return next
	}
	follows := func(days int) bool {
		r, err := when.Parse(text, now.AddDate(0, 0, days))
		return err == nil && r.Time.Equal(next.Time.AddDate(0, 0, days))
	}
	if next.HasDate && follows(-1) && follows(1) {
		return next
	}
	for _, earlier := range []time.Time{now.AddDate(0, 0, -1), now.AddDate(0, 0, -7), now.AddDate(0, -1, 0), now.AddDate(-1, 0, 0)} {
		if r, err := when.Parse(text, earlier); err == nil && !r.Time.After(now) {
			return r
		}
	}
	return next
}

func quotable(text string) string { return printable(words.Clip(text, 80)) }
