// Package planning holds the hidden tools behind four routines: meeting notes, scheduling a meeting, a plan for
// some days, and a research brief. Each reads a request, or puts together what other steps have found.
package planning

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/nod/nod/tools"
)

const (
	marks = " \t\r\n,.;:!?-–—，。；：！？、\"“”「」"
	// maxRequest is how much of a request is read for its wording, in characters.
	maxRequest = 1000
	// judgingTime bounds all of one step's questions to the model, and toolTime the step.
	judgingTime = 40 * time.Second
	toolTime    = judgingTime + 30*time.Second
)

// Options are what the tools work with.
type Options struct {
	// Known returns the names of known people as a text spells them.
	Known func(ctx context.Context, c tools.Caller, text string) []string
	// CanMail reports whether somebody has a mailbox to send from.
	CanMail func(tools.Caller) bool
}

// New returns the tools.
func New(o Options) []tools.Tool {
	return []tools.Tool{o.notesTool(), o.recipientsTool(), o.meetingTool(), wishesTool(), daysTool(), o.topicTool(), sourcesTool(), briefTool()}
}

func hidden(name, description string) tools.Spec {
	return tools.Spec{Name: name, Description: description, Effect: tools.Read, Hidden: true, Timeout: toolTime}
}

// asData is the Run of a tool whose Prepare has done all the work, for later steps.
func asData[R any](_ context.Context, _ tools.Call, resolved R) (tools.Result, error) {
	return tools.Result{Quiet: true, Data: tools.JSON(resolved)}, nil
}

// decoded reads what an earlier step found. It reports false where that step gave nothing.
func decoded[T any](text string) (T, bool) {
	var value *T
	if json.Unmarshal([]byte(text), &value) != nil || value == nil {
		return *new(T), false
	}
	return *value, true
}

// judge returns the model's choice, or "" if it gives none.
func judge(ctx context.Context, m tools.Model, q tools.Question) string {
	if m == nil || ctx.Err() != nil {
		return ""
	}
	answer, err := m.Ask(ctx, q)
	if err != nil || !slices.Contains(q.Choices, answer) {
		return ""
	}
	return answer
}
