package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// joiningWord finds a word, or a Chinese comma, in what stands between two clauses.
var joiningWord = lazy.Compile(`\pL|，`)

// forAdded returns the added tool that a message is for as a whole, or "".
func (j *job) forAdded(ctx context.Context) string {
	if !slices.ContainsFunc(j.tools.Specs(), func(s tools.Spec) bool { return s.Added }) {
		return ""
	}
	ranking := j.inContext(j.router.Rank(ctx, j.Message)[0])
	if spec, _ := j.spec(ranking.Top()); spec.Added && (ranking.Sure() || leadsByFar(ranking)) {
		return spec.Name
	}
	return ""
}

// onlyExplains reports parts that only give an added tool's request its circumstances. Nod's own tools know
// many wordings and an added one few, so "I live in Oslo" or "the rate is 5%" would pass for requests of their own.
func (j *job) onlyExplains(parts []part, added string) bool {
	return !slices.ContainsFunc(parts, func(p part) bool {
		spec, isTool := j.spec(p.label)
		if !isTool || p.label == added {
			return false
		}
		return spec.Added || p.announced || j.overhearer(p) == "" && (p.ranking.Sure() || j.wordedFor(spec, p.text)) && j.isOrder(p)
	})
}

// isOrder reports a part that a joining word sets beside another, as "and" does and a full stop does not.
func (j *job) isOrder(p part) bool {
	clauses := clausesOf(j.Message)
	for i := 1; i < len(clauses); i++ {
		touches := slices.ContainsFunc(clauses[i-1:i+1], func(c words.Span) bool { return strings.Contains(p.text, c.Text) })
		if touches && joiningWord.MatchString(j.Message[clauses[i-1].End:clauses[i].Start]) {
			return true
		}
	}
	return false
}
