package model

import "context"

type lineKey struct{}

// Waiting returns a context whose chat calls tell how many others are ahead of them, each time that changes.
// A call that has had to wait tells 0 when its turn comes.
func Waiting(ctx context.Context, tell func(ahead int)) context.Context {
	return context.WithValue(ctx, lineKey{}, tell)
}

// await returns when a turn has come or its context has ended.
func (q *queue) await(ctx context.Context, t *turn) {
	tell, _ := ctx.Value(lineKey{}).(func(int))
	for told := 0; ; {
		q.mu.Lock()
		ahead, moved := 0, q.moved
		for _, other := range q.line {
			if other == t {
				break
			}
			if !other.background { // one that is gives way at once
				ahead++
			}
		}
		q.mu.Unlock()
		if tell != nil && !t.background && ahead != told {
			told = ahead
			tell(ahead)
		}
		if ahead == 0 || tell == nil {
			moved = nil
		}
		select {
		case <-moved:
		case <-ctx.Done():
			return
		case <-t.start:
			if told > 0 {
				tell(0)
			}
			return
		}
	}
}
