// Package record describes what runs did, in plain types. The agent reads them from its journal.
package record

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/tools"
)

// MaxRuns is how far back one query reaches.
const MaxRuns = 300

// Reader reads the record. It leaves out runs that hold something forgotten.
type Reader interface {
	// Runs returns some of one owner's runs, newest first.
	Runs(context.Context, Query) ([]Run, error)
	// RepliedTo returns the run that wrote the message which a run replies to, if the two have one owner.
	RepliedTo(ctx context.Context, run string) (Run, bool, error)
}

// Query chooses among an owner's latest MaxRuns runs.
type Query struct {
	Owner string
	// Person, if set, is who asked.
	Person string
	// Deeds counts only the runs that were scheduled or had an outward step.
	Deeds bool
	// Limit, if set, is the most to return.
	Limit int
}

// Status is how a run or a step stands.
type Status string

// The statuses. A run is never Skipped or Undone.
const (
	Done    Status = "done"
	Running Status = "running"
	// Waiting needs a person: their approval, or a detail.
	Waiting  Status = "waiting"
	Declined Status = "declined"
	Failed   Status = "failed"
	// Unknown may have happened.
	Unknown Status = "unknown"
	Skipped Status = "skipped"
	Undone  Status = "undone"
)

// RunStatuses lists those that a run can have.
func RunStatuses() []Status { return []Status{Done, Failed, Declined, Unknown, Waiting, Running} }

// Planner is where a run's steps came from.
type Planner string

// The planners.
const (
	// Direct is a command or a button.
	Direct Planner = "direct"
	// Stored is a plan that was made earlier, such as a schedule's.
	Stored Planner = "stored"
	Guided Planner = "guided"
	Open   Planner = "open"
)

// Run is one request and what came of it.
type Run struct {
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
	Destination  string `json:"destination"`
	Owner        string `json:"owner"`
	Person       string `json:"person"`
	Name         string `json:"name,omitempty"`
	Text         string `json:"text,omitempty"`
	// Private reports a chat with one person. Variant is empty for a run that was made without a split.
	Private bool   `json:"private,omitempty"`
	Variant string `json:"variant,omitempty"`
	// Forgotten reports that a Ledger has left out the run's content: its texts, arguments and files.
	Forgotten bool `json:"forgotten,omitempty"`
	// Due and Task are a scheduled run's time and title.
	Due  time.Time `json:"due,omitzero"`
	Task string    `json:"task,omitempty"`

	At      time.Time `json:"at"`
	Updated time.Time `json:"updated"`
	// Took leaves out waits for a person.
	Took time.Duration `json:"took,omitempty"`
	// Planner is empty for a run that made no plan.
	Planner Planner `json:"planner,omitempty"`
	Status  Status  `json:"status"`
	// Halt says why the run was cut short, and Cause words that where it is known.
	Halt  string `json:"halt,omitempty"`
	Cause string `json:"cause,omitempty"`
	Steps []Step `json:"steps,omitempty"`
	// Reply is all that the run has said, as it now stands. Prose reports that the model wrote some of it.
	Reply string `json:"reply,omitempty"`
	Prose bool   `json:"prose,omitempty"`
	// Outside reports text that the person did not write.
	Outside bool `json:"outside,omitempty"`

	// Score is the sum of its thumbs: 1 for each 👍 and -1 for each 👎.
	Score int `json:"score,omitempty"`

	ModelCalls   int `json:"model_calls"`
	PromptTokens int `json:"prompt_tokens"`
	OutputTokens int `json:"output_tokens"`
}

// Step is one call of a tool, or one task of a sub-agent.
type Step struct {
	// Number counts from 1. Parent is the step that brought this one, or 0 if a plan did.
	Number int `json:"number"`
	Parent int `json:"parent,omitempty"`
	// Round is which of the run's plans it belongs to, from 1.
	Round int `json:"round,omitempty"`
	// Needed reports a read that only its Parent saw.
	Needed bool `json:"needed,omitempty"`
	// Corrects reports a step that changes an earlier one.
	Corrects bool `json:"corrects,omitempty"`

	// Planned is the step as its plan has it. Args are with the links worked out, and Resolved as the tool read them.
	Planned  flow.Step       `json:"planned"`
	Args     json.RawMessage `json:"args,omitempty"`
	Resolved json.RawMessage `json:"resolved,omitempty"`
	Effect   tools.Effect    `json:"effect"`
	Preview  string          `json:"preview,omitempty"`

	Status Status `json:"status"`
	// Outcome is the result's card, Error the failure's words, and Reason why it was declined.
	Outcome string       `json:"outcome,omitempty"`
	Error   string       `json:"error,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	Files   []tools.Made `json:"files,omitempty"`
	// ApprovedBy is the person who tapped, and Grant the standing permission that served in the place of a tap.
	ApprovedBy string `json:"approved_by,omitempty"`
	Grant      string `json:"grant,omitempty"`

	// Began is the time of its first event, and Updated of its last.
	Began   time.Time `json:"began,omitzero"`
	Updated time.Time `json:"updated,omitzero"`
	// Runs are a sub-agent's tries.
	Runs []Run `json:"runs,omitempty"`
}

// Replaced is the Reason of a step that a newer one stands in for.
const Replaced = "replaced"

// Calls reports whether one of a run's steps is of one of these tools.
func (r Run) Calls(names ...string) bool {
	return slices.ContainsFunc(r.Steps, func(st Step) bool { return slices.Contains(names, st.Planned.Tool) })
}

// Root returns the step of a plan that a step stems from.
func (r Run) Root(st Step) Step {
	for st.Parent != 0 {
		st = r.Steps[st.Parent-1]
	}
	return st
}

// Meant returns the run that a call's "this" or "just now" stands for: the one that it replies to, or
// else the caller's latest in this chat that counts.
func Meant(ctx context.Context, reader Reader, call tools.Call, counts func(Run) bool) (Run, bool, error) {
	const reach = 20
	if run, ok, err := reader.RepliedTo(ctx, call.Run); ok && counts(run) || err != nil {
		return run, err == nil, err
	}
	runs, err := reader.Runs(ctx, Query{Owner: call.Owner, Person: call.Person, Limit: reach})
	runs = slices.DeleteFunc(runs, func(r Run) bool { return r.ID == call.Run || !counts(r) })
	if len(runs) == 0 {
		return Run{}, false, err
	}
	// A thread has its own last run. In private there is just one line of talk, whichever app it is in.
	here := slices.IndexFunc(runs, func(r Run) bool {
		return call.Private || r.Conversation == call.Destination || r.Destination == call.Destination
	})
	return runs[max(here, 0)], true, err
}
