package ollama

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"github.com/nod/nod/internal/model"
)

const (
	// retryTemperature lets a second attempt differ from the first.
	retryTemperature = 0.3
	// reasoningRoom is added for a model that reasons although told not to.
	reasoningRoom = 1024
)

// answer is what one request yielded.
type answer struct {
	model.Reply
	reasoned bool
	metrics  api.Metrics
}

// Chat implements model.Model. It asks once more when the runner crashes, the server's
// parser fails or drops a call, the stream breaks off, or the answer is all reasoning.
func (c *Client) Chat(ctx context.Context, r model.Request) (model.Reply, error) {
	info, err := c.Chatter(ctx)
	if err != nil {
		return model.Reply{}, err
	}
	request, err := c.chatRequest(info, r)
	if err != nil {
		return model.Reply{}, c.explain(ctx, info.Name, err)
	}
	got, err := c.stream(ctx, request, c.chatIn(ctx).listener(r))
	if ctx.Err() == nil && (passing(err) || (err == nil && got.lost(r))) {
		slog.Debug("asking the model again", "model", info.Name, "reasoned", got.reasoned, "error", err)
		request.Options["temperature"] = max(r.Temperature, retryTemperature)
		if limit, _ := request.Options["num_predict"].(int); got.reasoned {
			request.Options["num_predict"] = limit + reasoningRoom
		}
		first := got.Usage
		got, err = c.stream(ctx, request, nil)
		got.Usage.Add(first)
	}
	if err != nil {
		return model.Reply{Usage: got.Usage}, c.explain(ctx, info.Name, err)
	}
	return got.Reply, nil
}

// lost reports that the model wrote something, but none of it is left as an answer.
// The server drops a call that it cannot parse without a word.
func (a answer) lost(r model.Request) bool {
	dropped := len(r.Tools) > 0 && a.metrics.EvalCount > 2
	return a.Content == "" && len(a.Calls) == 0 && (a.reasoned || dropped)
}

// stream makes one request. Ollama's client returns nil for a stream that just stops.
func (c *Client) stream(ctx context.Context, request *api.ChatRequest, onText func(string)) (answer, error) {
	var got answer
	var content strings.Builder
	start, ending := time.Now(), errSilent
	err := c.api.Chat(ctx, request, func(chunk api.ChatResponse) error {
		content.WriteString(chunk.Message.Content)
		if onText != nil && chunk.Message.Content != "" && len(got.Calls) == 0 && !chunk.Done {
			onText(model.WithoutReasoning(content.String()))
		}
		got.reasoned = got.reasoned || chunk.Message.Thinking != ""
		for _, call := range chunk.Message.ToolCalls {
			got.Calls = append(got.Calls, model.Call{Name: call.Function.Name, Args: json.RawMessage(call.Function.Arguments.String())})
		}
		ending = errUnfinished
		if chunk.Done {
			got.Cut, got.metrics, ending = chunk.DoneReason == "length", chunk.Metrics, nil
		}
		return nil
	})
	got.Content = model.WithoutReasoning(content.String())
	got.reasoned = got.reasoned || got.Content != strings.TrimSpace(content.String())
	if ending == nil {
		c.chatIn(ctx).plain.Store(new(got.Content == strings.TrimSpace(content.String())))
	}
	got.Usage = model.Usage{Calls: 1, PromptTokens: got.metrics.PromptEvalCount, OutputTokens: got.metrics.EvalCount, Time: time.Since(start)}
	if cached := got.metrics.PromptEvalCachedCount; cached != nil {
		got.Usage.CachedTokens, got.Usage.CacheCounted = *cached, true
	}
	if len(request.Messages) > 0 {
		c.chatIn(ctx).speed.observe(promptText(request), got.metrics)
	}
	if err != nil {
		return got, err
	}
	return got, ending
}
