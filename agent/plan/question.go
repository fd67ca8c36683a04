package plan

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

var errUnusable = errors.New("the model gave no usable answer")

// Adviser is the model as one step's tool sees it.
type Adviser struct {
	mu  sync.Mutex
	job job
}

// Adviser returns a tools.Model for one step.
func (p *Planner) Adviser(caller tools.Caller) *Adviser {
	return &Adviser{job: job{Planner: p, Input: Input{Caller: caller}}}
}

// Usage returns what the questions so far have cost.
func (a *Adviser) Usage() model.Usage {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.job.usage
}

// Ask implements tools.Model.
func (a *Adviser) Ask(ctx context.Context, q tools.Question) (string, error) {
	request := model.Request{
		Messages: []model.Message{{Role: model.System, Content: q.Instruction}},
		Format:   q.Format, MaxTokens: cmp.Or(q.MaxTokens, maxReplyTokens), Background: !a.job.Due.IsZero(),
	}
	for _, example := range q.Examples {
		answer := example[1]
		if len(q.Choices) > 0 {
			answer = string(tools.JSON(answer))
		}
		request.Messages = append(request.Messages, model.Message{Role: model.User, Content: example[0]}, model.Message{Role: model.Assistant, Content: answer})
	}
	request.Messages = append(request.Messages, model.Message{Role: model.User, Content: q.Text, Images: q.Images})
	reply, err := a.chat(ctx, request, q)
	a.mu.Lock()
	a.job.usage.Add(reply.Usage)
	a.mu.Unlock()
	answer, ok := strings.TrimSpace(reply.Content), true
	switch {
	case err != nil:
		return "", err
	case len(q.Choices) > 0:
		answer, ok = chosen(answer, q.Choices)
	case q.Format == nil:
		ok = !machineText.MatchString(answer)
	}
	if !ok || answer == "" {
		return "", errUnusable
	}
	return answer, nil
}

// chat takes a choice about a text for an easy call.
func (a *Adviser) chat(ctx context.Context, request model.Request, q tools.Question) (model.Reply, error) {
	if len(q.Choices) > 0 {
		request.Format = tools.JSON(map[string]any{"type": "string", "enum": q.Choices})
	}
	if len(q.Choices) == 0 || len(q.Images) > 0 {
		return a.job.model.Chat(ctx, request)
	}
	return a.job.easily(ctx, request, func(answer string) bool {
		_, ok := chosen(answer, q.Choices)
		return ok
	})
}

func chosen(answer string, choices []string) (string, bool) {
	return words.Nearest(strings.Trim(strings.TrimSpace(answer), `"`), choices)
}

// Budget implements tools.Model.
func (a *Adviser) Budget(ctx context.Context, seconds int) int {
	info, _ := a.job.model.Chatter(ctx)
	budget := int(max(info.ReadRate, slowRate)) * seconds
	if info.Window > 0 {
		budget = min(budget, info.Window*2/3)
	}
	return budget
}
