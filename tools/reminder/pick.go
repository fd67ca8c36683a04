package reminder

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

// maxChoices keeps a question to one screen.
const maxChoices = 6

var (
	exception = lazy.Compile(`(?i)\b(?:except|but|apart from|other than|besides)\b(.*)|除了(.*?)(?:以外|之外|[,，]|其他|别的|都|全|$)|[,，]([^,，]*)(?:除外|照常|不动|留着)`)
	position  = lazy.Compile(`(?i)(?:#|\bno\.? ?|\bnumber |第)([1-9]\d?)|\b([1-9]\d?)(?:st|nd|rd|th) one\b|^\D+ ([1-9]\d?)$`)
)

// selection is the entries that some words name.
type selection struct {
	entries []schedule.Entry
	// all reports that every one is meant; otherwise one of them is. unsure reports that the words name none in particular.
	all, unsure bool
	// during is a day or days that the words name, if any.
	during *schedule.Skip
}

// choose returns the entries that an id or some words name. With timed, a time in the words narrows them.
func choose(ctx context.Context, s store.Store, c tools.Caller, id, which string, timed bool) (selection, error) {
	if id != "" {
		entry, err := agenda.Load(ctx, s, c, id)
		return selection{entries: []schedule.Entry{entry}}, err
	}
	entries, err := agenda.All(ctx, s, c)
	if err == nil && len(entries) == 0 {
		err = &tools.Error{Code: tools.Failed, Text: c.Lang.T("list_reminders.none"), Hint: "there are no reminders"}
	}
	return pick(entries, which, c.Now, timed), err
}

func pick(entries []schedule.Entry, text string, now time.Time, timed bool) selection {
	const maxWhich = 200
	text = words.Clip(text, maxWhich)
	if m := exception.FindStringSubmatch(text); m != nil {
		spared := best(entries, m[1]+m[2]+m[3], true)
		if len(spared) == 0 {
			return selection{entries: entries, unsure: true}
		}
		text = strings.Replace(text, m[0], " all ", 1)
		entries = slices.DeleteFunc(slices.Clone(entries), func(e schedule.Entry) bool {
			return slices.ContainsFunc(spared, func(other schedule.Entry) bool { return other.ID == e.ID })
		})
	}
	chosen := selection{entries: entries, all: words.HasAny(text, locales.Words("reminder.words.all"))}
	narrowed := false
	for _, span := range when.Find(text, now) {
		text = strings.Replace(text, span.Text, " ", 1)
		if reading, err := when.Parse(span.Text, now); err == nil && timed && !narrowed {
			chosen.entries, narrowed = slices.DeleteFunc(slices.Clone(entries), func(e schedule.Entry) bool { return !comesAt(e, reading, now) }), true
			if reading.HasDate && reading.Repeat == "" {
				chosen.during = new(stretchOf(reading))
			}
		}
	}
	if n := positionIn(text); n > 0 && n <= len(entries) && !narrowed && len(best(entries, text, false)) == 0 {
		return selection{entries: entries[n-1 : n]}
	}
	if found := best(chosen.entries, text, false); len(found) > 0 {
		chosen.entries = found
		return chosen
	}
	// Words that no entry has may name something that is not there, so nothing is done on a guess.
	chosen.unsure = len(content(text)) > 0
	if found := best(chosen.entries, text, true); len(found) > 0 {
		chosen.entries = found
	}
	return chosen
}

func positionIn(text string) int {
	if m := position.FindStringSubmatch(strings.TrimSpace(text)); m != nil {
		n, _ := strconv.Atoi(m[1] + m[2] + m[3])
		return n
	}
	for n := 1; n <= 5; n++ {
		if words.HasAny(text, locales.Words("reminder.words.place_"+strconv.Itoa(n))) {
			return n
		}
	}
	return 0
}

// content returns a text's words that could be those of an entry: English stems and Chinese characters.
func content(text string) []string {
	const stem = 5
	for _, key := range []string{string(schedule.Reminder), string(schedule.Task), string(schedule.Watch), "skip", "all", "filler"} {
		text = without(text, "reminder.words."+key)
	}
	terms := words.Terms(text)
	for i, term := range terms {
		if runes := []rune(strings.TrimSuffix(term, "s")); len(runes) > 0 {
			terms[i] = string(runes[:min(stem, len(runes))])
		}
	}
	return terms
}

// without removes the phrases of a list in locales from a text.
func without(text, key string) string { return words.Remove(text, locales.Words(key)) }

// best returns the entries that share most with a text, if they share half of its words or two.
// With byKind, the words for an entry's kind count too.
func best(entries []schedule.Entry, text string, byKind bool) []schedule.Entry {
	wanted := slices.Compact(slices.Sorted(slices.Values(content(text))))
	kinds := map[schedule.Kind]bool{}
	for _, kind := range []schedule.Kind{schedule.Reminder, schedule.Task, schedule.Watch} {
		kinds[kind] = byKind && words.HasAny(text, locales.Words("reminder.words."+string(kind)))
	}
	var found []schedule.Entry
	top := 0
	for _, e := range entries {
		own, score := strings.Join(words.Terms(e.Text+" "+e.Topic), " "), 0
		for _, word := range wanted {
			if strings.Contains(" "+own, " "+word) {
				score += 2
			}
		}
		if score < min(len(wanted), 4) && !namesSubject(wanted, e) {
			score = 0
		}
		if kinds[e.Kind] {
			score++
		}
		if score > top {
			found, top = nil, score
		}
		if score == top && score > 0 {
			found = append(found, e)
		}
	}
	return found
}

// namesSubject reports words that hold all that an entry is about, if not what is to be done with that.
func namesSubject(wanted []string, e schedule.Entry) bool {
	subject := content(without(e.Text, "reminder.words.doing"))
	return len(subject) > 0 && !slices.ContainsFunc(subject, func(word string) bool { return !slices.Contains(wanted, word) })
}

// stretchOf returns the time that a reading covers; for an instant, its minute.
func stretchOf(r when.Reading) schedule.Skip {
	if r.End.IsZero() {
		return schedule.Skip{From: r.Time, Until: r.Time.Add(time.Minute)}
	}
	return schedule.Skip{From: r.Time, Until: r.End}
}

// within returns an entry's first occurrence in a stretch of time.
func within(e schedule.Entry, stretch schedule.Skip) (time.Time, bool) {
	next, ok := e.Next, true
	if next.Before(stretch.From) && e.When.Repeat != "" {
		next, ok = e.After(stretch.From.Add(-time.Nanosecond))
	}
	return next, ok && !next.Before(stretch.From) && next.Before(stretch.Until)
}

func comesAt(e schedule.Entry, r when.Reading, now time.Time) bool {
	switch next := e.Next.In(now.Location()); {
	case r.Repeat != "":
		return e.When.Repeat != ""
	case r.HasClock && !r.HasDate: // "the 7 o'clock one" may be morning or evening
		return next.Hour()%12 == r.Time.Hour()%12 && next.Minute() == r.Time.Minute()
	}
	_, ok := within(e, stretchOf(r))
	return ok
}

// settled reports a selection that needs no question.
func (s selection) settled() bool {
	return len(s.entries) > 0 && !s.unsure && (s.all || len(s.entries) == 1)
}

// question asks which entry is meant, with a button for each of the first few.
func (s selection) question(c tools.Caller, call func(id string) tools.Request) error {
	if len(s.entries) == 0 {
		return &tools.Error{Code: tools.Failed, Text: c.Lang.T("reminder.no_match"), Hint: "no reminder matches"}
	}
	key := "reminder.which"
	if s.unsure {
		key = "reminder.which_unsure"
	}
	question := &tools.Error{Code: tools.Missing, Param: "which", Text: c.Lang.T(key), Hint: "ask which one is meant"}
	for _, e := range s.entries[:min(len(s.entries), maxChoices)] {
		label := words.Clip(e.Text, 24) + " · " + when.Describe(e.Next, c.Now, c.Lang)
		question.Choices = append(question.Choices, tools.Button{Label: label, Request: call(e.ID)})
	}
	return question
}
