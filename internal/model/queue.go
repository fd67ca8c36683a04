package model

import (
	"context"
	"errors"
	"slices"
	"sync"
)

var errYielded = errors.New("gave way to a foreground call")

// NewQueue returns m with one chat call running at a time: first come, first served,
// and foreground before background. A foreground call also cancels a running background
// one, which starts again later. Embeddings and descriptions do not wait.
func NewQueue(m Model) Model { return &queue{Model: m, moved: make(chan struct{})} }

type queue struct {
	Model
	mu   sync.Mutex
	line []*turn // the first is running; the foreground ones come next
	// moved is closed, and replaced, whenever a turn leaves.
	moved chan struct{}
}

type turn struct {
	background bool
	start      chan struct{}
	cancel     context.CancelCauseFunc
}

func (q *queue) Chat(ctx context.Context, request Request) (Reply, error) {
	var spent Usage
	for again := false; ; again = true {
		call, cancel := context.WithCancelCause(ctx)
		reply, err := q.take(call, &turn{request.Background, make(chan struct{}), cancel}, request, again)
		cancel(nil)
		spent.Add(reply.Usage)
		if err == nil || !errors.Is(context.Cause(call), errYielded) {
			reply.Usage = spent
			return reply, err
		}
	}
}

func (q *queue) take(ctx context.Context, t *turn, request Request, again bool) (Reply, error) {
	q.join(t, again)
	defer q.leave(t)
	q.await(ctx, t)
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	return q.Model.Chat(ctx, request)
}

// join lines a turn up. One that gave way goes ahead of the other background ones.
func (q *queue) join(t *turn, again bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	place := len(q.line)
	for (again || !t.background) && place > 1 && q.line[place-1].background {
		place--
	}
	q.line = slices.Insert(q.line, place, t)
	if place == 0 {
		close(t.start)
	} else if !t.background && q.line[0].background {
		q.line[0].cancel(errYielded)
	}
}

func (q *queue) leave(t *turn) {
	q.mu.Lock()
	defer q.mu.Unlock()
	place := slices.Index(q.line, t)
	q.line = slices.Delete(q.line, place, place+1)
	if place == 0 && len(q.line) > 0 {
		close(q.line[0].start)
	}
	close(q.moved)
	q.moved = make(chan struct{})
}
