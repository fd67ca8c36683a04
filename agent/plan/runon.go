package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// looseJoint, in one of its groups, is what stands for a comma or an "and" in hasty typing. It far more often stands within a request.
var looseJoint = lazy.Compile(`(?i)\p{Han}([ 　,]+再?)|[\w%]([ 　,]+再?)\p{Han}|( (?:&|n|nd|\+|[-–—]) )\pL|\p{Han}(再|并|同时)[把帮给提查看算加记设定]`)

// maxLooseJoints bounds the cuts that are tried in one request.
const maxLooseJoints = 6

// splitRunOn cuts a part at a loose joint, if what stands on each side is surely a whole request.
func (j *job) splitRunOn(ctx context.Context, p part) []part {
	if len(p.text) > maxQuote {
		return []part{p}
	}
	if parts := j.splitElided(p); parts != nil {
		return parts
	}
	var halves []string
	for _, at := range looseJoint.FindAllStringSubmatchIndex(p.text, -1) {
		i := 2 + slices.IndexFunc(at[2:], func(n int) bool { return n >= 0 })
		left, right := strings.Trim(p.text[:at[i]], marks), strings.Trim(p.text[at[i+1]:], marks)
		if len(words.Terms(left)) > 2 && len(words.Terms(right)) > 2 && !insideQuotes(left) && !supposes.MatchString(left) && !strings.Contains(left, "的话") {
			halves = append(halves, left, right)
		}
	}
	if len(halves) == 0 || len(halves) > 2*maxLooseJoints || j.Chosen != "" || p.label == answerLabel || strings.Contains(p.text, "\n") {
		return []part{p}
	}
	if claimant, _ := j.spec(j.claimant(p)); claimant.Whole || holdsRequest(claimant) {
		return []part{p}
	}
	rankings := j.router.Rank(ctx, halves...)
	for i := 0; i < len(halves); i += 2 {
		left, right := part{text: halves[i], ranking: rankings[i]}, part{text: halves[i+1], ranking: rankings[i+1]}
		if left.label = j.standsAlone(left); left.label == "" || j.takesWhatFollows(left) {
			continue
		}
		rest := j.splitRunOn(ctx, right)
		if len(rest) == 1 {
			rest[0].label = j.standsAlone(right)
		}
		if j.differ(left, rest[0]) {
			return append([]part{left}, rest...)
		}
	}
	return []part{p}
}

// beforeClock ends where the second half of "remind me at 2 to…, and at 6 to…" begins.
var beforeClock = lazy.Compile(`(?i)(?:,? and(?: then)?|,)(?: another(?: one)?| one| again)? $`)

// splitElided cuts a request that goes on with another clock and another thing, and gives the second half the first one's asking words.
func (j *job) splitElided(p part) []part {
	spans := when.Find(p.text, j.Now)
	spec, _ := j.spec(cmp.Or(p.label, p.ranking.Top()))
	main, _ := mainParam(spec)
	if _, timed := needed(spec, tools.Time); len(spans) != 2 || !timed || spec.Effect != tools.Local || main.Kind != tools.Piece || j.Chosen != "" {
		return nil
	}
	joint := beforeClock.FindStringIndex(p.text[:spans[1].Start])
	second, err := when.Parse(spans[1].Text, j.Now)
	if joint == nil || err != nil || !second.HasClock || joint[0] <= spans[0].End {
		return nil
	}
	left, thing := p.text[:joint[0]], trimLead(strings.Trim(p.text[spans[1].End:], marks))
	// Only a "to" tells a second errand from a remark on the first.
	errand := strings.HasPrefix(p.text[spans[1].End:], " to ")
	free, _, ok := j.byFrame(spec, j.find(spec, left).rest)
	if !ok || !errand || thing == "" || j.wordedFor(spec, p.text[spans[1].Start:]) {
		return nil
	}
	own, _ := free[0][main.Name].(string)
	if own == "" || !strings.HasSuffix(left[spans[0].End:], own) {
		return nil
	}
	clock := shareDay([]string{spans[0].Text, spans[1].Text}, j.Now)[1]
	right := left[:spans[0].Start] + clock + strings.TrimSuffix(left[spans[0].End:], own) + thing
	return []part{{text: left, label: spec.Name, ranking: p.ranking}, {text: right, label: spec.Name, ranking: p.ranking}}
}

// standsAlone returns the tool that a text is surely for and gives all that it needs, or "".
func (j *job) standsAlone(p part) string {
	label := j.claimant(p)
	if label == "" {
		label = j.witnessed(p)
	}
	if label == "" && p.ranking.Sure() {
		label = p.ranking.Top()
	}
	spec, isTool := j.spec(label)
	if !isTool || holdsRequest(spec) {
		return ""
	}
	found := j.find(spec, p.text)
	free, sure := picked(spec, found.rest)
	if j.wordedFor(spec, p.text) || sure && complete(spec, merge(found.calls[0], free[0])) {
		return label
	}
	if spec.Effect == tools.Read && p.ranking.Sure() && len(words.Terms(found.rest)) > 3 {
		return label
	}
	return ""
}

// takesWhatFollows reports a request whose words run to the end of the message, as those of a mail do.
func (j *job) takesWhatFollows(p part) bool {
	spec, _ := j.spec(p.label)
	return j.dictates(p) || spec.Effect == tools.Outward && hasKind(spec, tools.Address) && len(words.Addresses(p.text)) > 0
}

// differ reports two requests, and not one that is put twice: for unrelated tools, or for one tool at two times.
func (j *job) differ(left, right part) bool {
	spec, isTool := j.spec(right.label)
	if left.label != right.label {
		return isTool && !j.tools.Related(left.label, right.label)
	}
	param, timed := needed(spec, tools.Time)
	return timed && spec.Effect == tools.Local && j.find(spec, left.text).calls[0][param.Name] != j.find(spec, right.text).calls[0][param.Name]
}
