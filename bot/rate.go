package bot

import (
	"maps"
	"math"
	"sync"
	"time"
)

// rates counts each person's messages in the minute that began with their first. It holds only those who wrote in the last two.
type rates struct {
	mu      sync.Mutex
	minutes map[string]minute
	swept   time.Time
}

type minute struct {
	ends     time.Time
	messages int
}

func (r *rates) count(person string, now time.Time) minute {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.swept) >= time.Minute {
		maps.DeleteFunc(r.minutes, func(_ string, m minute) bool { return !now.Before(m.ends) })
		r.swept = now
	}
	m := r.minutes[person]
	if !now.Before(m.ends) {
		m = minute{ends: now.Add(time.Minute)}
	}
	m.messages++
	r.minutes[person] = m
	return m
}

// overRate counts a message, and reports one too many. Only the first such has a notice.
func (b *Bot) overRate(v visit, command string) (notice string, over bool) {
	if b.opts.Rate == 0 || v.platform == b.opts.Console || v.in.Button != "" || command == "stop" || !v.served {
		return "", false
	}
	now := b.now()
	m := b.rates.count(v.who.ID, now)
	if m.messages == b.opts.Rate+1 {
		notice = v.run.Lang.T("people.too_fast", "Limit", b.opts.Rate, "Seconds", int(math.Ceil(m.ends.Sub(now).Seconds())))
	}
	return notice, m.messages > b.opts.Rate
}
