// Package watch checks a read tool's result on a schedule, and speaks only when a condition turns true.
// Code reads and evaluates the condition, so a check costs no model call.
package watch

import (
	"context"
	_ "embed" // the examples
	"strings"

	"github.com/nod/nod/internal/condition"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/internal/agenda"
)

const setName = "set_watch"

//go:embed examples.txt
var examples string

type arguments struct {
	Check     string `json:"check" kind:"lookup" help:"what to look up, in words: a city's weather, a link"`
	Condition string `json:"condition,omitempty" kind:"piece" help:"when to speak, such as: it rains, price below 100, is down"`
	Message   string `json:"message,omitempty" kind:"piece" help:"what to remind of then"`
	When      string `json:"when,omitempty" kind:"time" help:"when or how often to check, only if the user says"`
	Detail    string `json:"detail,omitempty" kind:"name" help:"only the answer to a question"`
}

type resolved struct {
	plan
	Condition string `json:"condition"`
	Message   string `json:"message,omitempty"`
}

type service struct {
	store store.Store
	tools *tools.Registry
}

// New returns the tools that set and check watches on the registry's read tools, and those that decide a plan's conditions.
func New(s store.Store, registry *tools.Registry) []tools.Tool {
	w := service{s, registry}
	set := tools.New(tools.Definition[arguments, resolved]{
		Spec: tools.Spec{
			Name: setName, Description: "Check something later or regularly, and tell the user only if a condition holds.",
			Effect: tools.Local, Extract: extract, Claims: w.claims,
		},
		Examples: examples,
		Prepare:  w.prepare,
		Preview: func(c tools.Caller, r resolved) string {
			return c.Lang.T("set_watch.preview", "When", agenda.Describe(c, r.Reading, r.When), "Text", strings.TrimSpace(r.Condition+" "+r.Message))
		},
		Needs: func(r resolved) []tools.Request { return r.Reads },
		Run:   w.set,
	})
	return append(condition.Tools(registry), set, w.checkTool())
}

func (w service) prepare(ctx context.Context, call tools.Call, args arguments) (resolved, error) {
	reads, ok := tools.Requests(args.Check)
	if !ok {
		return resolved{}, &tools.Error{Code: tools.Missing, Param: "check", Hint: "it is not clear what to look up"}
	}
	reads, err := agenda.Vet(ctx, w.tools, call, reads, args.Detail, func(chosen []tools.Request) tools.Request {
		return tools.Ask(setName, arguments{Check: string(tools.JSON(chosen)), Condition: args.Condition, Message: args.Message, When: args.When})
	})
	if err != nil {
		return resolved{}, err
	}
	spec := w.spec(reads[0].Tool)
	if spec.Effect != tools.Read {
		return resolved{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("gate.not_a_read", "Tool", spec.Name), Hint: "only a read can be watched"}
	}
	p, err := planOf(call, spec, reads, args.When)
	return resolved{plan: p, Condition: args.Condition, Message: args.Message}, err
}

func (w service) spec(name string) tools.Spec {
	if tool, ok := w.tools.Find(name); ok {
		return tool.Spec()
	}
	return tools.Spec{Name: name}
}

// set makes the first check, so that what cannot be watched is said now, and stores the watch.
func (w service) set(_ context.Context, call tools.Call, r resolved) (tools.Result, error) {
	spec := condition.WithMeasures(w.spec(r.Reads[0].Tool), call.Found)
	cond, ok := condition.Read(spec, r.Condition, call.Now)
	if !ok {
		return tools.Result{}, &tools.Error{
			Code: tools.Missing, Param: "condition", Hint: "the condition cannot be read",
			Text: call.Lang.T("set_watch.ask.condition") + "\n" + condition.Offer(call.Lang, spec),
		}
	}
	for i, read := range call.Found { // a file is not there later, so a read may say how to make it again without
		if read.Result != nil && read.Result.Revise != nil && read.Result.Revise.Tool == r.Reads[i].Tool && len(call.Files) > 0 {
			r.Reads[i] = *read.Result.Revise
		}
	}
	rule := rule{ID: call.Key, Reads: r.Reads, Condition: cond, Message: r.Message, Once: r.Once, Subject: w.subject(r.Reads)}
	seen := rule.judge(spec, call.Caller, call.Found, state{})
	if seen.unreadable {
		return tools.Result{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("set_watch.unreadable", "Cause", seen.cause), Hint: "that cannot be read there"}
	}
	if r.Once && r.Begun && len(seen.alerts) > 0 {
		return tools.Result{Card: rule.alert(call.Lang, seen.alerts) + "\n" + call.Lang.T("set_watch.already")}, nil
	}
	entry := agenda.NewEntry(call, schedule.Watch, r.Timing, rule.title(call.Lang))
	entry.Tool, entry.Args, entry.Until = checkName, tools.JSON(checkArgs{Rule: string(tools.JSON(rule))}), r.Until
	entry.Topic = strings.Join(locales.Words(spec.Name+".words"), " ")
	result := tools.Result{
		Card: receipt(call.Caller, r, rule, seen), Data: tools.JSON(agenda.Show(entry, call.Now)), Outside: seen.outside,
		Writes: []tools.Write{agenda.Save(entry)}, Revise: new(tools.Ask(agenda.ChangeTool, agenda.Ref{ID: entry.ID})),
		Buttons: []tools.Button{{Label: call.Lang.T("set_watch.change_time"), Request: tools.Ask(agenda.ChangeTool, agenda.Ref{ID: entry.ID}), Stay: true}},
	}
	// What is true already was said in the receipt. A watch for a later day starts afresh then.
	if r.Repeat != "" && !r.Once || cond.Compares() {
		result.Writes = append(result.Writes, tools.Write{Key: agenda.StateKey(call.Owner, rule.ID), Value: tools.JSON(seen.state)})
	}
	return result, nil
}

// subject names what the reads are about, by their names and links.
func (w service) subject(reads []tools.Request) string {
	var names []string
	for _, read := range reads {
		args := agenda.Args(read)
		for _, param := range w.spec(read.Tool).Params {
			values, isList := args[param.Name].([]any)
			if !isList {
				values = []any{args[param.Name]}
			}
			for _, value := range values {
				if text, ok := value.(string); ok && param.Kind != tools.Time {
					names = append(names, text)
				}
			}
		}
	}
	const maxSubject = 120
	return words.Clip(strings.Join(names, ", "), maxSubject)
}

func receipt(c tools.Caller, r resolved, rule rule, seen verdict) string {
	key := "set_watch.done"
	if r.Message != "" {
		key = "set_watch.done_reminding"
	}
	card := c.Lang.T(key, "When", agenda.Describe(c, r.Reading, r.When), "Condition", rule.Condition.Words(c.Lang), "Message", r.Message)
	if len(seen.shown) > 0 {
		card += "\n" + c.Lang.T("set_watch.now", "Lines", condition.FirstLines(c.Lang, seen.shown))
	}
	if len(seen.alerts) > 0 && r.Repeat != "" && !r.Once {
		card += "\n" + c.Lang.T("set_watch.holds")
	}
	if seen.cause != "" {
		card += "\n" + c.Lang.T("set_watch.unchecked", "Cause", seen.cause)
	}
	return card
}
