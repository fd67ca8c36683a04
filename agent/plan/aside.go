package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/tools"
)

// aside lets the tools that overhear add steps to a run's first plan, and withdraw their own.
func (j *job) aside(ctx context.Context, plan Plan) (Plan, error) {
	if len(j.Rounds) > 0 || plan.Open || len(plan.Choices) > 0 || !j.Due.IsZero() {
		return plan, nil
	}
	message, planned := j.ownWords(plan.Steps), len(plan.Steps)
	for _, spec := range j.tools.Specs() {
		if spec.Overhears != nil && spec.Name != j.Chosen {
			plan.Steps = j.overhear(spec, message, plan.Steps)
		}
	}
	if planned > 0 && len(plan.Steps) == 0 && plan.Reply+plan.Note == "" {
		return j.talk(ctx, j.Message)
	}
	return plan, nil
}

func (j *job) overhear(spec tools.Spec, message string, steps []Step) []Step {
	// An answer or a correction is what the person meant, and stays as it is.
	fresh := func(s Step) bool { return s.Tool == spec.Name && s.Replaces == "" && s.Earlier == nil }
	var own []tools.Request
	for _, step := range steps {
		if fresh(step) {
			own = append(own, step.Request)
		}
	}
	wanted := spec.Overhears(j.Caller, message, own)
	if slices.EqualFunc(own, wanted, func(a, b tools.Request) bool { return a.Tool == b.Tool && string(a.Args) == string(b.Args) }) {
		return steps
	}
	steps = slices.DeleteFunc(steps, fresh)
	// A follow-up changes the last step, which should be one that the person asked for.
	at := 0
	for i, step := range steps {
		if other, _ := j.spec(step.Tool); other.Overhears != nil {
			at = i + 1
		}
	}
	for i, request := range wanted {
		steps = slices.Insert(steps, at+i, Step{Request: request})
	}
	return steps
}

// ownWords returns the message without what it dictates to a tool, such as the text of a reminder or a mail.
func (j *job) ownWords(steps []Step) string {
	message := j.Message
	for _, step := range steps {
		spec, _ := j.spec(step.Tool)
		for _, param := range spec.Params {
			text, _ := valuesOf(step.Args)[param.Name].(string)
			dictated := slices.Contains([]tools.Kind{tools.Piece, tools.Text, tools.Message, tools.Task}, param.Kind)
			switch {
			case !dictated || text == "" || spec.Overhears != nil && step.Replaces == "" && step.Earlier == nil:
			case strings.Contains(j.Message, text):
				message = strings.Replace(message, text, "\n", 1)
			case step.Source != "" && strings.Contains(message, step.Source):
				message = strings.Replace(message, step.Source, "\n", 1)
			default:
				return ""
			}
		}
	}
	return message
}

// overhearer returns the tool that overhears and claims a clause, or "".
func (j *job) overhearer(clause part) string {
	if spec, _ := j.spec(j.claimant(clause)); spec.Overhears != nil {
		return spec.Name
	}
	return ""
}
