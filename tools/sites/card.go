package sites

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/egress"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// cardRows and nameWidth keep a card on one phone screen.
	cardRows  = 8
	nameWidth = 44

	downMeasure     = "down"
	latencyMeasure  = "latency"
	expiringMeasure = "expiring"
)

var marks = map[state]string{down: "❌", unchecked: "❔", warned: "⚠️", fine: "✅"}

func (f survey) card(lang locales.Lang) string {
	var lines []string
	if len(f.Sites) > 1 {
		lines = append(lines, f.headline(lang))
	}
	shown := f.byUrgency()
	if len(shown) > cardRows {
		shown = slices.DeleteFunc(shown, func(s site) bool { return s.state(f.CheckedAt) == fine })
	}
	for _, s := range shown[:min(len(shown), cardRows)] {
		lines = append(lines, marks[s.state(f.CheckedAt)]+" "+s.line(lang, f.CheckedAt))
	}
	if len(shown) > cardRows {
		lines = append(lines, lang.T("check_sites.more", "Count", len(shown)-cardRows))
	}
	if len(f.Sites) == 1 && f.Sites[0].state(f.CheckedAt) == fine && !f.Sites[0].Expires.IsZero() {
		lines = append(lines, lang.T("check_sites.valid_until", "Date", f.Sites[0].endDate(f.CheckedAt)))
	}
	return strings.Join(append(lines, f.notes(lang)...), "\n")
}

// headline is the conclusion.
func (f survey) headline(lang locales.Lang) string {
	var parts []string
	switch total := len(f.Sites); {
	case total == 1:
		return f.Sites[0].line(lang, f.CheckedAt)
	case f.Down > 0:
		parts = append(parts, lang.T("check_sites.some_down", "Count", f.Down, "Total", total))
	case f.Up == total:
		parts = append(parts, lang.T("check_sites.all_up", "Total", total))
	case f.Up > 0:
		parts = append(parts, lang.T("check_sites.some_up", "Count", f.Up, "Total", total))
	}
	if f.NotChecked > 0 {
		parts = append(parts, lang.T("check_sites.some_unchecked", "Count", f.NotChecked))
	}
	ending := slices.DeleteFunc(slices.Clone(f.Sites), func(s site) bool { return !s.expiring(f.CheckedAt) || s.Expires.Before(f.CheckedAt) })
	if len(ending) > 0 {
		parts = append(parts, lang.T("check_sites.some_expiring", "Count", len(ending)))
	}
	return strings.Join(parts, lang.T("check_sites.between"))
}

// notes say how to have the first unchecked site checked, and what in the list was no address.
func (f survey) notes(lang locales.Lang) []string {
	var notes []string
	if i := slices.IndexFunc(f.Sites, func(s site) bool { return s.Up == nil }); i >= 0 {
		notes = append(notes, f.Sites[i].Error.Cure(lang, f.Sites[i].FailedAt))
	}
	return append(notes, f.note(lang)...)
}

func (s site) line(lang locales.Lang, now time.Time) string {
	key := "check_sites.is_up"
	if s.Up == nil {
		key = "check_sites.is_unchecked"
	} else if !*s.Up {
		key = "check_sites.is_down"
	}
	return lang.T(key, "Site", shortName(s.URL), "Detail", s.detail(lang, now))
}

func (s site) detail(lang locales.Lang, now time.Time) string {
	var parts []string
	switch {
	case s.Error == egress.TLS && !s.Expires.IsZero() && s.Expires.Before(now):
		return s.certificate(lang, now)
	case s.Error == badStatus:
		parts = append(parts, lang.T("check_sites.status", "Status", s.Status))
	case s.Error != "":
		parts = append(parts, s.Error.Cause(lang))
	case s.turnsAway():
		parts = append(parts, lang.T("check_sites.turned_away", "Status", s.Status))
	default:
		parts = append(parts, lang.T("check_sites.latency", "Value", *s.LatencyMS))
	}
	if s.expiring(now) {
		parts = append(parts, s.certificate(lang, now))
	}
	return strings.Join(parts, lang.T("check_sites.comma"))
}

func (s site) certificate(lang locales.Lang, now time.Time) string {
	switch left := s.Expires.Sub(now); {
	case left < 0:
		return lang.T("check_sites.expired", "Date", s.endDate(now))
	case left < day:
		return lang.T("check_sites.expires_now")
	default:
		return lang.T("check_sites.expires_in", "Count", int(left/day))
	}
}

func (s site) endDate(now time.Time) string {
	return s.Expires.In(now.Location()).Format(time.DateOnly)
}

// shortName keeps both ends of a long address, since those of one site differ at the end.
func shortName(address string) string {
	const tail = 14
	name := []rune(strings.TrimSuffix(strings.TrimPrefix(address, "https://"), "/"))
	if len(name) <= nameWidth {
		return string(name)
	}
	return string(name[:nameWidth-tail-1]) + "…" + string(name[len(name)-tail:])
}

func (f survey) readings(lang locales.Lang) []tools.Reading {
	var all []tools.Reading
	for _, s := range f.Sites {
		if s.Up == nil {
			continue
		}
		line := s.line(lang, f.CheckedAt)
		all = append(all, tools.Reading{Measure: downMeasure, Subject: s.URL, Holds: !*s.Up, Shown: line})
		if *s.Up {
			ms := float64(*s.LatencyMS)
			shown := lang.T("check_sites.answers_in", "Site", shortName(s.URL), "Value", *s.LatencyMS)
			all = append(all, tools.Reading{Measure: latencyMeasure, Subject: s.URL, Low: ms, High: ms, Shown: shown})
		}
		if !s.Expires.IsZero() {
			shown := lang.T("check_sites.about", "Site", shortName(s.URL), "Detail", s.certificate(lang, f.CheckedAt))
			all = append(all, tools.Reading{Measure: expiringMeasure, Subject: s.URL, Holds: s.expiring(f.CheckedAt), Shown: shown})
		}
	}
	return all
}
