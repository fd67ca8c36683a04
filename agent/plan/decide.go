package plan

import (
	"cmp"
	"context"
	"slices"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/tools"
)

// inContext weighs a ranking by the last step: people tend to stay with a subject, and with no step there is nothing to amend.
func (j *job) inContext(ranking route.Ranking) route.Ranking {
	const sameSubject, nothingToAmend = 3, 0.1
	return ranking.Weighed(func(label string) float64 {
		switch {
		case len(j.Earlier) == 0 && label == route.Amend:
			return nothingToAmend
		case len(j.Earlier) > 0 && j.tools.Related(label, j.Earlier[0].Request.Tool):
			return sameSubject
		}
		return 1
	})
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
	if route.IsTool(top) && ranking.Sure() {
		return top
	}
	if label := j.witnessed(whole); label != "" && (!ranking.Sure() || ranking.Choices[0].P < 1-(1-ranking.Threshold)/3) {
		return label
	}
	// A refusal ends the matter, so where a tool comes second, it takes more certainty than talk does.
	doubted := top == route.Cannot && route.IsTool(ranking.Choices[1].Label) && !ranking.Sure()
	if ranking.Sure(route.Talk, route.Cannot, route.Amend) && !doubted {
		if top == route.Amend && len(j.Earlier) == 0 {
			return route.Talk
		}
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
			spec, _ := j.spec(choice.Label)
			text = cmp.Or(spec.Label, choice.Label)
		}
		plan.Choices = append(plan.Choices, Choice{Label: choice.Label, Text: text})
	}
	plan.Choices = append(plan.Choices, Choice{Label: route.Cannot, Text: j.Lang.T(route.Cannot + ".label")})
	return plan
}

// witnessed returns the one likely tool whose wording a text has, or "". It lets
// code settle what the router is unsure of, and overrule talk, which would do nothing.
func (j *job) witnessed(whole part) string {
	const likely = 6
	best, bestSize := "", 1
	if whole.ranking.Sure(route.Talk, route.Cannot, route.Amend) {
		bestSize++
	}
	for i, choice := range whole.ranking.Choices[:min(likely, len(whole.ranking.Choices))] {
		spec, ok := j.spec(choice.Label)
		if !ok || spec.Extract != nil && i > 0 {
			continue
		}
		if i == 0 && j.wordedFor(spec, whole.text) {
			return spec.Name
		}
		found := j.find(spec, whole.text)
		free, size, ok := j.byWording(spec, found.rest)
		// A time or an address that the tool needs, and finds, counts as a word.
		size += len(slices.DeleteFunc(slices.Clone(spec.Params), func(p tools.Param) bool { return p.Optional || found.calls[0][p.Name] == nil || isFree(p) }))
		if ok && size > bestSize && complete(spec, merge(found.calls[0], free[0])) {
			best, bestSize = spec.Name, size
		}
	}
	return best
}
