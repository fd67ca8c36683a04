package plan

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// piece is a stretch, and the tool that each of its requests is for.
type piece struct {
	stretch
	parts []part
	// taker is the call of a reference, less what it points at.
	taker taker
	// yes and no are the pieces under a condition.
	yes, no []piece
}

// source is the steps that one request became, whose results later ones may take.
type source struct {
	spec tools.Spec
	text string
	at   []int
	// lines is an expression that stands for the result, where that is not the steps' text.
	lines string
}

// linker builds a plan whose steps depend on each other.
type linker struct {
	*job
	plan    Plan
	sources []source
	// under is the expression that the steps now being added depend on, and decided is the read behind it.
	under   string
	decided *source
}

// link plans a message whose requests hang together. It reports false, and has asked no model, for any other.
func (j *job) link(ctx context.Context) (Plan, bool, error) {
	pieces, ok := j.linked(ctx)
	if !ok {
		return Plan{}, false, nil
	}
	if spec, later := j.forLater(pieces[0]); later {
		steps, err := j.fill(ctx, spec, part{text: j.Message}, "")
		return Plan{Steps: steps}, true, err
	}
	l := &linker{job: j}
	err := l.addAll(ctx, pieces)
	return l.plan, true, err
}

// linked returns a message's pieces, if one of them depends on another.
func (j *job) linked(ctx context.Context) ([]piece, bool) {
	waiting := slices.ContainsFunc(j.Earlier, func(e Earlier) bool { return e.Ref != "" && (e.Missing != "" || e.Editing) })
	if j.flat || j.Chosen != "" || len(j.Message) > maxQuote || correcting.MatchString(j.Message) {
		return nil, false
	}
	stretches := stretchesOf(j.Message)
	if waiting && len(stretches) < 2 || !j.hasAddedRead() && !slices.ContainsFunc(stretches, func(s stretch) bool { return s.form != plainly }) {
		return nil, false
	}
	var known []tools.Spec
	if j.pointsBack() {
		known = []tools.Spec{{}}
	}
	pieces, tied := j.piecesOf(ctx, stretches, known)
	return pieces, tied && !j.oneToolDoesIt(ctx, pieces) && !j.keptWhole(ctx) && !j.losesAdded(ctx, pieces)
}

// losesAdded reports pieces of which none is for the added tool that their message is for.
func (j *job) losesAdded(ctx context.Context, pieces []piece) bool {
	added := j.forAdded(ctx)
	var uses func(p piece) bool
	uses = func(p piece) bool {
		return p.taker.spec.Name == added || slices.ContainsFunc(p.parts, func(own part) bool { return own.label == added }) ||
			p.form == supposing && (j.hasAddedRead() || slices.ContainsFunc(p.yes, uses) || slices.ContainsFunc(p.no, uses))
	}
	return added != "" && !slices.ContainsFunc(pieces, uses)
}

// pointsBack reports that "that" can only be what a read last showed.
func (j *job) pointsBack() bool {
	if len(j.Earlier) > 0 {
		if spec, _ := j.spec(j.Earlier[0].Request.Tool); spec.Effect != tools.Read || j.Earlier[0].Ref != "" {
			return false
		}
	}
	return j.Previous != "" && j.Quote == "" && !j.Handed
}

// piecesOf finds the tools for some stretches. reads are those whose results are at hand.
// A stretch that only looks like a link goes back to the plain text before it.
func (j *job) piecesOf(ctx context.Context, stretches []stretch, reads []tools.Spec) (pieces []piece, tied bool) {
	outer := len(reads)
	for i, s := range stretches {
		p, ok := piece{stretch: s}, len(reads) > 0
		switch s.form {
		case referring, filtering:
			if ok && s.form == filtering && isHan(s.condition) { // any words may stand before a 的
				last := reads[len(reads)-1]
				ok = len(last.Mentioned(s.condition)) > 0 || last.Added || digits.MatchString(s.condition)
			}
			if ok {
				p.taker, ok = j.takerOf(ctx, s.reference)
			}
			if ok && p.taker.spec.Effect == tools.Read {
				reads = append(reads, p.taker.spec)
			}
		case composing:
			ok = ok && (tied || i+1 < len(stretches) && stretches[i+1].form != plainly)
		case supposing:
			ok = j.readsBranches(ctx, &p, reads)
		case plainly:
			ok = false
		}
		if tied = tied || ok; ok {
			pieces = append(pieces, p)
			continue
		}
		p = piece{stretch: stretch{text: s.text}}
		if last := len(pieces) - 1; last >= 0 && s.form == supposing && j.isWatchBeside(ctx, s, pieces[last]) {
			tied = true
		} else if last >= 0 && pieces[last].form == plainly {
			p.text, pieces = j.spanning(pieces[last].text, s.text), pieces[:last]
		}
		for _, part := range j.partsOf(ctx, p.text) {
			if !route.IsTool(part.label) && i+1 < len(stretches) && s.form == plainly {
				part.label = j.readToGoOn(part)
			}
			spec, isTool := j.spec(part.label)
			if outer, _, _, within := j.readWithin(ctx, part); within {
				spec, isTool, tied = outer, true, true
			}
			if p.parts = append(p.parts, part); isTool && spec.Effect == tools.Read {
				reads = append(reads, spec)
			} else if isTool && len(reads) == outer {
				reads, outer = nil, 0 // "draft a mail and send it" points at no earlier result
			}
		}
		pieces = append(pieces, p)
	}
	return pieces, tied
}

// readToGoOn returns the label of a request that the router is unsure of. That its result is handed on shows it to be a read.
func (j *job) readToGoOn(p part) string {
	likeliest := j.ranked(p.ranking)
	if len(likeliest) > 0 && likeliest[0].Effect == tools.Read && (p.label == "" && likeliest[0].Name == p.ranking.Top() || lookingUp.MatchString(tidy(p.text))) {
		return likeliest[0].Name
	}
	return p.label
}

// isWatchBeside reports a request for a watch that follows other errands, which it must not swallow.
func (j *job) isWatchBeside(ctx context.Context, s stretch, before piece) bool {
	claimant, _ := j.spec(j.claimant(part{text: s.text, ranking: j.router.Rank(ctx, s.text)[0]}))
	return hasKind(claimant, tools.Lookup) && slices.ContainsFunc(before.parts, func(p part) bool {
		spec, isTool := j.spec(p.label)
		return isTool && spec.Effect != tools.Read && !holdsRequest(spec) && j.wordedFor(spec, p.text)
	})
}

// spanning returns the message from one of its stretches to a later one.
func (j *job) spanning(first, last string) string {
	start, end := strings.Index(j.Message, first), strings.LastIndex(j.Message, last)
	if start < 0 || end < start {
		return first + ", " + last
	}
	return j.Message[start : end+len(last)]
}

// partsOf splits some of a message as if it were all. A label is "" where it would be a guess.
func (j *job) partsOf(ctx context.Context, text string) []part {
	inner := *j
	inner.Message, inner.Earlier = text, nil
	parts := inner.split(ctx)
	if len(parts) == 1 {
		parts[0].label = inner.orOpener(inner.decide(ctx, parts[0]), parts[0])
	}
	if parts[0].label == "" {
		parts[0].label = inner.likelyTool(parts[0])
	}
	// Within a plan there is no asking which was meant, and a wrong guess at an outward action shows on its card.
	if top, isTool := j.spec(parts[0].ranking.Top()); parts[0].label == "" && isTool && top.Effect == tools.Outward {
		parts[0].label = top.Name
	}
	return parts
}

// oneToolDoesIt reports a message without a condition that a single tool serves whole, such as a check with its mailed report.
func (j *job) oneToolDoesIt(ctx context.Context, pieces []piece) bool {
	if len(pieces) != 2 || pieces[1].form != referring || len(pieces[0].parts) != 1 {
		return false
	}
	ranking := j.inContext(j.router.Rank(ctx, j.Message)[0])
	whole, isTool := j.spec(ranking.Top())
	first, _ := j.spec(pieces[0].parts[0].label)
	links := func(s tools.Spec) bool { p, ok := paramOfKind(s, tools.Link); return ok && p.List }
	return isTool && whole.Effect == tools.Outward && links(whole) && links(first)
}

// forLater returns the tool that schedules requests, if a message begins by saying when it is to be done.
func (j *job) forLater(first piece) (tools.Spec, bool) {
	text := first.text
	if len(first.parts) > 0 {
		text = first.parts[0].text
		if own, isTool := j.spec(first.parts[0].label); isTool && own.Effect != tools.Read && !holdsRequest(own) {
			return tools.Spec{}, false
		}
	}
	specs := j.tools.Specs()
	i := slices.IndexFunc(specs, func(s tools.Spec) bool {
		return hasKind(s, tools.Task) && s.Extract != nil && s.Extract(j.Message) != nil
	})
	if !j.saysWhen(text) || i < 0 || j.nested || !j.Due.IsZero() {
		return tools.Spec{}, false
	}
	return specs[i], true
}

// saysWhen reports a request for a read that has a repeat, or begins with a clock.
func (j *job) saysWhen(text string) bool {
	return slices.ContainsFunc(when.Find(text, j.Now), func(span when.Span) bool {
		reading, err := when.Parse(span.Text, j.Now)
		leads := tidy(text[:span.Start]) == "" && (!isHan(span.Text) || lookingAt.MatchString(text[span.End:]))
		return err == nil && (reading.Repeat != "" && !strings.ContainsAny(text, "?？") || reading.HasClock && leads)
	})
}

func (l *linker) addAll(ctx context.Context, pieces []piece) (err error) {
	for i := 0; i < len(pieces) && err == nil; i++ {
		switch p := pieces[i]; p.form {
		case plainly:
			for k := 0; k < len(p.parts) && err == nil; k++ {
				err = l.addPart(ctx, p.parts[k])
			}
		case composing:
			l.addWriter(p.text)
		case supposing:
			err = l.addCondition(ctx, p)
		case filtering:
			l.addFilter(p)
		case referring:
			l.addTaker(p.taker, p.stretch, l.pointedAt(p.pointer))
		}
	}
	return err
}

// add appends steps, each with a name and under the condition in force, and returns where they are.
func (l *linker) add(steps ...Step) (at []int) {
	for _, step := range steps {
		step.ID, step.If = "s"+strconv.Itoa(len(l.plan.Steps)+1), l.under
		if l.under != "" && step.Source != "" {
			step.Label = words.Clip(tidy(step.Source), maxTitle)
		}
		at, l.plan.Steps = append(at, len(l.plan.Steps)), append(l.plan.Steps, step)
	}
	return at
}

func (l *linker) addHelper(request tools.Request, links flow.Links) string {
	return l.plan.Steps[l.add(Step{Request: request, Links: links})[0]].ID
}

func (l *linker) note(text string) { l.plan.Note = strings.TrimSpace(l.plan.Note + "\n" + text) }

func (l *linker) ids(sources ...source) (ids []string) {
	for _, s := range sources {
		for _, i := range s.at {
			ids = append(ids, l.plan.Steps[i].ID)
		}
	}
	return ids
}

func (l *linker) addPart(ctx context.Context, part part) error {
	if done, err := l.addReadWithin(ctx, part); done || err != nil {
		return err
	}
	spec, isTool := l.spec(part.label)
	if l.decided != nil {
		if t, ok := l.mailer(part.ranking, part.text); ok { // "…, mail Bo" says what was found
			l.addTaker(t, stretch{text: part.text}, []source{*l.decided})
			return nil
		}
	}
	if part.label == "" || part.label == route.Amend || !isTool && l.under != "" {
		l.note(l.Lang.T("links.unplanned", "Part", tidy(part.text)))
		return nil
	}
	next, err := l.guidePart(ctx, part, true)
	from := source{spec: spec, text: part.text}
	for _, step := range next.Steps {
		from.at = append(from.at, l.add(l.atDecidedTime(spec, l.onSameDay(step, l.plan.Steps)))...)
	}
	if isTool && spec.Effect == tools.Read {
		l.sources = append(l.sources, from)
	}
	l.plan.Failed, l.plan.Reply = l.plan.Failed || next.Failed, strings.TrimSpace(l.plan.Reply+"\n\n"+next.Reply)
	l.note(next.Note)
	return err
}

// pointedAt returns the results that a pronoun means: the last, or for a plural all that nothing has taken.
func (l *linker) pointedAt(pointer string) []source {
	if len(l.sources) == 0 {
		return nil
	}
	last := l.sources[len(l.sources)-1:]
	if !allWord.MatchString(pointer) || last[0].lines != "" || slices.ContainsFunc(last[0].at, func(i int) bool { return l.plan.Steps[i].Tied() }) {
		return last
	}
	return l.sources
}

// textOf returns the template for some results' text, by one field of flow.Value. With none, it is what was last shown.
func (l *linker) textOf(from []source, field string) string {
	var texts []string
	for _, s := range from {
		if s.lines != "" {
			texts = append(texts, "${join("+s.lines+`, "\n")}`)
			continue
		}
		for _, id := range l.ids(s) {
			texts = append(texts, "${"+id+"."+field+"}")
		}
	}
	if len(texts) == 0 {
		return flow.Literal(l.Previous)
	}
	return strings.Join(texts, "\n\n")
}

func (l *linker) addWriter(task string) {
	links := flow.Links{Role: "writer", With: map[string]any{"material": l.textOf(l.pointedAt(task), "brief")}}
	at := l.add(Step{Request: tools.Request{Args: tools.JSON(values{"task": tidy(task)})}, Links: links})
	l.sources = []source{{at: at, text: task}}
}

func (l *linker) addFilter(p piece) {
	from := l.pointedAt("")
	if len(from) == 0 {
		l.note(l.Lang.T("links.uncheckable", "Condition", p.condition, "Then", tidy(p.text)))
		return
	}
	id := l.addHelper(condition.Question{Tool: from[0].spec.Name, Text: p.condition, Filter: true, Then: tidy(p.text)}.Step(l.ids(from...)))
	outer := l.under
	l.under = id + ".data?.met == true"
	l.addTaker(p.taker, p.stretch, []source{{lines: id + ".data.lines"}})
	l.under = outer
}
