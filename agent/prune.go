package agent

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
)

// prune deletes a run and its sub-agents' with all that hangs on them, if nothing has happened in them since a time.
func (j *journal) prune(cutoff time.Time, unpost func(store.Tx, Run, Message) error) {
	family := j.withTries()
	if slices.ContainsFunc(family, func(s *state) bool { return !s.ended || !s.updated.Before(cutoff) }) || j.holdsCount(family) {
		return
	}
	runs := map[string]bool{}
	for _, s := range family {
		member := &journal{state: s, agent: j.agent, tx: j.tx}
		member.pruneMessages(unpost)
		member.remove()
		j.check(errors.Join(member.err, j.tx.Delete(s.listedAs(ratedPrefix)), j.tx.Delete(versionKey(s.ID))))
		runs[s.ID] = true
	}
	j.unindex()
	j.check(memory.DropExchange(j.tx, j.Owner, memory.Exchange{Run: j.ID, At: j.At}))
	kept, _, err := store.Get[[]string](j.tx, precedentKey(j.Owner))
	if j.check(err); slices.Contains(kept, j.ID) {
		j.check(store.Put(j.tx, precedentKey(j.Owner), slices.DeleteFunc(kept, func(id string) bool { return id == j.ID })))
	}
	j.pruneConversation(runs)
}

// holdsCount reports runs that have a conversation's last turn while an earlier one stays. Without them, turns would be numbered twice.
func (j *journal) holdsCount(family []*state) bool {
	last, err := lastTurn(j.tx, j.Conversation)
	if j.check(err); !slices.ContainsFunc(family, func(s *state) bool { return s.Turn == last }) {
		return false
	}
	turns, err := oldestFirst.after(j.tx, turnPrefix(j.Conversation), "", len(family)+1)
	j.check(err)
	return len(turns) > len(family)
}

// remove deletes a run's own records.
func (j *journal) remove() {
	for n := range j.events {
		j.check(j.tx.Delete(numbered(eventPrefix(j.ID), n)))
	}
	j.check(store.DeleteAll(j.tx, promptPrefix+j.stamp()+"/"))
	j.unlist()
	j.check(j.tx.Delete(runKey(j.ID)))
	j.check(j.tx.Delete(numbered(turnPrefix(j.Conversation), j.Turn)))
}

// pruneMessages deletes a run's buttons, and those of its messages that no other run has taken over.
func (j *journal) pruneMessages(unpost func(store.Tx, Run, Message) error) {
	events, err := store.List[event](j.tx, eventPrefix(j.ID))
	j.check(err)
	messages := map[string][]File{}
	j.check(j.tx.Scan(spokenKey(j.ID+"/"), func(key string, _ []byte) bool { // an erased run has no events to name them
		messages[strings.TrimPrefix(key, spokenKey(""))] = nil
		return true
	}))
	if j.Edits != "" {
		messages[j.Edits] = nil
	}
	if j.Recording != nil {
		messages[j.heardMessage().Key] = nil
	}
	for _, e := range events {
		message := e.Message
		if message == nil && (e.Kind == progressed || e.Kind == listed) {
			message = &Message{Key: e.Text}
		}
		if message == nil {
			continue
		}
		messages[message.Key] = append(messages[message.Key], message.Files...)
		for _, b := range message.Buttons {
			j.check(j.tx.Delete(buttonKey(b.ID)))
		}
	}
	for key, files := range messages {
		now, stands, err := store.Get[spoken](j.tx, spokenKey(key))
		if j.check(err); stands && now.Run != j.ID {
			continue
		}
		for _, b := range now.Buttons {
			j.check(j.tx.Delete(buttonKey(b.ID)))
		}
		j.check(errors.Join(j.tx.Delete(spokenKey(key)), unpost(j.tx, j.Run, Message{Key: key, Files: files})))
	}
}

// pruneConversation takes some runs out of the summary. A conversation with no run left starts from nothing.
func (j *journal) pruneConversation(runs map[string]bool) {
	first, err := oldestFirst.after(j.tx, turnPrefix(j.Conversation), "", 1)
	j.check(err)
	fresh := freshPrefix(j.Conversation)
	_, err = deleteWhile(j.tx, fresh, func(key string) bool { return len(first) == 0 || key < fresh+first[0] })
	if j.check(err); len(first) == 0 {
		j.check(j.tx.Delete(summaryKey(j.Conversation)))
		return
	}
	sum, _, err := store.Get[summary](j.tx, summaryKey(j.Conversation))
	if j.check(err); slices.ContainsFunc(sum.Notes, func(n note) bool {
		return slices.ContainsFunc(n.Sources, func(from source) bool { return runs[from.Run] })
	}) {
		j.check(store.Put(j.tx, summaryKey(j.Conversation), sum.without(memory.Gone{Runs: runs})))
	}
}
