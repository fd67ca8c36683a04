package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Ahead is a step of a running plan that has not ended.
type Ahead struct {
	Earlier
	Label, Role string
}

var (
	leavingOut = lazy.Compile(`(?i)^(?:(?:actually|wait|oh|no|and|but|ok|okay)\b[\s,]*|等等[\s,，]*|算了[\s,，]*|哦[\s,，]*)*` +
		`(?:(?:skip|drop|leave out|forget(?: about)?|never ?mind|no need (?:to|for)|don['’]?t(?: bother(?: with)?)?|do not|without|no)\s+(.+)|` +
		`(?:不用|不要|不必|别|跳过|去掉|省掉)(.+?)[了啦吧]*|(.+?)(?:就|先)?(?:不用|不要|不必|别|不)(\p{Han}{0,2})[了啦]吧?|(.+?)(?:跳过|去掉|省了)吧?)$`)
	stepWords = lazy.Compile(`(?i)\b(?:the|that|this|step|part|bit|one|please|it)\b|那一?步|这一?步|部分|那个`)
	ordinal   = lazy.Compile(`(?i)\b(?:last|final)\b|最后`)
)

// Steer reads a message as a change to a running plan: a step to leave out, or a new detail for one. It asks no chat model.
// It reports false for any other message, which is then planned in its turn.
func (p *Planner) Steer(ctx context.Context, in Input, ahead []Ahead) (Plan, bool) {
	j := p.job(ctx, in)
	if len(ahead) == 0 {
		return Plan{}, false
	}
	if m := leavingOut.FindStringSubmatch(strings.Trim(j.Message, marks)); m != nil {
		if drops := j.meant(ctx, strings.Join(m[1:], ""), ahead); len(drops) > 0 {
			return Plan{Drops: drops}, true
		}
	}
	if _, _, supposed := supposition(j.Message); supposed || ahead[0].Missing != "" { // a request of its own, or most likely the answer
		return Plan{}, false
	}
	whole := part{text: j.Message, ranking: j.router.Rank(ctx, j.Message)[0]}
	for _, step := range ahead {
		spec, isTool := j.spec(step.Request.Tool)
		if j.Earlier = []Earlier{step.Earlier}; !isTool || !j.follows(whole) && (whole.ranking.Top() != route.Amend || !whole.ranking.Sure()) {
			continue
		}
		if changes := j.changesByCode(spec, valuesOf(step.Request.Args), j.Message); len(changes) == 1 {
			return Plan{Steps: []Step{step.with(changes[0])}}, true
		}
	}
	return Plan{}, false
}

// meant returns the steps that some words name: by their label or arguments, or else by the tool that the words ask for.
func (j *job) meant(ctx context.Context, name string, ahead []Ahead) []string {
	name = strings.TrimSpace(stepWords.ReplaceAllString(name, " "))
	if name == "" {
		return nil
	}
	if ordinal.ReplaceAllString(name, "") == "" {
		return []string{ahead[len(ahead)-1].Ref}
	}
	ranking := j.router.Rank(ctx, name)[0]
	var best []string
	most := 0
	for _, step := range ahead {
		score := 2 * sharedStems(name, step.Label+" "+strings.ReplaceAll(step.Request.Tool, "_", " ")+" "+labelsOf(step))
		if score > 0 || j.tools.Related(ranking.Top(), step.Request.Tool) {
			score += 1 + sharedStems(name, strings.Join(textsOf(valuesOf(step.Request.Args)), " "))
		}
		if spec, _ := j.spec(step.Request.Tool); score > 0 && spec.Effect != tools.Read {
			score++ // of a read and a change that are named alike, people call off the change
		}
		if score > most {
			best, most = nil, score
		}
		if score == most && score > 0 {
			best = append(best, step.Ref)
		}
	}
	return best
}

// labelsOf returns a step's tool's label in every language, since people mix them.
func labelsOf(step Ahead) (all string) {
	for _, lang := range locales.All() {
		label, _ := lang.Lookup(step.Request.Tool + ".label")
		all += " " + label
	}
	return all
}

func textsOf(args values) (texts []string) {
	for _, value := range args {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// sharedStems counts the words of a name that a text has: whole or as part of a longer one, and in Chinese by pairs of characters.
func sharedStems(name, text string) (n int) {
	const shortest = 4
	terms, theirs := words.Terms(name), words.Terms(text)
	for i, term := range terms {
		if isHan := term[0] >= 0xe0; isHan && i > 0 && strings.Contains(text, terms[i-1]+term) || !isHan && slices.ContainsFunc(theirs, func(t string) bool {
			return t == term && len(t) > 1 && !onlyJoint.MatchString(t) && t != "to" && t != "an" || min(len(t), len(term)) >= shortest && (strings.Contains(t, term) || strings.Contains(term, t))
		}) {
			n++
		}
	}
	return n
}
