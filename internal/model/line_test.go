package model

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// slow is a model whose chat calls end when the test lets one.
type slow struct {
	Model
	started chan string
	finish  chan struct{}
}

func (m slow) Chat(ctx context.Context, request Request) (Reply, error) {
	m.started <- request.Messages[0].Content
	select {
	case <-m.finish:
		return Reply{Content: request.Messages[0].Content, Usage: Usage{Calls: 1}}, nil
	case <-ctx.Done():
		return Reply{Usage: Usage{Calls: 1}}, ctx.Err()
	}
}

func (slow) Embed(context.Context, []string) ([][]float32, error) { return [][]float32{{1}}, nil }

type queued struct {
	slow
	queue Model
}

type outcome struct {
	reply Reply
	err   error
}

func newQueued() queued {
	m := slow{started: make(chan string, 10), finish: make(chan struct{})}
	return queued{m, NewPool(Host{Model: m})}
}

func (q queued) ask(ctx context.Context, name string, background bool) <-chan outcome {
	done := make(chan outcome, 1)
	go func() {
		reply, err := q.queue.Chat(ctx, Request{Messages: []Message{{Content: name}}, Background: background})
		done <- outcome{reply, err}
	}()
	synctest.Wait()
	return done
}

// expect finishes the calls, checking that each runs alone and in this order.
func (q queued) expect(t *testing.T, names ...string) {
	for _, name := range names {
		require.Len(t, q.started, 1)
		assert.Equal(t, name, <-q.started)
		q.finish <- struct{}{}
		synctest.Wait()
	}
	assert.Empty(t, q.started)
}

func TestChatsRunOneAtATimeForegroundFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueued()
		q.ask(t.Context(), "a", false)
		q.ask(t.Context(), "x", true)
		q.ask(t.Context(), "b", false)
		q.ask(t.Context(), "y", true)
		q.ask(t.Context(), "c", false)
		q.expect(t, "a", "b", "c", "x", "y")
	})
}

func TestABackgroundChatGivesWayAndRunsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueued()
		x := q.ask(t.Context(), "x", true)
		q.ask(t.Context(), "y", true)
		assert.Equal(t, "x", <-q.started)
		q.ask(t.Context(), "a", false)
		q.expect(t, "a", "x", "y")
		assert.Equal(t, outcome{reply: Reply{Content: "x", Usage: Usage{Calls: 2}}}, <-x)
	})
}

func TestCancellingFreesThePlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueued()
		running, stopRunning := context.WithCancel(t.Context())
		waiting, stopWaiting := context.WithCancel(t.Context())
		a, b := q.ask(running, "a", false), q.ask(waiting, "b", false)
		q.ask(t.Context(), "c", false)
		assert.Equal(t, "a", <-q.started)
		stopWaiting()
		assert.ErrorIs(t, (<-b).err, context.Canceled)
		stopRunning()
		assert.ErrorIs(t, (<-a).err, context.Canceled)
		synctest.Wait()
		q.expect(t, "c")
	})
}

func TestEmbeddingsDoNotWaitBehindChats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueued()
		q.ask(t.Context(), "a", false)
		vectors, err := q.queue.Embed(t.Context(), []string{"text"})
		require.NoError(t, err)
		assert.Len(t, vectors, 1)
		q.expect(t, "a")
	})
}

func TestOnePersonCannotStarveAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := newQueued()
		for _, name := range []string{"a1", "a2", "a3", "a4", "b1", "b2", "c1"} {
			q.ask(For(t.Context(), name[:1], name), name, false)
		}
		q.expect(t, "a1", "b1", "c1", "a2", "b2", "a3", "a4")
	})
}
