package agent

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// roleSteps is the most of a run's steps that one sub-agent gets.
const roleSteps = 4

// assignment is the arguments of a step with a role.
type assignment struct {
	Task     string `json:"task"`
	Material string `json:"material"`
}

func (st *step) toDelegate() bool { return st.state == planned && st.Role != "" }

// mayUse reports whether a run has a tool. A sub-agent has its role's, and what those bring with them.
func (s *state) mayUse(st *step, spec tools.Spec) bool {
	brought := st.round == nil || st.after != nil || st.routine != nil
	return s.Parent == nil || slices.Contains(s.Parent.Tools, spec.Name) || brought && spec.Hidden
}

// delegate starts a child run for each step that has a role.
func (j *journal) delegate() {
	for _, st := range j.where((*step).toDelegate) {
		var work assignment
		role, known := j.agent.opts.Planner.Role(st.Role)
		refuse := func(key, hint string) {
			j.add(event{Kind: failed, Step: st.number, Error: &tools.Error{Code: tools.Invalid, Text: j.Lang.T(key, "Role", st.Role), Hint: hint}})
		}
		switch {
		case j.halt != nil:
		case !known || j.Parent != nil:
			refuse("role.unknown", "there is no such role here")
		case json.Unmarshal(st.Args, &work) != nil || work.Task == "":
			refuse("role.no_task", `a role's arguments are the strings "task" and "material"`)
		default:
			steps := min(roleSteps, max(j.agent.opts.MaxSteps-len(j.own()), 1))
			j.startChild(st, work.Task, Parent{Run: j.ID, Step: st.number, Role: st.Role, Tools: role.Tools, MaxSteps: steps, Material: work.Material})
		}
	}
}

// startChild starts a run of the same person, in the same place, so that it passes the same gate under the same rules.
func (j *journal) startChild(st *step, task string, parent Parent) {
	parent.Goal, parent.Outside = j.Text, j.outside()
	child := Run{
		ID: ids.Of(j.ID, "child", strconv.Itoa(j.events)), Conversation: j.Conversation, Address: j.Address, Person: j.Person, Name: j.Name, Admin: j.Admin,
		Owner: j.Owner, Private: j.Private, Destination: j.Destination, Lang: j.Lang, Due: j.Due, Zone: j.Zone, Text: task, Parent: &parent,
	}
	j.add(event{Kind: delegated, Step: st.number, Text: child.ID})
	j.check(j.agent.Start(j.tx, child))
}

// children returns the runs that work for this one now.
func (s *state) children() []string {
	var runs []string
	for _, st := range s.where(in(delegated)) {
		runs = append(runs, st.child)
	}
	return runs
}

// childWaits reports a sub-agent that waits for the person, so that its parent must not hold up the conversation.
func (j *journal) childWaits() (waits bool) {
	for _, id := range j.children() {
		j.other(id, func(child *journal) {
			at, _, err := store.Get[place](j.tx, child.placeKey())
			j.check(err)
			waits = waits || !at.Until.IsZero()
		})
	}
	return waits
}

// handBack gives an ended sub-agent's work to its parent, if that still waits for it. The checker sends it back once.
func (j *journal) handBack() {
	result, complaint := j.work()
	j.other(j.Parent.Run, func(parent *journal) {
		parent.add(event{Kind: consulted, Usage: j.usage})
		st := parent.steps[j.Parent.Step-1]
		if st.state != delegated || st.child != j.ID {
			return
		}
		failures := j.where(in(failed))
		switch parent.wake(); {
		case j.any(func(own *step) bool { return own.state == declined && own.reason != reasonReplaced }) || j.halt != nil && j.halt.Reason == reasonStopped:
			parent.add(event{Kind: declined, Step: st.number, Reason: reasonDeclined})
		case complaint == "":
			parent.add(event{Kind: finished, Step: st.number, Action: &tools.Action{Args: st.Args, Effect: tools.Read}, Result: &result})
		case j.Parent.Complaint == "" && j.halt == nil && !j.any(func(own *step) bool { return own.action != nil && !own.isRead() }):
			again := *j.Parent
			again.Complaint = complaint
			if untried := slices.DeleteFunc(slices.Clone(again.Tools), j.called); len(untried) > 0 && j.last().Reply == "" {
				again.Tools = untried
			}
			parent.startChild(st, j.Text, again)
		default:
			failure := &tools.Error{Code: tools.Failed, Text: j.Lang.T("role.rejected", "Step", parent.label(st)), Hint: complaint}
			if j.halt != nil {
				failure.Text = j.haltText()
			} else if len(failures) > 0 {
				failure.Code, failure.Text = failures[0].err.Code, failures[0].err.Text
			}
			parent.add(event{Kind: failed, Step: st.number, Error: failure})
		}
	})
}

func (s *state) called(tool string) bool {
	return s.any(func(st *step) bool { return st.Tool == tool })
}

// work returns what a sub-agent has made, and the checker's complaint about it, if any.
func (j *journal) work() (result tools.Result, complaint string) {
	for _, st := range j.where(func(st *step) bool { return st.state == finished && st.serves == nil && !st.Quiet }) {
		result.Card, result.Brief = paragraphs(result.Card, st.result.Card), paragraphs(result.Brief, briefOf(*st.result))
		result.Data, result.Files = st.result.Data, append(result.Files, st.result.Files...)
	}
	result.Outside = j.outside()
	prose := j.last().Reply
	complaint = plan.Review(plan.Work{
		Request: j.Parent.Goal + "\n" + j.Text, Sources: j.Parent.Material + "\n" + result.Card + "\n" + result.Brief,
		Prose: prose, Found: result.Card != "" || len(result.Files) > 0, Lang: j.Lang,
	})
	if prose != "" {
		result.Card, result.Brief, result.Markdown = prose, "", true
	}
	return result, complaint
}
