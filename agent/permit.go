package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// admit records a prepared action, and whether it must ask first or something allowed earlier approves it.
func (j *journal) admit(st *step, action tools.Action, askedBefore bool) {
	spec := j.agent.specOf(st)
	rule, err := ruleOf(j.tx, j.Person, spec)
	j.check(err)
	if rule.Mode == permit.Ask && !j.root().Due.IsZero() && (st.serves != nil || spec.Hidden) {
		rule.Mode = "" // a watch would ask at every check
	}
	gated, links := j.asksFirst(action, rule.Mode, askedBefore), j.unsupplied(st)
	switch {
	case len(links) > 0 && (!gated || action.Effect == tools.Read):
		gated, action.Preview = true, j.Lang.T("link.unsupplied", "Links", strings.Join(links, " "))
	case gated && action.Preview == "" && action.Effect == tools.Read:
		action.Preview = strings.TrimSpace(j.label(st) + "\n" + givenTo(spec, st))
	}
	j.add(event{Kind: prepared, Step: st.number, Action: &action, Gated: gated})
	corrects, sharesCard := askedBefore || st.Earlier != nil, st.after != nil && st.after.gated && st.after.grant == ""
	if gated && len(links) == 0 && !corrects && !sharesCard {
		j.approveByGrant(j.steps[st.number-1], rule.Mode)
	}
}

// asksFirst reports whether an action needs an approval. One that corrects a card asks again.
func (j *journal) asksFirst(action tools.Action, mode permit.Mode, askedBefore bool) bool {
	switch {
	case action.Permits, mode == permit.Ask:
		return true
	case action.Effect == tools.Local:
		return askedBefore || j.outside() || j.agent.opts.ConfirmLocal && j.Due.IsZero() && mode != permit.Allow
	}
	return action.Effect != tools.Read
}

// givenTo words the arguments of a read, which has no preview of its own.
func givenTo(spec tools.Spec, st *step) string {
	const longest = 500
	var args map[string]json.RawMessage
	_ = json.Unmarshal(st.Args, &args) // there may be none
	var values []string
	for _, param := range spec.Params {
		if param.Kind != tools.ID {
			values = append(values, stringsIn(args[param.Name])...)
		}
	}
	return words.Clip(strings.Join(values, ", "), longest)
}

func (a *Agent) specOf(st *step) tools.Spec {
	if tool, ok := a.opts.Tools.Find(st.Tool); ok {
		return tool.Spec()
	}
	return tools.Spec{Name: st.Tool, Hidden: true}
}

// root returns the run that a sub-agent's run is a part of, or else the run itself.
func (j *journal) root() Run {
	run := j.Run
	for run.Parent != nil {
		parent, ok, err := store.Get[Run](j.tx, runKey(run.Parent.Run))
		if j.check(err); !ok {
			break
		}
		run = parent
	}
	return run
}

// ruleOf returns how a tool is set for a person.
func ruleOf(tx store.Tx, person string, spec tools.Spec) (permit.Rule, error) {
	return permit.RuleFor(tx, person, cmp.Or(spec.PartOf, spec.Name))
}

// forbids returns why a step may not go on. It is asked before the step is prepared, and again before it runs.
func (a *Agent) forbids(ctx context.Context, s *state, st *step) error {
	spec := a.specOf(st)
	if direct := s.Request != nil && st.number == 1 && len(s.Steps) == 0 && s.Due.IsZero() && s.Parent == nil; spec.Direct && !direct {
		return &tools.Error{Code: tools.Failed, Text: s.Lang.T("rule.by_hand"), Hint: "only the user can do this, with a command"}
	}
	return a.opts.Store.View(context.WithoutCancel(ctx), func(tx store.Tx) error {
		rule, err := ruleOf(tx, s.Person, spec)
		if err != nil {
			return &tools.Error{Code: tools.Failed, Hint: "the settings cannot be read", Err: err}
		}
		label := permit.Label(s.Lang, rule.Tool)
		off := &tools.Error{Code: tools.Failed, Hint: "this tool is switched off for the user; do not try it again"}
		switch {
		case rule.Mode == permit.Off && rule.Imposed:
			off.Text = s.Lang.T("rule.off_by_owner", "Tool", label)
			return off
		case rule.Mode == permit.Off:
			off.Text = s.Lang.T("rule.off", "Tool", label, "Name", rule.Tool)
			return off
		case st.grant == "", st.grant == bySetting && rule.Mode == permit.Allow:
			return nil
		}
		grants, err := permit.Grants(tx, s.Person, a.opts.Clock.Now())
		if rule.Mode != permit.Ask && slices.ContainsFunc(grants, func(g permit.Grant) bool { return g.ID == st.grant }) {
			return nil
		}
		return &tools.Error{Code: tools.Failed, Text: s.Lang.T("grant.ended", "Tool", s.label(st)), Hint: "nothing was done: the permission has ended", Err: err}
	})
}
