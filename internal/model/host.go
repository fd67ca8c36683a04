package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"log/slog"
	"slices"
	"time"
)

const (
	// stayFor is how long a call waits for its conversation's host while another is idle.
	stayFor = time.Second
	// A host is slow at slowBy times the best one's pace. What was measured counts for paceLasts; then it gets another chance.
	slowBy    = 3
	paceLasts = time.Minute
	// A call moves to an idle host once it has taken slowBy times what the best one would, and at least leastWait.
	// Where no pace is known, as for a named model, unknownWait allows for loading it.
	leastWait   = 10 * time.Second
	unknownWait = 2 * time.Minute
	// readsPerWrite is about how many tokens a model reads in the time in which it writes one.
	readsPerWrite = 8
	maxHomes      = 10_000
)

// Host is one server of a Pool.
type Host struct {
	Model
	// Name is for the log, and the same on every node.
	Name string
}

type host struct {
	Host
	rest rest
	turn *turn
	// pace is the time for each token's worth of work, as last measured.
	pace     time.Duration
	measured time.Time
}

func work(read, written int) time.Duration { return time.Duration(1 + read/readsPerWrite + written) }

func (h *host) measure(u Usage, took time.Duration) {
	pace := took / work(u.PromptTokens-u.CachedTokens, u.OutputTokens)
	if h.known() {
		pace = (h.pace + pace) / 2
	}
	h.pace, h.measured = pace, time.Now()
}

func (h *host) known() bool { return time.Since(h.measured) < paceLasts }

func (h *host) fail(err error) {
	if h.rest.begin() {
		slog.Warn("a model host failed, so its work goes to the others", "host", h.Name, "error", err)
	}
}

func (h *host) down() bool {
	return h.rest.resting(h.Name, func(ctx context.Context) error { return ping(ctx, h) })
}

// bestPace is the best that has been measured within a time, or zero.
func (p *Pool) bestPace(within time.Duration) (best time.Duration) {
	for _, h := range p.hosts {
		if time.Since(h.measured) < within && (best == 0 || h.pace < best) && !h.down() {
			best = h.pace
		}
	}
	return best
}

// usable returns the hosts that have not failed a call, less those that are down unless all are.
func (p *Pool) usable(tried []*host) []*host {
	left := slices.DeleteFunc(slices.Clone(p.hosts), func(h *host) bool { return slices.Contains(tried, h) })
	if up := slices.DeleteFunc(slices.Clone(left), (*host).down); len(up) > 0 {
		return up
	}
	return left
}

// choices returns the hosts for a turn, best first, and the one that has its conversation's prompt, unless that is slow.
// A new conversation's order comes from a hash, so every node sends it to the same host.
func (p *Pool) choices(t *turn) (hosts []*host, home *host) {
	if len(p.hosts) == 1 {
		return p.hosts, nil
	}
	best, last := p.bestPace(paceLasts), p.homes.get(t.conversation)
	slow := func(h *host) bool { return h.known() && best > 0 && h.pace > slowBy*best }
	rank := func(h *host) uint64 {
		switch {
		case slow(h):
			return 1<<63 + uint64(h.pace)
		case h == last:
			return 0
		}
		sum := sha256.Sum256([]byte(h.Name + " " + t.conversation))
		return 1 + uint64(binary.BigEndian.Uint32(sum[:]))
	}
	hosts = p.usable(t.tried)
	slices.SortFunc(hosts, func(a, b *host) int { return cmp.Compare(rank(a), rank(b)) })
	if hosts[0] == last && !slow(last) {
		home = last
	}
	return hosts, home
}

// homes remembers the hosts of the latest conversations.
type homes struct{ recent, older map[string]*host }

func (h *homes) get(conversation string) *host {
	return cmp.Or(h.recent[conversation], h.older[conversation])
}

func (h *homes) set(conversation string, at *host) {
	if h.recent == nil || len(h.recent) >= maxHomes {
		h.recent, h.older = map[string]*host{}, h.recent
	}
	if conversation != "" {
		h.recent[conversation] = at
	}
}
