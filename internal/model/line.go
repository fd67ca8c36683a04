package model

import (
	"context"
	"slices"
	"time"
)

type (
	lineKey  struct{}
	askerKey struct{}
	asker    struct{ person, conversation string }
)

// Waiting returns a context whose chat calls tell how many others are ahead of them, each time that changes.
// A call that has had to wait tells 0 when its turn comes.
func Waiting(ctx context.Context, tell func(ahead int)) context.Context {
	return context.WithValue(ctx, lineKey{}, tell)
}

// For returns a context whose chat calls take turns with other people's, and keep to their conversation's host.
func For(ctx context.Context, person, conversation string) context.Context {
	return context.WithValue(ctx, askerKey{}, asker{person, conversation})
}

// turn is one try of a chat call.
type turn struct {
	asker
	background bool
	// round orders the line: each of a person's calls is one round after their last.
	round int
	since time.Time
	// tried are the hosts that have failed this call.
	tried  []*host
	cancel context.CancelCauseFunc
	// start is closed once host is set.
	start chan struct{}
	host  *host
}

// join lines a turn up: foreground before background, and then by round. One that has been at work before keeps its round.
func (p *Pool) join(t *turn, again bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !again {
		t.round = p.round
		for _, other := range slices.Concat(p.line, p.running()) {
			if other.person == t.person && other.background == t.background {
				t.round = max(t.round, other.round+1)
			}
		}
	}
	place := slices.IndexFunc(p.line, func(other *turn) bool {
		if other.background != t.background {
			return other.background
		}
		return other.round > t.round || again && other.round == t.round
	})
	if place < 0 {
		place = len(p.line)
	}
	p.line = slices.Insert(p.line, place, t)
	p.dispatch()
}

func (p *Pool) leave(t *turn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.line = slices.DeleteFunc(p.line, func(other *turn) bool { return other == t }); t.host != nil {
		t.host.turn = nil
	}
	p.dispatch()
}

func (p *Pool) running() (turns []*turn) {
	for _, h := range p.hosts {
		if h.turn != nil {
			turns = append(turns, h.turn)
		}
	}
	return turns
}

// dispatch gives the idle hosts to the first in line that can use them, and has background work give way to the rest.
func (p *Pool) dispatch() {
	awaited, yielding := map[*host]bool{}, map[*host]bool{}
	p.line = slices.DeleteFunc(p.line, func(t *turn) bool {
		hosts, home := p.choices(t)
		if home != nil && home.turn != nil && !home.turn.background && !awaited[home] && time.Since(t.since) < stayFor {
			awaited[home] = true
			return false
		}
		if at := slices.IndexFunc(hosts, func(h *host) bool { return h.turn == nil }); at >= 0 {
			if t.host, hosts[at].turn = hosts[at], t; !t.background {
				p.round = max(p.round, t.round)
			}
			p.homes.set(t.conversation, t.host)
			close(t.start)
			return true
		}
		if at := slices.IndexFunc(hosts, func(h *host) bool { return h.turn.background && !yielding[h] }); at >= 0 && !t.background {
			yielding[hosts[at]] = true
			hosts[at].turn.cancel(errYielded)
		}
		return false
	})
	close(p.moved)
	p.moved = make(chan struct{})
}

// ahead counts the calls that must end before a turn's can begin. Background ones give way at once.
func (p *Pool) ahead(t *turn) int {
	if t.host != nil {
		return 0
	}
	hosts, _ := p.choices(t)
	count := slices.Index(p.line, t) + 1 - len(hosts)
	for _, h := range hosts {
		if h.turn != nil && !h.turn.background {
			count++
		}
	}
	return max(count, 0)
}

// await returns when a turn has come or its context has ended.
func (p *Pool) await(ctx context.Context, t *turn) {
	tell, _ := ctx.Value(lineKey{}).(func(int))
	stayed := time.After(stayFor)
	for told := 0; ; {
		var moved chan struct{}
		if tell != nil && !t.background {
			p.mu.Lock()
			ahead := p.ahead(t)
			moved = p.moved
			if p.mu.Unlock(); ahead != told {
				told = ahead
				tell(ahead)
			}
		}
		select {
		case <-moved:
		case <-stayed:
			p.mu.Lock()
			p.dispatch()
			p.mu.Unlock()
		case <-ctx.Done():
			return
		case <-t.start:
			if told > 0 {
				tell(0)
			}
			return
		}
	}
}
