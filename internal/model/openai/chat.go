package openai

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"

	api "github.com/sashabaranov/go-openai"

	"github.com/nod/nod/internal/model"
)

// Chat implements model.Model. It asks again in another form where the server refuses a parameter
// or reasoning took all the room, and once more after a server's error or a broken stream.
func (c *Client) Chat(ctx context.Context, r model.Request) (model.Reply, error) {
	m := c.chatIn(ctx)
	if c.api == nil {
		return model.Reply{}, Unset(m.name)
	}
	var spent model.Usage
	for repeated := false; ; {
		fixed, roomy := m.fixed.Load(), m.reasons.Load()
		request, wrapped, err := m.request(r)
		if err != nil {
			return model.Reply{}, c.explain(ctx, m, errors.Join(errMalformed, err))
		}
		onText := r.OnText
		if wrapped || !m.plain.Load() { // reasoning may come with no opening tag
			onText = nil
		}
		reply, err := c.stream(ctx, m, request, onText)
		spent.Add(reply.Usage)
		switch {
		case ctx.Err() != nil:
			return model.Reply{Usage: spent}, ctx.Err()
		case !fixed && refusesSampling(err):
			m.fixed.Store(true)
		case !wrapped && len(r.Format) > 0 && !isObject(r.Format) && refusesFormat(err):
			m.objects.Store(true)
		case !fixed && !roomy && err == nil && reply.Cut && reply.Content == "" && len(reply.Calls) == 0 && r.MaxTokens != 1:
			m.reasons.Store(true)
		case !repeated && passing(err):
			repeated = true
		case err != nil:
			return model.Reply{Usage: spent}, c.explain(ctx, m, err)
		default:
			if reply.Usage = spent; wrapped {
				reply.Content = unwrap(reply.Content)
			}
			return reply, nil
		}
		slog.Debug("asking the model again", "model", m.name, "error", c.explain(ctx, m, err))
	}
}

// stream makes one request. The library reports a stream that just stops as it does one that has ended.
func (c *Client) stream(ctx context.Context, m *served, request api.ChatCompletionRequest, onText func(string)) (reply model.Reply, err error) {
	start := time.Now()
	stream, err := c.api.CreateChatCompletionStream(ctx, request)
	if err != nil {
		return reply, err
	}
	defer stream.Close()
	var content strings.Builder
	var calls []api.ToolCall
	var firstWord time.Duration
	ending := errUnfinished
	for {
		var chunk api.ChatCompletionStreamResponse
		if chunk, err = stream.Recv(); err != nil {
			break
		}
		if chunk.Usage != nil {
			reply.Usage = usageOf(*chunk.Usage)
		}
		for _, choice := range chunk.Choices {
			text := choice.Delta.Content + choice.Delta.Refusal
			content.WriteString(text)
			if calls = gather(calls, choice.Delta.ToolCalls); text != "" || len(calls) > 0 || choice.Delta.ReasoningContent != "" {
				firstWord = cmp.Or(firstWord, time.Since(start))
			}
			if choice.FinishReason != "" {
				reply.Cut, ending = choice.FinishReason == api.FinishReasonLength, nil
			} else if onText != nil && text != "" && len(calls) == 0 {
				onText(model.WithoutReasoning(content.String()))
			}
		}
	}
	reply.Usage.Calls, reply.Usage.Time = 1, time.Since(start)
	if !errors.Is(err, io.EOF) {
		return reply, err
	}
	if reply.Content = model.WithoutReasoning(content.String()); ending == nil {
		m.plain.Store(reply.Content == strings.TrimSpace(content.String()))
		m.speed.observe(reply.Usage.PromptTokens-reply.Usage.CachedTokens, firstWord)
	}
	for _, call := range calls {
		args := json.RawMessage(cmp.Or(strings.TrimSpace(call.Function.Arguments), "{}"))
		if !json.Valid(args) { // as a text it can be stored, and the gate tells the model what is wrong
			args, _ = json.Marshal(call.Function.Arguments)
		}
		reply.Calls = append(reply.Calls, model.Call{Name: call.Function.Name, Args: args})
	}
	return reply, ending
}

// gather adds pieces of calls to those so far. Some servers number every call 0, or none, and tell them apart by id alone.
func gather(calls, pieces []api.ToolCall) []api.ToolCall {
	for _, piece := range pieces {
		at := -1
		for i, call := range slices.Backward(calls) {
			if piece.Index == nil || call.Index != nil && *call.Index == *piece.Index {
				at = i
				break
			}
		}
		if at < 0 || piece.Function.Name != "" && calls[at].Function.Name != "" && (piece.ID != "" && piece.ID != calls[at].ID || piece.Index == nil) {
			calls = append(calls, piece)
			continue
		}
		calls[at].Function.Name = cmp.Or(calls[at].Function.Name, piece.Function.Name)
		calls[at].Function.Arguments += piece.Function.Arguments
	}
	return calls
}

func usageOf(u api.Usage) model.Usage {
	usage := model.Usage{PromptTokens: u.PromptTokens, OutputTokens: u.CompletionTokens}
	if u.PromptTokensDetails != nil {
		usage.CachedTokens, usage.CacheCounted = u.PromptTokensDetails.CachedTokens, true
	}
	return usage
}
