package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/numeral"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// maxFollowed is how many links of a result are read, where the request gives no number.
const maxFollowed = 5

// taker is a call that lacks one argument, which an earlier result gives.
type taker struct {
	spec  tools.Spec
	args  values
	param tools.Param
}

// takerOf finds the tool for a clause that points at a result, and the argument that it points with.
func (j *job) takerOf(ctx context.Context, r reference) (taker, bool) {
	ranking := j.router.Rank(ctx, r.with(r.pointer))[0]
	if lookingAt.MatchString(r.with("each")) && !handsOnZH.MatchString(r.after) {
		return j.reader(ranking, r)
	}
	for _, spec := range j.ranked(ranking) {
		if spec.Extract == nil || spec.Effect == tools.Read || holdsRequest(spec) {
			continue
		}
		args := valuesOf(spec.Extract(r.with(`"` + standIn + `"`)))
		for _, param := range spec.Params {
			if text, _ := args[param.Name].(string); unquote(text) == standIn && !param.Optional && (param.Kind == tools.Text || param.Kind == tools.Piece) {
				delete(args, param.Name)
				return taker{spec, args, param}, true
			}
		}
	}
	if t, ok := j.mailer(ranking, r.with("")); ok {
		return t, true
	}
	// An added tool has no wording to go by, so the router has to be sure.
	spec, _ := j.spec(ranking.Top())
	for _, param := range slices.Backward(spec.Params) {
		if spec.Added && ranking.Sure() && param.Kind == tools.Text {
			return taker{spec, j.find(spec, r.with("")).calls[0], param}, true
		}
	}
	return taker{}, false
}

// ranked returns a ranking's tools, likeliest first.
func (j *job) ranked(ranking route.Ranking) (specs []tools.Spec) {
	for _, choice := range ranking.Choices {
		if spec, ok := j.spec(choice.Label); ok {
			specs = append(specs, spec)
		}
	}
	return specs
}

// needed returns a tool's first required argument of one of some kinds.
func needed(spec tools.Spec, kinds ...tools.Kind) (tools.Param, bool) {
	i := slices.IndexFunc(spec.Params, func(p tools.Param) bool { return !p.Optional && slices.Contains(kinds, p.Kind) })
	if i < 0 {
		return tools.Param{}, false
	}
	return spec.Params[i], true
}

// mailer returns the likeliest tool that needs people and a text, for a clause that gives nothing but people.
func (j *job) mailer(ranking route.Ranking, text string) (taker, bool) {
	for _, spec := range j.ranked(ranking) {
		to, addressed := needed(spec, tools.Address)
		body, written := needed(spec, tools.Text)
		if !addressed || !written || spec.Added {
			continue
		}
		if people, rest := j.people(spec, text, true); people[to.Name] != nil && onlyAddresses(rest) {
			return taker{spec, people, body}, true
		}
		if m := toSomeone.FindStringSubmatch(tidy(text)); m != nil {
			return taker{spec, values{to.Name: strings.TrimSpace(strings.Join(m[1:], ""))}, body}, true
		}
	}
	return taker{}, false
}

// reader returns the read that is to be made of a result's links or items.
func (j *job) reader(ranking route.Ranking, r reference) (taker, bool) {
	if !eachWord.MatchString(r.pointer) && !firstWord.MatchString(r.pointer) && !opening.MatchString(r.with("")) {
		return taker{}, false
	}
	if spec, ok := j.addedRead(ranking, r.with(""), true); ok {
		param, _ := itemParam(spec)
		return taker{spec, values{}, param}, true
	}
	if top, _ := j.spec(ranking.Top()); top.Effect == tools.Read && ranking.Sure() && !opening.MatchString(r.with("")) {
		i := slices.IndexFunc(top.Params, func(p tools.Param) bool { return p.Kind == tools.Name || p.Kind == tools.Link })
		if i < 0 {
			return taker{}, false
		}
		return taker{top, j.find(top, r.with("")).calls[0], top.Params[i]}, true
	}
	for _, spec := range j.ranked(ranking) {
		if param, ok := needed(spec, tools.Link); ok && spec.Effect == tools.Read && !spec.Added && !aboutMail.MatchString(j.Message) {
			return taker{spec, j.find(spec, r.with(r.pointer)).calls[0], param}, true
		}
	}
	return taker{}, false
}

func itemParam(spec tools.Spec) (tools.Param, bool) {
	return needed(spec, tools.Name, tools.Piece, tools.Text, tools.Link, tools.Integer, tools.Number)
}

// addTaker adds a call that takes some results: their text and files, or a value from each of their items.
func (l *linker) addTaker(t taker, s stretch, from []source) {
	step := Step{Request: tools.Ask(t.spec.Name, t.args), Source: s.text, Links: flow.Links{With: map[string]any{}}}
	ids, reads := l.ids(from...), t.spec.Effect == tools.Read
	itemized := t.param.Kind == tools.Piece && (eachWord.MatchString(s.pointer) || firstWord.MatchString(s.pointer))
	switch links := texts(words.Links(l.Previous)); {
	case len(from) == 0 && reads && t.param.Kind == tools.Link && len(links) > 0:
		var steps []Step
		for _, args := range multiply([]values{t.args}, t.param.Name, links[:min(len(links), countOf(s.pointer, t.param))]) {
			steps = append(steps, Step{Request: tools.Ask(t.spec.Name, args), Source: s.text})
		}
		l.sources = append(l.sources, source{spec: t.spec, at: l.add(steps...)})
		return
	case len(ids) > 0 && (reads || itemized) && from[0].lines == "":
		picked := l.addHelper(condition.Wanted{Name: t.param.Name, Kind: string(t.param.Kind), Limit: countOf(s.pointer, t.param)}.Step(ids))
		switch {
		case t.param.List:
			step.With[t.param.Name] = "${" + picked + ".data}"
		case reads:
			step.Each, step.With[t.param.Name] = picked+".data", "${item}"
		default:
			step.With[t.param.Name] = "${join(" + picked + `.data, "\n")}`
		}
	case !reads:
		step.With[t.param.Name] = l.textOf(from, "text")
		if param, ok := paramOfKind(t.spec, tools.Attachment); ok && param.List && len(ids) > 0 {
			step.With[param.Name] = "${flatten([" + strings.Join(ids, ".files, ") + ".files])}"
		} else if ok && param.List && len(from) == 0 && len(l.Files) > 0 {
			step.Args = tools.JSON(merge(t.args, values{param.Name: fileNames(l.Files)}))
		}
	}
	if at := l.add(step); reads {
		l.sources = append(l.sources, source{spec: t.spec, text: s.text, at: at})
	}
}

// countOf returns how many items a pointer means, or zero for all.
func countOf(pointer string, param tools.Param) int {
	at := firstWord.FindStringIndex(pointer)
	switch {
	case at != nil:
		if n, size := numeral.Read(strings.TrimSpace(pointer[at[1]:])); n != nil && size > 0 && n.Sign() > 0 {
			count, _ := n.Float64()
			return int(count)
		}
		return 1
	case param.Kind != tools.Link || param.List:
		return 0
	case eachWord.MatchString(pointer) || strings.HasSuffix(pointer, "s"):
		return maxFollowed
	}
	return 1
}

func (j *job) hasAddedRead() bool {
	return slices.ContainsFunc(j.tools.Specs(), func(s tools.Spec) bool { return s.Added && s.Effect == tools.Read })
}

// addedRead returns the owner's read that some words name: the router's choice, or one that has those words in its name.
func (j *job) addedRead(ranking route.Ranking, text string, perItem bool) (tools.Spec, bool) {
	for _, spec := range j.ranked(ranking) {
		if _, takesItem := itemParam(spec); !spec.Added || spec.Effect != tools.Read || perItem && !takesItem {
			continue
		}
		own := slices.DeleteFunc(words.Terms(words.Spaced(spec.Name)), commonVerb.MatchString)
		named := len(own) > 0 && !slices.ContainsFunc(own, func(term string) bool { return !stated(text, term) && !stated(text, term+"s") })
		if named || spec.Name == ranking.Top() && ranking.Sure() {
			return spec, true
		}
	}
	return tools.Spec{}, false
}

// readWithin reports a request for one of the owner's reads whose argument is itself a request for another read.
func (j *job) readWithin(ctx context.Context, p part) (outer, inner tools.Spec, within part, ok bool) {
	var head string
	text := tidy(p.text)
	if m := possessing.FindStringSubmatch(text); m != nil {
		head, within.text = m[1], m[2]
	} else if m := possessed.FindStringSubmatch(text); m != nil {
		head, within.text = m[1]+m[3], m[2]
	}
	if own, isTool := j.spec(p.label); head == "" || !j.hasAddedRead() || isTool && own.Effect != tools.Read {
		return outer, inner, within, false
	}
	rankings := j.router.Rank(ctx, head, within.text)
	within.ranking = rankings[1]
	outer, isOuter := j.addedRead(rankings[0], head, true)
	inner, isInner := j.addedRead(within.ranking, within.text, false)
	return outer, inner, within, isOuter && isInner && outer.Name != inner.Name
}

func (l *linker) addReadWithin(ctx context.Context, p part) (bool, error) {
	outer, inner, within, ok := l.readWithin(ctx, p)
	if !ok {
		return false, nil
	}
	steps, err := l.fill(ctx, inner, within, "")
	for i := range steps {
		steps[i].Quiet = true
	}
	param, _ := itemParam(outer)
	l.addTaker(taker{outer, values{}, param}, stretch{reference: reference{pointer: "each"}}, []source{{spec: inner, at: l.add(steps...)}})
	return true, err
}
