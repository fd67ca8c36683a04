package storetest

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/store"
)

func jobTests() map[string]func(*fixture) {
	return map[string]func(*fixture){
		"a commit wakes its job, which runs once":         commitWakesJob,
		"a job waits for its time":                        jobWaits,
		"enqueueing replaces the time":                    enqueueReplacesTime,
		"jobs of other kinds stay stored":                 otherKindsStay,
		"a job enqueued while it runs runs after that":    enqueuedWhileRunning,
		"a job enqueued while it runs keeps the new time": keepsNewTime,
		"a handler can enqueue its own job":               handlerEnqueuesItself,
		"a failed or panicking job runs again later":      failedJobRunsAgain,
		"an interrupted job runs after a restart":         interruptedJobRunsAgain,
		"work waits for its handlers":                     workWaits,
		"a backlog of one kind does not delay another":    backlogDelaysNoOtherKind,
		"two workers of a kind run a job once":            twoWorkers,
	}
}

func commitWakesJob(f *fixture) {
	w := f.work("run")
	w.expectNone()
	f.enqueue("run", "对话/1", time.Time{})
	w.expect("run/对话/1") <- nil
	w.expectNone()
	w.stop()
	f.reopen()
	f.work("run").expectNone()
}

func jobWaits(f *fixture) {
	f.enqueue("remind", "far", time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC))
	f.enqueue("remind", "later", f.in(time.Hour))
	f.reopen()
	w := f.work("remind")
	soon := f.in(100 * time.Millisecond)
	f.enqueue("remind", "soon", soon)
	w.expect("remind/soon") <- nil
	assert.False(f, f.clock.Now().Before(soon))
	w.expectNone()
	f.clock.Advance(time.Hour)
	w.expect("remind/later") <- nil
	w.expectNone()
}

func enqueueReplacesTime(f *fixture) {
	f.enqueue("remind", "put off", time.Time{})
	f.enqueue("remind", "put off", f.in(2*time.Hour))
	f.enqueue("remind", "brought forward", f.in(time.Hour))
	f.enqueue("remind", "brought forward", f.in(-time.Hour))
	w := f.work("remind")
	w.expect("remind/brought forward") <- nil
	w.expectNone()
	f.clock.Advance(2 * time.Hour)
	w.expect("remind/put off") <- nil
	w.expectNone()
}

func otherKindsStay(f *fixture) {
	f.enqueue("run", "1", time.Time{})
	f.enqueue("runner", "1", time.Time{})
	w := f.work("run")
	w.expect("run/1") <- nil
	w.expectNone()
	f.work("runner").expect("runner/1") <- nil
}

func enqueuedWhileRunning(f *fixture) {
	w := f.work("run")
	f.enqueue("run", "1", time.Time{})
	first := w.expect("run/1")
	f.enqueue("run", "1", time.Time{})
	f.enqueue("run", "1", time.Time{})
	w.expectNone()
	first <- nil
	w.expect("run/1") <- nil
	w.expectNone()
}

func keepsNewTime(f *fixture) {
	w := f.work("run")
	f.enqueue("run", "1", time.Time{})
	for _, outcome := range []error{nil, assert.AnError} {
		running := w.expect("run/1")
		f.enqueue("run", "1", f.in(48*time.Hour))
		running <- outcome
		w.expectNone()
		f.clock.Advance(24 * time.Hour)
		w.expectNone()
		f.clock.Advance(24 * time.Hour)
	}
	w.expect("run/1") <- nil
}

func handlerEnqueuesItself(f *fixture) {
	var runs atomic.Int32
	f.enqueue("run", "1", time.Time{})
	f.workWith(map[string]store.Handler{"run": func(ctx context.Context, key string) error {
		if runs.Add(1) == 5 {
			return nil
		}
		return f.store.Update(ctx, func(tx store.Tx) error { return tx.Enqueue("run", key, time.Time{}) })
	}})
	assert.Eventually(f, func() bool { return runs.Load() == 5 }, 20*time.Second, time.Millisecond)
}

func failedJobRunsAgain(f *fixture) {
	w := f.work("send")
	f.enqueue("send", "1", time.Time{})
	running := w.expect("send/1")
	for _, outcome := range []error{errors.New("refused"), errPanic} {
		failed := f.clock.Now()
		running <- outcome
		running = w.expect("send/1")
		assert.Greater(f, f.clock.Now().Sub(failed), 100*time.Millisecond)
	}
	running <- nil
	f.clock.Advance(24 * time.Hour)
	w.expectNone()
}

func interruptedJobRunsAgain(f *fixture) {
	f.enqueue("run", "1", time.Time{})
	w := f.work("run")
	w.expect("run/1")
	w.stop()
	f.reopen()
	f.work("run").expect("run/1") <- nil
}

func twoWorkers(f *fixture) {
	f.enqueue("run", "1", time.Time{})
	first := f.work("run")
	first.expect("run/1")
	second := f.work("run")
	f.enqueue("run", "1", time.Time{})
	second.expectNone()
	first.stop()
	second.expect("run/1") <- nil
	second.expectNone()
}

func workWaits(f *fixture) {
	var returned atomic.Bool
	started := make(chan struct{})
	f.enqueue("run", "1", time.Time{})
	stop := f.workWith(map[string]store.Handler{"run": func(ctx context.Context, _ string) error {
		close(started)
		<-ctx.Done()
		time.Sleep(50 * time.Millisecond)
		returned.Store(true)
		return nil
	}})
	<-started
	stop()
	assert.True(f, returned.Load())
	f.work("run").expectNone()
}

func backlogDelaysNoOtherKind(f *fixture) {
	const backlog = 600
	f.update(func(tx store.Tx) {
		for i := range backlog {
			require.NoError(f, tx.Enqueue("run", strconv.Itoa(i), time.Time{}))
		}
	})
	w := f.work("run", "remind")
	var held []attempt
	for len(held) < 100 {
		held = append(held, w.next())
	}
	f.enqueue("remind", "1", time.Time{})
	for a := w.next(); a.name != "remind/1"; a = w.next() {
		held = append(held, a)
	}
	require.Less(f, len(held), backlog, "handlers at once are bounded")

	done := map[string]bool{}
	for len(done) < backlog {
		if len(held) == 0 {
			held = append(held, w.next())
		}
		require.False(f, done[held[0].name], "%s ran twice", held[0].name)
		done[held[0].name] = true
		held[0].outcome <- nil
		held = held[1:]
	}
}
