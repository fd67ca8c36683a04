package plan

import (
	"context"
	"strings"

	"github.com/nod/nod/tools"
)

// keptWhole reports a message that is claimed by a tool which must have all of it.
func (j *job) keptWhole(ctx context.Context) bool {
	spec, _ := j.spec(j.claimant(part{text: j.Message, ranking: j.inContext(j.router.Rank(ctx, j.Message)[0])}))
	return spec.Whole && !j.turnsAside(ctx)
}

// turnsAside reports a line that ends in "also…" and a request for a change of the person's own, which no routine would make.
func (j *job) turnsAside(ctx context.Context) bool {
	clauses := clausesOf(j.Message)
	if len(clauses) < 2 || strings.Contains(j.Message, "\n") {
		return false
	}
	last := clauses[len(clauses)-1]
	ranking := j.router.Rank(ctx, last.Text)[0]
	spec, isTool := j.spec(ranking.Top())
	return newSubject.MatchString(j.Message[:last.Start]) && isTool && ranking.Sure() && spec.Effect == tools.Local
}
