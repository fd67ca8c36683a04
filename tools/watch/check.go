package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const checkName = "check_watch"

// rule is all that a check needs. It travels with the call, since a last check outlives its entry.
type rule struct {
	ID        string              `json:"id"`
	Reads     []tools.Request     `json:"reads"`
	Condition condition.Condition `json:"condition"`
	Message   string              `json:"message,omitempty"`
	Once      bool                `json:"once,omitempty"`
	// Subject names what is read.
	Subject string `json:"subject,omitempty"`
}

type checkArgs struct {
	Rule string `json:"rule" kind:"id"`
}

func (r rule) title(lang locales.Lang) string {
	title := r.Condition.Words(lang)
	if r.Subject != "" {
		title = lang.T("watch.title", "Subject", r.Subject, "Condition", title)
	}
	if r.Message != "" {
		title += " → " + r.Message
	}
	return title
}

func (r rule) alert(lang locales.Lang, lines []string) string {
	heading := lang.T("watch.alert", "Title", r.Condition.Words(lang))
	if r.Message != "" {
		heading = lang.T("show_reminder.due", "Text", r.Message)
	}
	text := heading + "\n" + condition.FirstLines(lang, lines)
	if r.Message == "" && len(r.Reads) == 1 && strings.Contains(r.Subject, "/") && !strings.Contains(r.Subject, ", ") && !strings.Contains(text, r.Subject) {
		text += "\n" + r.Subject // a link, to go and look
	}
	return text
}

// checkTool is what a due watch runs.
func (w service) checkTool() tools.Tool {
	return tools.New(tools.Definition[checkArgs, rule]{
		Spec: tools.Spec{Name: checkName, Description: "Make one check of a watch.", Effect: tools.Local, Hidden: true},
		Prepare: func(_ context.Context, _ tools.Call, args checkArgs) (r rule, err error) {
			err = json.Unmarshal([]byte(args.Rule), &r)
			return r, err
		},
		Preview: func(c tools.Caller, r rule) string { return r.title(c.Lang) },
		Needs:   func(r rule) []tools.Request { return r.Reads },
		Run:     w.check,
	})
}

func (w service) check(ctx context.Context, call tools.Call, r rule) (tools.Result, error) {
	var before state
	var entry schedule.Entry
	var goesOn bool
	key := agenda.StateKey(call.Owner, r.ID)
	err := w.store.View(ctx, func(tx store.Tx) (err error) {
		if before, _, err = store.Get[state](tx, key); err == nil {
			entry, goesOn, err = store.Get[schedule.Entry](tx, schedule.Key(call.Owner, r.ID))
		}
		return err
	})
	seen := r.judge(w.spec(r.Condition.Tool), call.Caller, call.Found, before)
	said := seen.over
	if len(seen.alerts) > 0 {
		said = append([]string{r.alert(call.Lang, seen.alerts)}, said...)
	}
	if seen.state.Failing && !before.Failing {
		said = append(said, call.Lang.T("watch.could_not_check", "Title", r.title(call.Lang), "Cause", seen.cause))
	}
	if len(said) > 0 && schedule.Late(call.Due, call.Now) && r.Once {
		said = append(said, call.Lang.T("task.late", "When", when.Describe(call.Due, call.Now, call.Lang)))
	}
	result := tools.Result{Card: strings.Join(said, "\n"), Quiet: len(said) == 0, Outside: seen.outside}
	switch {
	case !goesOn:
		result.Writes = []tools.Write{{Key: key}}
		return result, err
	case r.Once && len(seen.alerts) > 0:
		result.Writes = agenda.Remove(entry)
		return result, err
	case !bytes.Equal(tools.JSON(before), tools.JSON(seen.state)):
		result.Writes = []tools.Write{{Key: key, Value: tools.JSON(seen.state)}}
	}
	result.Buttons = []tools.Button{{Label: call.Lang.T("watch.stop"), Request: tools.Ask(agenda.CancelTool, agenda.Ref{ID: r.ID}), Stay: true}}
	return result, err
}
