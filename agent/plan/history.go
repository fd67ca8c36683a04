package plan

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
)

const (
	// historySeconds is how long the model may need to read the history afresh.
	historySeconds = 10
	// slowRate is assumed, in tokens a second, until the model has been timed.
	slowRate = 35
	// maxTurn bounds one earlier message, and maxOldCard a card that is no longer the latest, in characters.
	maxTurn    = 600
	maxOldCard = 200
	// perMessage is what a template adds to each message, in tokens.
	perMessage = 5
)

// HistoryBudget returns how many tokens a summary and the turns after it may have: what the model reads in
// ten seconds, and no more than takes a prompt to 70% of the window. It does not wait for a slow server.
func (p *Planner) HistoryBudget(ctx context.Context) int {
	const instructions = 1000 // and the tools on offer
	ctx, cancel := context.WithTimeout(ctx, 300*time.Millisecond)
	defer cancel()
	info, _ := p.model.Chatter(ctx)
	budget := int(max(info.ReadRate, slowRate) * historySeconds)
	if p.mode == Plain { // a summary would push its schemas out of the model's cache
		budget = max(budget, info.Window/4)
	}
	if info.Window > 0 {
		budget = min(budget, info.Window*7/10-min(info.Window/3, instructions))
	}
	return budget
}

func (t Turn) messages(latest bool) []model.Message {
	if t.Message == "" || t.Reply == "" {
		return nil
	}
	limit := maxTurn
	if t.ByTools && !latest {
		limit = maxOldCard
	}
	return []model.Message{{Role: model.User, Content: words.Clip(t.Message, maxTurn)}, {Role: model.Assistant, Content: words.Clip(t.Reply, limit)}}
}

// Tokens returns what a turn adds to later prompts.
func (t Turn) Tokens() int { return tokensOf(t.messages(false)) }

func tokensOf(messages []model.Message) (total int) {
	for _, message := range messages {
		total += perMessage + model.Tokens(message.Content)
		for _, call := range message.Calls {
			total += perMessage + model.Tokens(call.Name+string(call.Args))
		}
	}
	return total
}

// conversation returns the summary, the turns and the newest message. The summary may stem
// from outside text, so it is not in the system message.
func (j *job) conversation(turns []Turn, newest model.Message) []model.Message {
	var messages []model.Message
	for i, turn := range turns {
		messages = append(messages, turn.messages(i == len(turns)-1)...)
	}
	if messages = append(messages, newest); len(j.Summary) > 0 {
		messages[0].Content = j.Lang.T("summary.heading") + "\n" + quoted(strings.Join(j.Summary, "\n")) + messages[0].Content
	}
	return messages
}

// fit makes a request leave room in the window for its answer: it shortens long results, then
// drops old turns, then shortens the results further. The person's message is never cut.
func (j *job) fit(ctx context.Context, request model.Request) model.Request {
	const roomy, least = 300, 30
	info, _ := j.model.Chatter(ctx)
	room := info.Window - min(request.MaxTokens, info.Window/4)
	for _, tool := range request.Tools {
		room -= 4*perMessage + model.Tokens(tool.Name+tool.Description+string(tool.Schema))
	}
	messages := slices.Clone(request.Messages)
	for info.Window > 0 && tokensOf(messages) > room {
		longest, size := 0, 0
		for i, message := range messages {
			if n := model.Tokens(message.Content); message.Role == model.Result && n > size {
				longest, size = i, n
			}
		}
		hasTurn := len(messages) > 3 && messages[2].Role == model.Assistant && len(messages[2].Calls) == 0
		if size <= roomy && hasTurn {
			messages = slices.Delete(messages, 1, 3)
			continue
		}
		if size <= least {
			break
		}
		messages[longest].Content = clipTokens(messages[longest].Content, size*3/4)
	}
	request.Messages = messages
	return request
}

// clipTokens shortens a text to about so many tokens.
func clipTokens(text string, limit int) string {
	for size := model.Tokens(text); size > max(limit, 0); size = model.Tokens(text) {
		text = words.Clip(text, len([]rune(text))*limit/size)
	}
	return text
}
