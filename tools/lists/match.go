package lists

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
)

var (
	filler = lazy.Compile(`^(?:the|a|an|my|our|some|any|more|to|of|for|about|one|item|thing|task|already|just|` +
		`i|ive|is|are|that|this|done|finished|[的了那这个些条项本里我已经都完好])$`)
	// finished is what may follow a number where the whole sentence was taken for the item.
	finished = lazy.Compile(`(?:['’]s| is| are)? (?:done|finished|completed?)$`)
	pasts    = map[string]string{
		"bought": "buy", "paid": "pay", "sent": "send", "did": "do", "took": "take", "got": "get",
		"made": "make", "wrote": "write", "went": "go", "fed": "feed", "rang": "ring",
	}
	numbered = lazy.Compile(`^(?:the )?(?:(?:numbers?|items?|no\.?|#|第) ?)?(.+?)(?:st|nd|rd|th)?(?: one| item| ?[个项条件号])?$`)
	figures  = lazy.Compile(`^\d{1,3}(?: \d{1,3})+$`)
	stretch  = lazy.Compile(`^(\d{1,3}) ?(?:-|–|~|to|through|到|至) ?(\d{1,3})$`)
	counting = [][]string{
		strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"),
		strings.Fields("one two three four five six seven eight nine ten eleven twelve"),
		strings.Fields("一 二 三 四 五 六 七 八 九 十 十一 十二"),
	}
	lastOne    = lazy.Compile(`^(?:(?:the )?(?:last|bottom)(?: one| item)?|最后(?:一|那)?[个项条件]?)$`)
	everything = lazy.Compile(`(?i)^(?:all|everything|(?:it|them) all|all (?:of (?:it|them)|(?:the )?(?:items|things))|(?:全部|所有)的?(?:东西|内容|事项)?|全都|都)$`)
)

func singular(word string) string {
	switch {
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		return word[:len(word)-3] + "y"
	case len(word) > 5 && strings.HasSuffix(word, "oes"):
		return word[:len(word)-2]
	case len(word) > 3 && !strings.HasSuffix(word, "ss"):
		return strings.TrimSuffix(word, "s")
	}
	return word
}

// spelling is the same for texts that differ only in case, width, plurals and punctuation.
func spelling(text string) string {
	tokens := mapped(words.Split(width.Fold.String(text)), func(s words.Span) string { return singular(words.Fold(s.Text)) })
	return strings.Join(filtered(tokens, func(token string) bool { return !strings.ContainsAny(token, marks+quotes+"《》") }), " ")
}

func idOf(list name, text string) string { return ids.Of(list.Key, spelling(text)) }

// stems returns the words that tell one item from another, without their endings.
func stems(text string) []string {
	return mapped(filtered(words.Terms(width.Fold.String(text)), func(word string) bool { return !filler.MatchString(word) }), func(word string) string {
		if present, ok := pasts[word]; ok {
			word = present
		}
		word = singular(word)
		for _, ending := range []string{"ing", "ed", "e"} {
			if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 {
				return stem
			}
		}
		return word
	})
}

// closeness is how well some words name an item.
type closeness int

const (
	unrelated closeness = iota
	// near shares at least half of the words. It is offered, and never acted on.
	near
	// within has all of the words.
	within
	same
)

// closest returns the items that some words name best, and how well.
func closest(text string, among []item) (found []item, best closeness) {
	spelled, wanted := spelling(text), stems(text)
	for _, i := range among {
		has := stems(i.Text)
		shared := len(filtered(wanted, func(word string) bool { return slices.Contains(has, word) }))
		var how closeness
		switch {
		case spelling(i.Text) == spelled:
			how = same
		case shared > 0 && shared == len(wanted):
			how = within
		case shared > 0 && (2*shared >= len(wanted) || shared >= len(has)), slices.ContainsFunc(wanted, slipOf(has)):
			how = near
		default:
			continue
		}
		if how > best {
			found, best = nil, how
		}
		if how == best {
			found = append(found, i)
		}
	}
	return found, best
}

// slipOf reports a long word that is one slip away from one of some others.
func slipOf(others []string) func(string) bool {
	return func(word string) bool {
		return len(word) > 4 && slices.ContainsFunc(others, func(other string) bool { return levenshtein.ComputeDistance(word, other) == 1 })
	}
}

// numbersIn reads "2", "#2", "the second one", 第二个, "1 3" and "2-4". The last one is -1. It returns nil for other words.
func numbersIn(text string) []int {
	text = finished.ReplaceAllString(strings.ToLower(width.Fold.String(text)), "")
	m := numbered.FindStringSubmatch(text)
	if m == nil {
		return nil
	}
	if lastOne.MatchString(text) {
		return []int{-1}
	}
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	if ends := stretch.FindStringSubmatch(m[1]); ends != nil {
		var all []int
		for n := number(ends[1]); n <= number(ends[2]); n++ {
			all = append(all, n)
		}
		return all
	}
	if figures.MatchString(m[1]) || number(m[1]) > 0 {
		return mapped(strings.Fields(m[1]), number)
	}
	for _, names := range counting {
		for i, word := range names {
			if word == m[1] || strings.HasPrefix(word, m[1]) && slices.Contains(strings.Fields(text), word) {
				return []int{i + 1}
			}
		}
	}
	return nil
}
