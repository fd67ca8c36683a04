package agent

import (
	"slices"
	"time"

	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/tools"
)

// bySetting stands for a grant's id where the tool is set to allow.
const bySetting = "allow"

// permission is what a step's approval had to do with grants.
type permission struct {
	// grant is the one that approved the step in the place of a tap.
	grant string
	// grantNote tells the person of that, or of the grant that their tap made.
	grantNote string
}

// grantable reports an action that can be allowed in advance. One that is graver than its tool's others cannot.
func (j *journal) grantable(st *step) bool {
	spec := j.agent.specOf(st)
	rule, err := ruleOf(j.tx, j.Person, spec)
	j.check(err)
	return spec.Effect == tools.Outward && st.action.Effect == tools.Outward && !st.action.Permits && spec.PartOf == "" && !rule.Mode.Stricter(permit.Allow)
}

func (j *journal) useOf(st *step) permit.Use {
	root := j.root()
	use := permit.Use{
		Person: j.Person, Owner: j.Owner, Tool: j.agent.specOf(st).Name, Recipients: st.action.Recipients,
		Outside: j.outside() || st.action.Borrowed || j.Parent != nil, Unattended: !root.Due.IsZero(), Now: j.now(),
	}
	if root.Task != nil {
		use.Task = root.Task.ID
	}
	return use
}

// now is in the person's zone.
func (j *journal) now() time.Time {
	caller, err := callerOf(j.tx, j.Run, j.agent.opts.Clock.Now())
	j.check(err)
	return caller.Now
}

// approveByGrant approves a step that a grant covers, or that its tool's setting allows.
func (j *journal) approveByGrant(st *step, mode permit.Mode) {
	if !j.grantable(st) {
		return
	}
	use := j.useOf(st)
	grants, err := permit.Grants(j.tx, j.Person, use.Now)
	j.check(err)
	for _, g := range slices.Backward(grants) {
		if g.Covers(use) {
			j.add(event{Kind: approved, Step: st.number, Grant: g.ID, Text: j.Lang.T("grant.used", "Grant", g.Describe(j.Lang, use.Now))})
			return
		}
	}
	if mode == permit.Allow && !use.Outside && !use.Unattended {
		j.add(event{Kind: approved, Step: st.number, Grant: bySetting, Text: j.Lang.T("rule.used", "Tool", j.label(st))})
	}
}

// grantButtons returns what a card of one action offers besides approving it once.
func (j *journal) grantButtons(st *step) []button {
	if !j.grantable(st) {
		return nil
	}
	var buttons []button
	use := j.useOf(st)
	if !use.Unattended {
		buttons = append(buttons, button{Label: j.Lang.T("grant.hour"), Means: meansHour})
	}
	if count := len(use.Recipients); count > 0 {
		buttons = append(buttons, button{Label: j.Lang.T("grant.always", "Count", count), Means: meansAlways})
	}
	return buttons
}

// give makes the grant that a button means, if it means one, and returns the words for that.
func (j *journal) give(st *step, means meaning) string {
	if means != meansHour && means != meansAlways || !j.grantable(st) {
		return ""
	}
	use := j.useOf(st)
	g := permit.ForAnHour(use)
	if means == meansAlways {
		g = permit.Always(use)
	}
	j.check(permit.Give(j.tx, g, use.Now))
	return j.Lang.T("grant.made", "Grant", g.Describe(j.Lang, use.Now))
}

// disclosure is what follows the outcome of steps that no card showed: the whole of each, and what allowed it.
func (s *state) disclosure(steps ...*step) string {
	text := ""
	for _, st := range steps {
		if st.grant != "" && !st.failedWith(tools.Failed) {
			text += "\n\n" + s.preview(st) + "\n\n" + st.grantNote
		}
	}
	return text
}
