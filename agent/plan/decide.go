package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// inContext weighs a ranking by the last step: people tend to stay with a subject, and with no step there is nothing to amend.
// A tool that reads a file or a link is less likely where there is none, and any other read where there is a page's address.
func (j *job) inContext(ranking route.Ranking) route.Ranking {
	const sameSubject, nothingToAmend, nothingToRead = 3, 0.1, 0.3
	bare := len(j.Files) == 0 && len(words.Links(j.Message+" "+j.Quote)) == 0
	linked := slices.ContainsFunc(words.Links(j.Message), func(link words.Span) bool { return strings.Contains(link.Text, "/") })
	return ranking.Weighed(func(label string) float64 {
		switch spec, _ := j.spec(label); {
		case len(j.Earlier) == 0 && label == route.Amend:
			return nothingToAmend
		case len(j.Earlier) > 0 && j.tools.Related(label, j.Earlier[0].Request.Tool):
			return sameSubject
		case bare && spec.Effect == tools.Read && (hasKind(spec, tools.Attachment) || hasKind(spec, tools.Link)):
			return nothingToRead
		case linked && spec.Effect == tools.Read && !spec.Added && spec.Name != "" && !hasKind(spec, tools.Link):
			return nothingToRead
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
	if len(j.swapped(whole.text)) > 0 {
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
	if label := j.witnessed(whole); label != "" && (!ranking.Sure() || ranking.Choices[0].P < 1-(1-ranking.Threshold)/3) {
		return label
	}
	if route.IsTool(top) && ranking.Sure() {
		return top
	}
	// What changes by the day cannot come from a model's memory.
	if rival, isTool := j.spec(ranking.Choices[1].Label); top == route.Talk && isTool && rival.Effect == tools.Read &&
		ranking.Choices[1].P > ranking.Choices[0].P/4 && changing.MatchString(whole.text) && question.MatchString(whole.text) {
		return rival.Name
	}
	// A refusal ends the matter, so where a tool comes second, it takes more certainty than talk does.
	const nearlySure, byFar = 0.75, 3
	first, second := ranking.Choices[0], ranking.Choices[1]
	leads := top == route.Cannot && first.P >= nearlySure*ranking.Threshold && first.P >= byFar*second.P
	doubted := top == route.Cannot && route.IsTool(second.Label) && !ranking.Sure()
	if leads || ranking.Sure(route.Talk, route.Cannot, route.Amend) && !doubted {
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
	if label := j.byPrecedent(ctx, ranking); label != "" {
		return label
	}
	if j.worthTrying(ranking) && !j.knownCapable(ctx) {
		return top
	}
	return ""
}

// worthTrying reports an unsure choice that costs less to get wrong than a question does: one that changes
// nothing by itself, and either leads by far or is rivalled only by another way to the same answer.
func (j *job) worthTrying(ranking route.Ranking) bool {
	first, second := ranking.Choices[0], ranking.Choices[1]
	spec, isTool := j.spec(first.Label)
	rival, _ := j.spec(second.Label)
	if isTool && spec.Effect == tools.Local || !isTool && first.Label != route.Talk {
		return false
	}
	answers := first.Label == route.Talk || spec.Effect == tools.Read
	alike := first.Label == route.Talk && rival.Effect == tools.Read || answers && second.Label == route.Talk || j.tools.Related(first.Label, second.Label)
	return leadsByFar(ranking) || first.P >= worthATry*ranking.Threshold && answers && alike && first.P+second.P >= ranking.Threshold
}

// worthATry is the share of the router's threshold from which an unsure choice may be tried.
const worthATry = 0.7

func leadsByFar(ranking route.Ranking) bool {
	const byFar = 2
	first, second := ranking.Choices[0], ranking.Choices[1]
	return first.P >= worthATry*ranking.Threshold && first.P >= byFar*second.P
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
	const likely, farBehind = 6, 8
	best, bestSize := "", 1
	if whole.ranking.Sure(route.Talk, route.Cannot, route.Amend) {
		bestSize++
	}
	if route.IsTool(whole.ranking.Top()) && whole.ranking.Sure() {
		bestSize++
	}
	for i, choice := range whole.ranking.Choices[:min(likely, len(whole.ranking.Choices))] {
		spec, ok := j.spec(choice.Label)
		// Between two of a family, the wording decides however short it is.
		sibling := i == 1 && j.tools.Related(choice.Label, whole.ranking.Top()) && choice.P+whole.ranking.Choices[0].P >= whole.ranking.Threshold && !whole.ranking.Sure()
		if ok && (i == 0 || sibling) && j.wordedFor(spec, whole.text) {
			if !holdsRequest(spec) || whole.ranking.Sure() {
				return spec.Name
			}
			best, bestSize = spec.Name, 2 // it reads almost any words, so a close rival's own wording counts for more
			continue
		}
		if !ok || i > 0 && (spec.Extract != nil || choice.P < whole.ranking.Choices[0].P/farBehind) {
			continue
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
