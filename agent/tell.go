package agent

import (
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/tools"
)

// tell says what the person has not heard yet, and then parks or ends the run.
// It reports false if something new has come up, and the loop should go on.
func (j *journal) tell() bool {
	if j.next() != moveTell {
		return false
	}
	j.expire()
	if j.halt != nil {
		for _, st := range j.where(in(delegated)) {
			j.withdraw(st, j.halt.Reason, "")
		}
		j.declineWaiting(j.halt.Reason)
	}
	if j.next() != moveTell { // what has expired leaves steps that needed it
		return false
	}
	waits := j.halt == nil && (j.any((*step).waiting) || j.asksWhich() || j.childWaits())
	if !waits && j.any(in(delegated)) {
		j.keepPlace()
		return true // its sub-agents wake it
	}
	if !waits { // they wait for each other
		j.decline(reasonDropped, "", j.where(in(pending))...)
	}
	caller, err := callerOf(j.tx, j.Run, j.agent.opts.Clock.Now())
	j.check(err)
	all := slices.Concat(j.outcomes(caller, waits), j.ownWords(), j.requests())
	if j.halt != nil && j.halt.Reason != reasonStopped && j.Parent == nil {
		all = append(all, utterance{text: j.haltText(), failure: j.halt.Reason != reasonExpired})
	}
	if all = gather(j.frame(all, caller)); !waits {
		all = j.closePlan(all)
	}
	for _, u := range all {
		j.say(u)
	}
	if j.closeProgress(); !waits {
		quiet := j.any(func(st *step) bool { return st.result != nil && st.result.Quiet && st.result.Flow == nil }) || j.Parent != nil || j.into != nil
		if len(j.said) == 0 && j.halt == nil && j.Due.IsZero() && !quiet {
			j.say(utterance{text: j.Lang.T("run.nothing_done")})
		}
		if j.leave(); len(j.said) == 0 && !j.Due.IsZero() && j.Parent == nil && !j.accountable() && !j.triesMatter() {
			j.erase()
		}
		return true
	}
	if j.park(j.firstAsked().Add(j.agent.opts.Expiry)); j.Parent != nil {
		j.other(j.Parent.Run, (*journal).wake)
	}
	return true
}

// gather joins neighbouring plain texts, so that one answer is one message where it can be.
func gather(all []utterance) []utterance {
	var joined []utterance
	for _, u := range all {
		last := len(joined) - 1
		switch {
		case u.text == "":
		case last >= 0 && u.plain() && joined[last].plain():
			if !strings.Contains(joined[last].text, u.text) {
				joined[last].text += "\n\n" + u.text
			}
			joined[last].steps = append(joined[last].steps, u.steps...)
		default:
			joined = append(joined, u)
		}
	}
	return joined
}

func (u utterance) plain() bool {
	return u.key == "" && !u.markdown && len(u.buttons) == 0 && len(u.files) == 0
}

// outcomes words the steps that have ended. Only tools and the gate write these, never the model.
func (j *journal) outcomes(caller tools.Caller, waits bool) []utterance {
	var all []utterance
	untold := j.where(func(st *step) bool { return !st.told && in(finished, failed)(st) && (st.grant != "" || !j.unseen(st)) })
	for _, st := range untold {
		byModel := st.round != nil && st.round.Open
		together, group := j.agent.combine(untold, st, caller)
		switch {
		case byModel && waits && (st.state == failed || st.isRead()): // the model has yet to see it
		case st.state == failed && !j.madeUpFor(st):
			all = append(all, utterance{text: st.err.Text + j.disclosure(st), steps: []int{st.number}, failure: true})
		case st.state == failed, group[0] != st, together.Quiet:
		case byModel && st.isRead() && j.last().Reply != "" && len(group) == 1 && !together.Cites && len(together.Buttons)+len(together.Files) == 0: // the reply has it
		default:
			all = append(all, j.receipt(together, group))
		}
	}
	return all
}

// combine returns a step's result, joined with those of its tool's other steps where the tool can do that.
func (a *Agent) combine(among []*step, st *step, caller tools.Caller) (tools.Result, []*step) {
	if st.state != finished {
		return tools.Result{}, []*step{st}
	}
	var group []*step
	var results []tools.Result
	for _, other := range among {
		if other.Tool == st.Tool && other.state == finished {
			group, results = append(group, other), append(results, *other.result)
		}
	}
	if tool, ok := a.opts.Tools.Find(st.Tool); ok && len(group) > 1 && tool.Spec().Combine != nil {
		together, err := combined(tool.Spec(), caller, results)
		if err == nil {
			return together, group
		}
		slog.Warn("cannot combine results", "tool", st.Tool, "error", err)
	}
	return *st.result, []*step{st}
}

func combined(spec tools.Spec, caller tools.Caller, results []tools.Result) (_ tools.Result, err error) {
	defer recoverAs(&err)
	return spec.Combine(caller, results), nil
}

// madeUpFor reports a failure that a later plan got past, so that the person need not hear of it.
func (s *state) madeUpFor(st *step) bool {
	return st.err.Code != tools.Unknown && s.any(func(later *step) bool {
		fine := later.result != nil || later.waiting() || later.state == declined || later.retries(st)
		return fine && later.number > st.number && later.round != st.round && later.routine == nil && st.routine == nil && (later.Tool == st.Tool || st.err.Code == tools.Invalid)
	})
}

func (j *journal) receipt(result tools.Result, group []*step) utterance {
	u := utterance{text: result.Card, markdown: result.Markdown}
	if u.text == "" && (j.Due.IsZero() || group[0].hasCard()) {
		u.text = j.Lang.T("gate.done", "Tool", j.label(group[0]))
	}
	u.text += j.disclosure(group...)
	for _, st := range group {
		u.steps = append(u.steps, st.number)
	}
	for _, file := range result.Files {
		u.files = append(u.files, File{Name: file.Name, Path: file.Stored, Size: file.Size})
	}
	for _, b := range result.Buttons {
		u.buttons = append(u.buttons, button{Label: b.Label, Means: meansCall, Request: &b.Request, Stay: b.Stay})
	}
	if j.Due.IsZero() && (slices.ContainsFunc(group, (*step).undoable) || slices.ContainsFunc(group, (*step).reversible)) {
		u.buttons = append(u.buttons, button{Label: j.Lang.T("card.undo"), Means: meansUndo})
	}
	return u
}

// ownWords returns the plans' replies and notes, or the question about what was meant.
func (j *journal) ownWords() []utterance {
	var all []utterance
	for _, r := range j.rounds {
		if !r.told.IsZero() || r.chosen != "" || j.Parent != nil {
			continue
		}
		note := utterance{text: r.Note, steps: []int{planItself}}
		for _, choice := range r.Choices {
			note.buttons = append(note.buttons, button{Label: choice.Text, Means: meansChoice, Choice: choice.Label})
		}
		if j.halt == nil || len(r.Choices) == 0 {
			reply := utterance{text: r.Reply, markdown: true, steps: []int{planItself}}
			all = append(all, reply, note)
		}
	}
	return all
}

func (j *journal) haltText() string {
	if j.halt.Reason == reasonExpired {
		return ""
	}
	if j.halt.Text != "" {
		return j.halt.Text
	}
	return j.Lang.T("run.halted."+string(j.halt.Reason), "Limit", j.agent.opts.MaxSteps) +
		" " + j.Lang.T("run.progress", "Count", len(j.where(in(finished))))
}

// firstAsked returns when the oldest open card or question went out.
func (s *state) firstAsked() time.Time {
	first := s.updated
	if s.asksWhich() {
		first = s.last().told
	}
	for _, st := range s.where(in(asked)) {
		if st.askedAt.Before(first) {
			first = st.askedAt
		}
	}
	return first
}

// reply returns all that the run has said, as it now stands.
func (s *state) reply() string {
	texts := make([]string, len(s.said))
	for i, message := range s.said {
		texts[i] = message.Text
	}
	return strings.Join(texts, "\n\n")
}
