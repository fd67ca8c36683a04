package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// trialTime bounds the look for faults in a form, for which the person waits. What it misses, the gate finds.
const trialTime = time.Second

// Field is an argument of an action that a person can rewrite by hand.
type Field struct {
	// Name is unique on its card.
	Name, Label, Value string
	// Long marks a text of several lines.
	Long, Optional bool
}

// field is a Field with its place in a run.
type field struct {
	Field
	step  *step
	param string
}

// editable reports an action with something to change. One that another has brought follows that one.
func (a *Agent) editable(st *step) bool {
	return st.after == nil && slices.ContainsFunc(a.specOf(st).Params, func(p tools.Param) bool {
		return p.Kind == tools.Text || !st.isRead() && (p.Kind == tools.Time || p.Kind == tools.Address)
	})
}

// fieldsOf returns the fields behind an Edit button, or none if it is not alive or not this person's.
func (a *Agent) fieldsOf(tx store.Tx, id, person string) (j *journal, key string, fields []field, err error) {
	key, _, err = store.Get[string](tx, buttonKey(id))
	message, _, readErr := store.Get[spoken](tx, spokenKey(key))
	edits := slices.ContainsFunc(message.Buttons, func(b button) bool { return b.ID == id && b.Means == meansEdit })
	if err = errors.Join(err, readErr); err != nil || !edits {
		return nil, key, nil, err
	}
	if j, err = a.journal(tx, message.Run); err != nil || j.Person != person || j.halt != nil {
		return nil, key, nil, err
	}
	steps := j.where(func(st *step) bool {
		alive := st.state == asked && a.opts.Clock.Now().Before(st.askedAt.Add(a.opts.Expiry))
		return alive && st.hasCard() && slices.Contains(message.Steps, st.number) && a.editable(st)
	})
	for i, st := range steps {
		for _, f := range j.fields(st) {
			if len(steps) > 1 {
				f.Label = fmt.Sprintf("%d. %s · %s", i+1, j.label(st), f.Label)
			}
			fields = append(fields, f)
		}
	}
	return j, key, fields, nil
}

// fields fills a step's arguments in as its card shows them. A time stays in the person's words.
func (j *journal) fields(st *step) []field {
	var given, resolved map[string]any
	_, _ = json.Unmarshal(st.Args, &given), json.Unmarshal(st.action.Args, &resolved) // either may be no object
	var all []field
	for _, p := range j.agent.specOf(st).Params {
		if p.List || !slices.Contains([]tools.Kind{tools.Address, tools.Text, tools.Time, tools.Piece, tools.Name}, p.Kind) {
			continue
		}
		value, _ := given[p.Name].(string)
		if shown, _ := resolved[p.Name].(string); p.Kind != tools.Time {
			value = cmp.Or(shown, value)
		}
		label, _ := j.Lang.Lookup("form.field." + p.Name)
		all = append(all, field{step: st, param: p.Name, Field: Field{
			Name: fmt.Sprintf("%d.%s", st.number, p.Name), Label: cmp.Or(label, words.Spaced(p.Name)), Value: value,
			Long: p.Kind == tools.Text && p.Name != "subject" || strings.Contains(value, "\n"), Optional: p.Optional,
		}})
	}
	return all
}

// Form returns the fields behind a card's Edit button. It returns none for any other button, and to anybody but the asker.
func (a *Agent) Form(tx store.Tx, button string, by Run) ([]Field, error) {
	_, _, fields, err := a.fieldsOf(tx, button, by.Person)
	var form []Field
	for _, f := range fields {
		form = append(form, f.Field)
	}
	return form, err
}

// rewritten returns the successor of each step whose fields have other values.
func rewritten(fields []field, values map[string]string) map[*step]plan.Step {
	changes := map[*step]plan.Step{}
	for _, f := range fields {
		value, given := values[f.Name]
		if value = strings.TrimSpace(value); !given || value == strings.TrimSpace(f.Value) {
			continue
		}
		change, begun := changes[f.step]
		if !begun {
			change = plan.Step{Request: f.step.Request, Earlier: f.step.action.Args}
		}
		args := map[string]json.RawMessage{}
		_ = json.Unmarshal(asObject(change.Args), &args) // the step was prepared from them
		args[f.param] = tools.JSON(value)
		change.Args = tools.JSON(args)
		changes[f.step] = change
	}
	return changes
}

// Rewrite puts a new card in the place of the one with this Edit button. It approves nothing.
// It changes nothing if it returns faults, by the fields' names, or a notice.
func (a *Agent) Rewrite(ctx context.Context, button string, by Run, values map[string]string, also func(store.Tx, Tapped) error) (tapped Tapped, faults map[string]string, err error) {
	var j *journal
	var fields []field
	read := func(tx store.Tx) (err error) {
		tapped = Tapped{}
		if j, tapped.Message, fields, err = a.fieldsOf(tx, button, by.Person); len(fields) == 0 {
			tapped.Notice = by.Lang.T("form.gone")
		}
		return err
	}
	if err := a.opts.Store.View(ctx, read); err != nil || len(fields) == 0 {
		return tapped, nil, err
	}
	if faults = a.faultsIn(ctx, j.state, fields, values); len(faults) > 0 {
		return tapped, faults, nil
	}
	err = a.opts.Store.Update(ctx, func(tx store.Tx) error {
		if err := read(tx); err != nil || len(fields) == 0 {
			return err
		}
		changes := rewritten(fields, values)
		for _, st := range j.where(func(st *step) bool { return changes[st].Tool != "" }) {
			j.revise(st, changes[st], "", by.Person)
		}
		tapped.Run = j.ID
		return errors.Join(j.err, also(tx, tapped))
	})
	return tapped, nil, err
}

// faultsIn prepares the changed steps on trial, and returns what their tools say of the fields.
func (a *Agent) faultsIn(ctx context.Context, s *state, fields []field, values map[string]string) map[string]string {
	ctx, cancel := context.WithTimeout(ctx, trialTime)
	defer cancel()
	faults := map[string]string{}
	for st, change := range rewritten(fields, values) {
		fault, ok := errors.AsType[*tools.Error](a.try(ctx, s, &step{Step: change, number: st.number, message: new("")}))
		if !ok || fault.Code != tools.Invalid && fault.Code != tools.Missing || len(fault.Choices) > 0 {
			continue
		}
		if i := slices.IndexFunc(fields, func(f field) bool { return f.step == st && f.param == fault.Param }); i >= 0 {
			faults[fields[i].Name] = cmp.Or(fault.Text, s.Lang.T("form.needed"))
		}
	}
	return faults
}

func (a *Agent) try(ctx context.Context, s *state, st *step) (err error) {
	defer recoverAs(&err)
	call, err := a.call(ctx, s, st, s.At)
	tool, known := a.opts.Tools.Find(st.Tool)
	if err = errors.Join(err, a.forbids(ctx, s, st)); err != nil || !known {
		return err
	}
	_, err = tool.Prepare(ctx, call, st.Args)
	return err
}
