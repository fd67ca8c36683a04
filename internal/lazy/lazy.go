// Package lazy holds what is dear to build only while it is in use, so that an idle bot is small and starts at once.
package lazy

import (
	"sync"
	"sync/atomic"
	"time"
)

// Linger is the least time for which an unused value is kept. It is gone after twice that.
const Linger = time.Minute

// Value is built at its first use, and again after it has been let go. The zero value is empty.
type Value[T any] struct {
	building sync.Mutex
	held     atomic.Pointer[T]
	used     atomic.Bool
}

// Get returns the value, from build if there is none. A nil result is not kept.
func (v *Value[T]) Get(build func() *T) *T {
	if !v.used.Load() {
		v.used.Store(true)
	}
	if held := v.held.Load(); held != nil {
		return held
	}
	v.building.Lock()
	defer v.building.Unlock()
	held := v.held.Load()
	if held == nil {
		if held = build(); held != nil {
			v.held.Store(held)
			v.used.Store(false)
			time.AfterFunc(Linger, v.expire)
		}
	}
	return held
}

func (v *Value[T]) expire() {
	if v.used.Swap(false) {
		time.AfterFunc(Linger, v.expire)
	} else {
		v.held.Store(nil)
	}
}

// Func is sync.OnceValue for a value that may be let go.
func Func[T any](build func() T) func() T {
	var v Value[T]
	return func() T { return *v.Get(func() *T { return new(build()) }) }
}
