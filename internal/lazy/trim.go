package lazy

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Trim gives unused memory back to the system soon after the start and whenever the process is quiet,
// until ctx ends. The runtime would take many minutes over that.
func Trim(ctx context.Context) {
	const afterStart, every, quiet = time.Second, Linger / 4, 4 << 20
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	for wait, before := afterStart, uint64(0); ; wait = every {
		select {
		case <-ctx.Done():
			return
		case <-time.After(wait):
		}
		metrics.Read(allocated)
		now := allocated[0].Value.Uint64()
		if before == 0 || now-before < quiet {
			debug.FreeOSMemory()
		}
		before = now
	}
}
