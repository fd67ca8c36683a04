package plan

import "context"

// guideWithRiders lets tools take a closing request off the message, and plans what is left.
func (j *job) guideWithRiders(ctx context.Context) (Plan, error) {
	var riders []Step
	for _, spec := range j.tools.Specs() {
		if spec.Rider == nil || !j.Due.IsZero() {
			continue
		}
		if rest, request := spec.Rider(j.Caller, j.Message); request != nil {
			j.Message, riders = rest, append(riders, Step{Request: *request})
		}
	}
	plan, err := j.guide(ctx)
	if len(plan.Choices) == 0 { // else the message is planned again, once the person has chosen
		plan.Steps = append(plan.Steps, riders...)
	}
	return plan, err
}
