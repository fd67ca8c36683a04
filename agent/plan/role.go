package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/tools"
)

// Role is a kind of sub-agent.
type Role struct {
	Name string
	// Tools are all that it may call. One with none writes.
	Tools []string
	// Model, if set, takes the chat model's place. Instruction is added to its prompts.
	Model, Instruction string
}

// Part is the part of a request that a sub-agent has been handed. The Input's Message is its task.
type Part struct {
	Role
	// Goal is the whole request, and Material what earlier steps found.
	Goal, Material string
	// Complaint is the checker's, about the first try.
	Complaint string
}

// Role returns the role of a name.
func (p *Planner) Role(name string) (Role, bool) {
	i := slices.IndexFunc(p.roles, func(r Role) bool { return r.Name == name })
	if i < 0 || p.flat {
		return Role{}, false
	}
	return p.roles[i], true
}

// work plans a sub-agent's task. Nobody is asked what it means: among so few tools the likeliest is taken.
func (j *job) work(ctx context.Context) (Plan, error) {
	switch n := len(j.Rounds); {
	case len(j.Part.Tools) == 0:
		return j.write(ctx)
	case j.mode == Open, n > 0 && j.Rounds[n-1].Open, j.Part.Complaint != "" && j.knownCapable(ctx):
		return j.open(ctx)
	case n > 0:
		return j.repair(ctx)
	}
	task := part{text: j.Message, ranking: j.router.Rank(ctx, j.Message)[0]}
	for _, choice := range task.ranking.Choices {
		if spec, ok := j.spec(choice.Label); ok && j.mayUse(spec) {
			steps, err := j.fill(ctx, spec, task, "")
			return Plan{Steps: steps}, err
		}
	}
	return Plan{Failed: true}, nil
}

func (j *job) mayUse(spec tools.Spec) bool {
	return j.Part == nil || slices.Contains(j.Part.Tools, spec.Name)
}

// write has the model write from the material alone. The task comes last, where a small model heeds it.
func (j *job) write(ctx context.Context) (Plan, error) {
	const readSeconds, maxTokens = 25, 220
	material := clipTokens(j.Part.Material, j.Adviser(j.Caller).Budget(ctx, readSeconds))
	system := strings.TrimSpace(j.Lang.T("prompt.write") + " " + j.Part.Instruction)
	request := model.Request{
		Messages:  []model.Message{{Role: model.System, Content: system}, {Role: model.User, Content: strings.TrimSpace(material + "\n\n" + j.Message + "\n" + j.Part.Complaint)}},
		MaxTokens: maxTokens, Background: !j.Due.IsZero(),
	}
	if j.Part.Complaint != "" {
		request.Temperature = 0.3
	}
	reply, err := j.chat(ctx, request)
	// What it writes is for somebody else to read, and may well say "I have sent…".
	sentences := sentence.FindAllString(strings.TrimSpace(reply.Content), -1)
	if reply.Cut && len(sentences) > 1 {
		sentences = sentences[:len(sentences)-1]
	}
	return Plan{Reply: strings.TrimSpace(strings.Join(sentences, ""))}, err
}
