package plan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// looseEnd is a verb or a particle at an end of a Chinese text, where no name has one.
var looseEnd = lazy.Compile(`^[看瞅瞧问搜说报去到在飞想要给帮我你的]|[的了呢吗啊呀呗啥不没有是]$`)

var (
	towards    = lazy.Compile(`(?i)\b(?:in|(?:ing|off|trip|go) to) $`)
	clauseOver = lazy.Compile(`^\s*(?:$|[,.?!])`)
)

// couldName reports whether a text is short, and free of the words that requests are made of.
func (b phrasebook) couldName(text string) bool {
	const maxWords, maxCharacters = 4, 8
	tokens := words.Split(text)
	if len(tokens) == 0 || !tokens[0].IsWord() || !tokens[len(tokens)-1].IsWord() || strings.ContainsAny(text, "?？!！。，;；:：\n") {
		return false
	}
	if slices.ContainsFunc(tokens, func(t words.Span) bool { return isHan(t.Text) }) {
		return len(tokens) > 1 && len(tokens) <= maxCharacters && !looseEnd.MatchString(text) && !slices.ContainsFunc(units(text), func(u string) bool { return b.common[u] })
	}
	// Capitals vouch for a common word in a longer name: "New York", "Salem OR".
	plain := func(t words.Span) bool {
		return b.common[words.Fold(t.Text)] && (len(tokens) == 1 || !unicode.IsUpper([]rune(t.Text)[0]))
	}
	uncommon := slices.ContainsFunc(units(text), func(u string) bool { return !b.common[u] })
	return uncommon && len(words.Terms(text)) <= maxWords && !plain(tokens[0]) && !plain(tokens[len(tokens)-1])
}

// names returns the stretches of a text that could be one name, and reports whether
// they are set off as names are. If any is, only those are returned.
func (b phrasebook) names(spec tools.Spec, param tools.Param, text string) (found []words.Span, setOff bool) {
	d := b.idioms[spec.Name]
	all := pieces(text, maxName, func(piece string) bool {
		// Chinese has no spaces, so the character that leads up to a name looks like its first.
		ledIn := utf8.RuneCountInString(piece) > 2 && isHan(piece) && d.openers[param.Name][string([]rune(piece)[0])]
		return b.couldName(piece) && !ledIn && (spec.Combine == nil || !listJoint.MatchString(piece))
	})
	found = slices.DeleteFunc(slices.Clone(all), func(name words.Span) bool { return !d.setsOff(param.Name, text, name) })
	// Where a name has its capitals, a lower-case word after it is no part of it.
	found = slices.DeleteFunc(found, func(name words.Span) bool {
		own := words.Split(name.Text)
		return isCapital(name.Text) && unicode.IsLower([]rune(own[len(own)-1].Text)[0]) && len([]rune(own[len(own)-1].Text)) > 2
	})
	if len(found) == 0 {
		return all, false
	}
	return found, true
}

// setsOff reports whether a stretch stands as a name does: after the right word, with a
// capital, or, in Chinese, between the right characters.
func (d idiom) setsOff(param, text string, name words.Span) bool {
	before, after := text[:name.Start], text[name.End:]
	if isHan(name.Text) {
		return (d.opens(param, before) || endsInJoint.MatchString(before)) && (d.closes(param, after) || startsWithJoint.MatchString(after))
	}
	terms := words.Terms(before)
	return len(terms) > 0 && (isCapital(name.Text) && !sentenceEnd.MatchString(before) || d.openers[param][terms[len(terms)-1]])
}

func isCapital(text string) bool { return unicode.IsUpper([]rune(text)[0]) }

// matchName takes the one name that a text sets off, or its one list of names. Lower-case words are left to the model,
// except for one word between "in" or "to" and the end of its clause.
func (b phrasebook) matchName(spec tools.Spec, param tools.Param, text string) (match, bool) {
	for _, clause := range sentenceJoint.Split(text, maxClauses) {
		// A clause that is worded as an example says it all: the others only comment on it.
		if m, ok := b.match(spec, clause); ok && m.param == param.Name && m.size > 1 && isHan(m.value) {
			return m, true
		}
	}
	all, setOff := b.names(spec, param, text)
	longest := slices.DeleteFunc(slices.Clone(all), func(name words.Span) bool {
		return !isHan(name.Text) && slices.ContainsFunc(all, func(other words.Span) bool { return other.Overlaps(name) && len(other.Text) > len(name.Text) })
	})
	slices.SortFunc(longest, func(x, y words.Span) int { return x.Start - y.Start })
	for i, name := range longest {
		proper := isHan(name.Text) || !slices.ContainsFunc(words.Split(name.Text), func(w words.Span) bool { return w.IsWord() && !isCapital(w.Text) })
		proper = proper || len(longest) == 1 && len(words.Terms(name.Text)) == 1 && towards.MatchString(text[:name.Start]) && clauseOver.MatchString(text[name.End:])
		if !proper || i > 0 && (name.Overlaps(longest[i-1]) || !listJoint.MatchString(text[longest[i-1].End:name.Start]) || !onlyJoint.MatchString(text[longest[i-1].End:name.Start])) {
			return match{}, false
		}
	}
	if !setOff {
		return match{}, false
	}
	return match{param: param.Name, value: cover(text, longest)[0].Text}, true
}
