package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// maxClauses bounds the splitting; whatever follows stays with the last clause.
const maxClauses = 12

// part is one request within a message.
type part struct {
	text    string
	label   string
	ranking route.Ranking
	// announced reports that it follows a word such as "also".
	announced bool
}

// split cuts a message where a new request begins. If there is just one, it is returned with no label.
func (j *job) split(ctx context.Context) []part {
	if len(j.swapped(j.Message)) > 0 {
		return []part{{text: j.Message, ranking: j.inContext(j.router.Rank(ctx, j.Message)[0])}}
	}
	var parts []part
	for _, p := range j.splitAtJoints(ctx) {
		parts = append(parts, j.splitRunOn(ctx, p)...)
	}
	if len(parts) > 1 {
		if added := j.forAdded(ctx); added != "" && j.onlyExplains(parts, added) {
			return []part{{text: j.Message, ranking: j.inContext(j.router.Rank(ctx, j.Message)[0])}}
		}
	}
	return parts
}

func (j *job) splitAtJoints(ctx context.Context) []part {
	clauses := clausesOf(j.Message)
	if len(clauses) < 2 || j.Chosen != "" {
		return []part{{text: j.Message, ranking: j.inContext(j.router.Rank(ctx, j.Message)[0])}}
	}
	rankings := j.router.Rank(ctx, append(texts(clauses), j.Message)...)
	whole := part{text: j.Message, ranking: j.inContext(rankings[len(clauses)])}
	if parts := j.gather(clauses, rankings, true); j.isList(parts, clauses) {
		return parts
	}
	claimant, claimed := j.spec(j.claimant(whole))
	if claimant.Whole && j.turnsAside(ctx) {
		claimant, claimed = tools.Spec{}, false
	}
	if claimant.Whole || holdsRequest(claimant) || claimed && len(clauses) == 2 || len(j.Earlier) > 0 && len(clauses) == 2 && j.follows(whole) {
		return []part{whole}
	}
	parts := j.gather(clauses, rankings, false)
	if len(clauses) > 2 && len(parts) < len(clauses) {
		if listed := j.gather(clauses, rankings, true); len(listed) > len(parts) && j.isSeries(listed) {
			parts = listed
		}
	}
	if first, _ := j.spec(parts[0].label); j.isSeries(parts) && !holdsRequest(first) && (first.Effect != tools.Read || !j.saysWhen(parts[0].text)) {
		return parts
	}
	if claimed {
		return []part{whole}
	}
	// One tool may take a whole sentence that holds other tools' requests, as a schedule does.
	spec, isTool := j.spec(whole.ranking.Top())
	takesAll := isTool && whole.ranking.Sure() && (holdsRequest(spec) || !slices.ContainsFunc(parts, func(p part) bool { return p.label == whole.ranking.Top() }))
	acts := slices.ContainsFunc(parts, func(p part) bool { return p.label != route.Talk && p.label != route.Cannot })
	if len(parts) == 1 && !whole.ranking.Sure() && parts[0].ranking.Sure() && parts[0].label == parts[0].ranking.Top() {
		whole.ranking = parts[0].ranking // the other clauses lead up to it or explain it, and only blur the whole
	}
	if len(parts) == 1 || takesAll && parts[0].label != answerLabel || !acts {
		return []part{whole}
	}
	return parts
}

// gather joins clauses into requests. In a series of them, less proof is asked that a clause is one.
func (j *job) gather(clauses []words.Span, rankings []route.Ranking, series bool) (parts []part) {
	start := 0
	for i, span := range clauses {
		clause := part{text: span.Text, ranking: rankings[i], announced: newSubject.MatchString(j.Message[:span.Start])}
		clause.label = j.clauseLabel(clause, i == 0)
		last := len(parts) - 1
		if listed := series && len(words.Terms(clause.text)) > 2 && (last < 0 || !j.dictates(parts[last])); listed {
			if clause.announced = true; clause.label == "" {
				clause.label = j.likelyTool(clause)
			}
		} else if j.isAside(clause, clauses, i) {
			clause.label = ""
		}
		switch {
		case last < 0 || parts[last].label != "" && j.beginsRequest(parts[last], clause):
			parts, start = append(parts, clause), span.Start
		case parts[last].label == "":
			parts[last] = clause // what went before only led up to this
		}
		parts[len(parts)-1].text = j.Message[start:span.End]
	}
	return parts
}

// isList reports a line of three or more clauses that are each surely a request for another tool, and that "then" or
// "also" hold together. Unless it opens with a time to do them at, no tool's claim to the whole counts.
func (j *job) isList(parts []part, clauses []words.Span) bool {
	seen := map[string]bool{}
	for _, p := range parts {
		if spec, isTool := j.spec(p.label); isTool && !holdsRequest(spec) && (p.ranking.Sure() || j.wordedFor(spec, p.text)) {
			seen[spec.Name] = true
		}
	}
	joined := slices.ContainsFunc(clauses, func(c words.Span) bool { return nextInLine.MatchString(j.Message[:c.Start]) })
	return len(clauses) > 2 && len(seen) == len(clauses) && joined && !strings.Contains(j.Message, "\n") && !j.saysWhen(parts[0].text)
}

// isSeries reports requests for three or more tools, of which one changes something. No one tool takes all of those.
func (j *job) isSeries(parts []part) bool {
	seen, changes := map[string]bool{}, false
	for _, p := range parts {
		if spec, isTool := j.spec(p.label); isTool {
			seen[spec.Name], changes = true, changes || spec.Effect != tools.Read
		}
	}
	return len(seen) > 2 && changes
}

// dictates reports a request that has begun to say what is to be sent or saved.
func (j *job) dictates(p part) bool {
	spec, _ := j.spec(p.label)
	return hasKind(spec, tools.Text) && spec.Effect != tools.Read || strings.Contains(p.text, ": ") || strings.Contains(p.text, "：")
}

// likelyTool returns the tool that a clause is worded for, or that leads by far, or "".
func (j *job) likelyTool(clause part) string {
	if label := cmp.Or(j.claimant(clause), j.witnessed(clause)); label != "" {
		return label
	}
	if top := clause.ranking.Top(); route.IsTool(top) && j.worthTrying(clause.ranking) {
		return top
	}
	return ""
}

func clausesOf(text string) []words.Span {
	var clauses []words.Span
	start := 0
	add := func(end int) {
		if len(words.Terms(text[start:end])) > 0 {
			clauses = append(clauses, words.Span{Text: text[start:end], Start: start, End: end})
		}
	}
	for _, joint := range clauseJoint.FindAllStringIndex(text, maxClauses-1) {
		if joint[1] == len(text) || insideQuotes(text[:joint[0]]) || joinsLinks(text, joint) {
			continue
		}
		add(joint[0])
		start = joint[1]
	}
	add(len(text))
	return clauses
}

// joinsLinks reports a joint within a list of web addresses.
func joinsLinks(text string, joint []int) bool {
	links := words.Links(text)
	i := slices.IndexFunc(links, func(link words.Span) bool { return link.Start >= joint[1] })
	return i > 0 && links[i-1].End <= joint[0] && onlyJoint.MatchString(text[links[i-1].End:links[i].Start])
}

func insideQuotes(before string) bool {
	return strings.Count(before, `"`)%2 == 1 || strings.Count(before, "“") > strings.Count(before, "”")
}

// clauseLabel returns what a clause asks for by itself, or "" if it is no request of its own.
func (j *job) clauseLabel(clause part, first bool) string {
	top := clause.ranking.Top()
	spec, isTool := j.spec(top)
	switch {
	case first && j.answers(clause):
		return answerLabel
	case !strings.ContainsFunc(clause.text, unicode.IsLetter) && !strings.ContainsAny(clause.text, "+*/×÷^%"):
		return "" // the 9 of "2 and 9"
	case j.overhearer(clause) != "":
		return j.overhearer(clause)
	case isTool && (clause.ranking.Sure() || j.wordedFor(spec, clause.text)):
		return top
	case !clause.ranking.Sure() || len(words.Terms(clause.text)) < 3:
		return ""
	case top == route.Cannot, top == route.Talk && question.MatchString(clause.text):
		return top
	}
	return ""
}

// isAside reports a clause that only commas set off, and that is not plainly a request: "…near the station, 4 people".
func (j *job) isAside(clause part, clauses []words.Span, i int) bool {
	commaAfter := func(i int) bool {
		return i < 0 || i+1 >= len(clauses) || plainComma.MatchString(j.Message[clauses[i].End:clauses[i+1].Start])
	}
	spec, isTool := j.spec(clause.label)
	beyondDoubt := len(words.Terms(clause.text)) > 3 && 1-clause.ranking.Choices[0].P < (1-clause.ranking.Threshold)/4
	plain := isTool && (beyondDoubt || j.wordedFor(spec, clause.text))
	return clause.label != answerLabel && commaAfter(i-1) && commaAfter(i) && !plain
}

// beginsRequest reports whether a clause is a new request, and not more of the current one.
func (j *job) beginsRequest(current, clause part) bool {
	if clause.label == "" {
		return false
	}
	before, _ := j.spec(current.label)
	spec, isTool := j.spec(clause.label)
	// Any words at all can be part of a reminder or a mail.
	openEnded := slices.ContainsFunc(before.Params, func(p tools.Param) bool { return p.Kind == tools.Piece || p.Kind == tools.Text })
	if current.label == answerLabel {
		param, _ := j.askedFor()
		openEnded = param.Kind == tools.Piece || param.Kind == tools.Text
	}
	links, _ := paramOfKind(before, tools.Link)
	switch {
	case links.List && len(words.Terms(cut(clause.text, words.Links(clause.text)))) == 0:
		return false // one more of "check a.example and b.example"
	case clause.label != current.label && hasKind(before, tools.Address) && hasKind(spec, tools.Address) && j.onlyPronoun(spec, clause.text):
		return false // "book it with Alice and mail her" is for the first tool to finish
	case clause.label == current.label:
		main, _ := mainParam(spec)
		free, _, _ := j.byFrame(spec, j.find(spec, clause.text).rest)
		return isTool && j.wordedFor(spec, clause.text) && (spec.Extract != nil || len(free) > 0 && free[0][main.Name] != nil)
	case openEnded && (before.Extract == nil || before.Effect == tools.Outward):
		return isTool && (clause.announced || j.wordedFor(spec, clause.text))
	case clause.label == route.Talk:
		return !route.IsTool(current.label) // a question after a read is usually about its result
	}
	return true
}

// onlyPronoun reports a short request whose person is "her" or "them".
func (j *job) onlyPronoun(spec tools.Spec, text string) bool {
	const short = 8
	people, _ := j.people(spec, text, false)
	return len(people) == 0 && pronoun.MatchString(text) && len(words.Terms(text)) <= short
}

// onSameDay gives a bare clock the day of the part before: "am I free Friday? book 2pm".
// Unless the part says "that day", it is a guess, made only for an action whose card shows it.
func (j *job) onSameDay(step Step, before []Step) Step {
	timeOf := func(s Step) (tools.Spec, string, string) {
		spec, _ := j.spec(s.Tool)
		param, _ := paramOfKind(spec, tools.Time)
		phrase, _ := valuesOf(s.Args)[param.Name].(string)
		return spec, param.Name, phrase
	}
	spec, name, own := timeOf(step)
	if len(before) == 0 || name == "" {
		return step
	}
	_, _, earlier := timeOf(before[len(before)-1])
	reading, err := when.Parse(earlier, j.Now)
	switch said := thatDay.MatchString(step.Source); {
	case err != nil:
		return step
	case own == "" && said:
		own = reading.Time.Format(time.DateOnly)
	case own != "" && (said || spec.Effect == tools.Outward):
		own = shareDay([]string{earlier, own}, j.Now)[1]
	default:
		return step
	}
	step.Args = tools.JSON(merge(valuesOf(step.Args), values{name: own}))
	return step
}
