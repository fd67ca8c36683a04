// Package agent advances runs: it plans, passes every step through the gate, and keeps the journal.
package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nod/nod/agent/plan"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// Options are an agent's parts and limits.
type Options struct {
	Store   store.Store
	Clock   *clock.Clock
	Tools   *tools.Registry
	Planner *plan.Planner
	Memory  *memory.Memory
	// DataDir is the folder that files are stored under.
	DataDir string
	// Shared reports that other nodes work the same store. Mirror then keeps DataDir the same on all.
	Shared bool
	Mirror *mirror.Mirror
	// MaxSteps bounds a run's steps, and Timeout its work between two waits for a person.
	MaxSteps int
	Timeout  time.Duration
	// Expiry is how long a card can be approved.
	Expiry time.Duration
	// ConfirmLocal makes a person's own reversible changes ask first too.
	ConfirmLocal bool
	// Flat leaves out the checklist.
	Flat bool
	// Hear transcribes a run's Recording. Its error is shown if it is a *locales.Error.
	Hear func(context.Context, Run) (Hearing, error)
	// Observe, if set, is told of each step and each run that has ended, once that is stored. It must be quick, and safe for concurrent use.
	Observe func(record.Outcome)
	// Zone is where the days of the totals are; nil means UTC.
	Zone *time.Location
	// KeepPrompts is how long the calls of a Traced model are kept: not at all if zero, and for ever if negative.
	KeepPrompts time.Duration
}

// Voice is how runs reach people.
type Voice interface {
	// Say stores a message for delivery, in the transaction that records it.
	// A message with the key of an earlier one replaces it.
	Say(store.Tx, Run, Message) error
	// Busy shows a sign of life until ctx ends.
	Busy(context.Context, Run)
}

// Agent advances runs. All its state is in the store, but for what is in flight.
type Agent struct {
	opts     Options
	voice    Voice
	breakers sync.Map // a tool's name → its circuit breaker
	inFlight sync.Map // a run's id → the context.CancelCauseFunc of its work
}

// New returns an agent.
func New(o Options, voice Voice) *Agent {
	if o.Observe != nil {
		o.Store = observed{o.Store, o.Observe}
	}
	return &Agent{opts: o, voice: voice}
}

// Run is one request, as it was received. What became of it is in its events.
type Run struct {
	// ID is derived from the input, so that a second delivery is dropped.
	ID           string `json:"id"`
	Conversation string `json:"conversation"`
	// Turn is the run's place in its conversation; the agent sets it.
	Turn int `json:"turn"`
	// Variant names the conversation's side of a split, and Erased marks a run that has lost its content. The agent sets both.
	Variant string `json:"variant,omitempty"`
	Erased  bool   `json:"erased,omitempty"`
	// Tries are an erased run's sub-agents, which its events no longer name.
	Tries []string `json:"tries,omitempty"`
	// Address tells the Voice where answers go.
	Address json.RawMessage `json:"address,omitempty"`

	// These are as in tools.Caller.
	Person      string       `json:"person"`
	Name        string       `json:"name,omitempty"`
	Admin       bool         `json:"admin,omitempty"`
	Owner       string       `json:"owner"`
	Private     bool         `json:"private,omitempty"`
	Destination string       `json:"destination"`
	Lang        locales.Lang `json:"lang"`
	Due         time.Time    `json:"due,omitzero"`
	// Zone is the zone of a person who has not set their own.
	Zone string    `json:"zone"`
	At   time.Time `json:"at"`

	Text  string `json:"text,omitempty"`
	Files []File `json:"files,omitempty"`
	// Recording is set for a voice note. Text is empty until that has been heard.
	Recording *Recording `json:"recording,omitempty"`
	// Quote is a message that was replied to or forwarded. About is its key, if Nod wrote it.
	Quote string `json:"quote,omitempty"`
	About string `json:"about,omitempty"`
	// Thread is the earlier lines of the message's thread. Unaddressed reports that it mentions nobody, and may not be for Nod.
	Thread      string `json:"thread,omitempty"`
	Unaddressed bool   `json:"unaddressed,omitempty"`
	// Paced reports a platform on which answers are streamed and fragments joined.
	Paced bool `json:"paced,omitempty"`
	// Typed is the whole line of a command. For an edit, Message is the run of the first wording, and Corrects that of the last.
	Typed    string `json:"typed,omitempty"`
	Message  string `json:"message,omitempty"`
	Corrects string `json:"corrects,omitempty"`
	// Request is a call that needs no planning. If it has no Args, Text holds them as a command line does.
	Request *tools.Request `json:"request,omitempty"`
	// Steps is a stored plan, which takes the planner's place.
	Steps []tools.Request `json:"steps,omitempty"`
	Task  *Task           `json:"task,omitempty"`
	// Parent is set for a sub-agent's run.
	Parent *Parent `json:"parent,omitempty"`
	// Edits is the key of a message that the run's first message replaces.
	Edits string `json:"edits,omitempty"`
	// Moved names the private run that has taken over a channel's. Asked is, in that one, the channel's Address.
	Moved string          `json:"moved,omitempty"`
	Asked json.RawMessage `json:"asked,omitempty"`
}

// Parent is the step that a sub-agent works for, and what it may use for that.
type Parent struct {
	Run  string `json:"run"`
	Step int    `json:"step"`
	Role string `json:"role"`
	// Tools are the role's, less those that the parent lacks.
	Tools    []string `json:"tools,omitempty"`
	MaxSteps int      `json:"max_steps"`
	// Goal is the parent's request.
	Goal string `json:"goal,omitempty"`
	// Material is what earlier steps found. Outside reports that the parent holds outside text.
	Material string `json:"material,omitempty"`
	Outside  bool   `json:"outside,omitempty"`
	// Complaint is the checker's, about the first try.
	Complaint string `json:"complaint,omitempty"`
}

// File is an attachment that has been stored.
type File struct {
	Name string `json:"name"`
	// Path is relative to the data folder.
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// Message is something that a run says.
type Message struct {
	Key      string   `json:"key"`
	Text     string   `json:"text"`
	Markdown bool     `json:"markdown,omitempty"`
	Buttons  []Button `json:"buttons,omitempty"`
	// Passing marks a message that is about to be rewritten, such as a checklist. It is no part of the answer.
	Passing bool `json:"passing,omitempty"`
	// Draft marks a passing message that is the beginning of the answer.
	Draft bool `json:"draft,omitempty"`
	// Files follow the text.
	Files []File `json:"files,omitempty"`
}

// Button is a button of a message. What a tap means stays in the store.
type Button struct {
	ID      string `json:"id"`
	Label   string `json:"label"`
	Primary bool   `json:"primary,omitempty"`
	// Extra marks one that approves and also allows more in advance.
	Extra bool `json:"extra,omitempty"`
}

const runJob = "run"

// Handlers returns the jobs that advance the runs of one platform.
func (a *Agent) Handlers(platform string) map[string]store.Handler {
	return map[string]store.Handler{ids.Job(runJob, platform): a.advance, ids.Job(summaryJob, platform): a.summarize}
}

// Start stores a run and wakes it in its turn. It does nothing if the run is known.
func (a *Agent) Start(tx store.Tx, run Run) error {
	j, err := a.receive(tx, run.withThread())
	if j == nil || err != nil {
		return err
	}
	return j.enter()
}

// Answer records a run that is answered at once, with a text.
func (a *Agent) Answer(ctx context.Context, run Run, text string, failed bool) error {
	return a.atOnce(ctx, run, func(j *journal) (string, error) {
		if failed {
			j.add(event{Kind: halted, Reason: reasonRefused})
		}
		return text, nil
	})
}

// atOnce records a run that needs no loop: it is received, done and answered in one transaction.
func (a *Agent) atOnce(ctx context.Context, run Run, do func(*journal) (string, error)) error {
	err := a.opts.Store.Update(ctx, func(tx store.Tx) error {
		j, err := a.receive(tx, run)
		if j == nil || err != nil {
			return err
		}
		text, err := do(j)
		if err != nil {
			return err
		}
		j.say(utterance{text: text})
		j.add(event{Kind: ended})
		return j.err
	})
	if err != nil {
		return fmt.Errorf("answer run %s: %w", run.ID, err)
	}
	return nil
}
