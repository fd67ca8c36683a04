package plan

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

type wordSet map[string]bool

// idiom is the words that one tool's requests are made of, whatever their order.
type idiom struct {
	// known holds the words that stand outside values.
	known wordSet
	// openers and closers hold, for each argument, the words seen right before and after it.
	openers, closers map[string]wordSet
	// leads and trails do the same for the people in an Address argument.
	leads, trails map[string]wordSet
	// cues holds, for an optional argument, the words seen only in requests that give it.
	cues map[string]wordSet
	// bridges holds the runs of words that stand between an optional argument and the main one after it.
	bridges [][]string
	// describing holds the words seen only in requests that describe a text and do not dictate it.
	describing wordSet
}

func learnIdiom(spec tools.Spec, examples []tools.Example, frames []frame) idiom {
	d := idiom{known: wordSet{}, openers: map[string]wordSet{}, closers: map[string]wordSet{}, cues: map[string]wordSet{}}
	for _, param := range spec.Params {
		d.openers[param.Name], d.closers[param.Name] = wordSet{}, wordSet{}
		if param.Optional && isFree(param) && param.Kind != tools.Name {
			d.cues[param.Name] = onlyIn(examples, func(e tools.Example) bool { return gives(e, param.Name) })
		}
	}
	for _, f := range frames {
		for _, word := range slices.Concat(f.before, f.after) {
			d.known[word] = true
		}
		if f.param != "" && len(f.before) > 0 {
			d.openers[f.param][f.before[len(f.before)-1]] = true
		}
		if f.param != "" && len(f.after) > 0 {
			d.closers[f.param][f.after[0]] = true
		}
	}
	d.leads, d.trails = aroundPeople(spec, examples)
	d.bridges = bridgesIn(spec, examples)
	d.describing = onlyIn(examples, func(e tools.Example) bool { return isWritten(spec, e) })
	// What a described text is about says nothing, and shows by being among the dictated texts too.
	for _, example := range examples {
		for _, value := range example.Values {
			if param, _ := spec.Param(value.Param); value.Start >= 0 && param.Kind == tools.Text {
				for _, unit := range units(value.Text) {
					delete(d.describing, unit)
				}
			}
		}
	}
	return d
}

// onlyIn returns the words that several examples of one sort have, and no other example has.
func onlyIn(examples []tools.Example, ofSort func(tools.Example) bool) wordSet {
	counts, elsewhere := map[string]int{}, wordSet{}
	for _, example := range examples {
		for _, unit := range slices.Compact(slices.Sorted(slices.Values(units(outsideValues(example))))) {
			if ofSort(example) {
				counts[unit]++
			} else {
				elsewhere[unit] = true
			}
		}
	}
	only := wordSet{}
	for unit, count := range counts {
		if count > 1 && !elsewhere[unit] {
			only[unit] = true
		}
	}
	return only
}

// outsideValues returns an example with commas in the place of its values.
func outsideValues(example tools.Example) string {
	text := example.Text
	for _, value := range example.Values {
		if value.Start >= 0 {
			text = text[:value.Start] + strings.Repeat(",", len(value.Text)) + text[value.Start+len(value.Text):]
		}
	}
	return text
}

func (s wordSet) anyIn(text string) bool {
	return slices.ContainsFunc(units(text), func(unit string) bool { return s[unit] })
}

func (d idiom) cued(param, text string) bool { return d.cues[param].anyIn(text) }

func (d idiom) describes(text string) bool { return d.describing.anyIn(text) }

// introduces reports a value that begins by describing a text: "to ask whether…".
func (d idiom) introduces(value string) bool {
	const opening = 2
	own := units(words.Clip(value, maxCopied))
	return slices.ContainsFunc(own[:min(opening, len(own))], func(unit string) bool { return d.describing[unit] })
}

// unknown counts a text's words that no request of the tool has.
func (d idiom) unknown(text string) int {
	return len(slices.DeleteFunc(frameWords(text), func(word string) bool { return d.known[word] || word == ":" }))
}

func (d idiom) saysSomething(text string) bool { return d.unknown(text) > 0 }

// trimClosing removes a last clause that is only more of the request: "…, and don't forget".
func (d idiom) trimClosing(value string) string {
	if at := strings.LastIndexAny(value, ",，"); at > 0 && !d.saysSomething(value[at:]) {
		return strings.TrimRight(value[:at], marks)
	}
	return value
}

// opens reports whether a value may begin after a text, and closes whether one may end before it.
func (d idiom) opens(param, before string) bool {
	tokens := words.Split(before)
	return len(tokens) == 0 || !tokens[len(tokens)-1].IsWord() || d.openers[param][foldToken(tokens[len(tokens)-1])]
}

func (d idiom) closes(param, after string) bool {
	tokens := words.Split(words.Clip(after, maxCopied))
	return len(tokens) == 0 || !tokens[0].IsWord() || d.closers[param][foldToken(tokens[0])]
}

// bounded returns those of a text's pieces that begin and end as the examples' values do, or all if none does.
func (d idiom) bounded(param, text string, all []words.Span) []string {
	opens, closes := map[int]bool{}, map[int]bool{}
	for _, token := range words.Split(words.Clip(text, maxCopied)) {
		if token.End <= len(text) {
			opens[token.Start], closes[token.End] = d.opens(param, text[:token.Start]), d.closes(param, text[token.End:])
		}
	}
	if fitting := slices.DeleteFunc(slices.Clone(all), func(s words.Span) bool { return !opens[s.Start] || !closes[s.End] }); len(fitting) > 0 {
		all = fitting
	}
	var found []string
	for _, piece := range all {
		if len(found) < maxPieces && !slices.Contains(found, piece.Text) {
			found = append(found, piece.Text)
		}
	}
	return found
}

// matchLoosely finds a tool's main value in a text that no frame fits as a whole.
func (b phrasebook) matchLoosely(spec tools.Spec, text string) (match, bool) {
	param, ok := mainParam(spec)
	d := b.idioms[spec.Name]
	switch labelled := slices.IndexFunc(spec.Params, func(p tools.Param) bool { return d.cued(p.Name, text) }); {
	case !ok:
		return match{}, false
	case labelled >= 0:
		return d.matchLabelled(spec.Params[labelled], param, text)
	case param.Kind == tools.Name:
		return b.matchName(spec, param, words.Clip(text, maxCopied))
	case param.Kind == tools.Piece, param.Kind == tools.Text:
		return b.matchOpening(param, d, politeOpening.ReplaceAllString(text, ""))
	}
	return match{}, false
}

// matchOpening takes the value to be all that follows an opening made of the tool's words.
// An opening that ends in a mark may have one word of its own: "send a quick mail: …".
func (b phrasebook) matchOpening(param tools.Param, d idiom, text string) (match, bool) {
	const least, most = 2, 16
	tokens := frameTokens(text)
	var best match
	if len(tokens) == 0 {
		return best, false
	}
	for size := least; size < min(len(tokens), most); size++ {
		opening := text[:tokens[size].Start]
		trimmed := strings.TrimRight(opening, " ")
		marked := trimmed != strings.TrimRight(opening, marks)
		unknown := d.unknown(opening)
		if unknown > 1 || unknown == 1 && (!marked || size <= least) || !d.opens(param.Name, opening) || !tokens[size].IsWord() {
			continue
		}
		if value, ok := b.between(text, tokens, size, 0, param); ok && d.saysSomething(value) && (best.size == 0 || unknown == 0) {
			best = match{param: param.Name, value: value, size: size}
		}
	}
	if param.Kind == tools.Piece {
		best.value = d.trimClosing(best.value)
	}
	return best, best.size > 0 && !d.describes(text[:tokens[best.size].Start]) && !d.introduces(best.value)
}
