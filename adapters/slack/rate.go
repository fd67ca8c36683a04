package slack

import (
	"cmp"
	"math"
	"sync"
	"time"

	"github.com/slack-go/slack"
	"golang.org/x/time/rate"

	"github.com/nod/nod/bot"
)

const (
	// Slack allows a channel one post a second, and short bursts.
	postBurst = 8
	// updateReserve is the part of chat.update's burst that passing states leave to answers and cards.
	updateReserve = 5

	streamPace = time.Second
	updatePace = 1500 * time.Millisecond
)

// rates keeps calls within what Slack allows an app in a workspace.
type rates struct {
	scale                    float64
	updates, starts, appends *rate.Limiter

	mu    sync.Mutex
	posts cache[*rate.Limiter] // by channel
}

func newRates(scale float64) *rates {
	r := &rates{scale: cmp.Or(max(scale, 0), 1)}
	// A burst and a minute's refill add up to Slack's limit for a minute. Streams are stopped as often as started.
	r.updates, r.starts, r.appends = r.limiter(38, 12), r.limiter(15, 5), r.limiter(80, 20)
	return r
}

func (r *rates) limiter(perMinute float64, burst int) *rate.Limiter {
	if math.IsInf(r.scale, 1) {
		return rate.NewLimiter(rate.Inf, burst)
	}
	return rate.NewLimiter(rate.Limit(perMinute/60*r.scale), burst)
}

func (r *rates) postsIn(channel string) *rate.Limiter {
	r.mu.Lock()
	defer r.mu.Unlock()
	limiter, _ := r.posts.get(channel)
	if limiter == nil {
		limiter = r.limiter(60, postBurst)
		r.posts.put(channel, limiter, cacheLife)
	}
	return limiter
}

// take counts a call, or else fails as Slack would, with the time to wait.
func take(l *rate.Limiter) error {
	if l.Allow() {
		return nil
	}
	seconds := max(1-l.Tokens(), 0) / float64(l.Limit())
	return &slack.RateLimitedError{RetryAfter: time.Duration(seconds*float64(time.Second)) + time.Millisecond}
}

// spares reports whether a call would leave reserve others possible at once.
func spares(l *rate.Limiter, reserve float64) bool {
	return l.Limit() == rate.Inf || l.Tokens() >= reserve+1
}

// Pace returns the least time between two passing states. Threads can be streamed to, which Slack allows more often.
func (a *Adapter) Pace(to bot.Address) time.Duration {
	pace := updatePace
	if to.Thread != "" {
		pace = streamPace
	}
	return time.Duration(float64(pace) / a.rates.scale)
}

// affords reports whether a passing state can go out at no cost to an answer. One that cannot
// is left out: if it waited for its turn, so would the answer or card behind it.
func (a *Adapter) affords(out bot.Outgoing) bool {
	if _, _, edits := locate(out.To.Chat, out.Edit); edits {
		return spares(a.rates.updates, updateReserve)
	}
	if _, isAside := asideUser(out.To); !isAside {
		// After a draft, the answer needs an update.
		return !out.Draft || spares(a.rates.updates, updateReserve) && spares(a.rates.postsIn(out.To.Chat), 1)
	}
	// Of a response URL's five uses, one may tell of progress or of the place in line.
	responseURL, _ := parseVia(out.To.Via)
	if spent, _ := a.spent.get(responseURL); spent || out.Draft || responseURL == "" {
		return false
	}
	a.spent.put(responseURL, true, cacheLife)
	return true
}
