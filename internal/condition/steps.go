package condition

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	decideName = "decide_condition"
	pickName   = "pick_values"
)

// Question is a condition that a plan decides now, on the results of earlier steps of one tool.
type Question struct {
	Tool string `json:"tool" kind:"id"`
	Text string `json:"text" kind:"id"`
	// Filter asks which of the things meet it, and Unless turns the answer round.
	Filter bool `json:"filter,omitempty"`
	Unless bool `json:"unless,omitempty"`
	// Then and Otherwise are the person's words for what depends on it.
	Then      string `json:"then,omitempty" kind:"id"`
	Otherwise string `json:"otherwise,omitempty" kind:"id"`
	Found     string `json:"found,omitempty" kind:"id"`
}

// Step returns the step that decides it. Its data has "met", and in "lines" the readings that settled that.
// It fails where the condition cannot be read, so that nothing that depends on it runs.
func (q Question) Step(from []string) (tools.Request, flow.Links) {
	return tools.Ask(decideName, q), linksTo(from)
}

// Wanted is an argument whose values are to be taken from the items in the results of earlier steps.
type Wanted struct {
	Name  string `json:"name" kind:"id"`
	Kind  string `json:"kind" kind:"id"`
	Limit int    `json:"limit,omitempty"`
	Found string `json:"found,omitempty" kind:"id"`
}

// Step returns the step that picks them. Its data is their list. It fails if there are none.
func (w Wanted) Step(from []string) (tools.Request, flow.Links) {
	return tools.Ask(pickName, w), linksTo(from)
}

func linksTo(ids []string) flow.Links {
	return flow.Links{With: map[string]any{"found": "${toJSON([" + strings.Join(ids, ", ") + "])}"}}
}

// Tools returns the hidden tools that those steps call.
func Tools(registry *tools.Registry) []tools.Tool {
	decide := tools.New(tools.Definition[Question, Question]{
		Spec:    tools.Spec{Name: decideName, Description: "Decide a condition on earlier results.", Effect: tools.Read, Hidden: true},
		Prepare: tools.AsGiven[Question],
		Run: func(_ context.Context, call tools.Call, q Question) (tools.Result, error) {
			var found []flow.Value
			if err := json.Unmarshal([]byte(q.Found), &found); err != nil {
				return tools.Result{}, err
			}
			var spec tools.Spec
			if tool, ok := registry.Find(q.Tool); ok {
				spec = tool.Spec()
			}
			return q.decide(call.Caller, spec, found)
		},
	})
	pick := tools.New(tools.Definition[Wanted, Wanted]{
		Spec:    tools.Spec{Name: pickName, Description: "Take one value from each item of earlier results.", Effect: tools.Read, Hidden: true},
		Prepare: tools.AsGiven[Wanted],
		Run: func(_ context.Context, call tools.Call, w Wanted) (tools.Result, error) {
			var found []flow.Value
			if err := json.Unmarshal([]byte(w.Found), &found); err != nil {
				return tools.Result{}, err
			}
			picked := w.pick(found)
			if len(picked) == 0 {
				return tools.Result{}, &tools.Error{Code: tools.Failed, Text: call.Lang.T("pick_values.nothing"), Hint: "the result has no " + w.Name}
			}
			return tools.Result{Quiet: true, Data: tools.JSON(picked)}, nil
		},
	})
	return []tools.Tool{decide, pick}
}

// finding is one thing, held against a condition.
type finding struct {
	line   string
	passes bool
}

var every = lazy.Compile(`(?i)\b(?:all|both|every\w*|none|nothing|neither)\b|都|全`)

func (q Question) decide(c tools.Caller, spec tools.Spec, found []flow.Value) (tools.Result, error) {
	findings, needsAll := q.findings(c, spec, found)
	if len(findings) == 0 {
		text := c.Lang.T("decide_condition.unreadable", "Condition", q.Text, "Then", q.Then)
		if len(spec.Measures) > 0 {
			text += "\n" + c.Lang.T("decide_condition.offer") + "\n" + Offer(c.Lang, spec)
		}
		return tools.Result{}, &tools.Error{Code: tools.Failed, Text: text, Hint: "the condition cannot be read"}
	}
	passing := slices.DeleteFunc(slices.Clone(findings), func(f finding) bool { return !f.passes })
	met := len(passing) > 0
	if !q.Filter && (needsAll || every.MatchString(q.Text)) {
		met = len(passing) == len(findings)
	}
	if !met {
		passing = findings
	}
	var lines []string
	for _, f := range passing {
		if f.line != "" && !slices.Contains(lines, f.line) {
			lines = append(lines, f.line)
		}
	}
	result := tools.Result{Data: tools.JSON(map[string]any{"met": met != q.Unless, "lines": lines})}
	needless := q.Then
	if met != q.Unless {
		needless = q.Otherwise
	}
	switch {
	case needless == "":
		result.Quiet = true
	case q.Filter:
		result.Card = c.Lang.T("decide_condition.none", "Condition", q.Text, "Then", needless)
	case met:
		result.Card = c.Lang.T("decide_condition.so", "Condition", q.Text, "Then", needless)
	default:
		result.Card = c.Lang.T("decide_condition.not_so", "Condition", q.Text, "Then", needless)
	}
	return result, nil
}

// findings holds each thing against the condition. There are none if code cannot tell.
// needsAll reports a condition that denies something, which one exception refutes.
func (q Question) findings(c tools.Caller, spec tools.Spec, found []flow.Value) (findings []finding, needsAll bool) {
	text := q.Text
	for _, link := range words.Links(text) {
		text = strings.Replace(text, link.Text, " ", 1)
	}
	joints := len(both.FindAllString(quotation.ReplaceAllString(text, " "), -1))
	if len(spec.Measures) == 0 && joints == 0 {
		return judgeRows(text, rowsOf(found)), false
	}
	cond, ok := Read(spec, "if "+q.Text, c.Now)
	if !ok || cond.Compares() || len(cond.And) < joints { // a part of it would go unread
		return nil, false
	}
	// Read takes a limit as it stands.
	_, _, isLimit := readLimit(text)
	denied := isLimit && deniedLimit.MatchString(text)
	if denied && joints > 0 {
		return nil, false
	}
	for _, value := range found {
		var readings []tools.Reading
		_ = json.Unmarshal(tools.JSON(value.Readings), &readings) // they were encoded from these
		before := len(findings)
		for _, reading := range readings {
			if slices.Contains(cond.Measures, reading.Measure) {
				findings = append(findings, finding{reading.Shown, cond.Passes(reading, readings) != denied})
			}
		}
		if len(findings) == before {
			return nil, false
		}
	}
	return findings, denied || cond.Test == absent || cond.Test == lacks
}

// deniedLimit is a negation that is no part of a comparison such as "no more than" or 不到.
var deniedLimit = lazy.Compile(`(?i)\b(?:not|never)\b|n['’]t\b|没|不会|不是`)
