package web

import (
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/search"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
)

// foods are the allergens whose dishes are known, as locale keys. Any other is looked for by its own name.
var foods = []string{"seafood", "fish", "nuts", "dairy", "gluten", "egg", "soy", "sesame"}

var (
	allergic = lazy.Compile(`(?i)allerg|intoleran|co?eliac|(?:can['’]?t|cannot) eat|过敏|不耐受|不能吃|乳糜泻`)
	cured    = lazy.Compile(`(?i)(?:\bnot|n['’]t|no longer) (?:allergic|intolerant)|不(?:再|会)?过敏`)
	clause   = lazy.Compile(`(?i)[;；。]|\bbut\b|但`)
	// without is a mention that a food is absent.
	without = lazy.Compile(`(?i)\w+[ -]free\b|\b(?:no|without) \w+|(?:无|不含)\p{Han}{1,2}`)
)

// allergies are the facts that name one, and the words that give their foods away.
type allergies struct{ facts, signs []string }

func allergiesIn(facts []memory.Fact) allergies {
	var a allergies
	for _, fact := range facts {
		before := len(a.signs)
		for _, part := range clause.Split(fact.Text, -1) {
			if allergic.MatchString(part) && !cured.MatchString(part) {
				a.signs = append(a.signs, signsOf(part)...)
			}
		}
		if len(a.signs) > before {
			a.facts = append(a.facts, fact.Text)
		}
	}
	return a
}

func signsOf(statement string) []string {
	var signs []string
	for _, food := range foods {
		if names := locales.Words("allergen." + food + ".names"); mentions(statement, names) {
			signs = slices.Concat(signs, names, locales.Words("allergen."+food+".dishes"))
		}
	}
	rest := words.Remove(statement, slices.Concat(locales.Words("allergen.wording"), locales.Words("allergen.no_food")))
	for _, word := range strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(marks, r) }) {
		if len(word) >= 3 { // bytes: one Chinese character is enough
			signs = append(signs, word, strings.TrimSuffix(word, "s"), strings.TrimSuffix(word, "es"), strings.Replace(word, "ies", "y", 1))
		}
	}
	return signs
}

// mentions reports whether a text has one of the names, or its plural.
func mentions(text string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return words.HasAny(text, []string{name, name + "s", name + "es"}) })
}

// aboutEating reports a search for somewhere to eat, by its words or by those of most of its results.
func aboutEating(query string, found search.Found) bool {
	cues, count := locales.Words("search_web.eating"), 0
	for _, hit := range found.Hits {
		if words.HasAny(hit.Title+" "+hit.Snippet, cues) {
			count++
		}
	}
	return words.HasAny(query, cues) || 2*count > len(found.Hits)
}

// heed leaves out what mentions an allergen, and returns the note that says so.
func (a allergies) heed(lang locales.Lang, found search.Found) (search.Found, []string) {
	if len(a.facts) == 0 {
		return found, nil
	}
	risky := func(text string) bool { return mentions(without.ReplaceAllString(text, " "), a.signs) }
	before := len(found.Hits)
	found.Hits = slices.DeleteFunc(found.Hits, func(hit search.Hit) bool { return risky(hit.Title + " . " + hit.Snippet) })
	if risky(found.Answer) {
		found.Answer, found.AnswerURL = "", ""
		before++
	}
	facts := strings.Join(a.facts, "; ")
	if count := before - len(found.Hits); count > 0 {
		return found, []string{lang.T("search_web.left_out", "Count", count, "Facts", facts)}
	}
	return found, []string{lang.T("search_web.mind", "Facts", facts)}
}
