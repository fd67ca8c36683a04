package telegram

import (
	"context"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
)

// Telegram takes about one message a second in a chat, 20 a minute in a group and 30 a second in all.
// A burst and the steady rate that follows it stay within that together.
const (
	chatBurst      = 3
	groupPerMinute = 20 - chatBurst
	totalBurst     = 4
	totalPerSecond = 29 - totalBurst
)

// rates spaces out messages, edits and drafts alike.
type rates struct {
	second time.Duration
	total  *rate.Limiter

	mu    sync.Mutex
	chats map[int64]*rate.Limiter
	kept  int // by the latest sweep
}

func newRates(second time.Duration) *rates {
	return &rates{second: second, total: rate.NewLimiter(rate.Every(second/totalPerSecond), totalBurst), chats: map[int64]*rate.Limiter{}}
}

func (r *rates) gap(to place) time.Duration {
	if to.isGroup() {
		return 60 * r.second / groupPerMinute
	}
	return r.second
}

// Pace returns the steady rate of a chat, which leaves its burst for the answer.
func (a *Adapter) Pace(to bot.Address) time.Duration {
	at, _ := a.placeOf(to)
	return a.rates.gap(at)
}

// take returns nil when a message may go, or else a *bot.RetryAfter. One that is to last
// queues up to a second for the overall rate, and so goes before the passing ones.
func (r *rates) take(ctx context.Context, to place, passing bool) error {
	wait, granted := r.reserve(to, passing)
	if !granted {
		return &bot.RetryAfter{Wait: wait}
	}
	if wait > 0 {
		_ = clock.Sleep(ctx, wait)
	}
	return ctx.Err()
}

func (r *rates) reserve(to place, passing bool) (wait time.Duration, granted bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	if len(r.chats) > 2*r.kept {
		maps.DeleteFunc(r.chats, func(_ int64, chat *rate.Limiter) bool { return chat.TokensAt(now) >= chatBurst })
		r.kept = len(r.chats)
	}
	if r.chats[to.chat] == nil {
		r.chats[to.chat] = rate.NewLimiter(rate.Every(r.gap(to)), chatBurst)
	}
	chat := r.chats[to.chat]
	if lack := 1 - chat.TokensAt(now); lack > 0 {
		return time.Duration(lack*float64(r.gap(to))) + 1, false
	}
	slot := r.total.ReserveN(now, 1)
	if wait = slot.DelayFrom(now); wait > r.second || passing && wait > 0 {
		slot.CancelAt(now)
		return r.second, false
	}
	chat.ReserveN(now.Add(wait), 1)
	return wait, true
}
