package reminder

import (
	"context"
	"time"

	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// send is a step of a task that reaches people who are known when it is set.
type send struct {
	Step       int      `json:"step"`
	Tool       string   `json:"tool"`
	Recipients []string `json:"recipients"`
	Preview    string   `json:"preview"`
}

// findSends sorts a task's outward steps into those that a grant can name, and those that must ask each time.
func (t *task) findSends(ctx context.Context, s store.Store, registry *tools.Registry, call tools.Call) error {
	call.Earlier = nil
	for i, step := range t.Steps {
		tool, ok := registry.Find(step.Tool)
		if !ok || tool.Spec().Effect != tools.Outward {
			continue
		}
		name := tool.Spec().Name
		rule, err := store.Read(ctx, s, func(tx store.Tx) (permit.Rule, error) { return permit.RuleFor(tx, call.Person, name) })
		if err != nil {
			return err
		}
		action, err := tool.Prepare(ctx, call, step.Args)
		if err != nil || len(action.Recipients) == 0 || action.Also != nil || rule.Mode.Stricter(permit.Allow) {
			t.Asks = true
			continue
		}
		t.Sends = append(t.Sends, send{Step: i, Tool: name, Recipients: permit.Tidy(action.Recipients), Preview: action.Preview})
	}
	return nil
}

// grantFor returns a step's grant. It lasts a year from the first run of a repeat, and a day from a single run.
func (t task) grantFor(c tools.Caller, id string, s send) permit.Grant {
	lasts := 24 * time.Hour
	if t.Reading.Repeat != "" {
		lasts = permit.Year
	}
	return permit.Grant{
		ID: permit.StepID(id, s.Step), Person: c.Person, Owner: c.Owner, Tool: s.Tool, Recipients: s.Recipients, Task: id, Expires: t.When.Add(lasts),
	}
}

func (t task) previewSends(c tools.Caller) string {
	text := ""
	for _, s := range t.Sends {
		text += "\n\n" + s.Preview + "\n\n" + c.Lang.T("grant.wanted", "Grant", t.grantFor(c, taskName, s).Describe(c.Lang, c.Now))
	}
	return text
}
