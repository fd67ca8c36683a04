package bill

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/nod/nod/internal/lazy"
)

// The categories that say little about what was bought.
const (
	Other     = "unsorted"
	transfers = "transfers"
)

// Subject is a category, or a topic within one.
type Subject struct{ Category, Topic string }

// Key names a subject in locales.
func (s Subject) Key() string { return cmp.Or(s.Topic, s.Category) }

// Has reports whether a row belongs to the subject.
func (s Subject) Has(e *Entry) bool {
	return e.Category == s.Category && (s.Topic == "" || e.Topic == s.Topic)
}

//go:embed categories.txt
var categoryTable string

type lexicon struct {
	categories      []string
	names, keywords map[string]Subject
}

var known = lazy.Func(func() lexicon {
	l := lexicon{names: map[string]Subject{}, keywords: map[string]Subject{}}
	for line := range strings.Lines(categoryTable) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		key, lists, _ := strings.Cut(line, ":")
		var s Subject
		if s.Category, s.Topic, _ = strings.Cut(key, "/"); s.Topic == "" {
			l.categories = append(l.categories, s.Category)
		}
		for i, list := range strings.Split(lists, "|") {
			for word := range strings.SplitSeq(strings.TrimSpace(list), ",") {
				if l.keywords[word] = s; i == 0 {
					l.names[word] = s
				}
			}
		}
	}
	delete(l.keywords, "")
	return l
})

// Categories lists the keys of the built-in categories.
func Categories() []string { return slices.Clone(known().categories) }

// fold puts a text in lower case with one space for any marks, and one between Chinese and other words.
func fold(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	last := 0
	for _, r := range text {
		class := 0
		switch {
		case isHan(r):
			class = 1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			class = 2
		case r == '\'' || r == '’':
			continue
		}
		if class != 0 && class != last && b.Len() > 0 {
			b.WriteByte(' ')
		}
		if last = class; class != 0 {
			b.WriteRune(unicode.ToLower(r))
		}
	}
	return b.String()
}

// scan visits each entry of a table that a folded text holds: one or two whole words, or a few Chinese characters.
func scan(text string, table map[string]Subject, visit func(word string, s Subject)) {
	const longestHan = 5
	try := func(word string) {
		if s, ok := table[word]; ok {
			visit(word, s)
		} else if s, ok := table[strings.TrimSuffix(word, "s")]; ok {
			visit(word, s)
		}
	}
	at, previous := 0, -1
	for word := range strings.SplitSeq(text, " ") {
		if r, _ := utf8.DecodeRuneInString(word); isHan(r) {
			for i := range word {
				for end := i + 6; end <= min(len(word), i+3*longestHan); end += 3 {
					if s, ok := table[word[i:end]]; ok {
						visit(word[i:end], s)
					}
				}
			}
		} else if try(word); previous >= 0 {
			try(text[previous : at+len(word)])
		}
		previous, at = at, at+len(word)+1
	}
}

// guess returns the subject of a text's longest keyword. A word for a mere transfer yields to any other.
func guess(text string) (best Subject) {
	size := 0
	scan(fold(text), known().keywords, func(word string, s Subject) {
		n := len(word)
		if s.Category == transfers || s.Category == Other {
			n = 1
		}
		if n > size {
			best, size = s, n
		}
	})
	return best
}

func subjectNamed(text string) (Subject, bool) {
	text = fold(text)
	if s, ok := known().names[text]; ok {
		return s, true
	}
	s, ok := known().names[strings.TrimSuffix(text, "s")]
	return s, ok
}

func (e *Entry) isTransfer() bool { return guess(e.mechanism+" "+e.Name()).Category == transfers }

// subject goes by the export's own category, and by keywords where that is missing or says little.
func (e *Entry) subject() Subject {
	s := guess(e.Party + " | " + e.Item)
	if s.Category == "" || s.Category == Other {
		s = guess(e.mechanism)
	}
	stated, ok := subjectNamed(e.label)
	if ok && stated.Category != s.Category && (s.Category == "" || stated.Category != transfers && stated.Category != Other) {
		return stated
	}
	return Subject{cmp.Or(s.Category, Other), s.Topic}
}

// Sort gives every purchase and refund its category: by the person's rules, of which the first that fits
// holds, then by the export and by keywords, and last by what named returns for a merchant.
func (l *Ledger) Sort(rules []Rule, named func(merchant string) string) {
	type alike struct{ party, item, label, mechanism string }
	type sorted struct {
		Subject
		rules []Rule
	}
	const remembered = 20_000
	seen := map[alike]sorted{}
	for _, e := range l.Entries {
		if e.Kind != Spend && (e.Kind != Refund || e.purchase != nil) {
			continue
		}
		k := alike{e.Party, e.Item, e.label, e.mechanism}
		s, ok := seen[k]
		if !ok {
			if s.Subject = e.subject(); s.Category == Other && named != nil {
				s.Category = cmp.Or(named(e.Name()), Other)
			}
			if len(rules) > 0 {
				text := e.folded()
				s.rules = slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return !holds(text, r.folded) })
			}
			if len(seen) < remembered {
				seen[k] = s
			}
		}
		if i := slices.IndexFunc(s.rules, func(r Rule) bool { return r.Cents == 0 || r.Cents == e.Cents }); i >= 0 {
			s.Subject = s.rules[i].Subject
		}
		e.Category, e.Topic = s.Category, s.Topic
	}
	for _, e := range l.Entries {
		if e.purchase != nil {
			e.Category, e.Topic = e.purchase.Category, e.purchase.Topic
		}
	}
}

func (e *Entry) folded() string { return " " + fold(e.Party+" "+e.Item) + " " }

// holds reports whether a padded, folded text has a folded name: as whole words, or anywhere if it is Chinese.
func holds(text, name string) bool {
	if strings.ContainsFunc(name, isHan) {
		return strings.Contains(text, name)
	}
	return name != "" && (strings.Contains(text, " "+name+" ") || strings.Contains(text, " "+name+"s "))
}

// Mentions reports whether a row, or the purchase that it refunds, names a merchant or an item.
func (e *Entry) Mentions(name string) bool {
	return holds(e.folded(), name) || e.purchase != nil && holds(e.purchase.folded(), name)
}
