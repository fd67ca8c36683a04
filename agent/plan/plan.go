// Package plan turns a message into steps, a question or a reply. Every prompt is here.
package plan

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/cache"
	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/tools"
)

// Mode says which planners are used.
type Mode string

// The modes.
const (
	// Auto is guided where the router is sure, and otherwise open if the model is up to it.
	Auto   Mode = "auto"
	Guided Mode = "guided"
	Open   Mode = "open"
)

// Options are a planner's parts.
type Options struct {
	Mode     Mode
	Model    model.Model
	Tools    *tools.Registry
	Router   *route.Router
	CacheDir string
	// Flat leaves out steps that depend on each other.
	Flat  bool
	Roles []Role
	// Small names the model for easy calls, if there is one.
	Small   string
	Prompts Prompts
	// Split, if set, gives each conversation a variant. Model must then be Varied.
	Split *Split
}

// Planner makes plans. It stores nothing, and is safe for concurrent use.
type Planner struct {
	mode    Mode
	flat    bool
	roles   []Role
	small   string
	prompts Prompts
	split   *Split
	model   model.Model
	tools   *tools.Registry
	router  *route.Router
	cache   cache.Dir
	phrases func() phrasebook
	probed  sync.Map // a model's id → whether it passed the probe
}

// New returns a planner.
func New(o Options) *Planner {
	p := &Planner{mode: o.Mode, flat: o.Flat, roles: o.Roles, model: o.Model, tools: o.Tools, router: o.Router, cache: cache.Dir(o.CacheDir)}
	p.small, p.prompts, p.split = o.Small, o.Prompts, o.Split
	p.phrases = sync.OnceValue(func() phrasebook { return phrasesOf(o.Tools.Specs(), o.Router) })
	return p
}

// Input is everything that a plan may depend on.
type Input struct {
	tools.Caller
	// Quote is a message that was replied to or forwarded.
	Quote string
	// Thread holds the earlier lines of a thread, for a model that answers in it.
	Thread string
	// Draft, if set, shows the checked beginning of a reply.
	Draft func(text string)
	// Earlier holds the steps that a follow-up would change.
	Earlier []Earlier
	// History is the conversation so far, oldest first, and Summary stands for what came before.
	History []Turn
	Summary []string
	// Previous is what tools last showed the person in this conversation, if that is recent: the "that" of "mail that to Bo".
	Previous string
	// Precedents returns the person's earlier requests that went well, newest first.
	Precedents func(context.Context) []Precedent
	// Handed reports that the Files came with this message, or by themselves just before it.
	Handed bool
	// Recall returns what is known about the person that may matter here.
	Recall  func(context.Context) []string
	Lessons []route.Lesson
	// Chosen is the label that the person picked when asked what they meant.
	Chosen string
	// Part is set for a sub-agent.
	Part *Part
	// Rounds are this run's plans so far, with what came of them.
	Rounds []Round
}

// Earlier is a step of an earlier run.
type Earlier struct {
	// Ref is the agent's name for the step while it waits, and empty once it has ended.
	Ref      string
	Request  tools.Request
	Resolved json.RawMessage
	// Made holds the resolved arguments of a finished step, where Request is the call that revises it.
	Made json.RawMessage
	// Missing is the argument that the person has been asked for.
	Missing string
	// Editing reports that the person has said that their next message changes it.
	Editing bool
}

// Precedent is an earlier request, and the calls that served it.
type Precedent struct {
	Message string          `json:"message"`
	Calls   []tools.Request `json:"calls"`
}

// Turn is one earlier exchange.
type Turn struct {
	Message, Reply string
	// ByTools reports that the reply is made of tools' cards, and is not the model's own.
	ByTools bool
	Shown   []string
}

// Round is a plan and the outcome of each of its steps.
type Round struct {
	Plan
	Outcomes []Outcome
	// Conclusion is what the tools make of the round's results together.
	Conclusion string
}

// Outcome is how a step ended.
type Outcome struct {
	// Brief is the result, or the hint of a failure.
	Brief string
	// Done reports a result, and Changed one that changed something.
	Done, Changed bool
	Error         *tools.Error
}

// Plan is what to do next. It is stored, so a model is never asked for it twice.
type Plan struct {
	Steps []Step `json:"steps,omitempty"`
	// Reply is the model's prose, checked, in Markdown.
	Reply string `json:"reply,omitempty"`
	// Note is plain text from code.
	Note string `json:"note,omitempty"`
	// Choices answer the Note, where it asks what was meant.
	Choices []Choice `json:"choices,omitempty"`
	// Drops are the Refs of waiting steps that the person no longer wants.
	Drops []string `json:"drops,omitempty"`
	// Failed reports that the model gave nothing usable.
	Failed bool `json:"failed,omitempty"`
	// Open reports that the results go back to the model.
	Open bool `json:"open,omitempty"`
	// Shown names the tools that the model was offered.
	Shown []string    `json:"shown,omitempty"`
	Usage model.Usage `json:"usage,omitzero"`
}

// Step is one call in a plan.
type Step struct {
	tools.Request
	flow.Links
	// Source is the part of the message that the step comes from.
	Source string `json:"source,omitempty"`
	// Unclear names an argument that the message gives in a way that code cannot read.
	Unclear string `json:"unclear,omitempty"`
	// Earlier holds the resolved arguments that this step corrects.
	Earlier json.RawMessage `json:"earlier,omitempty"`
	// Worded is the call that an edited message asks for, where the step revises an earlier one to that.
	Worded *tools.Request `json:"worded,omitempty"`
	// Replaces is the Ref of a waiting step that this one takes the place of.
	Replaces string `json:"replaces,omitempty"`
}

// Choice is one meaning that a message may have.
type Choice struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// job is one call of Plan.
type job struct {
	*Planner
	Input
	usage model.Usage
	// known returns the names of known people in a text, for a tool.
	known func(tools.Spec, string) []string
	// nested is set while a request within a request is planned. That holds no further one.
	nested bool
	// variant is nil outside a split.
	variant *Variant
}

func (p *Planner) job(ctx context.Context, in Input) *job {
	return &job{Planner: p, Input: in, variant: variantIn(ctx), known: func(spec tools.Spec, text string) []string {
		if spec.Known == nil {
			return nil
		}
		return spec.Known(ctx, in.Caller, text)
	}}
}

// Plan returns the next plan for a run. Its Usage is set even with an error.
func (p *Planner) Plan(ctx context.Context, in Input) (Plan, error) {
	j := p.job(ctx, in)
	var plan Plan
	var err error
	if len(in.Rounds) == 0 && in.Part == nil && in.Chosen == "" && p.mode != Plain {
		if named, ok := j.recognized(ctx); ok {
			return named, nil
		}
		if opened, ok := j.aboutFile(ctx); ok {
			return opened, nil
		}
	}
	switch {
	case in.Part != nil:
		plan, err = j.work(ctx)
	case p.mode == Plain:
		plan, err = j.plain(ctx)
	case p.mode == Open, len(in.Rounds) > 0 && in.Rounds[len(in.Rounds)-1].Open:
		plan, err = j.open(ctx)
	case len(in.Rounds) > 0:
		plan, err = j.repair(ctx)
	default:
		plan, err = j.guideWithRiders(ctx)
	}
	if err == nil && in.Part == nil && p.mode != Plain {
		plan, err = j.aside(ctx, plan)
	}
	if err == nil {
		err = j.nest(ctx, plan.Steps)
	}
	plan.Usage = j.usage
	return plan, err
}

func (j *job) chat(ctx context.Context, request model.Request) (model.Reply, error) {
	reply, err := j.model.Chat(ctx, request)
	j.usage.Add(reply.Usage)
	slog.Debug("asked the model", "prompt_tokens", reply.Usage.PromptTokens, "output_tokens", reply.Usage.OutputTokens, "error", err)
	return reply, err
}

// spec returns the tool that a label names, or the zero Spec for any other label.
func (p *Planner) spec(label string) (tools.Spec, bool) {
	if tool, ok := p.tools.Find(label); ok && route.IsTool(label) {
		return tool.Spec(), true
	}
	return tools.Spec{}, false
}

// values are a call's arguments while they are being put together.
type values map[string]any

func valuesOf(raw json.RawMessage) values {
	var v values
	if json.Unmarshal(raw, &v) != nil || v == nil {
		return values{}
	}
	return v
}
