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
	parts := j.split(ctx)
	if len(parts) == 1 {
		parts[0].label = j.decide(ctx, parts[0])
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

// decide returns the label to act on for a whole message, or "" if that would be a guess.
func (j *job) decide(ctx context.Context, whole part) string {
	ranking, top := whole.ranking, whole.ranking.Top()
	if j.Chosen != "" {
		return j.Chosen
	}
	if j.answers(whole) {
		return answerLabel
	}
	if spec, isTool := j.spec(top); len(j.Earlier) > 0 && j.Earlier[0].Editing && (!isTool || !j.wordedFor(spec, whole.text)) {
		return route.Amend
	}
	if label := j.claimant(whole); label != "" {
		return label
	}
	if len(j.Earlier) > 0 && j.follows(whole) {
		return route.Amend
	}
	if len(j.Earlier) > 0 && ranking.Sure(route.Amend, j.Earlier[0].Request.Tool) {
		return top
	}
	// A refusal ends the matter, so where a tool comes second, it takes more certainty than talk does.
	doubted := top == route.Cannot && route.IsTool(ranking.Choices[1].Label) && !ranking.Sure()
	if ranking.Sure(route.Talk, route.Cannot, route.Amend) && !doubted {
		if top == route.Amend && len(j.Earlier) == 0 {
			return route.Talk
		}
		return top
	}
	// A second witness: the message is worded as this tool's examples are, and holds all that it needs.
	if spec, ok := j.spec(top); ok && j.wordedFor(spec, whole.text) {
		return top
	}
	if label, ok := j.router.Recall(ctx, ranking, j.Lessons); ok {
		if _, known := j.spec(label); known || label == route.Talk || label == route.Cannot {
			return label
		}
	}
	return ""
}

// askWhich offers the likeliest meanings as buttons.
func (j *job) askWhich(ranking route.Ranking) Plan {
	const offered = 3
	plan := Plan{Note: j.Lang.T("plan.which")}
	for _, choice := range ranking.Choices {
		if len(plan.Choices) == offered {
			break
		}
		if choice.Label == route.Cannot || choice.Label == route.Amend && len(j.Earlier) == 0 {
			continue
		}
		text, ok := j.Lang.Lookup(choice.Label + ".label")
		if !ok {
			text = choice.Label
		}
		plan.Choices = append(plan.Choices, Choice{Label: choice.Label, Text: text})
	}
	plan.Choices = append(plan.Choices, Choice{Label: route.Cannot, Text: j.Lang.T(route.Cannot + ".label")})
	return plan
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
