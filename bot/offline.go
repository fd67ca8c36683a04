package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
)

const (
	catchUpJob = "catchup"
	// catchUpWait is how long what is ready waits for the other missed schedules. One that takes longer speaks for itself.
	catchUpWait = 45 * time.Second
	// maxJoinedButtons bounds the buttons of the one message.
	maxJoinedButtons = 8
)

// catchUp holds back what a conversation's missed schedules say, so that it goes out as one message.
type catchUp struct {
	// Runs are in the order in which they are told.
	Runs []agent.Run `json:"runs"`
	Held []held      `json:"held,omitempty"`
}

type held struct {
	// Run is an index in Runs.
	Run     int      `json:"run"`
	Key     string   `json:"key"`
	Message Outgoing `json:"message"`
}

func catchUpKey(conversation string) string { return "catchup/" + conversation }

// startMissed starts a late run, and those of all the other schedules that are due in the same place.
func (b *Bot) startMissed(tx store.Tx, first agent.Run, of schedule.Entry) error {
	entries, err := store.List[schedule.Entry](tx, schedule.Key(of.Owner, ""))
	runs := []agent.Run{first}
	for _, entry := range entries {
		if entry.Destination != of.Destination || entry.ID == of.ID || err != nil {
			continue
		}
		var run *agent.Run
		if _, run, err = b.takeDue(tx, schedule.Key(entry.Owner, entry.ID)); run != nil {
			runs = append(runs, *run)
		}
	}
	waiting, _, readErr := store.Get[catchUp](tx, catchUpKey(first.Conversation))
	if err = errors.Join(err, readErr); err != nil {
		return err
	}
	// A reminder is told before a task, which is long, and started after it, so that a follow-up is about the reminder.
	isTask := func(run agent.Run) int {
		if run.Task != nil {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(runs, func(x, y agent.Run) int { return cmp.Or(isTask(x)-isTask(y), x.Due.Compare(y.Due)) })
	waiting.Runs = append(waiting.Runs, runs...)
	err = errors.Join(store.Put(tx, catchUpKey(first.Conversation), waiting), tx.Enqueue(ids.Job(catchUpJob, first.Conversation), first.Conversation, time.Time{}))
	slices.SortStableFunc(runs, func(x, y agent.Run) int { return isTask(y) - isTask(x) })
	for _, run := range runs {
		err = errors.Join(err, b.agent.Start(tx, run))
	}
	return err
}

// holdBack keeps a missed schedule's message for the one that tells them all. A card to approve stays a message of its own.
func holdBack(tx store.Tx, run agent.Run, message agent.Message, out Outgoing) (bool, error) {
	if run.Due.IsZero() || message.Markdown || len(message.Files) > 0 || slices.ContainsFunc(out.Buttons, func(b Button) bool { return b.Primary }) {
		return false, nil
	}
	waiting, _, err := store.Get[catchUp](tx, catchUpKey(run.Conversation))
	at := slices.IndexFunc(waiting.Runs, func(r agent.Run) bool { return r.ID == run.ID })
	if at < 0 || err != nil {
		return false, err
	}
	waiting.Held = slices.DeleteFunc(waiting.Held, func(h held) bool { return h.Key == message.Key })
	waiting.Held = append(waiting.Held, held{at, message.Key, out})
	return true, store.Put(tx, catchUpKey(run.Conversation), waiting)
}

// tellMissed waits for a conversation's missed schedules, and sends what they have said.
func (b *Bot) tellMissed(ctx context.Context, conversation string) error {
	for began := time.Now(); time.Since(began) < catchUpWait; {
		busy, err := store.Read(ctx, b.store, func(tx store.Tx) (bool, error) {
			waiting, _, err := store.Get[catchUp](tx, catchUpKey(conversation))
			busy, workErr := b.agent.AtWork(tx, conversation, waiting.Runs)
			return busy, errors.Join(err, workErr)
		})
		if err != nil {
			return err
		}
		if !busy {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(minPause):
		}
	}
	return b.store.Update(ctx, func(tx store.Tx) error {
		waiting, _, err := store.Get[catchUp](tx, catchUpKey(conversation))
		if err = errors.Join(err, tx.Delete(catchUpKey(conversation))); err != nil || len(waiting.Held) == 0 {
			return err
		}
		run, entry := waiting.joined()
		if entry.Fallback, err = fallbackFor(tx, run, entry.Message); err != nil {
			return err
		}
		return queue(tx, conversation, []unsent{entry})
	})
}

// joined returns the one message, and the run whose language and fallback it has.
func (c catchUp) joined() (agent.Run, unsent) {
	slices.SortStableFunc(c.Held, func(a, b held) int { return a.Run - b.Run })
	run, entry := c.Runs[c.Held[0].Run], unsent{Key: c.Held[0].Key, Message: Outgoing{To: c.Held[0].Message.To}}
	if len(c.Held) > 1 { // a tap that rewrites one part must not take the place of them all
		entry.Key += "/joined"
	}
	texts, uses := []string{run.Lang.T("message.offline")}, map[string]int{}
	for _, h := range c.Held {
		texts = append(texts, h.Message.Text)
		for _, button := range h.Message.Buttons {
			uses[button.Label]++
		}
	}
	for _, h := range c.Held {
		buttons := h.Message.Buttons
		if slices.ContainsFunc(buttons, func(b Button) bool { return uses[b.Label] > 1 }) {
			line, _, _ := strings.Cut(h.Message.Text, "\n")
			buttons = []Button{{ID: buttons[0].ID, Label: buttons[0].Label + " · " + words.Clip(line, 20)}}
		}
		entry.Message.Buttons = append(entry.Message.Buttons, buttons...)
	}
	entry.Message.Text, entry.Message.Buttons = strings.Join(texts, "\n\n"), entry.Message.Buttons[:min(len(entry.Message.Buttons), maxJoinedButtons)]
	return run, entry
}
