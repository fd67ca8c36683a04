package plan

import (
	"context"
	"log/slog"
	"slices"

	"github.com/nod/nod/internal/model"
)

// easily puts an easy question to the small model, if there is one, and to the chat model where that fails or its answer is of no use.
// The reply's Usage covers both.
func (p *Planner) easily(ctx context.Context, request model.Request, usable func(answer string) bool) (model.Reply, error) {
	if p.small == "" || model.NameIn(ctx) != "" { // a role's or a photo's model was chosen for the work
		return p.model.Chat(ctx, request)
	}
	first, err := p.model.Chat(model.Named(ctx, p.small), request)
	if ctx.Err() != nil || err == nil && usable(first.Content) {
		return first, err
	}
	slog.Debug("the chat model takes over from the small one", "error", err)
	reply, err := p.model.Chat(ctx, request)
	reply.Usage.Add(first.Usage)
	return reply, err
}

// copyChat asks for the values that a text gives some fields. Writing, and a second try, are not easy.
func (j *job) copyChat(ctx context.Context, request model.Request, fields []field, text, hint string) (model.Reply, error) {
	if hint != "" || slices.ContainsFunc(fields, field.isWritten) {
		return j.chat(ctx, request)
	}
	reply, err := j.easily(ctx, request, func(answer string) bool {
		calls, _ := readCalls(answer, fields, text)
		return len(calls) > 0
	})
	j.usage.Add(reply.Usage)
	return reply, err
}
