package reminder_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/internal/store"
)

// withReminders runs a benchmark on bots that hold 100 and 100,000 reminders for next year.
func withReminders(b *testing.B, run func(*testing.B, *stagetest.Rig, schedule.Entry)) {
	b.Helper()
	for _, count := range []int{100, 100_000} {
		r := stagetest.New(b, stagetest.ModelDown)
		r.Say("/remind 1 June 2028 9am far off")
		model := r.Scheduled()[0]
		for from := 0; from < count; from += 100 {
			require.NoError(b, r.App.Store.Update(b.Context(), func(tx store.Tx) (err error) {
				for i := from; i < from+100; i++ {
					e := model
					e.ID, e.Next = fmt.Sprintf("%06d", i), model.Next.Add(time.Duration(i)*time.Minute)
					err = errors.Join(err, put(tx, e))
				}
				return err
			}))
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) { run(b, r, model) })
		require.NoError(b, r.Stop())
	}
}

func put(tx store.Tx, e schedule.Entry) error {
	key := schedule.Key(e.Owner, e.ID)
	return errors.Join(store.Put(tx, key, e), tx.Enqueue(schedule.Job(e.Destination), key, e.Next))
}

// sent waits for the bot's next message after doing something.
func sent(r *stagetest.Rig, do func()) {
	seen := len(r.Chat.Log())
	for do(); len(r.Chat.Log()) == seen; {
		time.Sleep(100 * time.Microsecond)
	}
}

func BenchmarkStartUpToFirstReply(b *testing.B) {
	withReminders(b, func(b *testing.B, r *stagetest.Rig, _ schedule.Entry) {
		for b.Loop() {
			require.NoError(b, errors.Join(r.Stop(), r.Start(b.Context())))
			sent(r, func() { r.Post(stage.Direct(stage.Owner, "/new")) })
		}
	})
}

// An idle bot sleeps until its next job, so its cost is what it allocates when its clock moves.
func BenchmarkIdleMinute(b *testing.B) {
	withReminders(b, func(b *testing.B, r *stagetest.Rig, _ schedule.Entry) {
		b.ReportAllocs()
		for b.Loop() {
			r.Clock.Advance(time.Minute)
			time.Sleep(time.Millisecond)
		}
	})
}

func BenchmarkDueToAdapter(b *testing.B) {
	withReminders(b, func(b *testing.B, r *stagetest.Rig, e schedule.Entry) {
		for b.Loop() {
			e.Next = r.Clock.Now()
			sent(r, func() {
				require.NoError(b, r.App.Store.Update(b.Context(), func(tx store.Tx) error { return put(tx, e) }))
			})
		}
	})
}
