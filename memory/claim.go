package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

// A person may have many facts of these kinds, and of any other kind just one.
const (
	taste   = "taste"
	allergy = "allergy"
	trait   = "trait"
)

const home = "home"

// rule is one wording of a lasting fact.
type rule struct {
	form *lazy.Regexp
	kind string
	// against reports a verb of dislike, and asked a wording that counts only when Nod is asked to remember.
	against, asked bool
	// either reports a wording that withdraws a like as well as a dislike.
	either bool
}

var rules = slices.Concat(english, chinese)

// claim is what a clause says, in a form that can be compared.
type claim struct {
	// who is empty for the speaker.
	who, kind, object            string
	against, past, asked, either bool
	// start is where the wording begins in the clause, and the others bound its object.
	start, objectAt, objectEnd int
}

var (
	possessive = lazy.Compile(`(?i)^(?:my |our |I$|我们?[的家]?)`)
	// medium words say what sort of thing is liked, which people name one way and another.
	medium  = keywords("movies films books novels music songs work writing style reading watching listening visiting travelling traveling idea band genre eating drinking")
	listed  = lazy.Compile(`(?i),| (?:and|or) |[、和跟]`)
	changed = lazy.Compile(`(?i)\b(?:now|any ?more|no longer|started|starting|grown|lately)\b|现在|不再|已经|了$`)
)

// claimOf reads the wording that begins first in a clause.
func claimOf(clause string) (best claim, found bool) {
	han := strings.ContainsFunc(clause, isHan)
	for i, r := range rules {
		if i >= len(english) && !han {
			break
		}
		at := r.form.FindStringSubmatchIndex(clause)
		if at == nil || found && (r.asked || at[0] >= best.start) {
			continue
		}
		groups, objectAt, objectEnd := map[string]string{}, 0, 0
		for g, name := range r.form.SubexpNames() {
			if from := at[2*g]; g > 0 && from >= 0 {
				if name = cmp.Or(name, "object"); name == "object" {
					objectAt, objectEnd = from, at[2*g+1]
				}
				groups[name] = clause[from:at[2*g+1]]
			}
		}
		best, found = claim{
			who: words.Fold(possessive.ReplaceAllString(groups["who"], "")), kind: r.kind, object: strings.TrimSpace(groups["object"]),
			against: r.against != (groups["not"] != ""), past: groups["past"] != "", asked: r.asked, either: r.either, start: at[0], objectAt: objectAt, objectEnd: objectEnd,
		}, true
		if slot := groups["slot"]; slot != "" {
			best.kind = strings.Join(keywords(strings.ReplaceAll(slot, "favour", "favor")), " ")
			if best.kind == stem("name") || best.kind == "名字" {
				best.kind = "name"
			}
		} else if r.kind == "slot" {
			best.kind = taste
		}
	}
	return best, found
}

// about returns the keywords of a claim's object.
func (c claim) about() []string {
	object := enTail.ReplaceAllString(c.object, "")
	if c.kind == taste {
		object = zhDoing.ReplaceAllString(object, "")
	}
	all := keywords(object)
	if own := slices.DeleteFunc(slices.Clone(all), func(k string) bool { return slices.Contains(medium, k) }); len(own) > 0 {
		return own
	}
	return all
}

type relation int

const (
	unrelated relation = iota
	repeats
	replaces
)

// relate says what a new claim makes of an old one. saysChanged reports words such as "no longer".
func (c claim) relate(old claim, saysChanged bool) relation {
	if c.who != old.who || c.kind != old.kind || old.past {
		return unrelated
	}
	own, theirs := c.about(), old.about()
	shared := common(own, theirs)
	same := shared > 0 && shared == len(own) && shared == len(theirs)
	// One item does not undo a list, nor a narrower allergy a wider one.
	covers := shared > 0 && c.kind != allergy &&
		(shared == len(theirs) || shared == len(own) && (listed.MatchString(c.object) || !listed.MatchString(old.object)))
	single := c.kind != taste && c.kind != allergy && c.kind != trait
	switch {
	case c.past && (c.either || c.against == old.against) && (same || covers):
		return replaces
	case c.past:
		return unrelated
	case same && c.against == old.against && enTail.FindString(c.object) == enTail.FindString(old.object):
		return repeats
	case c.against != old.against && (same || covers && saysChanged), single && !c.against:
		return replaces
	}
	return unrelated
}
