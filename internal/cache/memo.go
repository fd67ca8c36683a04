package cache

import (
	"crypto/sha256"
	"strings"
	"sync"
)

// Memo keeps values that are dear to build and never changed, for the bots of one process:
// an evaluation starts one for each case. The zero value is empty.
type Memo[T any] struct{ built sync.Map }

// Get returns the value for a key, building it at most once.
func (m *Memo[T]) Get(build func() T, key ...string) T {
	once, _ := m.built.LoadOrStore(sha256.Sum256([]byte(strings.Join(key, "\x00"))), sync.OnceValue(build))
	return once.(func() T)()
}
