package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// voiceJob never ends. The node that runs it sends all of a platform's messages, so the adapter's own rates and
// streams hold for the whole installation. When that node goes, the store hands the job to another.
const voiceJob = "voice"

// A node that has not reached its platform for cutOffAfter gives the job up, and does not take it for standAside.
const cutOffAfter, standAside = 20 * time.Second, 2 * time.Second

// Sole is an Adapter of a platform that lets only one process listen at a time.
type Sole interface {
	// ListensAlone only marks it.
	ListensAlone()
}

func (b *Bot) hasOneVoice(platform string) bool { return b.opts.Agent.Shared && !b.builtIn(platform) }

// takeTurns is listen for one of several nodes.
func (b *Bot) takeTurns(ctx context.Context, adapter Adapter) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	platform := adapter.Platform()
	var failure error
	listen := func(ctx context.Context) {
		if err := b.listen(ctx, adapter); ctx.Err() == nil {
			failure = err
			stop()
		}
	}
	var listening sync.WaitGroup
	_, sole := adapter.(Sole)
	if !sole {
		listening.Go(func() { listen(ctx) })
	}
	for b.store.Update(ctx, func(tx store.Tx) error { return tx.Enqueue(ids.Job(voiceJob, platform), platform, time.Time{}) }) != nil {
		if clock.Sleep(ctx, time.Second) != nil {
			break
		}
	}
	var err error
	for ; err == nil && ctx.Err() == nil; _ = clock.Sleep(ctx, standAside) {
		turn, resign := context.WithCancel(ctx)
		err = b.store.Work(turn, map[string]store.Handler{ids.Job(voiceJob, platform): func(ctx context.Context, _ string) error {
			slog.Info("this node speaks for the installation", "platform", platform)
			ctx, done := context.WithCancel(ctx)
			var own sync.WaitGroup
			defer own.Wait()
			defer done()
			if own.Go(func() { resignIfCutOff(ctx, adapter, resign) }); sole {
				own.Go(func() { listen(ctx) })
			}
			return cmp.Or(b.store.Work(ctx, map[string]store.Handler{ids.Job(sendJob, platform): b.deliver}), ctx.Err())
		}})
		resign()
	}
	stop()
	listening.Wait()
	return errors.Join(failure, err)
}

// resignIfCutOff lets another node try, where this one has long been unable to reach a platform.
func resignIfCutOff(ctx context.Context, adapter Adapter, resign func()) {
	for reached := time.Now(); clock.Sleep(ctx, time.Second) == nil; {
		if adapter.Health() == nil {
			reached = time.Now()
		} else if time.Since(reached) > cutOffAfter {
			resign()
		}
	}
}
