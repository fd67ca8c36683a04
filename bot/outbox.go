package bot

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/store"
)

const (
	sendJob = "send"
	// maxRefusals is how often a platform that is up may fail on one message before the next gets its turn.
	maxRefusals = 10
	minPause    = 50 * time.Millisecond
)

// unsent is a message in a conversation's outbox.
type unsent struct {
	Key      string   `json:"key"`
	Message  Outgoing `json:"message"`
	Refusals int      `json:"refusals,omitempty"`
	// Since is when it was said.
	Since time.Time `json:"since,omitzero"`
	// Fallback is sent in the message's place if that is given up on.
	Fallback *Outgoing `json:"fallback,omitempty"`
	// Private reports that the Fallback goes where others read it.
	Private bool `json:"private,omitempty"`
	// File, if set, is sent instead of a text, to wherever the message of this Key went.
	File *unsentFile `json:"file,omitempty"`
}

// post is where a message stands on its platform.
type post struct {
	ID MessageID `json:"id"`
	At Address   `json:"at"`
}

func outboxPrefix(conversation string) string { return "outbox/" + conversation + "/" }
func sentKey(key string) string               { return "sent/" + key }

// postKey leads from a platform's message back to the agent's key for it.
func postKey(platform, chat string, id MessageID) string {
	return "post/" + ids.Of(platform, chat, string(id))
}

// voice is the bot as the agent sees it.
type voice struct{ *Bot }

func addressFor(run agent.Run) (string, Address) {
	platform, at := addressOf(run.Conversation)
	_ = json.Unmarshal(run.Address, &at) // a schedule's run has none
	return platform, at
}

func (v voice) Say(tx store.Tx, run agent.Run, message agent.Message) error {
	_, to := addressFor(run)
	message = v.masked(message)
	out := Outgoing{To: to, Text: message.Text, Markdown: message.Markdown, Passing: message.Passing, Draft: message.Draft}
	for _, button := range message.Buttons {
		out.Buttons = append(out.Buttons, Button(button))
	}
	if kept, err := holdBack(tx, run, message, out); kept || err != nil {
		return err
	}
	fallback, err := fallbackFor(tx, run, out)
	if err != nil {
		return err
	}
	files, err := newFiles(tx, run, message, to)
	if err != nil {
		return err
	}
	return queue(tx, run.Conversation, append([]unsent{{Key: message.Key, Message: out, Fallback: fallback, Private: run.Asked != nil, Since: v.opts.Agent.Clock.Now()}}, files...))
}

// queue puts entries at the end of a conversation's outbox.
func queue(tx store.Tx, conversation string, entries []unsent) error {
	prefix, last := outboxPrefix(conversation), 0
	err := tx.ScanBack(prefix, func(key string, _ []byte) bool {
		last, _ = strconv.Atoi(strings.TrimPrefix(key, prefix))
		return false
	})
	for i, entry := range entries {
		err = errors.Join(err, store.Put(tx, fmt.Sprintf("%s%010d", prefix, last+1+i), entry))
	}
	return errors.Join(err, tx.Enqueue(ids.Job(sendJob, conversation), conversation, time.Time{}))
}

func (v voice) Busy(ctx context.Context, run agent.Run) {
	// An answer that comes at once needs no sign of life.
	select {
	case <-ctx.Done():
	case <-time.After(300 * time.Millisecond):
		platform, to := addressFor(run)
		v.adapters[platform].Busy(ctx, to)
	}
}

// firstUnsent returns the head of an outbox, as an edit if its key has been posted before.
func firstUnsent(tx store.Tx, conversation string) (at string, head unsent, ok bool, err error) {
	err = tx.Scan(outboxPrefix(conversation), func(key string, _ []byte) bool {
		at = key
		return false
	})
	if at == "" || err != nil {
		return "", head, false, err
	}
	if head, _, err = store.Get[unsent](tx, at); err != nil {
		return "", head, false, err
	}
	earlier, posted, err := store.Get[post](tx, sentKey(head.Key))
	if posted {
		head.Message.Edit, head.Message.To = earlier.ID, earlier.At
	}
	return at, head, true, err
}

// deliver empties a conversation's outbox in order. A crash may send a message twice, but loses none.
func (b *Bot) deliver(ctx context.Context, conversation string) error {
	platform, _ := addressOf(conversation)
	for {
		var at string
		var head unsent
		var ok, followed bool
		var stale []string
		err := b.store.View(ctx, func(tx store.Tx) (err error) {
			if at, head, ok, err = firstUnsent(tx, conversation); ok && err == nil {
				stale, followed, err = overtaken(tx, conversation, at, head)
			}
			return err
		})
		if err != nil || !ok {
			return err
		}
		switch wait := b.wait(b.adapters[platform], conversation, head); {
		case len(stale) > 0:
			err = b.store.Update(ctx, func(tx store.Tx) (err error) {
				for _, key := range stale {
					err = errors.Join(err, tx.Delete(key))
				}
				return err
			})
		case wait > 0 && !followed:
			err = clock.Sleep(ctx, min(wait, minPause))
		default:
			err = b.send(ctx, b.adapters[platform], conversation, at, head)
		}
		if err != nil {
			return fmt.Errorf("send on %s: %w", platform, err)
		}
	}
}

// lingering returns a context that ends a moment after ctx. A send that a shutdown cut short would be made again.
func lingering(ctx context.Context) (context.Context, func()) {
	const grace = 2 * time.Second
	own, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return own, func() {
		stop()
		cancel()
	}
}

func (b *Bot) send(ctx context.Context, adapter Adapter, conversation, at string, head unsent) error {
	var id MessageID
	var failure error
	if head.File != nil {
		if err := b.opts.Agent.Mirror.Sync(ctx, mirror.Holding(head.File.Path)); err != nil {
			return err
		}
		if failure = b.withheld(adapter.Platform(), head.File.File); failure == nil {
			failure = b.sendFile(ctx, adapter, head.Message.To, head.File.File)
		}
	} else {
		sending, done := lingering(ctx)
		id, failure = adapter.Send(sending, head.Message)
		done()
	}
	if later, ok := errors.AsType[*RetryAfter](failure); ok {
		if head.Message.Passing { // the answer may overtake it, and need not wait so long
			return clock.Sleep(ctx, min(max(later.Wait, minPause), 5*minPause))
		}
		return clock.Sleep(ctx, max(later.Wait, minPause))
	}
	if _, paced := adapter.(Paced); paced && failure == nil {
		b.pacer.sent(conversation)
	}
	if failure != nil && adapter.Health() == nil && ctx.Err() == nil {
		head.Refusals++
	}
	giveUp := errors.Is(failure, ErrUndeliverable) || head.Refusals >= maxRefusals
	err := b.store.Update(context.WithoutCancel(ctx), func(tx store.Tx) error {
		switch {
		case failure == nil && (head.File != nil || id == "" && head.Message.Passing):
			return tx.Delete(at)
		case giveUp && head.File != nil:
			slog.Warn("gave up on a file", "platform", adapter.Platform(), "message", head.Key, "error", failure)
			return store.Put(tx, at, head.apology(failure))
		case failure == nil:
			return errors.Join(tx.Delete(at),
				store.Put(tx, sentKey(head.Key), post{ID: id, At: head.Message.To}),
				store.Put(tx, postKey(adapter.Platform(), head.Message.To.Chat, id), head.Key))
		case giveUp && head.Fallback != nil && head.Message.Edit == "":
			slog.Warn("sending a message privately instead", "platform", adapter.Platform(), "message", head.Key, "error", failure)
			return store.Put(tx, at, head.fallback())
		case giveUp:
			slog.Error("gave up on a message", "platform", adapter.Platform(), "message", head.Key, "error", failure)
			return tx.Delete(at)
		}
		return store.Put(tx, at, head)
	})
	if giveUp {
		return err
	}
	return errors.Join(failure, err)
}

// renewHandle keeps the handle that came with a tap, since the message's first one may have run out.
func renewHandle(tx store.Tx, tapped agent.Tapped, from Address) error {
	earlier, posted, err := store.Get[post](tx, sentKey(tapped.Message))
	if !posted || err != nil || from.Via == "" || tapped.Run == "" {
		return err
	}
	earlier.At.Via = from.Via
	return store.Put(tx, sentKey(tapped.Message), earlier)
}
