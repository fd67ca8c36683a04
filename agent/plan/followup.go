package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// answerLabel marks a message that gives the detail that Nod asked for.
const answerLabel = "_answer"

// askedFor returns the argument that an open question is about.
func (j *job) askedFor() (tools.Param, bool) {
	if len(j.Earlier) == 0 {
		return tools.Param{}, false
	}
	spec, _ := j.spec(j.Earlier[0].Request.Tool)
	return spec.Param(j.Earlier[0].Missing)
}

// answers reports whether a text answers the open question, and is not a new request.
func (j *job) answers(p part) bool {
	param, ok := j.askedFor()
	// After a refusal nothing was asked, so free text is no answer.
	unasked := j.Earlier != nil && j.Earlier[0].Ref == "" && param.Kind != tools.Name && isFree(param)
	if !ok || unasked || j.answerValue(param, p.text) == "" {
		return false
	}
	spec, isTool := j.spec(p.ranking.Top())
	if isTool && j.wordedFor(spec, p.text) && spec.Name != j.Earlier[0].Request.Tool {
		return false
	}
	switch param.Kind {
	case tools.Name:
		return !question.MatchString(p.text) && (!isTool || !p.ranking.Sure() || hasKind(spec, tools.Name) || len(words.Terms(p.text)) < 4)
	case tools.Piece, tools.Text:
		asks := strings.HasSuffix(p.text, "?") || strings.HasSuffix(p.text, "？") || question.MatchString(p.text)
		return !isTool || !p.ranking.Sure() || !asks && !j.wordedFor(spec, p.text)
	default:
		// A bare time says which one is meant, and books nothing.
		span, timed := when.FindRevision(p.text, j.Now)
		return !isTool || !p.ranking.Sure() || !j.wordedFor(spec, p.text) || timed && len(words.Terms(cut(p.text, []words.Span{span.Span}))) == 0
	}
}

func (j *job) answerValue(param tools.Param, text string) string {
	switch param.Kind {
	case tools.Time:
		if span, ok := when.FindRevision(text, j.Now); ok && !span.Unclear {
			return span.Text
		} else if ok {
			return text
		}
		return ""
	case tools.Address:
		if addresses := words.Addresses(text); len(addresses) > 0 {
			return strings.Join(texts(addresses), ", ")
		}
		spec, _ := j.spec(j.Earlier[0].Request.Tool)
		if names := j.known(spec, text); len(names) > 0 && len(words.Terms(words.Remove(text, names))) <= len(names) {
			return strings.Join(names, ", ")
		}
		return ""
	case tools.Link:
		return strings.Join(texts(words.Links(text)), " ")
	case tools.Name:
		spec, _ := j.spec(j.Earlier[0].Request.Tool)
		if m, ok := j.phrases().match(spec, text); ok && m.param == param.Name {
			return m.value
		}
		if name := strings.Trim(nameLead.ReplaceAllString(text, ""), marks); j.phrases().couldName(name) {
			return name
		}
		return ""
	default:
		return unquote(strings.TrimSpace(text))
	}
}

// answer completes the steps that wait for a detail.
func (j *job) answer(text string) Plan {
	param, _ := j.askedFor()
	var plan Plan
	for _, earlier := range j.Earlier {
		if earlier.Missing == param.Name {
			plan.Steps = append(plan.Steps, earlier.with(values{param.Name: j.answerValue(param, text)}))
		}
	}
	return plan
}

func (e Earlier) with(changes values) Step {
	return Step{Request: tools.Ask(e.Request.Tool, merge(valuesOf(e.Request.Args), changes)), Earlier: e.Resolved, Replaces: e.Ref}
}

// follows reports a message that gives the earlier step a new time, address or name, however unsure the router is.
func (j *job) follows(p part) bool {
	spec, _ := j.spec(j.Earlier[0].Request.Tool)
	top := p.ranking.Top()
	if span, ok := when.FindRevision(p.text, j.Now); ok && hasKind(spec, tools.Time) {
		if len(words.Terms(cut(p.text, []words.Span{span.Span}))) == 0 || top == route.Amend {
			return true
		}
		if spec.Effect != tools.Read && onlyMoves(p.text, span.Span) && !j.holdsAnother(top, p.text) {
			return true
		}
		// A reply with a time is about the message that it quotes, unless it is a whole request of its own.
		if other, isTool := j.spec(top); j.Quote != "" && spec.Effect == tools.Local && (!isTool || other.Extract != nil || !j.wordedFor(other, p.text)) {
			return true
		}
	}
	if addresses := words.Addresses(p.text); len(addresses) > 0 && hasKind(spec, tools.Address) && j.Earlier[0].Ref != "" {
		return top == route.Amend || len(words.Terms(cut(p.text, addresses))) == 0 || correcting.MatchString(p.text) || p.ranking.Choices[1].Label == route.Amend && !j.wordedFor(spec, p.text)
	}
	if first, ok := paramOfKind(spec, tools.Address); ok && j.Earlier[0].Ref != "" {
		if people, _ := j.people(spec, p.text, false); len(people) > 0 && people[first.Name] == nil {
			return true // only a copy
		}
	}
	main := j.followedParam(spec)
	m, ok := j.phrases().match(amendWording(main), p.text)
	other, isTool := j.spec(top)
	// "What about Paris" is a follow-up. "What about love" is too, unless the router is sure that it is talk.
	return ok && m.param != "" && m.size > 0 && main.Kind == tools.Name &&
		(top == route.Amend || top == spec.Name || !p.ranking.Sure() && (!isTool || !j.wordedFor(other, p.text)))
}

var (
	pause  = lazy.Compile(`[，。；;!！]|[.,]\s|\p{Han} `)
	moving = lazy.Compile(`(?i)\b(?:so|can|could|you|u|please|pls|let['’]?s|bring|push|move|make|shift|put|do|say|it|that|to|by|instead|then)\b|[那就还是改挪换到成吧呗把它帮我给]`)
)

// onlyMoves reports a message that gives a reason, and then a clause with a time and nothing that the time could be for.
func onlyMoves(text string, at words.Span) bool {
	pauses := pause.FindAllStringIndex(text[:at.Start], -1)
	return len(pauses) > 0 && len(words.Terms(moving.ReplaceAllString(text[pauses[len(pauses)-1][1]:at.Start]+" "+text[at.End:], ""))) == 0
}

// holdsAnother reports a text that is a request of its own, for a tool that reads or that finds all it needs there.
func (j *job) holdsAnother(label, text string) bool {
	spec, isTool := j.spec(label)
	_, sure := picked(spec, j.find(spec, text).rest)
	return isTool && (sure || spec.Effect == tools.Read || !hasKind(spec, tools.Message) && j.wordedFor(spec, text))
}

// followedParam returns the argument that a bare value would replace. Where the earlier call is done and
// is simply made again ("and apples"), a short piece is told from other words as a name is.
func (j *job) followedParam(spec tools.Spec) tools.Param {
	main, _ := mainParam(spec)
	if e := j.Earlier[0]; main.Kind == tools.Piece && e.Ref == "" && e.Resolved != nil && !hasKind(spec, tools.Time) {
		main.Kind = tools.Name
	}
	return main
}

// amendWording is the follow-ups' examples as a tool, whose value is of the earlier step's main kind.
func amendWording(main tools.Param) tools.Spec {
	spec := tools.Spec{Name: route.Amend, Params: []tools.Param{{Name: "value", Kind: main.Kind}}}
	if main.Kind == tools.Name {
		spec.Params = append(spec.Params, tools.Param{Name: "name", Kind: tools.Name})
	}
	return spec
}

func hasKind(spec tools.Spec, kind tools.Kind) bool {
	_, ok := paramOfKind(spec, kind)
	return ok
}

func paramOfKind(spec tools.Spec, kind tools.Kind) (tools.Param, bool) {
	i := slices.IndexFunc(spec.Params, func(p tools.Param) bool { return p.Kind == kind })
	if i < 0 {
		return tools.Param{}, false
	}
	return spec.Params[i], true
}

// amend repeats the earlier steps with what the follow-up changes.
func (j *job) amend(ctx context.Context, text string) (Plan, error) {
	if len(j.Earlier) == 0 {
		return Plan{Note: j.Lang.T("plan.change_what")}, nil
	}
	spec, _ := j.spec(j.Earlier[0].Request.Tool)
	old := valuesOf(j.Earlier[0].Request.Args)
	changes := j.changesByCode(spec, old, text)
	note := ""
	// "Politer, and copy Bo in" asks for two things.
	people, rest := j.people(spec, text, false)
	first, _ := paramOfKind(spec, tools.Address)
	more := len(changes) == 1 && len(changes[0]) == len(people) && people[first.Name] == nil && len(words.Terms(joints.ReplaceAllString(rest, ""))) > 0
	if (len(changes) == 0 || more) && hasKind(spec, tools.Text) {
		rewritten, err := j.rewrite(ctx, spec, old, rest)
		if err != nil {
			return Plan{}, err
		}
		if len(rewritten) > 0 {
			changes = []values{merge(people, rewritten)}
		} else {
			note = j.Lang.T("plan.not_reworded")
		}
	}
	// A read that takes the person's own words takes those of a follow-up too.
	if param, ok := paramOfKind(spec, tools.Message); ok && len(changes) == 0 && spec.Effect == tools.Read && !param.Optional {
		changes = []values{{param.Name: text}}
	}
	if len(changes) == 0 {
		return Plan{Note: cmp.Or(note, j.Lang.T("plan.change_what"))}, nil
	}
	plan := Plan{Note: note}
	for _, earlier := range j.Earlier {
		for _, change := range changes {
			step := earlier.with(change)
			if !slices.ContainsFunc(plan.Steps, func(s Step) bool { return string(s.Args) == string(step.Args) }) {
				plan.Steps = append(plan.Steps, step)
			}
		}
	}
	return plan, nil
}

// changesByCode returns the changed arguments of each call, or nothing if code cannot tell them.
func (j *job) changesByCode(spec tools.Spec, old values, text string) []values {
	if swapped := j.swapped(text); len(swapped) > 0 {
		return []values{swapped}
	}
	people, text := j.people(spec, text, false)
	changed := merge(nil, people)
	main, hasMain := mainParam(spec)
	wording := amendWording(main)
	if span, ok := when.FindRevision(text, j.Now); ok {
		rest := cut(text, []words.Span{span.Span})
		// A read has no earlier time to add to or shift: "and Friday?" asks about Friday.
		if plain := when.Find(span.Text, j.Now); spec.Effect == tools.Read && len(plain) == 1 {
			span.Text = plain[0].Text
		}
		if span.Unclear { // "skip tomorrow" is not "tomorrow": the tool must see it whole
			span.Text, rest = text, ""
		}
		if param, timed := paramOfKind(spec, tools.Time); timed {
			changed[param.Name], text = span.Text, rest
		} else if m, _ := j.phrases().match(wording, rest); m.param == "" && hasMain {
			if swapped, ok := j.swapTime(fmt.Sprint(old[main.Name]), span.Text); ok {
				changed[main.Name] = swapped
			}
		}
	}
	m, ok := j.phrases().match(wording, text)
	if !ok {
		m, ok = j.phrases().match(amendWording(j.followedParam(spec)), text)
	}
	if ok && m.param != "" && hasMain && (len(changed) == 0 || main.Kind == tools.Name) {
		calls := spread(spec, main, m.value)
		for i, call := range calls {
			calls[i] = merge(changed, call)
		}
		return calls
	}
	if len(changed) == 0 {
		return nil
	}
	return []values{changed}
}
