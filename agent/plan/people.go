package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// aroundPeople returns, for each Address argument, the words that stand before and after it in the examples.
func aroundPeople(spec tools.Spec, examples []tools.Example) (leads, trails map[string]wordSet) {
	leads, trails = map[string]wordSet{}, map[string]wordSet{}
	for _, example := range examples {
		for _, value := range example.Values {
			if param, _ := spec.Param(value.Param); param.Kind != tools.Address || value.Start < 0 {
				continue
			}
			if leads[value.Param] == nil {
				leads[value.Param], trails[value.Param] = wordSet{}, wordSet{}
			}
			if before := example.Text[:value.Start]; !followsPerson(example, value) {
				leads[value.Param][lastUnit(before)] = true
			}
			trails[value.Param][firstTerm(example.Text[value.Start+len(value.Text):])] = true
		}
	}
	return leads, trails
}

// followsPerson reports a value that only continues a list.
func followsPerson(example tools.Example, value tools.Value) bool {
	return slices.ContainsFunc(example.Values, func(other tools.Value) bool {
		end := other.Start + len(other.Text)
		return other.Param == value.Param && other.Start >= 0 && end <= value.Start && onlyJoint.MatchString(example.Text[end:value.Start])
	})
}

// lastUnit returns a text's last word. After 送 and 给 it takes the character before too, which tells 抄送 from 发送.
func lastUnit(text string) string {
	terms := words.Terms(text[max(0, len(text)-40):])
	n := len(terms)
	switch {
	case n == 0:
		return ""
	case n > 2 && terms[n-1] == "给" && terms[n-2] == "送":
		return terms[n-3] + terms[n-2]
	case n > 1 && terms[n-1] == "送":
		return terms[n-2] + terms[n-1]
	}
	return terms[n-1]
}

// firstTerm returns a text's first word, or "" if it begins with a mark or is empty.
func firstTerm(text string) string {
	if tokens := words.Split(words.Clip(text, 40)); len(tokens) > 0 && tokens[0].IsWord() {
		return words.Fold(tokens[0].Text)
	}
	return ""
}

// find is the package's find, with people taken by name as well as by address.
func (j *job) find(spec tools.Spec, text string) finding {
	people, rest := j.people(spec, text, true)
	if len(people) == 0 {
		return find(spec, text, j.Caller)
	}
	spec.Params = slices.DeleteFunc(slices.Clone(spec.Params), func(p tools.Param) bool { return p.Kind == tools.Address })
	found := find(spec, rest, j.Caller)
	for i, call := range found.calls {
		found.calls[i] = merge(call, people)
	}
	return found
}

// people returns a text's Address arguments, and the text without them. A list of people goes to the argument
// whose word leads up to it. A name needs such a word, since it may as well be part of what is to be said.
func (j *job) people(spec tools.Spec, text string, guess bool) (values, string) {
	params := slices.DeleteFunc(slices.Clone(spec.Params), func(p tools.Param) bool { return p.Kind != tools.Address })
	if len(params) == 0 {
		return nil, text
	}
	d, first := j.phrases().idioms[spec.Name], params[0].Name
	spans := words.Addresses(text)
	for _, name := range j.known(spec, text) {
		if span, ok := words.Locate(text, name); ok && !slices.ContainsFunc(spans, span.Overlaps) {
			spans = append(spans, span)
		}
	}
	for _, param := range params {
		if span, ok := j.phrases().stranger(d, param, text, spans); ok && (guess || param.Name != first) && !slices.ContainsFunc(words.Links(text), span.Overlaps) {
			spans = append(spans, span)
		}
	}
	slices.SortFunc(spans, func(a, b words.Span) int { return cmp.Compare(a.Start, b.Start) })
	found := values{}
	var used []words.Span
	for len(spans) > 0 {
		list := firstList(text, spans)
		spans = spans[len(list):]
		lead, name := lastUnit(text[:list[0].Start]), first
		if i := slices.IndexFunc(params[1:], func(p tools.Param) bool { return d.leads[p.Name][lead] && !d.leads[first][lead] }); i >= 0 {
			name = params[i+1].Name
		}
		if found[name] != nil || !d.leads[name][lead] && !strings.Contains(list[0].Text, "@") {
			continue
		}
		found[name], used = strings.Join(texts(list), ", "), append(used, cover(text, list)...)
		if at := strings.LastIndex(strings.ToLower(text[:list[0].Start]), lead); name != first && at >= 0 {
			used[len(used)-1].Start = at // "cc" is no part of the text
		}
	}
	return found, cut(text, used)
}

// stranger finds a name that nobody knows yet, at the first place where the examples have a person.
func (b phrasebook) stranger(d idiom, param tools.Param, text string, taken []words.Span) (words.Span, bool) {
	const longest = 4
	text = words.Clip(text, maxCopied)
	if i := slices.IndexFunc(taken, func(s words.Span) bool { return s.End <= len(text) && d.leads[param.Name][lastUnit(text[:s.Start])] }); i >= 0 {
		// Only the list can go on: "kim@example.org and Alice".
		at := nextInList.FindStringSubmatchIndex(text[taken[i].End:])
		if at == nil {
			return words.Span{}, false
		}
		name := words.Span{Start: taken[i].End + at[2], End: taken[i].End + at[3]}
		name.Text = text[name.Start:name.End]
		return name, b.couldName(name.Text) && !slices.ContainsFunc(taken, name.Overlaps)
	}
	var best words.Span
	for _, name := range pieces(text, longest, func(piece string) bool { return b.couldName(piece) && !pronoun.MatchString(piece) }) {
		lead, trail := lastUnit(text[:name.Start]), firstTerm(text[name.End:])
		capitals := !slices.ContainsFunc(words.Split(name.Text), func(w words.Span) bool { return !isCapital(w.Text) })
		ends := capitals || d.trails[param.Name][trail] && (isHan(name.Text) || len(words.Terms(name.Text)) == 1)
		earlier := best.Text == "" || name.Start < best.Start || name.Start == best.Start && isHan(name.Text)
		if lead != "" && d.leads[param.Name][lead] && ends && earlier && !slices.ContainsFunc(taken, name.Overlaps) {
			best = name
		}
	}
	// A recipient comes early in its clause; later on it is part of what is to be said.
	lead := clauseBreak.Split(text[:best.Start], -1)
	return best, best.Text != "" && (param.Optional || !announces.MatchString(text[:best.Start]) && len(words.Terms(lead[len(lead)-1])) <= 8 || len(words.Terms(text[:best.Start])) <= 8)
}
