package plan

import (
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
)

// form is how a stretch of a message stands to what is before it.
type form int

const (
	plainly form = iota
	referring
	filtering
	composing
	supposing
)

// stretch is one or more clauses of one form.
type stretch struct {
	form form
	text string
	reference
	// condition is that of a filter, or what decides between then and otherwise.
	condition, then, otherwise string
	unless                     bool
	// trailing reports a condition that follows its action, and so may as well be words to be sent.
	trailing bool
}

// stretchesOf takes a message apart by its function words alone.
func stretchesOf(message string) []stretch {
	before, supposed, ok := supposition(message)
	var all []stretch
	clauses := clausesOf(before)
	start, dictated := 0, false
	for i, clause := range clauses {
		joined := joinsOn.MatchString(before[:clause.Start])
		found := formsOf(clause.Text)
		if dictated && !joined || strings.Contains(before[:clause.Start], ": ") || strings.Contains(before[:clause.Start], "：") {
			found = nil
		}
		switch last := len(all) - 1; {
		case found != nil:
			all = append(all, found...)
			start = clause.Start + strings.LastIndex(clause.Text, found[len(found)-1].text)
		case i > 0 && (all[last].form == plainly || all[last].form == referring && continuesList(clause.Text)):
			if all[last].form == referring {
				all[last].after += before[clauses[i-1].End:clause.End]
			}
			all[last].text = before[start:clause.End]
		default:
			all, start = append(all, stretch{text: clause.Text}), clause.Start
		}
		dictated = found == nil && (dictated && !joined || dictating.MatchString(clause.Text))
	}
	if ok {
		all = append(all, supposed...)
	}
	return all
}

// continuesList reports the "Kim" of "mail it to Bo and Kim".
func continuesList(clause string) bool {
	text := strings.Trim(clause, marks)
	return !strings.Contains(text, " ") && !isHan(text)
}

// formsOf returns a clause's stretches, or nil if it is a plain one.
func formsOf(clause string) []stretch {
	if r, ok := referenceIn(clause); ok && (!writing.MatchString(tidy(clause)) || eachWord.MatchString(r.pointer) && !allWord.MatchString(r.pointer)) {
		return []stretch{{form: referring, text: clause, reference: r}}
	}
	if r, cond, ok := filterIn(clause); ok {
		return []stretch{{form: filtering, text: clause, reference: r, condition: cond}}
	}
	// Chinese needs no mark between two requests: 写成一段话发给…
	for _, at := range handsOnZH.FindAllStringIndex(clause, 3) {
		head, tail := clause[:at[0]], strings.TrimLeft(clause[at[0]:], "之后")
		r, ok := referenceIn(tail)
		switch {
		case !ok || head == "":
		case writing.MatchString(tidy(head)):
			return []stretch{{form: composing, text: head}, {form: referring, text: tail, reference: r}}
		case !strings.ContainsAny(head, "把将") && strings.ContainsAny(head, "查搜看算"):
			return []stretch{{text: head}, {form: referring, text: tail, reference: r}}
		}
	}
	if writing.MatchString(tidy(clause)) {
		return []stretch{{form: composing, text: clause}}
	}
	return nil
}

// supposition finds a message's first condition. It returns the text before it, and the stretches from there on.
func supposition(message string) (before string, from []stretch, ok bool) {
	clauses := clausesOf(message)
	for i, clause := range clauses {
		lead := message[:clause.Start]
		cue := condition.OutsideLinks(supposes, clause.Text)
		if cue == nil && i > 0 && suffixed.MatchString(clause.Text) || cue == nil && strings.Contains(clause.Text, "的话") {
			cue = []int{0, 0}
		}
		if cue == nil || insideQuotes(lead+clause.Text[:cue[0]]) || whether.MatchString(clause.Text[:cue[0]]) {
			continue
		}
		head, tail := tidy(clause.Text[:cue[0]]), strings.TrimSpace(message[clause.Start+cue[1]:])
		inDictation := i > 0 && dictating.MatchString(clauses[i-1].Text) && !joinsOn.MatchString(lead)
		if inDictation || strings.Contains(lead, ": ") || strings.Contains(lead, "：") || dictating.MatchString(head) {
			break
		}
		word := strings.ToLower(clause.Text[cue[0]:cue[1]])
		s := stretch{form: supposing, text: message[clause.Start:], unless: word == "unless" || word == "除非" && !strings.Contains(tail, "才")}
		if at := otherwise.FindStringIndex(tail); at != nil && at[0] > 0 {
			tail, s.otherwise = tail[:at[0]], tidy(tail[at[1]:])
		}
		if spans := when.Find(head, time.Now()); !isHan(word) && len(spans) == 1 && len(words.Terms(cut(head, []words.Span{spans[0].Span}))) == 0 {
			head, tail = "", head+" "+tail // "tomorrow if it rains"
		}
		switch at := condition.OutsideLinks(then, tail); {
		case head != "" && !isHan(word) && !strings.EqualFold(head, "but") && !joinsOn.MatchString(head):
			s.then, s.condition, s.trailing = head, tail, true
			if at != nil {
				s.condition = tail[:at[0]]
				from = stretchesOf(tail[at[1]:])
			}
		case at != nil:
			s.condition, s.then = tail[:at[0]], tail[at[1]:]
			if isHan(word) { // 明天要是下雨
				s.condition = head + s.condition
			}
		case i > 0 && head == "" && !startsAction(tail): // "…, unless it rains"
			s.then, s.condition, s.trailing, lead = clauses[i-1].Text, tail, true, message[:clauses[i-1].Start]
		default:
			s.condition, s.then = cutAtAction(tail)
			s.condition = head + s.condition
		}
		if s.condition, s.then = strings.Trim(s.condition, marks), tidy(s.then); s.condition == "" || s.then == "" || courtesy.MatchString(s.condition) {
			continue
		}
		// A new sentence, or an "also", is no longer under the condition.
		last := &s.then
		if s.otherwise != "" {
			last = &s.otherwise
		}
		if at := afterCondition.FindStringIndex(*last); at != nil && !strings.ContainsAny((*last)[:at[0]], ":：") {
			*last, from = (*last)[:at[0]], append(from, stretchesOf(strings.TrimLeft(joinsOnFirst.ReplaceAllString((*last)[at[0]:], ""), marks))...)
		}
		if n := len(clausesOf(lead)); n > 0 {
			before = lead[:clausesOf(lead)[n-1].End]
		}
		return before, append([]stretch{s}, from...), true
	}
	return message, nil, false
}

func startsAction(text string) bool {
	_, action := cutAtAction(text)
	return action != ""
}

// cutAtAction ends a condition that has no comma at the first verb of a request: "it rains add…".
func cutAtAction(text string) (cond, action string) {
	for _, at := range actionVerb.FindAllStringIndex(text, -1) {
		inAddress := slices.ContainsFunc(slices.Concat(words.Links(text), words.Addresses(text)), words.Span{Start: at[0], End: at[1]}.Overlaps)
		if at[0] > 0 && !inAddress && !nounNext.MatchString(text[:at[0]]) {
			return text[:at[0]], text[at[0]:]
		}
	}
	return text, ""
}
