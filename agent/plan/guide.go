package plan

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/tools"
)

// errWrongTool is a capable model's answer that the router's choice does not fit.
var errWrongTool = errors.New("the request is not for this tool")

// guide plans each part of a message with the tool that the router names for it.
func (j *job) guide(ctx context.Context) (Plan, error) {
	if j.waitsForTap() && isYes(j.Message) {
		return Plan{Note: j.Lang.T("plan.tap_to_confirm")}, nil
	}
	if plan, linked, err := j.link(ctx); errors.Is(err, errWrongTool) {
		return j.open(ctx)
	} else if linked {
		return plan, err
	}
	parts := j.split(ctx)
	if len(parts) == 1 {
		parts[0].label = j.orQuote(j.orConcerned(ctx, j.orOpener(j.decide(ctx, parts[0]), parts[0]), parts[0]))
		if label := parts[0].label; label == "" && j.capable(ctx) || label == route.Cannot && j.Chosen == "" && j.knownCapable(ctx) {
			return j.open(ctx)
		}
		if parts[0].label == "" {
			return j.askWhich(parts[0].ranking), nil
		}
	}
	var plan Plan
	for _, part := range parts {
		next, err := j.guidePart(ctx, part, len(parts) > 1)
		if errors.Is(err, errWrongTool) {
			return j.open(ctx)
		}
		if err != nil {
			return Plan{}, err
		}
		for _, step := range next.Steps {
			plan.Steps = append(plan.Steps, j.onSameDay(step, plan.Steps))
		}
		plan.Failed = plan.Failed || next.Failed
		plan.Reply = strings.TrimSpace(plan.Reply + "\n\n" + next.Reply)
		plan.Note = strings.TrimSpace(plan.Note + "\n" + next.Note)
	}
	return plan, nil
}

func (j *job) guidePart(ctx context.Context, part part, oneOfSeveral bool) (Plan, error) {
	switch part.label {
	case answerLabel:
		return j.answer(part.text), nil
	case route.Amend:
		return j.amend(ctx, part.text)
	case route.Talk:
		return j.talk(ctx, part.text)
	case route.Cannot:
		if oneOfSeveral {
			return Plan{Note: j.Lang.T("plan.cannot_part", "Part", part.text)}, nil
		}
		return Plan{Note: j.Lang.T("plan.cannot")}, nil
	}
	spec, _ := j.spec(part.label)
	steps, err := j.fill(ctx, spec, part, "")
	return Plan{Steps: steps}, err
}

// repair gives the model one try at the guided steps whose arguments were refused.
func (j *job) repair(ctx context.Context) (Plan, error) {
	if j.knownCapable(ctx) {
		return j.open(ctx)
	}
	var plan Plan
	var tried []string
	round := j.Rounds[len(j.Rounds)-1]
	for i, step := range round.Steps {
		failure := round.Outcomes[i].Error
		spec, _ := j.spec(step.Tool)
		if failure == nil || failure.Code != tools.Invalid || step.Source == "" || slices.Contains(tried, step.Source) {
			continue
		}
		if param, ok := spec.Param(failure.Param); ok && !isFree(param) {
			continue // code found this value, and the model has no better one
		}
		tried = append(tried, step.Source)
		steps, err := j.fill(ctx, spec, part{text: step.Source, ranking: j.router.Rank(ctx, step.Source)[0]}, failure.Hint)
		if err != nil {
			return Plan{}, err
		}
		// A retry that merely drops the refused value would answer another question in silence.
		plan.Steps = append(plan.Steps, slices.DeleteFunc(steps, func(s Step) bool {
			return failure.Param != "" && valuesOf(s.Args)[failure.Param] == nil
		})...)
	}
	return plan, nil
}

func (j *job) waitsForTap() bool {
	return slices.ContainsFunc(j.Earlier, func(e Earlier) bool { return e.Ref != "" && e.Missing == "" })
}
