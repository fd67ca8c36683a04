package bot

import (
	"context"
	"errors"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

// startDue turns a due schedule into a run. Moving the schedule on and storing
// the run are one transaction, so each due time gives exactly one run.
func (b *Bot) startDue(ctx context.Context, key string) error {
	return b.store.Update(ctx, func(tx store.Tx) error {
		entry, run, err := b.takeDue(tx, key)
		switch {
		case run == nil || err != nil:
			return err
		case schedule.Late(run.Due, b.opts.Agent.Clock.Now()):
			return b.startMissed(tx, *run, entry)
		}
		return b.agent.Start(tx, *run)
	})
}

// takeDue moves a schedule on and returns its run, or nil if it is not due or its maker is no longer allowed.
func (b *Bot) takeDue(tx store.Tx, key string) (schedule.Entry, *agent.Run, error) {
	entry, due, err := schedule.Take(tx, key, b.opts.Agent.Clock.Now())
	if !due || err != nil {
		return entry, nil, err
	}
	who, _, err := store.Get[person](tx, personKey(entry.Person))
	if err != nil {
		return entry, nil, err
	}
	destination := entry.Destination
	platform, _ := addressOf(destination)
	if absent := b.adapters[platform] == nil; absent || platform == DashboardPlatform {
		chat, err := b.ownersChat(tx)
		if err != nil {
			return entry, nil, err
		}
		if absent || chat != "" {
			destination = chat
		}
	}
	account := b.servedOn(who, platform)
	if account == "" || destination == "" {
		return entry, nil, nil
	}
	run := b.runOf(who)
	run.ID = ids.Of(key, entry.Next.UTC().Format(time.RFC3339Nano))
	run.Admin = b.owns(who, account)
	run.Conversation, run.Destination = destination, destination
	run.Owner, run.Private, run.Lang, run.Due = entry.Owner, entry.Owner == entry.Person, entry.Lang, entry.Next
	if entry.Tool != "" {
		run.Request = &tools.Request{Tool: entry.Tool, Args: entry.Args}
		return entry, &run, nil
	}
	run.Text, run.Task = entry.Text, &agent.Task{ID: entry.ID, Title: entry.Text}
	for _, step := range entry.Steps {
		run.Steps = append(run.Steps, tools.Request(step))
	}
	return entry, &run, nil
}

// ownersChat returns the owner's private conversation on the first platform that has an owner.
func (b *Bot) ownersChat(tx store.Tx) (string, error) {
	who, account, err := b.reachOwner(tx, "")
	if account == "" {
		return "", err
	}
	return conversationOf(platformOf(account), who.chatOf(account)), err
}

// startDueFor returns startDue for a built-in platform that has no adapter. Its schedules wait until there is an owner to tell.
func (b *Bot) startDueFor(platform string) store.Handler {
	return func(ctx context.Context, key string) error {
		chat, err := store.Read(ctx, b.store, b.ownersChat)
		if chat != "" && err == nil {
			return b.startDue(ctx, key)
		}
		return errors.Join(err, b.store.Update(ctx, func(tx store.Tx) error {
			return tx.Enqueue(schedule.Job(platform), key, b.now().Add(time.Minute))
		}))
	}
}

// fallbackFor returns a schedule's message as its maker gets it in private, should its chat
// be closed by then. It returns nil if there is no other place to send it.
func fallbackFor(tx store.Tx, run agent.Run, out Outgoing) (*Outgoing, error) {
	if run.Due.IsZero() {
		return unreachable(run, out), nil
	}
	who, _, err := store.Get[person](tx, personKey(run.Person))
	platform, _ := addressOf(run.Conversation)
	private := Address{Chat: who.Chats[platform]}
	if private.Chat == "" || private == out.To {
		return nil, err
	}
	out.To, out.Text = private, run.Lang.T("message.redirected")+"\n\n"+out.Text
	return &out, nil
}
