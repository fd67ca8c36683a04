package record

import (
	"context"
	"errors"
	"time"

	"github.com/nod/nod/tools"
)

// The sizes of a page.
const (
	DefaultPage = 50
	MaxPage     = 200
)

// ErrCursor reports a cursor that no Page gave.
var ErrCursor = errors.New("not a cursor of the ledger")

// Ledger reads the record of a whole installation. It returns everyone's content, private or not, so
// its caller decides what to show. What was forgotten it leaves out: see Run.Forgotten and Call.Hidden.
type Ledger interface {
	// Page returns runs, newest first. A sub-agent's are within their parents' steps.
	Page(context.Context, Filter) (Page, error)
	// Run returns one run with its timeline, and reports whether there is one.
	Run(ctx context.Context, id string) (Detail, bool, error)
	// Cards returns up to MaxPage of the newest cards and questions that wait for a person.
	Cards(context.Context) ([]Card, error)
	// Totals returns the days from that of since to that of until, oldest first, one for each variant.
	// Pass the times in the installation's zone. A day without runs is left out. They outlast their runs.
	Totals(ctx context.Context, since, until time.Time) ([]Day, error)
}

// Filter chooses runs. A zero field chooses all.
type Filter struct {
	// Since and Until bound when a run began: Since is within the span, and Until is not.
	Since, Until time.Time
	Person       string
	// Tool and Outward ask for a step, the run's own or a sub-agent's, of that tool or effect.
	Tool    string
	Outward bool
	Status  Status
	Variant string
	// Thumbs is 1 for runs whose Score is above zero, and -1 for those below.
	Thumbs int

	// Cursor is the Next of the page before.
	Cursor string
	// Limit is DefaultPage if zero, and at most MaxPage.
	Limit int
}

// Page is some runs. The work for one is bounded, so where several filters rarely agree it may be
// short, or empty, and still have a Next.
type Page struct {
	Runs []Run `json:"runs"`
	// Next is the cursor of the older runs, and empty after the last.
	Next string `json:"next,omitempty"`
	// Indexing reports that runs stored by an earlier version are not all listed yet.
	Indexing bool `json:"indexing,omitempty"`
}

// Detail is a run with all that happened in it.
type Detail struct {
	Run
	// Timeline is oldest first, and holds its sub-agents' moments too.
	Timeline []Moment `json:"timeline"`
}

// Moment is one thing that happened in a run.
type Moment struct {
	At time.Time `json:"at"`
	// Run is the id of the run, or of a sub-agent's.
	Run  string     `json:"run"`
	Kind MomentKind `json:"kind"`
	// Step is a Step's Number within Run, and Tool its tool, if the moment is a step's.
	Step int    `json:"step,omitempty"`
	Tool string `json:"tool,omitempty"`
	// Text is content: a message, a preview, an outcome, an error or a reason.
	Text string `json:"text,omitempty"`
	// By is who approved, declined or rated, and Grant the standing permission that approved.
	By    string `json:"by,omitempty"`
	Grant string `json:"grant,omitempty"`
	Score int    `json:"score,omitempty"`
	// Call is set for AskedModel.
	Call *Call `json:"call,omitempty"`
}

// MomentKind says what a Moment is.
type MomentKind string

// The kinds of moment.
const (
	Received     MomentKind = "received"
	AskedModel   MomentKind = "model"
	Planned      MomentKind = "planned"
	StepPrepared MomentKind = "prepared"
	StepAsked    MomentKind = "asked"
	StepApproved MomentKind = "approved"
	StepDeclined MomentKind = "declined"
	StepStarted  MomentKind = "started"
	StepFinished MomentKind = "finished"
	StepFailed   MomentKind = "failed"
	StepSkipped  MomentKind = "skipped"
	StepHanded   MomentKind = "delegated"
	StepUndone   MomentKind = "undone"
	Said         MomentKind = "said"
	Rated        MomentKind = "rated"
	Halted       MomentKind = "halted"
	Ended        MomentKind = "ended"
)

// Call is one call of a chat model. It is kept for as long as the setting audit.prompts says.
type Call struct {
	// Model is empty for the usual chat model.
	Model  string `json:"model,omitempty"`
	Prompt []Line `json:"prompt,omitempty"`
	// Tools names those that were offered.
	Tools []string `json:"tools,omitempty"`
	// Answer is the model's prose, and then its tool calls, one on a line.
	Answer string `json:"answer,omitempty"`
	Error  string `json:"error,omitempty"`
	// Cut reports that some text was too long to keep whole. Hidden reports that all of it is left out, as something was forgotten.
	Cut    bool `json:"cut,omitempty"`
	Hidden bool `json:"hidden,omitempty"`

	PromptTokens int `json:"prompt_tokens"`
	OutputTokens int `json:"output_tokens"`
	// Took includes the wait for the model to be free.
	Took time.Duration `json:"took"`
}

// Figures returns the call without its texts.
func (c Call) Figures() *Call {
	return &Call{Model: c.Model, Hidden: true, PromptTokens: c.PromptTokens, OutputTokens: c.OutputTokens, Took: c.Took}
}

// Line is one message of a prompt.
type Line struct {
	Role string `json:"role"`
	Text string `json:"text"`
	// Images counts the pictures, which are not kept.
	Images int `json:"images,omitempty"`
}

// Card is a message that waits for an approval or an answer.
type Card struct {
	Run          string `json:"run"`
	Conversation string `json:"conversation"`
	Destination  string `json:"destination"`
	Owner        string `json:"owner"`
	Person       string `json:"person"`
	Name         string `json:"name,omitempty"`
	Private      bool   `json:"private,omitempty"`
	// Key is the message's, and Tools are those of the steps that it asks about.
	Key     string    `json:"key"`
	Tools   []string  `json:"tools,omitempty"`
	Text    string    `json:"text"`
	Buttons []Button  `json:"buttons,omitempty"`
	At      time.Time `json:"at"`
	// Expires may have passed, if no bot has run since.
	Expires time.Time `json:"expires,omitzero"`
}

// Button is a button of a card. Its ID is what a tap sends.
type Button struct {
	ID      string `json:"id"`
	Label   string `json:"label"`
	Primary bool   `json:"primary,omitempty"`
	Extra   bool   `json:"extra,omitempty"`
}

// Outcome is how a step or a run ended, without its content.
type Outcome struct {
	// Step tells a step's from a run's. Only a step's has a Tool and an Effect.
	Step    bool
	Tool    string
	Effect  tools.Effect
	Status  Status
	Variant string
	// Took leaves out waits for a person.
	Took time.Duration
	// These are a run's.
	ModelCalls, PromptTokens, OutputTokens int
}
