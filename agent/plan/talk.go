package plan

import (
	"context"

	"github.com/nod/nod/internal/model"
)

const maxReplyTokens = 500

// talk has the model answer with no tools. A faulty answer gets one more try, and is never shown.
func (j *job) talk(ctx context.Context, text string) (Plan, error) {
	messages := []model.Message{{Role: model.System, Content: j.Lang.T("prompt.talk")}}
	messages = append(messages, j.history(ctx)...)
	messages = append(messages, j.newest(ctx, text))
	var best verdict
	for try := range 2 {
		reply, err := j.chat(ctx, model.Request{Messages: messages, MaxTokens: maxReplyTokens, Temperature: 0.3 * float64(try)})
		if err != nil {
			return Plan{}, err
		}
		next := j.check(reply, false)
		if next.text != "" || best.text == "" {
			best = next
		}
		if next.fault == noFault {
			break
		}
		messages[len(messages)-1].Content += "\n\n" + j.nudge(next.fault, false)
	}
	return best.plan(j.Lang), nil
}
