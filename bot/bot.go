// Package bot stands between the platforms and the agent: people, access, commands, taps and the outbox.
package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/filter"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/speech"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// Options are a bot's parts and settings.
type Options struct {
	Agent    agent.Options
	Adapters []Adapter
	// Allow lists, for each platform, the ids that are served. The first is the owner's.
	Allow map[string][]string
	// Pairing, if set, shows each code that makes its sender the owner of a platform that has none.
	Pairing func(ctx context.Context, platform, code string, lasts time.Duration)
	// Rate is how many messages a person may send in a minute. Zero means any number.
	Rate int
	// Language and Zone serve a person who has none of their own.
	Language locales.Lang
	Zone     string
	// DataDir is where attachments are kept.
	DataDir string
	// Console is the platform of the command line. While it has no adapter, its schedules go to the owner on the first that has.
	Console string
	// Dashboard, if set, is served beside the Adapters, for as long as one of them listens.
	Dashboard Dashboard
	// Speech transcribes voice notes. It is nil where that is not set up.
	Speech *speech.Client
	// Filter, if set, screens what people send and masks what is said.
	Filter *filter.Filter
	// NoSchedules leaves due reminders to a process that stays up.
	NoSchedules bool
}

// Bot serves people on some platforms.
type Bot struct {
	opts     Options
	store    store.Store
	agent    *agent.Agent
	adapters map[string]Adapter
	pacer    pacer
	// strangers bounds what unknown people can make the bot send.
	strangers *rate.Limiter
	rates     rates
}

// New returns a bot that is not running yet.
func New(o Options) *Bot {
	allow := map[string][]string{DashboardPlatform: {owner}}
	maps.Copy(allow, o.Allow)
	o.Allow = allow
	b := &Bot{opts: o, store: o.Agent.Store, adapters: map[string]Adapter{}, strangers: rate.NewLimiter(rate.Every(3*time.Second), 20)}
	o.Agent.Hear = b.hear
	b.rates.minutes = map[string]minute{}
	b.agent = agent.New(o.Agent, voice{b})
	adapters := slices.Clone(o.Adapters)
	if o.Dashboard != nil {
		adapters = append(adapters, o.Dashboard)
	}
	for _, adapter := range adapters {
		b.adapters[adapter.Platform()] = adapter
		if viewer, ok := adapter.(Viewer); ok {
			viewer.UseDesk(&Desk{b, adapter.Platform()})
		}
	}
	return b
}

// Run listens and works until ctx ends, or until no adapter is listening any more.
func (b *Bot) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	failures := make([]error, len(b.opts.Adapters))
	var listeners, beside sync.WaitGroup
	if b.opts.Dashboard != nil {
		beside.Go(func() { _ = b.listen(ctx, b.opts.Dashboard) })
	}
	for i, adapter := range b.opts.Adapters {
		listeners.Go(func() {
			defer b.startPairing(ctx, adapter.Platform())()
			if b.hasOneVoice(adapter.Platform()) {
				failures[i] = b.takeTurns(ctx, adapter)
			} else {
				failures[i] = b.listen(ctx, adapter)
			}
		})
	}
	go func() {
		listeners.Wait()
		stop()
	}()
	err := b.store.Work(ctx, b.handlers())
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	stop()
	listeners.Wait()
	beside.Wait()
	return errors.Join(append(failures, err)...)
}

// listen returns why an adapter has stopped before its time, if it has.
func (b *Bot) listen(ctx context.Context, adapter Adapter) error {
	err := adapter.Listen(ctx, func(ctx context.Context, in Incoming) (string, error) {
		receipt, err := b.Accept(ctx, adapter.Platform(), in)
		return receipt.Notice, err
	})
	if err == nil || ctx.Err() != nil {
		return nil
	}
	slog.Error("stopped listening", "platform", adapter.Platform(), "error", err)
	return err
}

func (b *Bot) handlers() map[string]store.Handler {
	handlers := map[string]store.Handler{}
	for platform := range b.adapters {
		maps.Copy(handlers, b.agent.Handlers(platform))
		if !b.hasOneVoice(platform) {
			handlers[ids.Job(sendJob, platform)] = b.deliver
		}
		handlers[ids.Job(catchUpJob, platform)] = b.tellMissed
		if !b.opts.NoSchedules {
			handlers[schedule.Job(platform)] = b.startDue
		}
	}
	for _, platform := range []string{b.opts.Console, DashboardPlatform} {
		if platform != "" && b.adapters[platform] == nil && !b.opts.NoSchedules {
			handlers[schedule.Job(platform)] = b.startDueFor(platform)
		}
	}
	return handlers
}

// Settle waits until a conversation has nothing left to do or to send.
func (b *Bot) Settle(ctx context.Context, platform string, at Address) error {
	conversation := conversationOf(platform, at)
	for {
		busy, err := store.Read(ctx, b.store, func(tx store.Tx) (bool, error) {
			working, err := b.agent.Working(tx, conversation)
			_, _, unsent, outboxErr := firstUnsent(tx, conversation)
			missed, missedErr := tx.Get(catchUpKey(conversation))
			return working > 0 || unsent || missed != nil, errors.Join(err, outboxErr, missedErr)
		})
		if err != nil || !busy {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("wait for the answer: %w", ctx.Err())
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Report returns how a run stands.
func (b *Bot) Report(ctx context.Context, run string) (agent.Report, error) {
	return store.Read(ctx, b.store, func(tx store.Tx) (agent.Report, error) { return b.agent.Report(tx, run) })
}
