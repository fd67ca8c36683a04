package mailbox

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

const moreNumbers = `(?:\s*(?:,|，|、|和|&|and)\s*#?\d{1,2}\b)*`

var (
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	place    = lazy.Compile(`(?i)第\s*[\d一二两三四五六七八九十、，,和]+\s*(?:[封个条]|$)|(?:#|\bno\.? ?|\b(?:number|e?mails?|message|open|read|show|archive|delete|trash|mark|flag|star|to) |^\s*)\d{1,2}\b` + moreNumbers + `(?:$|[\s,，:：.!?])` +
		`|\b(?:\d{1,2}(?:st|nd|rd|th)|` + strings.Join(ordinals, "|") + `)\b(?:\s*$|\s*[,:.!?]|\s+(?:ones?|e?-?mails?|messages?|and|as|to|please|pls|says?|about)\b)`)
	placeNumber = lazy.Compile(`(?i)\d+|[一二两三四五六七八九十]+|` + strings.Join(ordinals, "|"))
)

// Places returns the numbers of list items that a text names, and the text without them.
func Places(text string) (places []int, rest string) {
	rest = place.ReplaceAllStringFunc(text, func(phrase string) string {
		for _, word := range placeNumber.FindAllString(phrase, -1) {
			n := slices.Index(ordinals, strings.ToLower(word)) + 1
			if value, size := numeral.Read(word); n == 0 && size > 0 {
				n = int(value.Num().Int64())
			}
			if n > 0 && !slices.Contains(places, n) {
				places = append(places, n)
			}
		}
		return " "
	})
	return places, rest
}

// Keywords returns the words and runs of Chinese in a request that could be of a sender or a subject.
func Keywords(text string) []string {
	var terms []string
	for _, span := range words.Addresses(text) {
		terms, text = append(terms, span.Text), strings.Replace(text, span.Text, " ", 1)
	}
	text = strings.NewReplacer("'s ", " ", "’s ", " ").Replace(text + " ")
	text = words.Remove(text, slices.Concat(locales.Words("mailbox.words.filler"), locales.Words("mailbox.words.latest")))
	var previous words.Span
	for _, span := range words.Split(text) {
		switch {
		case words.HasHan(span.Text) && words.HasHan(previous.Text) && previous.End == span.Start:
			terms[len(terms)-1] += span.Text
		case span.IsWord():
			terms = append(terms, strings.ToLower(span.Text))
		}
		previous = span
	}
	return terms
}

// pairs cuts runs of Chinese, which may be several words, into pairs of characters.
func pairs(terms []string) []string {
	var pieces []string
	for _, term := range terms {
		runes := []rune(term)
		if !words.HasHan(term) || len(runes) < 2 {
			pieces = append(pieces, term)
			continue
		}
		for i := range len(runes) - 1 {
			pieces = append(pieces, string(runes[i:i+2]))
		}
	}
	return pieces
}

// holds reports whether a text has a term. A short Latin term must begin a word; a longer one may be a plural.
func holds(text, term string) bool {
	const short = 4
	text, term = strings.ToLower(text), strings.ToLower(term)
	if term == "" || len(term) > short || words.HasHan(term) {
		return strings.Contains(text, strings.TrimSuffix(term, "s"))
	}
	return slices.ContainsFunc(words.Terms(text), func(word string) bool { return strings.HasPrefix(word, term) })
}

var lastDays = lazy.Compile(`(?i)\b(?:last|past) (\d{1,3}|\w+) (hour|day|week|month)s\b|\bpast (hour|day|week|month)\b|(?:最近|过去|这|近)([\d一二两三四五六七八九十几]+)个?(小时|天|周|星期|月)`)

// Period returns the past stretch of time that a text names, if any, and the phrase that names it.
func Period(text string, now time.Time) (since, before time.Time, phrase string) {
	const day = 24 * time.Hour
	if m := lastDays.FindStringSubmatch(text); m != nil {
		count := 3 // "few", 几
		if value, size := numeral.Read(m[1] + m[4]); size > 0 && value.IsInt() {
			count = int(min(value.Num().Int64(), 999))
		} else if m[3] != "" {
			count = 1
		}
		unit := map[string]time.Duration{"hour": time.Hour, "小时": time.Hour, "day": day, "天": day, "week": 7 * day, "周": 7 * day, "星期": 7 * day, "month": 30 * day, "月": 30 * day}
		return now.Add(-time.Duration(count) * unit[strings.ToLower(m[2]+m[3]+m[5])]), before, m[0]
	}
	for _, span := range when.Find(text, now) {
		reading, err := when.Parse(span.Text, now)
		if err != nil || reading.Repeat != "" || reading.End.IsZero() {
			continue
		}
		since, before = reading.Time, reading.End
		// A weekday or a date is read as the next one, and mail comes from the last.
		if ahead := since.Sub(now); ahead > 7*day {
			since, before = since.AddDate(-1, 0, 0), before.AddDate(-1, 0, 0)
		} else if ahead > 0 {
			since, before = since.AddDate(0, 0, -7), before.AddDate(0, 0, -7)
		}
		if words.HasAny(text, locales.Words("mailbox.words.since")) {
			before = time.Time{}
		}
		return since, before, span.Text
	}
	return since, before, ""
}
