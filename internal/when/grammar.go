package when

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
)

// A rule gives one way to say the thing that it names.
//
// A pattern is a row of elements separated by spaces. An element is "$name" or a
// list of words ("a|an|one_more"). A final "?" makes it optional, and a leading
// "~" allows no space before it. build gets what each "$name" matched, the zero
// value for one left out; without a build these are merged.
//
// Longer matches come first, and of equally long ones the earlier rule's.
type rule struct {
	name, pattern string
	build         func(a []parts) parts
}

// is builds a constant.
func is(p parts) func([]parts) parts { return func([]parts) parts { return p } }

// with merges a constant into what was matched.
func with(p parts) func([]parts) parts {
	return func(a []parts) parts { return merge(merge(a...), p) }
}

type element struct {
	symbol          *symbol
	words           wordList
	optional, glued bool
}

type production struct {
	elements []element
	build    func([]parts) parts
}

// A symbol is everything under one name: rules, or a scanner for what rules cannot say.
type symbol struct {
	productions []production
	scan        func([]token) (p parts, length int)
	// byWord lists the productions that can begin with a word, and byScan those that can with a
	// token that the grammar does not list. Trying no others saves most of the work.
	byWord map[string][]production
	byScan []production
	opens  *opening
}

type grammar struct {
	symbols map[string]*symbol
	known   map[string]bool // every token that occurs in a rule
}

var compiled = lazy.Func(func() grammar {
	g := grammar{known: map[string]bool{}, symbols: map[string]*symbol{
		"digits": {scan: scanDigits}, "han": {scan: scanHan}, "hanyear": {scan: scanHanYear}, "iana": {scan: scanZoneName},
	}}
	rules := slices.Concat(numberRules(), lengthRules(), clockRules(), dateRules(), festivalRules(),
		zoneRules(), repeatRules(), phraseRules())
	for _, r := range rules {
		if g.symbols[r.name] == nil {
			g.symbols[r.name] = &symbol{}
		}
	}
	for _, r := range rules {
		p := production{build: r.build}
		if p.build == nil {
			p.build = func(a []parts) parts { return merge(a...) }
		}
		for _, field := range strings.Fields(r.pattern) {
			p.elements = append(p.elements, g.element(field))
		}
		g.symbols[r.name].productions = append(g.symbols[r.name].productions, p)
	}
	for _, s := range g.symbols {
		s.index()
	}
	return g
})

func (g grammar) element(field string) element {
	var e element
	field, e.optional = strings.CutSuffix(field, "?")
	field, e.glued = strings.CutPrefix(field, "~")
	if name, ok := strings.CutPrefix(field, "$"); ok {
		if e.symbol = g.symbols[name]; e.symbol == nil {
			panic("when: the grammar has no rule for " + name)
		}
		return e
	}
	e.words = newWordList(field)
	for _, entries := range e.words {
		for _, text := range slices.Concat(entries...) {
			g.known[text] = true
		}
	}
	return e
}

// These bounds keep the work at each token constant.
const (
	maxTokens   = 64 // in one phrase
	maxReadings = 3  // of one stretch under one name
)

type match struct {
	parts *parts
	end   int
}

type place struct {
	symbol *symbol
	at     int
}

// A parser matches rules against one row of tokens, and remembers each result.
type parser struct {
	tokens []token
	memo   map[place][]match
	args   []parts // a stack of what the rules in progress have matched
}

func newParser(tokens []token) *parser { return &parser{tokens: tokens, memo: map[place][]match{}} }

// phrases returns every phrase that starts at a token, the best first.
func (p *parser) phrases(at int) []match { return p.matches(compiled().symbols["phrase"], at) }

func (p *parser) matches(s *symbol, at int) []match {
	if at >= len(p.tokens) {
		return nil
	}
	if s.scan != nil {
		if value, length := s.scan(p.tokens[at:]); length > 0 {
			scanned := value
			return []match{{&scanned, at + length}}
		}
		return nil
	}
	productions, listed := s.byWord[p.tokens[at].text]
	if !listed && mayScan(p.tokens[at].text) {
		productions = s.byScan
	}
	if productions == nil {
		return nil
	}
	found, done := p.memo[place{s, at}]
	if done {
		return found
	}
	base := len(p.args)
	for _, production := range productions {
		p.walk(production.elements, at, func(end int) {
			if value := production.build(p.args[base:]); !value.bad && end-at <= maxTokens {
				found = keep(found, value, end)
			}
		})
	}
	slices.SortStableFunc(found, func(a, b match) int { return b.end - a.end })
	p.memo[place{s, at}] = found
	return found
}

// keep adds a match unless it is known, or its stretch has readings enough.
func keep(found []match, value parts, end int) []match {
	rivals := 0
	for _, m := range found {
		if m.end != end {
			continue
		}
		if rivals++; rivals == maxReadings || *m.parts == value {
			return found
		}
	}
	kept := value
	return append(found, match{&kept, end})
}

// walk calls done for each way in which the elements match from a token on.
func (p *parser) walk(elements []element, at int, done func(end int)) {
	if len(elements) == 0 {
		done(at)
		return
	}
	e, rest := elements[0], elements[1:]
	capture := func(value *parts, end int) {
		p.args = append(p.args, *value)
		p.walk(rest, end, done)
		p.args = p.args[:len(p.args)-1]
	}
	switch {
	case at >= len(p.tokens) || e.glued && !p.tokens[at].glued:
	case e.symbol != nil:
		for _, m := range p.matches(e.symbol, at) {
			capture(m.parts, m.end)
		}
	default:
		for _, texts := range e.words[p.tokens[at].text] {
			if startsWith(p.tokens[at:], texts) {
				p.walk(rest, at+len(texts), done)
			}
		}
	}
	switch {
	case e.optional && e.symbol != nil:
		capture(&parts{}, at)
	case e.optional:
		p.walk(rest, at, done)
	}
}
