package store

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"
)

// MaxRunning bounds the jobs of one kind that one call of Work runs at once, so that a backlog of one kind never delays another.
const MaxRunning = 256

// Do calls the handler, and turns its panic into an error.
func (h Handler) Do(ctx context.Context, key string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return h(ctx, key)
}

// BackOff is the pause after a failure that follows so many others.
func BackOff(failures uint32) time.Duration {
	const first, longest = 500 * time.Millisecond, 5 * time.Minute
	return min(first<<min(failures, 20), longest)
}

// Micros is a due time as stores keep it: never early, and zero for "at once".
func Micros(at time.Time) int64 { return max(at.Add(time.Microsecond-1).UnixMicro(), 0) }

type urgentKey struct{}

// Urgent returns a context whose updates need not queue behind those of a backlog of jobs. A platform waits only so long for an input to be stored.
func Urgent(ctx context.Context) context.Context { return context.WithValue(ctx, urgentKey{}, true) }

// IsUrgent reports such a context.
func IsUrgent(ctx context.Context) bool { return ctx.Value(urgentKey{}) != nil }
