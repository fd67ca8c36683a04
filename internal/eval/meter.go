package eval

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/model"
)

// lastPrompts holds the latest prompt to each server's model. Like the server's cache, it outlives a case.
var lastPrompts sync.Map

// reading is what a meter has counted so far.
type reading struct {
	cached int
	// estimated counts the calls for which the server gave no count of cached tokens.
	estimated int
	// busy is how long at least one chat or embedding call was under way.
	busy time.Duration
}

// meter watches a bot's calls to its models.
type meter struct {
	mu      sync.Mutex
	total   reading
	running int
	since   time.Time
}

// attach puts the meter next to the model, under whatever else wraps it.
func (m *meter) attach(o *app.Options) {
	outer, server := o.WrapModel, o.Settings.Model.URL+" "+o.Settings.Model.Chat
	o.WrapModel = func(inner model.Model) model.Model {
		if inner = (metered{inner, m, server}); outer != nil {
			return outer(inner)
		}
		return inner
	}
}

func (m *meter) read() reading {
	m.count(0)
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.total
}

// count notes that calls began or ended.
func (m *meter) count(calls int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if m.running > 0 {
		m.total.busy += now.Sub(m.since)
	}
	m.running, m.since = m.running+calls, now
}

type metered struct {
	model.Model
	*meter
	server string
}

func (m metered) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	m.count(1)
	defer m.count(-1)
	return m.Model.Embed(ctx, texts)
}

func (m metered) Chat(ctx context.Context, request model.Request) (model.Reply, error) {
	m.count(1)
	reply, err := m.Model.Chat(ctx, request)
	m.count(-1)
	if reply.Usage.PromptTokens == 0 {
		return reply, err
	}
	prompt := layOut(request)
	previous, _ := lastPrompts.Swap(m.server, prompt+string(model.Assistant)+reply.Content)
	last, _ := previous.(string)
	m.mu.Lock()
	defer m.mu.Unlock()
	if reply.Usage.CacheCounted {
		m.total.cached += reply.Usage.CachedTokens
	} else {
		m.total.cached += estimateCached(last, prompt, reply.Usage.PromptTokens)
		m.total.estimated++
	}
	return reply, err
}

// estimateCached gives the share of a prompt's tokens that its common start with the last one stands for.
func estimateCached(last, prompt string, tokens int) int {
	shared := 0
	for shared < min(len(last), len(prompt)) && last[shared] == prompt[shared] {
		shared++
	}
	return tokens * model.Tokens(strings.ToValidUTF8(prompt[:shared], "")) / max(model.Tokens(prompt), 1)
}

// layOut writes a request as most templates do: system text, tools, turns.
func layOut(request model.Request) string {
	var head, turns strings.Builder
	for _, m := range request.Messages {
		if m.Role == model.System {
			head.WriteString(m.Content)
			continue
		}
		turns.WriteString(string(m.Role) + m.Content)
		for _, call := range m.Calls {
			fmt.Fprintf(&turns, "%s%s", call.Name, call.Args)
		}
	}
	for _, tool := range request.Tools {
		fmt.Fprintf(&head, "%s%s%s", tool.Name, tool.Description, tool.Schema)
	}
	return head.String() + turns.String()
}
