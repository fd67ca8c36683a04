package plan

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/cache"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// phrasebook is what the examples teach about wording. It lets code fill an argument
// with no model, and keeps the words of a request from being taken for a name.
type phrasebook struct {
	frames map[string][]frame
	idioms map[string]idiom
	// common holds the English words and Chinese character pairs that stand outside values.
	common map[string]bool
}

// frame is the words before and after an example's one free value, without its times and addresses.
// A frame with no param is a whole request that gives no such value.
type frame struct {
	param         string
	before, after []string
	// fixed holds the values that the wording itself stands for: "wake me" for the text "wake up".
	fixed values
}

// match is a frame found in a text.
type match struct {
	param, value string
	fixed        values
	// size is how many words of the text the frame accounts for.
	size int
}

var learnt cache.Memo[phrasebook]

func phrasesOf(specs []tools.Spec, router *route.Router) phrasebook {
	var key []string
	for _, spec := range specs {
		key = append(key, spec.Name, fmt.Sprint(spec.Params))
		for _, example := range spec.Examples {
			key = append(key, example.Text)
		}
	}
	return *learnt.Get(func() *phrasebook { return new(learnPhrases(specs, router)) }, key...)
}

func learnPhrases(specs []tools.Spec, router *route.Router) phrasebook {
	book := phrasebook{frames: map[string][]frame{}, idioms: map[string]idiom{}, common: map[string]bool{}}
	specs = append(specs,
		tools.Spec{Name: route.Amend, Params: []tools.Param{{Name: "value", Kind: tools.Piece}, {Name: "name", Kind: tools.Name}, {Name: "when", Kind: tools.Time}}},
		tools.Spec{Name: route.Talk})
	// A word is common if it stands outside values in several examples, or in one whose names are all marked.
	const enough = 3
	outside := map[string]int{}
	for _, spec := range specs {
		weight := 1
		if hasKind(spec, tools.Name) && !holdsRequest(spec) && !hasKind(spec, tools.Message) {
			weight = enough
		}
		for _, example := range router.Examples(spec.Name) {
			if f, ok := frameOf(spec, example); ok {
				book.frames[spec.Name] = append(book.frames[spec.Name], f)
			}
			for _, value := range example.Values {
				if param, _ := spec.Param(value.Param); param.Kind == tools.Name {
					for _, unit := range units(value.Text) {
						outside[unit] -= 2 * enough
					}
				}
			}
			for _, unit := range units(outsideValues(example)) {
				outside[unit] += weight
			}
		}
		book.idioms[spec.Name] = learnIdiom(spec, router.Examples(spec.Name), book.frames[spec.Name])
	}
	for unit, count := range outside {
		book.common[unit] = count >= enough
	}
	return book
}

// units returns a text's English words and Chinese character pairs.
func units(text string) []string {
	var found []string
	tokens := words.Split(text)
	for i, token := range tokens {
		switch {
		case !isHan(token.Text) && token.IsWord():
			found = append(found, words.Fold(token.Text))
		case i > 0 && isHan(token.Text) && isHan(tokens[i-1].Text):
			found = append(found, tokens[i-1].Text+token.Text)
		}
	}
	return found
}

func isHan(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.Is(unicode.Han, r)
}

func frameOf(spec tools.Spec, example tools.Example) (frame, bool) {
	const slot = "\x00"
	f := frame{fixed: values{}}
	text := example.Text
	for _, value := range slices.Backward(example.Values) {
		param, _ := spec.Param(value.Param)
		if value.Start < 0 && param.Kind != tools.Text {
			f.fixed[value.Param] = value.Text
			continue
		}
		if value.Start < 0 || isFree(param) && f.param != "" && f.param != value.Param {
			return frame{}, false
		}
		replacement := " "
		if isFree(param) {
			f.param, replacement = value.Param, slot
		}
		text = text[:value.Start] + replacement + text[value.Start+len(value.Text):]
	}
	pieces := strings.Split(politeOpening.ReplaceAllString(text, ""), slot)
	for i := 1; i < len(pieces)-1; i++ {
		if !onlyJoint.MatchString(pieces[i]) && words.Terms(pieces[i]) != nil {
			return frame{}, false
		}
	}
	f.before = frameWords(pieces[0])
	if len(pieces) > 1 {
		f.after = frameWords(pieces[len(pieces)-1])
	}
	return f, true
}

// frameTokens returns a text's words and colons: a colon announces dictation, and other marks mean little.
// So does 的, which a time phrase may or may not take with it.
func frameTokens(text string) []words.Span {
	return slices.DeleteFunc(words.Split(text), func(s words.Span) bool { return s.Text == "的" || !s.IsWord() && s.Text != ":" && s.Text != "：" })
}

func frameWords(text string) []string {
	var found []string
	for _, token := range frameTokens(text) {
		found = append(found, foldToken(token))
	}
	return found
}

func foldToken(token words.Span) string {
	return words.Fold(strings.ReplaceAll(token.Text, "：", ":"))
}

// match returns the frame of a label that accounts for most of a text.
func (b phrasebook) match(spec tools.Spec, text string) (match, bool) {
	text = politeOpening.ReplaceAllString(text, "")
	tokens := frameTokens(text)
	best, found := match{size: -1}, false
	for _, f := range b.frames[spec.Name] {
		if len(f.before) > len(tokens) || !spells(tokens[:len(f.before)], f.before) {
			continue
		}
		if f.param == "" && len(f.before) == len(tokens) {
			return match{fixed: f.fixed, size: len(tokens)}, true
		}
		param, _ := spec.Param(f.param)
		for _, after := range b.endings(spec, f, param) {
			size := len(f.before) + len(after)
			if size <= best.size || size >= len(tokens) || !spells(tokens[len(tokens)-len(after):], after) {
				continue
			}
			if value, ok := b.between(text, tokens, len(f.before), len(after), param); ok {
				if param.Kind == tools.Piece {
					value = b.idioms[spec.Name].trimClosing(value)
				}
				best, found = match{f.param, value, f.fixed, size}, true
			}
		}
	}
	return best, found
}

// endings returns what may follow a frame's value. A name is checked by itself, so any ending will do for it.
func (b phrasebook) endings(spec tools.Spec, f frame, param tools.Param) [][]string {
	if param.Name == "" {
		return nil
	}
	if param.Kind != tools.Name {
		return [][]string{f.after}
	}
	all := [][]string{nil}
	for _, other := range b.frames[spec.Name] {
		if other.param == f.param {
			all = append(all, other.after)
		}
	}
	return all
}

// between returns the text that is left between so many tokens at each end, if it suits the argument.
func (b phrasebook) between(text string, tokens []words.Span, before, after int, param tools.Param) (string, bool) {
	start, end := 0, len(text)
	if before > 0 {
		start = tokens[before-1].End
	}
	if after > 0 {
		end = tokens[len(tokens)-after].Start
	}
	value := strings.TrimSpace(strings.TrimLeft(text[start:end], " \t\r\n,，、:：;；"))
	switch param.Kind {
	case tools.Text:
		return unquote(strings.TrimRight(value, " ,，")), true
	case tools.Piece:
		if after > 0 {
			value = strings.TrimSuffix(value, "的")
		}
		return unquote(strings.TrimRight(politeClosing.ReplaceAllString(value, ""), marks)), true
	case tools.Name:
		value = strings.Trim(politeClosing.ReplaceAllString(value, ""), marks+"的")
		return value, !slices.ContainsFunc(listJoint.Split(value, -1), func(name string) bool { return !b.couldName(name) })
	default:
		return value, false
	}
}

// spells reports whether tokens are these words, allowing a slip of one letter in a long one.
func spells(tokens []words.Span, want []string) bool {
	for i, token := range tokens {
		word := foldToken(token)
		if word != want[i] && (len(want[i]) < 6 || len(word) > 30 || levenshtein.ComputeDistance(word, want[i]) > 1) {
			return false
		}
	}
	return true
}
