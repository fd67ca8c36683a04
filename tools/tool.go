// Package tools is the contract that every tool keeps, and the registry of them.
//
// A tool's texts are in locales under its name: NAME.label (a few words, for a button
// that offers the tool), NAME.ask.PARAM (the question for a missing argument), and
// optionally NAME.confirm (the question above its card's preview), NAME.approve (the card's
// first button) and NAME.example (a request for /help).
package tools

import (
	"context"
	"encoding/json"
	"time"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/locales"
)

// Tool is something that Nod can do. Build one with New.
type Tool interface {
	Spec() Spec
	// Prepare validates the arguments and resolves names and times. It changes nothing.
	Prepare(ctx context.Context, call Call, args json.RawMessage) (Action, error)
	// Run does a prepared action, perhaps hours later and in another process. Only the gate calls it.
	Run(ctx context.Context, call Call, action Action) (Result, error)
}

// Effect says what a tool touches, and so whether it asks first.
type Effect int

// The effects. The zero value is the most careful one.
const (
	// Outward reaches other people or systems. It asks first and is never repeated.
	Outward Effect = iota
	// Local changes only Nod's own records, through Result.Writes. It can be undone.
	Local
	// Read changes nothing. It may be retried.
	Read
)

// Spec is what a tool declares. The router and the planners work from it alone.
type Spec struct {
	Name string
	// Description is one short sentence for the model.
	Description string
	Effect      Effect
	// Params and Examples are filled in by New.
	Params   []Param
	Examples []Example
	// Timeout bounds one Prepare or Run; zero means 30 seconds.
	Timeout time.Duration
	// Hidden tools serve buttons and schedules. No planner offers them.
	Hidden bool
	// Direct tools change what Nod may do. Only a person's own command or tap calls them, and no setting stops that.
	Direct bool
	// Personal tools show or change what is kept for a person. A request in a channel for the asker's
	// own ("my inbox"), or any if the tool is also Direct, becomes their private one.
	Personal bool
	// PartOf names the tool whose setting (allow, ask or off) a hidden one follows.
	PartOf string
	// Unconfigured tools are still recognised, so that Prepare can say how to set them up.
	Unconfigured bool
	// Added tools are the owner's. They may have few examples or none, and a Label in the place of texts in locales.
	Added bool
	Label string
	// Like names a tool that does nearly the same. Of the two the likelier is taken, with no question,
	// and this one where a message has one of the names that it is Called.
	Like   string
	Called []string
	// Unattended names a tool with the same arguments that takes this one's place in a schedule.
	Unattended string
	// Command is a chat command, without its slash, that calls the tool with no model.
	Command string
	// Extract, if set, reads all the arguments from a message where code alone can. It returns nil otherwise.
	Extract func(message string) json.RawMessage
	// Picks, if set, reads the free arguments from a request less its times, addresses and links, or returns nil.
	// Sure values come before the examples' wording, and speak for the tool. Others only spare a model call.
	Picks func(rest string) (args map[string]string, sure bool)
	// Claims, if set, reports a message whose form makes it this tool's, whatever the router's likeliest tool is.
	Claims func(message string, likeliest Spec) bool
	// Whole keeps a message that the tool claims from being cut into several requests.
	Whole bool
	// Recognizes, if set, returns the arguments for a message that calls something of the person's own by its name,
	// and nil for any other. It sees every message before the router does, and asks no model.
	Recognizes func(ctx context.Context, c Caller, message string) json.RawMessage
	// Opens, if set, reports an attachment that makes a message this tool's where it is no other's.
	Opens func(fileName string) bool
	// OpensFor, if set, reports a file and a caption that together are for this tool, before any that Opens it.
	OpensFor func(name, caption string) bool
	// Concerns, if set, reports a message that asks about what the caller's files hold. While those are the subject, it
	// speaks for this tool against any other read, and the call is given the one before it as Earlier. It asks no model.
	Concerns func(ctx context.Context, c Caller, message string) bool
	// Overhears, if set, sees every message, less what it dictates to other tools, with the calls of this tool that are
	// planned for it. The calls that it returns take their place, beside whatever else is planned. It asks no model.
	Overhears func(c Caller, message string, planned []Request) []Request
	// Rider, if set, may take a request off the end of a message where that makes sense only with what precedes it.
	// It returns the rest, which is planned as ever, and the call. It asks no model.
	Rider func(c Caller, message string) (string, *Request)
	// Known, if set, returns the names of known people as a message spells them, for an Address argument.
	Known func(ctx context.Context, c Caller, message string) []string
	// Measures are what a watch can look for in a read's results.
	Measures []Measure
	// Every is how often a watch checks by default; zero means hourly.
	Every time.Duration
	// Combine, if set, turns the results of several calls in one run into one with a conclusion.
	// Such a tool may be called several times for one request.
	Combine func(Caller, []Result) Result
}

// Caller is who asks, where and when.
type Caller struct {
	Person string
	Name   string
	// Admin reports that the person owns this installation.
	Admin bool
	// Owner owns the records that the call reads and writes: the person in private, else the channel.
	Owner   string
	Private bool
	// Destination is the conversation that later messages, such as reminders, go to.
	Destination string
	Lang        locales.Lang
	// Now is in the person's zone.
	Now time.Time
	// City is the person's home, if known and the conversation is private.
	City string
	// Message is the request as typed; it is empty for a button or a schedule.
	Message string
	// Files are the message's attachments or, if FilesAreOld, the last that the person sent.
	Files       []File
	FilesAreOld bool
	// Due is when a schedule should have started this run; zero for any other run.
	Due time.Time
}

// Call is one step's view of its run.
type Call struct {
	Caller
	// Key is unique to this step and stays the same after a restart: 20 lower-case letters and digits.
	Key string
	// Run is the id of the run that the step belongs to.
	Run string
	// Quote is the message that the request replies to or forwards. It is outside text, unless Nod wrote it.
	Quote string
	// Earlier holds the resolved arguments of an action that this call corrects, if any.
	Earlier json.RawMessage
	// Model is for what only a model can judge or write.
	Model Model
	// OnProgress, if set, hears what Progress is told.
	OnProgress func(text string)
	// Needed reports a read that another action needs. The person does not see its result.
	Needed bool
	// Found holds, for Run, what came of each of the action's Needs.
	Found []Found
}

// Progress tells the person how far a long read has come, in one message that is rewritten each time.
// The answer takes that message's place.
func (c Call) Progress(text string) {
	if c.OnProgress != nil {
		c.OnProgress(text)
	}
}

// Found is the outcome of a read that an action needed: a Result or an Error.
type Found struct {
	Request Request
	Result  *Result
	Error   *Error
}

// File is an attachment.
type File struct {
	Name string
	// Path is where it can be read.
	Path string
}

// Made is a file for the person. A tool sets Name and Content; the gate stores it and sets the rest.
type Made struct {
	Name    string `json:"name"`
	Content []byte `json:"-"`
	Stored  string `json:"stored,omitempty"`
	Size    int64  `json:"size,omitempty"`
}

// Request names a tool and its arguments, not yet validated.
type Request struct {
	Tool string          `json:"tool"`
	Args json.RawMessage `json:"args,omitempty"`
}

// Ask builds a Request. args must be encodable as a JSON object.
func Ask(tool string, args any) Request { return Request{Tool: tool, Args: JSON(args)} }

// JSON encodes a value whose type is known to be encodable.
func JSON(value any) json.RawMessage {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// Action is a call with everything resolved. An approval binds exactly this.
type Action struct {
	Args   json.RawMessage `json:"args"`
	Effect Effect          `json:"effect"`
	// Preview is the whole action in plain text, for its card.
	Preview string `json:"preview,omitempty"`
	// Needs are reads that the gate runs just before the action, which alone sees their outcomes.
	Needs []Request `json:"needs,omitempty"`
	// Also is a step that belongs with this one. They share a card, and it runs only if this one succeeds.
	Also *Request `json:"also,omitempty"`
	// Question, if set, stands above the card in the place of the tool's own.
	Question string `json:"question,omitempty"`
	// Recipients are all the addresses that the action reaches. Borrowed reports that one was taken from somebody else's text.
	Recipients []string `json:"recipients,omitempty"`
	Borrowed   bool     `json:"borrowed,omitempty"`
	// Permits reports an action that lets later ones go without a card. It always asks, and no grant covers it.
	Permits bool `json:"permits,omitempty"`
}

// Result is what a tool did or found.
type Result struct {
	// Card is plain text for the person, in their language, result first.
	Card string `json:"card,omitempty"`
	// Brief is a short text for the model; empty means Card.
	Brief string `json:"brief,omitempty"`
	// Data is the whole result, for scripts and later steps. Times in it are RFC 3339.
	Data json.RawMessage `json:"data,omitempty"`
	// Outside reports text that the person did not write, such as a page or a mail.
	Outside bool     `json:"outside,omitempty"`
	Buttons []Button `json:"buttons,omitempty"`
	Files   []Made   `json:"files,omitempty"`
	// Readings are for a watch, and are kept only where one asked.
	Readings []Reading `json:"readings,omitempty"`
	// Cites reports a card that names its sources. It is shown even where the model words the answer.
	Cites bool `json:"cites,omitempty"`
	// Quiet reports that there is nothing to say.
	Quiet bool `json:"quiet,omitempty"`
	// Writes are a local tool's changes. The gate commits them with the outcome, and can undo them.
	Writes []Write `json:"-"`
	// Undo is the call that takes an outward action back, for its Undo button and /undo. It passes the gate like any other.
	Undo *Request `json:"undo,omitempty"`
	// UndoBoth takes Undo's place once the action's Also has been done too, and answers for both.
	UndoBoth *Request `json:"undo_both,omitempty"`
	// Revise is the call that a follow-up such as "make it 4" completes. Nil means this call again.
	Revise *Request `json:"revise,omitempty"`
	// Then is one more step for the run. If it lacks an argument, the person is asked, and need not answer.
	Then *Request `json:"then,omitempty"`
	// Flow is a routine's steps. They join the run, and each passes the gate. Only Nod's own tools can set it.
	Flow *flow.Flow `json:"flow,omitempty"`
	// Markdown reports that the Card is a model's prose, and not plain text.
	Markdown bool `json:"markdown,omitempty"`
}

// Button offers a call. A tap passes the gate like any other step.
type Button struct {
	Label   string  `json:"label"`
	Request Request `json:"request"`
	// Stay keeps the message and its other buttons. Otherwise the call's result takes the message's place.
	Stay bool `json:"stay,omitempty"`
}

// Write sets one record, or deletes it if Value is nil.
type Write struct {
	Key   string          `json:"key"`
	Value json.RawMessage `json:"value,omitempty"`
	// Job, if set, is a kind of job that is woken with Key after the write, and after its undoing.
	Job string `json:"job,omitempty"`
}
