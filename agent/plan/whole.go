package plan

import "context"

// keptWhole reports a message that is claimed by a tool which must have all of it.
func (j *job) keptWhole(ctx context.Context) bool {
	spec, _ := j.spec(j.claimant(part{text: j.Message, ranking: j.inContext(j.router.Rank(ctx, j.Message)[0])}))
	return spec.Whole
}
