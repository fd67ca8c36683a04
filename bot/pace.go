package bot

import (
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/nod/nod/internal/store"
)

// firstPause is how long a passing state waits to be overtaken before it is first shown. Most plans are done by then.
const firstPause = 400 * time.Millisecond

// pacer remembers when each conversation last got a message, for as long as that matters.
type pacer struct{ last sync.Map }

func (p *pacer) sent(conversation string) {
	const longestPace = 30 * time.Second
	now := time.Now()
	p.last.Store(conversation, now)
	time.AfterFunc(longestPace, func() { p.last.CompareAndDelete(conversation, now) })
}

// wait returns how long a passing state with nothing behind it should be held, in case a newer one comes.
func (b *Bot) wait(adapter Adapter, conversation string, head unsent) time.Duration {
	paced, ok := adapter.(Paced)
	if !ok || !head.Message.Passing {
		return 0
	}
	wait := time.Duration(0)
	if head.Message.Edit == "" && !head.Message.Draft {
		wait = min(firstPause, paced.Pace(head.Message.To)) - b.opts.Agent.Clock.Now().Sub(head.Since)
	}
	if last, known := b.pacer.last.Load(conversation); known {
		wait = max(wait, paced.Pace(head.Message.To)-time.Since(last.(time.Time)))
	}
	return wait
}

// overtaken looks at what follows the head of an outbox. It reports whether anything does, and drops
// a passing head that a later state of the same message makes needless, by returning its key.
func overtaken(tx store.Tx, conversation, at string, head unsent) (stale []string, followed bool, err error) {
	if !head.Message.Passing {
		return nil, false, nil
	}
	var bad error
	last, adjacent := at, true
	err = tx.Scan(outboxPrefix(conversation), func(key string, value []byte) bool {
		var entry unsent
		if bad = json.Unmarshal(value, &entry); key == at || bad != nil {
			return bad == nil
		}
		followed = true
		if entry.Key != head.Key || entry.File != nil {
			// A first post keeps its place before other messages.
			adjacent = false
			return head.Message.Edit != ""
		}
		if adjacent || head.Message.Edit != "" {
			stale, last = append(stale, last), key
		}
		return entry.Message.Passing
	})
	return stale, followed, errors.Join(err, bad)
}
