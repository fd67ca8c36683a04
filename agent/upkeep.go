package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nod/nod/internal/store"
)

const (
	// upkeepBatch is how many runs one transaction takes on, and upkeepPause what it then leaves to other writers.
	upkeepBatch = 100
	upkeepPause = 5 * time.Millisecond
	upkeepEvery = 10 * time.Minute
	// minRetention lets an answer be delivered and read before its run goes.
	minRetention = time.Hour

	upkeepPrefix = "upkeep/"
	indexingKey  = upkeepPrefix + "index"
)

// indexing is how far the runs that were stored without an entry in the ledger have been given one.
type indexing struct {
	After string `json:"after,omitempty"`
	Done  bool   `json:"done,omitempty"`
}

// Upkeep is the record's background work. Several may be at it at once, and each can be cut short.
type Upkeep struct {
	// Options need only Store, Clock, Tools, Zone and KeepPrompts.
	Options Options
	// Retention is how long an ended run is kept. Unless it is positive, that is for ever.
	Retention time.Duration
	// Unpost deletes what the Voice keeps about a message.
	Unpost func(store.Tx, Run, Message) error
}

// Run indexes and prunes until ctx ends. What fails is tried again later.
func (u Upkeep) Run(ctx context.Context) error {
	for {
		moved := u.Options.Clock.Moved()
		if err := errors.Join(u.Index(ctx), u.Prune(ctx)); err != nil && ctx.Err() == nil {
			slog.Warn("cannot tidy the record", "error", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-moved:
		case <-time.After(upkeepEvery):
		}
	}
}

// inBatches repeats a piece of work for as long as it reports more.
func inBatches(ctx context.Context, batch func() (more bool, err error)) error {
	for {
		if more, err := batch(); !more || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(upkeepPause):
		}
	}
}

// Index enters into the ledger the runs that an earlier version stored. Once that is done it reads one key.
func (u Upkeep) Index(ctx context.Context) error {
	a := New(u.Options, nil)
	progress, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (indexing, error) {
		progress, _, err := store.Get[indexing](tx, indexingKey)
		return progress, err
	})
	if err == nil && !progress.Done {
		err = inBatches(ctx, func() (more bool, err error) {
			err = a.opts.Store.Update(ctx, func(tx store.Tx) (err error) {
				more, err = a.indexMore(tx)
				return err
			})
			return more, err
		})
	}
	if err != nil {
		return fmt.Errorf("index earlier runs: %w", err)
	}
	return nil
}

func (a *Agent) indexMore(tx store.Tx) (more bool, err error) {
	progress, _, err := store.Get[indexing](tx, indexingKey)
	if progress.Done || err != nil {
		return false, err
	}
	runs, err := byName.after(tx, runKey(""), progress.After, upkeepBatch)
	if err != nil {
		return false, err
	}
	for _, id := range runs {
		progress.After = id
		if j, ok := a.readable(tx, id); ok {
			if j.index(); j.err != nil {
				return false, j.err
			}
		}
	}
	if len(runs) < upkeepBatch {
		progress = indexing{Done: true}
	}
	return !progress.Done, store.Put(tx, indexingKey, progress)
}

// readable opens a run for upkeep, which one damaged run must not hold up for ever.
func (a *Agent) readable(tx store.Tx, id string) (j *journal, ok bool) {
	err := func() (err error) {
		defer recoverAs(&err)
		j, err = a.journal(tx, id)
		return err
	}()
	if err != nil && !errors.Is(err, errNoRun) {
		slog.Warn("passing over a run that cannot be read", "run", id, "error", err)
	}
	return j, err == nil
}

// Prune deletes the prompts and the ended runs that have been kept long enough. With nothing to delete it writes nothing.
func (u Upkeep) Prune(ctx context.Context) error {
	a := New(u.Options, nil)
	err := inBatches(ctx, func() (bool, error) {
		oldest, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) ([]string, error) { return oldestFirst.after(tx, promptPrefix, "", 1) })
		if len(oldest) == 0 || err != nil || promptPrefix+oldest[0] >= a.expiredPrompts() {
			return false, err
		}
		return true, a.opts.Store.Update(ctx, func(tx store.Tx) error {
			_, err := a.expirePrompts(tx, upkeepBatch)
			return err
		})
	})
	if err == nil && u.Retention > 0 {
		err = u.pruneRuns(ctx, a, a.opts.Clock.Now().Add(-max(u.Retention, minRetention)))
	}
	if err != nil {
		return fmt.Errorf("prune the record: %w", err)
	}
	return nil
}

func (u Upkeep) pruneRuns(ctx context.Context, a *Agent, cutoff time.Time) error {
	last := ""
	return inBatches(ctx, func() (bool, error) {
		stamps, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) ([]string, error) {
			return oldestFirst.after(tx, ledgerPrefix, last, upkeepBatch)
		})
		for len(stamps) > 0 && stamps[len(stamps)-1] >= digitsOf(cutoff) {
			stamps = stamps[:len(stamps)-1]
		}
		if len(stamps) == 0 || err != nil {
			return false, err
		}
		last = stamps[len(stamps)-1]
		return len(stamps) == upkeepBatch, a.opts.Store.Update(ctx, func(tx store.Tx) error {
			for _, stamp := range stamps {
				if j, ok := a.readable(tx, runOfStamp(stamp)); ok {
					if j.prune(cutoff, u.Unpost); j.err != nil {
						return j.err
					}
				}
			}
			return nil
		})
	})
}
