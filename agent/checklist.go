package agent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// quick is how soon an answer must come to take its checklist's place. A later one is a new message, so that the phone rings.
const quick = 10 * time.Second

// mark is how a line of a checklist stands.
type mark string

const (
	markAhead   mark = "▫️"
	markWorking mark = "⏳"
	markYours   mark = "👉" // it waits for the person
	markDone    mark = "✅"
	markFailed  mark = "❌"
	markSkipped mark = "➖"
)

// line is one line of a checklist, and the steps that it stands for.
type line struct {
	label string
	steps []*step
}

// lines returns the plan as the person sees it. A routine is its steps, and calls of one tool in a row are one line.
func (j *journal) lines() []line {
	var lines []line
	var add func(steps []*step)
	add = func(steps []*step) {
		for _, st := range steps {
			tool, known := j.agent.opts.Tools.Find(st.Tool)
			internal := st.Label == "" && st.Role == "" && known && tool.Spec().Hidden
			// Which of its steps a routine needs is its own affair.
			unused := st.routine != nil && (st.state == skipped || st.state == pending && st.If != "") || st.InsteadOf != "" && in(pending, skipped)(st)
			gone := st.state == repeated || st.reason == reasonReplaced || st.state == failed && j.madeUpFor(st)
			last := len(lines) - 1
			switch {
			case st.state != spread && len(st.children) > 0 && !gone:
				add(st.children)
			case internal, unused, gone, j.standIn(st) != nil:
			case last >= 0 && lines[last].label == j.label(st):
				lines[last].steps = append(lines[last].steps, st)
			default:
				lines = append(lines, line{j.label(st), []*step{st}})
			}
		}
	}
	top := j.where(func(st *step) bool { return st.round != nil && st.parent == nil && st.after == nil })
	slices.SortStableFunc(top, func(a, b *step) int { return j.rank(a) - j.rank(b) })
	add(top)
	return lines
}

// rank is a step's place in the checklist. A second try takes that of the first.
func (s *state) rank(st *step) int {
	for _, first := range s.steps[:st.number-1] {
		if st.retries(first) || st.Replaces == refOf(s.ID, first) {
			return s.rank(first)
		}
	}
	return st.number
}

func (st *step) retries(first *step) bool {
	return st.Source != "" && st.Source == first.Source && st.round != first.round && st.number > first.number
}

func (l line) mark() mark {
	var all []*step
	for _, st := range l.steps {
		if all = append(all, st.children...); st.state != spread {
			all = append(all, st)
		}
	}
	some := func(is func(*step) bool) bool { return slices.ContainsFunc(all, is) }
	switch {
	case some((*step).waiting):
		return markYours
	case some(func(st *step) bool { return !st.settled() && st.state != pending }):
		return markWorking
	case some(in(pending)):
		return markAhead
	case some(func(st *step) bool { return st.state == failed && !st.Optional }):
		return markFailed
	case some(in(finished, undone)):
		return markDone
	}
	return markSkipped
}

func (j *journal) wordLine(l line) string {
	text, st := string(l.mark())+" "+l.label, l.steps[0]
	if st.state == spread {
		done := slices.DeleteFunc(slices.Clone(st.children), func(c *step) bool { return !c.succeeded() })
		return fmt.Sprintf("%s (%d/%d)", text, len(done), len(st.children))
	}
	if why, ok := j.Lang.Lookup("flow.why." + string(st.state) + "_" + string(st.reason)); ok && l.mark() == markSkipped {
		return j.Lang.T("flow.line", "Line", text, "Why", why)
	}
	return text
}

func (j *journal) wordChecklist(lines []line) string {
	texts := []string{j.Lang.T("flow.heading")}
	if first := j.steps[0]; first.result != nil && first.result.Flow != nil && first.result.Flow.Title != "" && len(j.own()) == 1 {
		texts[0] = first.result.Flow.Title
	}
	for _, l := range lines {
		texts = append(texts, j.wordLine(l))
	}
	return strings.Join(texts, "\n")
}

// showPlan posts the checklist once a run has a plan worth one, and keeps it as the run stands.
func (j *journal) showPlan() {
	if j.checklist == "" && (j.ended || j.halt != nil || !j.Due.IsZero() || j.Parent != nil || j.agent.opts.Flat || len(j.steps) < 2) {
		return
	}
	lines := j.lines()
	if j.checklist == "" {
		begun := slices.ContainsFunc(lines, func(l line) bool { return l.mark() != markAhead })
		if len(lines) < 2 || len(lines) == 2 && !j.isPlan() || !begun {
			return
		}
		j.add(event{Kind: listed, Text: j.ID + "/plan"})
		j.keepPlace()
	}
	shown, _, err := store.Get[spoken](j.tx, spokenKey(j.checklist))
	j.check(err)
	next := spoken{Run: j.ID, Text: j.wordChecklist(lines), Buttons: shown.Buttons}
	if j.ended {
		next.Buttons = nil
	} else if next.Buttons == nil {
		next.Buttons = []button{{ID: ids.Random(), Label: j.Lang.T("flow.stop"), Means: meansStop}}
		j.check(store.Put(j.tx, buttonKey(next.Buttons[0].ID), j.checklist))
		j.add(event{Kind: listed, Text: j.checklist, Message: &Message{Key: j.checklist, Buttons: []Button{{ID: next.Buttons[0].ID}}}}) // for pruning
	}
	if next.Text == shown.Text && len(next.Buttons) == len(shown.Buttons) {
		return
	}
	message := Message{Key: j.checklist, Text: next.Text, Passing: !j.ended || !j.Paced} // a platform may leave a passing state out
	for _, b := range next.Buttons {
		message.Buttons = append(message.Buttons, Button{ID: b.ID, Label: b.Label})
	}
	j.check(store.Put(j.tx, spokenKey(j.checklist), next))
	j.check(j.agent.voice.Say(j.tx, j.Run, message))
}

// closePlan fits the checklist in with what an ending run says. Where a step was left undone it is part of the answer.
func (j *journal) closePlan(all []utterance) []utterance {
	if j.checklist == "" {
		return all
	}
	lines := j.lines()
	switch undone := slices.ContainsFunc(lines, func(l line) bool { return l.mark() != markDone }); {
	case undone || len(all)+len(j.said) == 0:
		return slices.Insert(all, 0, utterance{key: j.checklist, text: j.wordChecklist(lines)})
	case len(j.said) == 0 && j.Edits == "" && j.agent.opts.Clock.Now().Sub(j.At) < quick:
		all[0].key = j.checklist
	}
	return all
}
