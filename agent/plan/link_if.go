package plan

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// readsBranches finds the tools under a condition. It reports false for one that is a watch's, a figure of speech, or words to be sent.
func (j *job) readsBranches(ctx context.Context, p *piece, reads []tools.Spec) bool {
	read, measured := j.measurer(ctx, p.condition, reads)
	if condition.Notifying.MatchString(p.then) && p.otherwise == "" && len(clausesOf(p.then)) == 1 || !measured && len(reads) == 0 && !supposes.MatchString(p.text) {
		return false
	}
	if measured {
		reads = append(slices.Clone(reads), tools.Spec{})
	}
	p.yes, _ = j.piecesOf(ctx, stretchesOf(p.then), reads)
	if p.otherwise != "" {
		p.no, _ = j.piecesOf(ctx, stretchesOf(p.otherwise), reads)
	}
	return slices.ContainsFunc(p.yes, func(under piece) bool {
		return under.form != plainly || slices.ContainsFunc(under.parts, func(part part) bool {
			spec, isTool := j.spec(part.label)
			_, mails := j.mailer(part.ranking, part.text)
			_, openEnded := needed(spec, tools.Text)
			switch {
			case mails && measured:
				return true
			case p.trailing && openEnded: // "mail Bo to come if he can"
				return measured && !dictating.MatchString(part.text) && len(words.Links(p.condition)) > 0
			}
			acts := isTool && spec.Overhears == nil && spec.Effect != tools.Read
			asks := part.label == route.Talk || spec.Name == read.Name || question.MatchString(tidy(part.text))
			return acts || measured && (len(reads) > 1 || !asks && !p.trailing)
		})
	})
}

// measurer returns the read that can decide a condition: one at hand that measures what it names, or else another that does.
func (j *job) measurer(ctx context.Context, text string, reads []tools.Spec) (tools.Spec, bool) {
	named := func(s tools.Spec) bool { return len(s.Mentioned(text)) > 0 }
	hasLink := len(words.Links(text)) > 0
	if thirdParty.MatchString(text) {
		return tools.Spec{}, false
	}
	for _, spec := range slices.Backward(reads) {
		if named(spec) && (!hasLink || hasKind(spec, tools.Link)) || spec.Name != "" && ifSo.MatchString(text) {
			return spec, !j.aboutSomeoneElse(spec, text)
		}
	}
	ranking := j.router.Rank(ctx, text)[0]
	spec, ok := j.spec(j.readFor(part{text: text, ranking: ranking}))
	if ok && (hasLink || named(spec) && !hasKind(spec, tools.Link)) {
		return spec, !j.aboutSomeoneElse(spec, text)
	}
	if last := len(reads) - 1; last >= 0 && reads[last].Name != "" {
		return reads[last], true // its step says so if it cannot tell
	}
	return j.addedRead(ranking, text, false)
}

// aboutSomeoneElse reports a condition on a known person, for a read that cannot be told whom it is about.
func (j *job) aboutSomeoneElse(read tools.Spec, text string) bool {
	return !read.Added && !hasKind(read, tools.Name) && !hasKind(read, tools.Link) &&
		slices.ContainsFunc(j.tools.Specs(), func(s tools.Spec) bool { return len(j.known(s, text)) > 0 })
}

func (l *linker) addCondition(ctx context.Context, p piece) error {
	var reads []tools.Spec
	for _, s := range l.sources {
		reads = append(reads, s.spec)
	}
	spec, ok := l.measurer(ctx, p.condition, reads)
	if !ok {
		l.note(l.Lang.T("links.uncheckable", "Condition", p.condition, "Then", p.then))
		return nil
	}
	from, err := l.readOf(ctx, spec, p.stretch)
	if err != nil {
		return err
	}
	q := condition.Question{Tool: spec.Name, Text: p.condition, Unless: p.unless, Then: p.then, Otherwise: p.otherwise}
	if m := ifSo.FindStringSubmatch(p.condition); m != nil { // the question before it was the condition
		q.Text, q.Unless = tidy(eitherWay.Replace(from.text)), p.unless != (m[1]+m[2] != "")
	}
	q.Filter = anyAtAll.MatchString(q.Text)
	id := l.addHelper(q.Step(l.ids(from)))
	from.lines = id + ".data.lines"
	outer, decided, sources := l.under, l.decided, l.sources
	for i, branch := range [][]piece{p.yes, p.no} {
		l.under, l.decided, l.sources = fmt.Sprintf("%s.data?.met == %t", id, i == 0), &from, append(slices.Clone(sources), from)
		if err := l.addAll(ctx, branch); err != nil {
			return err
		}
	}
	l.under, l.decided, l.sources = outer, decided, sources
	return nil
}

// readOf returns the steps whose results decide a condition. It adds them, unless earlier ones ask the same.
func (l *linker) readOf(ctx context.Context, spec tools.Spec, s stretch) (source, error) {
	var earlier source
	for _, from := range l.sources {
		if from.spec.Name == spec.Name {
			earlier = from
		}
	}
	if earlier.at != nil && (len(spec.Measures) == 0 || ifSo.MatchString(s.condition)) {
		return earlier, nil
	}
	text := condition.WithoutLimit(s.condition)
	inner := l.job.job(ctx, Input{Caller: l.Caller})
	inner.Message, inner.nested, inner.Chosen = text, true, spec.Name
	steps, err := inner.fill(ctx, spec, part{text: text, ranking: l.router.Rank(ctx, text)[0]}, "")
	if l.usage.Add(inner.usage); err != nil {
		return source{}, err
	}
	from := source{spec: spec, text: s.condition}
	for _, step := range steps {
		own := valuesOf(step.Args)
		maps.DeleteFunc(own, func(name string, value any) bool {
			param, _ := spec.Param(name)
			return value == "" || earlier.at != nil && (param.Kind == tools.Message || param.Kind == tools.Attachment)
		})
		same := slices.DeleteFunc(slices.Clone(earlier.at), func(i int) bool {
			args := valuesOf(l.plan.Steps[i].Args)
			return string(tools.JSON(merge(args, own))) != string(tools.JSON(args))
		})
		if from.at = append(from.at, same...); len(same) > 0 {
			continue
		}
		if earlier.at != nil {
			own = merge(valuesOf(l.plan.Steps[earlier.at[0]].Args), own)
		}
		// "Cancel Saturday's picnic if it rains" is about Saturday.
		if param, ok := paramOfKind(spec, tools.Time); ok && own[param.Name] == nil && !hasKind(spec, tools.Piece) {
			if spans := when.Find(s.then, l.Now); len(spans) > 0 && !spans[0].Unclear {
				own[param.Name] = spans[0].Text
			}
		}
		step.Args, step.Source = tools.JSON(own), ""
		from.at = append(from.at, l.add(step)...)
	}
	l.sources = append(l.sources, from)
	return from, nil
}

// atDecidedTime gives an action that needs a time, and names none or only a clock, that of its condition: "if I'm free Friday at 2, book…".
func (l *linker) atDecidedTime(spec tools.Spec, step Step) Step {
	param, needsTime := needed(spec, tools.Time)
	if l.decided == nil || !needsTime || spec.Effect != tools.Outward {
		return step
	}
	read := l.plan.Steps[l.decided.at[0]]
	asked, _ := paramOfKind(l.decided.spec, tools.Time)
	args := valuesOf(step.Args)
	if own, _ := args[param.Name].(string); own != "" {
		return l.onSameDay(step, []Step{read})
	}
	if phrase, _ := valuesOf(read.Args)[asked.Name].(string); phrase != "" {
		step.Args = tools.JSON(merge(args, values{param.Name: phrase}))
	}
	return step
}
