package cache

import (
	"crypto/sha256"
	"strings"
	"sync"

	"github.com/nod/nod/internal/lazy"
)

// Memo keeps values that are dear to build and never changed, for the bots of one process:
// an evaluation starts one for each case. The zero value is empty.
type Memo[T any] struct{ built sync.Map }

// Get returns the value for a key, which is built anew only after a time without use.
func (m *Memo[T]) Get(build func() *T, key ...string) *T {
	value, _ := m.built.LoadOrStore(sha256.Sum256([]byte(strings.Join(key, "\x00"))), new(lazy.Value[T]))
	return value.(*lazy.Value[T]).Get(build)
}
