package plan

import (
	"context"
	"strings"
	"time"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var (
	trailsOff = lazy.Compile(`(?i)(?:[,，:：、]|\.\.\.|…|\b(?:and|or|but|to|if|the|my|with)|然后|还有|如果|要是)\s*$`)
	showing   = lazy.Compile(`(?i)\b(?:this|these)(?: (?:one|page|link|site|file|photo|message)s?)?(?: for me| please| out)?[.!?]*$|这[个些篇条张份](?:链接|网页|文件|图)?[吧呗呢。！]*$`)
	pointing  = lazy.Compile(`(?i)\b(?:this(?: [^mwyae]|$|\W)|these|that$|above|thread|discussion|summar\w+|sum up|recap|tl;?dr|catch me up)|这[个些条段里]|上面|以上|讨论|总结|概括`)
)

// Points reports a message that is about what stands above it.
func Points(message string) bool { return pointing.MatchString(strings.Trim(message, marks)) }

// Incomplete returns how long to wait for the rest of a message: not at all for a whole request, a moment where
// Nod would else have to ask back, and longer where the words promise more. It asks no chat model.
func (p *Planner) Incomplete(ctx context.Context, in Input) time.Duration {
	const moment, longer, short = 1500 * time.Millisecond, 3 * time.Second, 12
	j := p.job(ctx, in)
	links := words.Links(j.Message)
	if _, named := j.recognized(ctx); named || len(j.Earlier) > 0 && j.Earlier[0].Missing != "" {
		return 0
	}
	shown := len(links) > 0 || j.Quote != "" || j.Handed
	if trailsOff.MatchString(j.Message) || !shown && showing.MatchString(j.Message) || len(links) > 0 && len(words.Terms(cut(j.Message, links))) == 0 {
		return longer
	}
	if j.mode == Open || len(words.Terms(j.Message)) > short || len(clausesOf(j.Message)) > 1 || j.Handed {
		return 0
	}
	label := j.decide(ctx, j.split(ctx)[0])
	if spec, isTool := j.spec(label); label == "" || isTool && j.lacks(spec) {
		return moment
	}
	return 0
}

// lacks reports that code can see a required argument to be missing.
func (j *job) lacks(spec tools.Spec) bool {
	if spec.Extract != nil {
		if args := spec.Extract(j.Message); args != nil {
			return !complete(spec, valuesOf(args))
		}
	}
	found := j.find(spec, j.Message)
	free, _, worded := j.byWording(spec, found.rest)
	for _, param := range spec.Params {
		if !param.Optional && found.calls[0][param.Name] == nil && (!isFree(param) || worded && free[0][param.Name] == nil) {
			return true
		}
	}
	return false
}

// Meant reports whether a line that mentions nobody is for Nod: an answer, a correction, a plain request, or a question about what it said.
func (p *Planner) Meant(ctx context.Context, in Input) bool {
	j := p.job(ctx, in)
	whole := part{text: j.Message, ranking: j.inContext(j.router.Rank(ctx, j.Message)[0])}
	label := j.decide(ctx, whole)
	if spec, isTool := j.spec(label); isTool {
		return len(j.Earlier) > 0 && j.tools.Related(label, j.Earlier[0].Request.Tool) || j.wordedFor(spec, j.Message)
	}
	asks := question.MatchString(j.Message) && strings.ContainsAny(j.Message, "?？吗")
	return label == answerLabel || label == route.Amend && len(j.Earlier) > 0 || label == route.Talk && asks
}
