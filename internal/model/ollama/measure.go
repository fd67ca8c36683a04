package ollama

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/ollama/ollama/api"

	"github.com/nod/nod/internal/model"
)

// Pace is how fast the chat model works, by the server's own clock.
type Pace struct {
	// Read and Write are tokens in a second; zero if the server gave no times.
	Read, Write float64
	// Reuses reports that a prompt's unchanged beginning is not read again.
	Reuses bool
}

// Pace has the chat model read a new prompt of about 250 tokens and write 40, and then read it again with another ending.
func (c *Client) Pace(ctx context.Context) (Pace, error) {
	// The random beginning keeps an earlier measurement's prompt out of it.
	text := rand.Text()[:6] + "\n" + strings.Repeat("The ferry leaves the harbour at nine, and the baker opens an hour before. ", 12)
	fresh, err := c.timed(ctx, text+"Tell a long story about them.", 40)
	if err != nil {
		return Pace{}, err
	}
	again, err := c.timed(ctx, text+"Who opens first?", 1)
	pace := Pace{
		Read: perSecond(fresh.PromptEvalCount, fresh.PromptEvalDuration), Write: perSecond(fresh.EvalCount, fresh.EvalDuration),
		Reuses: 2*again.PromptEvalDuration < fresh.PromptEvalDuration,
	}
	if cached := again.PromptEvalCachedCount; cached != nil {
		pace.Reuses = *cached > again.PromptEvalCount/2
	}
	return pace, err
}

func (c *Client) timed(ctx context.Context, prompt string, tokens int) (api.Metrics, error) {
	info, err := c.Chatter(ctx)
	if err != nil {
		return api.Metrics{}, err
	}
	var got answer
	request, err := c.chatRequest(info, model.Request{Messages: []model.Message{{Role: model.User, Content: prompt}}, MaxTokens: tokens})
	if err == nil {
		got, err = c.stream(ctx, request, nil)
	}
	return got.metrics, c.explain(ctx, info.Name, err)
}

func perSecond(tokens int, took time.Duration) float64 {
	if took <= 0 {
		return 0
	}
	return float64(tokens) / took.Seconds()
}
