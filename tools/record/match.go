package record

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
)

// subject is what a question is about.
type subject struct {
	// terms must each occur in a deed. An inner list holds ways to say the same.
	terms [][]string
	// to is the first word of a recipient's name.
	to    string
	times []when.Reading
}

// maxQuestion bounds what is read of a question, in characters.
const maxQuestion = 300

func subjectOf(question string, now time.Time) subject {
	var s subject
	question = words.Clip(question, maxQuestion)
	for _, span := range slices.Backward(when.Find(question, now)) {
		if reading, err := when.Parse(span.Text, now); err == nil && reading.Repeat == "" && reading.Duration == 0 {
			s.times = append(s.times, reading)
		}
		question = question[:span.Start] + " " + question[span.End:]
	}
	for _, kind := range list("kinds") {
		if same := list("kind." + kind); words.HasAny(question, same) {
			s.terms, question = append(s.terms, same), words.Remove(question, same)
		}
	}
	ignored := slices.Concat(list("outcome"), list("filler"), list("to"))
	own := func(text string) []string { return words.Terms(words.Remove(text, ignored)) }
	for _, term := range own(question) {
		s.terms = append(s.terms, []string{strings.TrimSuffix(term, "'s")})
	}
	for _, mark := range list("to") {
		if at, ok := words.Locate(question, mark); ok && len(own(question[at.End:])) > 0 {
			s.to = own(question[at.End:])[0]
		}
	}
	return s
}

// holds reports a phrase in a text. A longer word may have another ending there.
func holds(text, phrase string) bool {
	const stem = 4
	if words.HasAny(text, []string{phrase}) {
		return true
	}
	phrase = strings.TrimSuffix(phrase, "s")
	return utf8.RuneCountInString(phrase) >= stem && slices.ContainsFunc(words.Terms(text), func(term string) bool { return strings.HasPrefix(term, phrase) })
}

// fit returns how many of the subject's terms a deed has, and whether it is all that was asked about.
func (s subject) fit(d deed, now time.Time) (found int, whole bool) {
	for _, same := range s.terms {
		if slices.ContainsFunc(same, func(phrase string) bool { return holds(d.text, phrase) }) {
			found++
		}
	}
	reached := s.to == "" || d.to == "" || holds(d.to, s.to)
	return found, found == len(s.terms) && reached && !slices.ContainsFunc(s.times, func(r when.Reading) bool {
		return !falls(d.at, r, now) && !falls(d.run.Due, r, now)
	})
}

// falls reports whether a past time is the one that a phrase names. Phrases are read forwards, so "Friday" is the last one.
func falls(t time.Time, r when.Reading, now time.Time) bool {
	const week, near = 7 * 24 * time.Hour, 10
	if t.IsZero() {
		return false
	}
	t = t.In(now.Location())
	if apart := (t.Hour()-r.Time.Hour()+24)%12*60 + t.Minute() - r.Time.Minute(); r.HasClock && (apart < 0 || apart > near) {
		return false
	}
	switch {
	case !r.HasDate || t.Format(time.DateOnly) == r.Time.Format(time.DateOnly):
		return true
	case r.Time.After(now):
		return t.Weekday() == r.Time.Weekday() && now.Sub(t) < week || t.Month() == r.Time.Month() && t.Day() == r.Time.Day()
	}
	return !t.Before(r.Time) && t.Before(r.End)
}
