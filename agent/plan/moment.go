package plan

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
)

// A message may name several times, of which one says when to act. The others are taken back, or are those of an occasion.

const localMinute = "2006-01-02T15:04"

var (
	retracting = lazy.Compile(`(?i)^(?:[\s,.…—，。-]*(?:(?:no|wait|actually|sorry|oops|scratch that|i meant?|make (?:it|that))\b|[哦噢啊呃哎]不对?|不对|说错了|算了|还是|改成))+[\s,，]*`)
	// eve is the day before an occasion. Its groups are the evening and the morning of that day.
	eve = lazy.Compile(`(?i)\b(?:on )?the (?:(night|evening)|(morning)|day) before\b|(?:提前一|[前头]一?)(晚)上?|[前头]一天的?|头天`)
	// beside is all that may stand between a bidding and its own time.
	beside = lazy.Compile(`(?i)^(?:\s|\b(?:please|pls|again|can|could|you|u|about (?:it|that))\b|的时候|左右|记得|别忘了|帮我|麻烦|你|再)*$`)
	bygone = lazy.Compile(`(?i)\b(?:since|was|were)\s+$`)
)

// meantTime returns the phrase that says when to act and the spans that make it, where that is not the first of a text's times.
func meantTime(text string, all []when.Span, now time.Time) (phrase string, used []words.Span) {
	if phrase, used = retracted(text, all, now); phrase != "" {
		return phrase, used
	}
	bidding := condition.Notifying.FindStringIndex(text)
	if bidding == nil {
		return "", nil
	}
	if phrase, used = onTheEve(text, all, now); phrase != "" {
		return phrase, used
	}
	i := ownTime(text, all, bidding)
	if i < 1 || all[i].Unclear || onlyJoint.MatchString(text[all[i-1].End:all[i].Start]) && !all[i-1].Unclear {
		return "", nil
	}
	own, _ := when.Parse(all[i].Text, now)
	occasion, err := when.Parse(all[i-1].Text, now)
	over := err != nil || bygone.MatchString(text[:all[i-1].Start]) || occasion.Moment(now).Before(now)
	switch {
	case own.HasDate && !own.HasClock && i+1 < len(all):
		return "", nil // its clock may follow
	case over || own.HasDate || !own.HasClock:
	case !occasion.HasClock:
		return "", nil // a day and a clock that stand apart
	default:
		// "Dentist tomorrow at 3, ping me at 2" is on the dentist's day.
		if r, err := when.Revise(all[i].Text, occasion, now); err == nil && r.Repeat == "" && r.Time.After(now) && !r.Time.After(occasion.Time) {
			return r.Time.Format(localMinute), []words.Span{all[i].Span}
		}
	}
	return all[i].Text, []words.Span{all[i].Span}
}

// ownTime returns the index of the time next to a bidding, or -1. It rather follows in English, and precedes in Chinese.
func ownTime(text string, all []when.Span, bidding []int) int {
	before := slices.IndexFunc(all, func(s when.Span) bool { return s.End <= bidding[0] && beside.MatchString(text[s.End:bidding[0]]) })
	after := slices.IndexFunc(all, func(s when.Span) bool { return s.Start >= bidding[1] && beside.MatchString(text[bidding[1]:s.Start]) })
	if after < 0 || before >= 0 && isHan(text[bidding[0]:]) {
		return before
	}
	return after
}

// retracted reads "at 3, no wait, 4".
func retracted(text string, all []when.Span, now time.Time) (string, []words.Span) {
	if len(all) == 0 {
		return "", nil
	}
	first := all[0]
	start := first.End + len(retracting.FindString(text[first.End:]))
	earlier, err := when.Parse(first.Text, now)
	if err != nil || start == first.End || strings.Trim(text[first.End:start], marks) == "还是" { // 还是 alone offers a choice
		return "", nil
	}
	second, ok := when.FindRevision(sentenceJoint.Split(text[start:], 2)[0], now)
	if !ok || second.Start > 0 || second.Unclear {
		return "", nil
	}
	used := cover(text, []words.Span{first.Span, {End: start + second.End}})
	r, err := when.Revise(second.Text, earlier, now)
	switch {
	case err != nil, earlier.Repeat != "":
		return "", nil
	case r.HasClock && r.Repeat == "" && r.End.IsZero():
		return r.Time.Format(localMinute), used
	}
	return second.Text, used
}

// onTheEve reads "my flight is on Friday, remind me the night before".
func onTheEve(text string, all []when.Span, now time.Time) (string, []words.Span) {
	m := eve.FindStringSubmatchIndex(text)
	if m == nil || len(all) == 0 || all[0].End > m[0] {
		return "", nil
	}
	occasion, err := when.Parse(all[0].Text, now)
	if err != nil || !occasion.HasDate || occasion.Repeat != "" {
		return "", nil
	}
	phrase, end := occasion.Time.AddDate(0, 0, -1).Format(time.DateOnly), m[1]
	switch {
	case m[2] >= 0 || m[6] >= 0:
		phrase += " evening"
	case m[4] >= 0:
		phrase += " morning"
	}
	if next := when.Find(text[end:], now); len(next) > 0 && strings.TrimSpace(text[end:][:next[0].Start]) == "" {
		phrase, end = phrase+" "+next[0].Text, end+next[0].End
	}
	if _, err := when.Parse(phrase, now); err != nil {
		return "", nil
	}
	return phrase, []words.Span{{Text: text[m[0]:end], Start: m[0], End: end}}
}
