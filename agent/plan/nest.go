package plan

import (
	"context"
	"errors"
	"slices"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// Given returns the plan for calls that are known already.
func (p *Planner) Given(ctx context.Context, in Input, requests ...tools.Request) (Plan, error) {
	j := p.job(ctx, in)
	var plan Plan
	for _, request := range requests {
		plan.Steps = append(plan.Steps, Step{Request: request})
	}
	err := j.nest(ctx, plan.Steps)
	plan.Usage = j.usage
	return plan, err
}

func holdsRequest(spec tools.Spec) bool {
	return hasKind(spec, tools.Lookup) || hasKind(spec, tools.Task)
}

// claimant returns the tool that claims a message by its form, if one does.
func (j *job) claimant(whole part) string {
	likeliest, _ := j.spec(whole.ranking.Top())
	var first tools.Spec
	for _, spec := range j.tools.Specs() {
		// A repeat with a condition is a watch, and no plain task.
		open := first.Name == "" || hasKind(first, tools.Task) && hasKind(spec, tools.Lookup)
		if open && spec.Claims != nil && (!j.nested || !holdsRequest(spec)) && spec.Claims(whole.text, likeliest) {
			first = spec
		}
	}
	return first.Name
}

// nest plans the requests that steps hold in words, so that they later run with no model.
// One that cannot be planned stays in words.
func (j *job) nest(ctx context.Context, steps []Step) error {
	for i, step := range steps {
		spec, _ := j.spec(step.Tool)
		args := valuesOf(step.Args)
		for _, param := range spec.Params {
			text, _ := args[param.Name].(string)
			if _, planned := tools.Requests(text); text == "" || planned || param.Kind != tools.Lookup && param.Kind != tools.Task {
				continue
			}
			inner := j.job(ctx, Input{Caller: j.Caller, Lessons: j.Lessons})
			inner.Message, inner.nested = text, true
			if _, later := tools.IsLater(text); later {
				continue
			}
			if _, linked := inner.linked(ctx); linked && param.Kind == tools.Task {
				steps[i].Args = tools.JSON(merge(args, values{param.Name: tools.Later(text)}))
				continue
			}
			requests, err := inner.requests(ctx, param.Kind)
			if j.usage.Add(inner.usage); err != nil && !errors.Is(err, errWrongTool) {
				return err
			}
			if len(requests) > 0 {
				steps[i].Args = tools.JSON(merge(args, values{param.Name: string(tools.JSON(requests))}))
			}
		}
	}
	return nil
}

func (j *job) requests(ctx context.Context, kind tools.Kind) ([]tools.Request, error) {
	var parts []part
	if kind == tools.Lookup {
		whole := part{text: j.Message, ranking: j.router.Rank(ctx, j.Message)[0]}
		whole.label = j.readFor(whole)
		parts = []part{whole}
	} else if parts = j.split(ctx); len(parts) == 1 {
		parts[0].label = j.decide(ctx, parts[0])
	}
	var requests []tools.Request
	for _, part := range parts {
		spec, ok := j.spec(part.label)
		if !ok || holdsRequest(spec) {
			return nil, nil
		}
		steps, err := j.fill(ctx, spec, part, "")
		if err != nil {
			return nil, err
		}
		for _, step := range steps {
			requests = append(requests, step.Request)
		}
	}
	return requests, nil
}

// readFor returns the read tool that a condition is about: the likeliest that measures what it names,
// or else the one that the router is sure of. A link needs a tool that takes one, best one that reads its text.
func (j *job) readFor(condition part) string {
	hasLink := len(words.Links(condition.text)) > 0 || len(j.Files) > 0 && !j.FilesAreOld // a file may list links
	var reads []tools.Spec
	for _, choice := range condition.ranking.Choices {
		spec, ok := j.spec(choice.Label)
		if ok && spec.Effect == tools.Read && (!hasLink || hasKind(spec, tools.Link)) {
			reads = append(reads, spec)
		}
	}
	for _, suits := range []func(tools.Spec) bool{
		func(s tools.Spec) bool { // "the price goes down" is about a price
			return slices.ContainsFunc(s.Mentioned(condition.text), func(m tools.Measure) bool { return m.Type == tools.Figure }) && hasKind(s, tools.Link) == hasLink
		},
		func(s tools.Spec) bool {
			return len(s.Mentioned(condition.text)) > 0 && hasKind(s, tools.Link) == hasLink
		},
		func(s tools.Spec) bool {
			return hasLink && slices.ContainsFunc(s.Measures, func(m tools.Measure) bool { return m.Type == tools.Wording })
		},
		func(s tools.Spec) bool { return s.Name == condition.ranking.Top() && condition.ranking.Sure() },
		func(s tools.Spec) bool { return len(s.Mentioned(condition.text)) > 0 },
	} {
		if i := slices.IndexFunc(reads, suits); i >= 0 {
			return reads[i].Name
		}
	}
	return ""
}
