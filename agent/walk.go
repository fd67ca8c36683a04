package agent

import "github.com/nod/nod/internal/store"

// walk goes on through a prefix's keys from where an earlier transaction stopped. A store cannot seek, so
// where many keys would have to be passed over it narrows the prefix by a character, as one descends a tree.
type walk struct {
	back bool
	// The keys go on in the characters from low to high.
	low, high byte
}

var (
	newestFirst = walk{back: true, low: '0', high: '9'}
	oldestFirst = walk{low: '0', high: '9'}
	byName      = walk{low: ' ', high: '~'}
)

// after returns up to n keys that follow prefix+last, without their prefix. An empty last starts at the beginning.
func (w walk) after(tx store.Tx, prefix, last string, n int) (keys []string, err error) {
	visit := func(key string, _ []byte) bool {
		keys = append(keys, key[len(prefix):])
		return len(keys) < n
	}
	if last == "" {
		err = w.scan(tx, prefix, visit)
		return keys, err
	}
	_, err = w.resume(tx, prefix, prefix+last, visit)
	return keys, err
}

func (w walk) scan(tx store.Tx, prefix string, visit func(string, []byte) bool) error {
	if w.back {
		return tx.ScanBack(prefix, visit)
	}
	return tx.Scan(prefix, visit)
}

// resume visits the keys beyond a bound, and reports whether visit wants more.
func (w walk) resume(tx store.Tx, prefix, bound string, visit func(string, []byte) bool) (more bool, err error) {
	const crowd = 32
	if w.back && prefix == bound {
		return true, nil
	}
	within := func(c byte) bool { return w.low <= c && c <= w.high }
	narrows := len(prefix) < len(bound) && within(bound[len(prefix)])
	passed, more := 0, true
	err = w.scan(tx, prefix, func(key string, value []byte) bool {
		if key == bound || (key > bound) == w.back {
			passed++
			return !narrows || passed < crowd
		}
		more = visit(key, value)
		return more
	})
	if !narrows || passed < crowd || err != nil {
		return more, err
	}
	next := func(c byte) byte {
		if w.back {
			return c - 1
		}
		return c + 1
	}
	more, err = w.resume(tx, bound[:len(prefix)+1], bound, visit)
	for c := next(bound[len(prefix)]); within(c) && more && err == nil; c = next(c) {
		err = w.scan(tx, prefix+string(rune(c)), func(key string, value []byte) bool {
			more = visit(key, value)
			return more
		})
	}
	return more, err
}

// deleteWhile deletes the keys with a prefix, up to the first that is not unwanted.
func deleteWhile(tx store.Tx, prefix string, unwanted func(key string) bool) (int, error) {
	var keys []string
	err := tx.Scan(prefix, func(key string, _ []byte) bool {
		if !unwanted(key) {
			return false
		}
		keys = append(keys, key)
		return true
	})
	for i := 0; i < len(keys) && err == nil; i++ {
		err = tx.Delete(keys[i])
	}
	return len(keys), err
}
