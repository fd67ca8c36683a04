package model

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"
)

var (
	errYielded = errors.New("gave way to a foreground call")
	errStalled = errors.New("the host took too long")
)

// Pool is a Model on some hosts that have the same models. Each runs one chat call at a time, and people take turns.
// A foreground call cancels a running background one, which starts again later. Embeddings and descriptions do not wait.
// A call that one host fails goes to the next, and that host rests until it answers again.
type Pool struct {
	hosts []*host

	mu    sync.Mutex
	line  []*turn
	round int
	homes homes
	// moved is closed, and replaced, whenever the line may have changed.
	moved chan struct{}
}

// NewPool returns a pool of at least one host.
func NewPool(hosts ...Host) *Pool {
	p := &Pool{moved: make(chan struct{})}
	for _, h := range hosts {
		p.hosts = append(p.hosts, &host{Host: h})
	}
	return p
}

// Chat implements Model.
func (p *Pool) Chat(ctx context.Context, request Request) (Reply, error) {
	var spent Usage
	var last turn
	suspects := map[*host]error{}
	for again, stalled := false, false; ; again = true {
		call, cancel := context.WithCancelCause(ctx)
		t := &turn{background: request.Background, round: last.round, tried: last.tried, since: time.Now(), cancel: cancel, start: make(chan struct{})}
		t.asker, _ = ctx.Value(askerKey{}).(asker)
		p.join(t, again)
		reply, err := p.take(call, t, request, !stalled)
		cause := context.Cause(call)
		cancel(nil)
		spent.Add(reply.Usage)
		last.round = t.round
		switch {
		case err != nil && errors.Is(cause, errYielded):
		case err != nil && errors.Is(cause, errStalled):
			stalled, last.tried = true, append(last.tried, t.host)
		case IsOutage(ctx, err) && len(t.tried)+1 < len(p.hosts):
			last.tried = append(last.tried, t.host)
			if suspects[t.host] = err; errors.Is(err, ErrUnreachable) {
				t.host.fail(err)
			}
		default:
			p.leave(t)
			// Another host's answer shows that the fault was not the request's. A named model need not be on every host.
			for h, fault := range suspects {
				if err == nil && NameIn(ctx) == "" {
					h.fail(fault)
				}
			}
			reply.Usage = spent
			return reply, err
		}
		p.leave(t)
	}
}

func (p *Pool) take(ctx context.Context, t *turn, request Request, mayMove bool) (Reply, error) {
	p.await(ctx, t)
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	if mayMove && len(p.hosts) > 1 {
		go p.watch(ctx, t, request)
	}
	began := time.Now()
	reply, err := t.host.Chat(ctx, request)
	if err == nil && NameIn(ctx) == "" {
		p.mu.Lock()
		defer p.mu.Unlock()
		t.host.measure(reply.Usage, time.Since(began))
	}
	return reply, err
}

// watch cancels a call that takes far too long, once another host could take it: an idle one, or a busy one that has answered since.
func (p *Pool) watch(ctx context.Context, t *turn, request Request) {
	const usualAnswer = 1024
	read, written, began := 0, usualAnswer, time.Now()
	for _, message := range request.Messages {
		read += Tokens(message.Content)
	}
	for _, tool := range request.Tools {
		read += Tokens(tool.Description + string(tool.Schema))
	}
	if request.MaxTokens > 0 {
		written = request.MaxTokens
	}
	for wait := leastWait; ; wait = time.Second {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		p.mu.Lock()
		limit := unknownWait
		best := p.bestPace(math.MaxInt64)
		if best > 0 && NameIn(ctx) == "" {
			limit = slowBy * best * work(read, written)
		}
		better := slices.ContainsFunc(p.usable(append(slices.Clone(t.tried), t.host)), func(h *host) bool {
			return !h.down() && (h.turn == nil || h.measured.After(began))
		})
		if p.mu.Unlock(); better && time.Since(began) >= limit {
			if best > 0 && NameIn(ctx) == "" {
				t.host.fail(errStalled)
			}
			t.cancel(errStalled)
		}
	}
}

// first returns the first answer that a host gives. All but the last have only so long.
func first[T any](ctx context.Context, hosts []*host, limit time.Duration, ask func(context.Context, Model) (T, error)) (T, error) {
	for _, h := range hosts[:len(hosts)-1] {
		try, cancel := context.WithTimeout(ctx, limit)
		answer, err := ask(try, h)
		if cancel(); !IsOutage(ctx, err) {
			return answer, err
		}
		if errors.Is(err, ErrUnreachable) || errors.Is(err, context.DeadlineExceeded) {
			h.fail(err)
		}
	}
	return ask(ctx, hosts[len(hosts)-1])
}

// describeWait is short, since a description loads no model.
const describeWait = 3 * time.Second

// Chatter implements Model.
func (p *Pool) Chatter(ctx context.Context) (Info, error) {
	return first(ctx, p.usable(nil), describeWait, func(ctx context.Context, m Model) (Info, error) { return m.Chatter(ctx) })
}

// Embedder implements Model.
func (p *Pool) Embedder(ctx context.Context) (Info, error) {
	return first(ctx, p.usable(nil), describeWait, func(ctx context.Context, m Model) (Info, error) { return m.Embedder(ctx) })
}

// Embed implements Model. Every message needs it, so it is spread as the conversations are.
func (p *Pool) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	who, _ := ctx.Value(askerKey{}).(asker)
	p.mu.Lock()
	hosts, _ := p.choices(&turn{asker: who})
	p.mu.Unlock()
	return first(ctx, hosts, leastWait+time.Duration(len(texts))*time.Second, func(ctx context.Context, m Model) ([][]float32, error) {
		return m.Embed(ctx, texts)
	})
}
