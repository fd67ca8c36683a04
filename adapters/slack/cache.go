package slack

import (
	"sync"
	"time"
)

const (
	cacheSize = 4096
	cacheLife = 10 * time.Minute
	// failureLife keeps a broken method from slowing every input.
	failureLife = 30 * time.Second
)

// cache remembers Slack's answers for a while. The zero value is ready.
type cache[V any] struct {
	mu      sync.Mutex
	entries map[string]entry[V]
}

type entry[V any] struct {
	value   V
	expires time.Time
}

// get returns the last value for key, however old, and reports whether it is fresh.
func (c *cache[V]) get(key string) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e := c.entries[key]
	return e.value, time.Now().Before(e.expires)
}

func (c *cache[V]) put(key string, value V, life time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil || len(c.entries) >= cacheSize {
		c.entries = map[string]entry[V]{} // all of it can be asked for again
	}
	c.entries[key] = entry[V]{value, time.Now().Add(life)}
}

// load returns a fresh value. If fetch fails, it returns the last one, or else the zero value.
func (c *cache[V]) load(key string, fetch func() (V, error)) V {
	last, fresh := c.get(key)
	if fresh {
		return last
	}
	value, err := fetch()
	if err != nil {
		c.put(key, last, failureLife)
		return last
	}
	c.put(key, value, cacheLife)
	return value
}
