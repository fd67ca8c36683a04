package plan

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// bridgesIn returns the words between an optional value and the main one after it, longest first: "and the body".
func bridgesIn(spec tools.Spec, examples []tools.Example) [][]string {
	main, _ := mainParam(spec)
	var bridges [][]string
	for _, example := range examples {
		for i := 1; i < len(example.Values); i++ {
			first, second := example.Values[i-1], example.Values[i]
			if param, _ := spec.Param(first.Param); param.Optional && isFree(param) && second.Param == main.Name && min(first.Start, second.Start) >= 0 {
				if bridge := words.Terms(example.Text[first.Start+len(first.Text) : second.Start]); len(bridge) > 0 {
					bridges = append(bridges, bridge)
				}
			}
		}
	}
	slices.SortStableFunc(bridges, func(a, b []string) int { return len(b) - len(a) })
	return bridges
}

// matchLabelled reads a request that labels its two values: "subject Rent, body It is paid".
func (d idiom) matchLabelled(labelled, main tools.Param, text string) (match, bool) {
	const maxOpening = 80
	start := -1
	text = strings.TrimSpace(text)
	for cue := range d.cues[labelled.Name] {
		if span, ok := words.Locate(text, cue); ok && (start < 0 || span.End < start) && span.Start < maxOpening {
			start = span.End
		}
	}
	if start < 0 {
		return match{}, false
	}
	rest := afterLabel.ReplaceAllString(text[start:], "")
	tokens := slices.DeleteFunc(words.Split(words.Clip(rest, maxCopied)), func(s words.Span) bool { return !s.IsWord() })
	for i := 1; i < len(tokens); i++ {
		for _, bridge := range d.bridges {
			if i+len(bridge) >= len(tokens) || !spells(tokens[i:i+len(bridge)], bridge) || insideQuotes(rest[:tokens[i].Start]) {
				continue
			}
			own := unquote(strings.TrimRight(rest[:tokens[i].Start], " \n,，;；、"))
			value := unquote(strings.TrimSpace(afterLabel.ReplaceAllString(rest[tokens[i+len(bridge)-1].End:], "")))
			return match{param: main.Name, value: value, fixed: values{labelled.Name: own}, size: 1 + len(bridge)}, true
		}
	}
	return match{}, false
}
