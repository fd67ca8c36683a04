package plan

import "github.com/nod/nod/internal/geo"

// pinned answers an open question about a place with a shared location.
func (j *job) pinned() (plan Plan, ok bool) {
	const param = "place"
	for _, earlier := range j.Earlier {
		if earlier.Missing == param && geo.IsPoint(j.Message) {
			plan.Steps = append(plan.Steps, earlier.with(values{param: j.Message}))
		}
	}
	return plan, len(plan.Steps) > 0
}
