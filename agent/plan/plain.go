package plan

import (
	"cmp"
	"context"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// Plain is the yardstick that the eval holds the other modes against: the model with every tool's schema,
// and no router, no arguments from code and no check of its prose. The settings do not offer it.
const Plain Mode = "plain"

const plainSystem = "You are Nod, a personal assistant. Use the tools to look things up and to act. Answer briefly, in the user's language."

// plain is one step of the usual agent loop. The date goes with the newest message, so that the schemas stay cached.
func (j *job) plain(ctx context.Context) (Plan, error) {
	request := model.Request{Messages: []model.Message{{Role: model.System, Content: plainSystem}}, MaxTokens: maxReplyTokens}
	for _, spec := range j.tools.Specs() {
		request.Tools = append(request.Tools, model.Tool{Name: spec.Name, Description: spec.Description, Schema: spec.Schema()})
	}
	newest := j.newest(j.Message, "Now: "+j.Now.Format("Monday 2 January 2006, 15:04")+".")
	request.Messages = append(request.Messages, j.conversation(j.History, newest)...)
	for _, round := range j.Rounds {
		if len(round.Steps) == 0 {
			continue
		}
		at := len(request.Messages)
		request.Messages = append(request.Messages, model.Message{Role: model.Assistant})
		for i, step := range round.Steps {
			name := cmp.Or(step.Tool, step.Role)
			request.Messages[at].Calls = append(request.Messages[at].Calls, model.Call{Name: name, Args: step.Args})
			request.Messages = append(request.Messages, model.Message{Role: model.Result, Tool: name, Content: words.Clip(round.Outcomes[i].Brief, maxBrief)})
		}
	}
	reply, err := j.chat(ctx, request)
	if err != nil {
		return Plan{}, err
	}
	if len(reply.Calls) == 0 {
		text := strings.TrimSpace(reply.Content)
		return Plan{Reply: text, Failed: text == "" && len(j.Rounds) == 0}, nil
	}
	plan := Plan{Open: true}
	for _, call := range reply.Calls {
		plan.Steps = append(plan.Steps, Step{Request: tools.Request{Tool: call.Name, Args: call.Args}})
	}
	return plan, nil
}
