package telegram

import (
	"reflect"
	"sync"
	"time"

	"github.com/nod/nod/bot"
)

// backlog remembers what a failed send leaves behind: the chats that Telegram has paused,
// and the long messages that arrived in part. A restart forgets it, which at worst repeats a part.
type backlog struct {
	mu      sync.Mutex
	until   map[int64]time.Time
	partial map[place]*delivery
}

func (b *backlog) pause(chat int64, wait time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.until == nil {
		b.until = map[int64]time.Time{}
	}
	b.until[chat] = time.Now().Add(wait)
}

// wait returns what is left of a chat's pause.
func (b *backlog) wait(chat int64) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	left := max(0, time.Until(b.until[chat]))
	if left == 0 {
		delete(b.until, chat)
	}
	return left
}

func (b *backlog) keep(to place, d *delivery) {
	if !d.started {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.partial == nil {
		b.partial = map[place]*delivery{}
	}
	b.partial[to] = d
}

// resume hands over the unfinished delivery of this very message, if there is one.
func (b *backlog) resume(to place, out bot.Outgoing) *delivery {
	b.mu.Lock()
	defer b.mu.Unlock()
	d := b.partial[to]
	if d == nil || !reflect.DeepEqual(d.out, out) {
		return nil
	}
	delete(b.partial, to)
	return d
}
