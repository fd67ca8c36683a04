package app

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/nod/nod/internal/model"
)

// meter counts chat calls on both sides of the pools.
type meter struct {
	chat string
	// pending calls have been made and not answered. Active ones are those of them that a server has.
	pending, active atomic.Int64

	calls, failures, promptTokens, cachedTokens, outputTokens, nanoseconds atomic.Uint64
	// failedAt is when the chat model last failed, unless it has answered since.
	failedAt atomic.Pointer[time.Time]
}

type meteredModel struct {
	model.Model
	chat func(context.Context, model.Request) (model.Reply, error)
}

func (m meteredModel) Chat(ctx context.Context, r model.Request) (model.Reply, error) {
	return m.chat(ctx, r)
}

// asked stands before a pool, so it sees a call fail only where every host has.
func (m *meter) asked(next model.Model) model.Model {
	return meteredModel{next, func(ctx context.Context, r model.Request) (model.Reply, error) {
		m.pending.Add(1)
		defer m.pending.Add(-1)
		reply, err := next.Chat(ctx, r)
		switch name := model.NameIn(ctx); {
		case name != "" && name != m.chat:
		case err == nil:
			m.failedAt.Store(nil)
		case model.IsOutage(ctx, err):
			m.failedAt.Store(new(time.Now()))
		}
		return reply, err
	}}
}

// running stands behind it.
func (m *meter) running(next model.Model) model.Model {
	return meteredModel{next, func(ctx context.Context, r model.Request) (model.Reply, error) {
		m.active.Add(1)
		defer m.active.Add(-1)
		began := time.Now()
		reply, err := next.Chat(ctx, r)
		m.calls.Add(1)
		m.nanoseconds.Add(uint64(time.Since(began)))
		m.promptTokens.Add(uint64(reply.Usage.PromptTokens))
		m.cachedTokens.Add(uint64(reply.Usage.CachedTokens))
		m.outputTokens.Add(uint64(reply.Usage.OutputTokens))
		if err != nil && ctx.Err() == nil {
			m.failures.Add(1)
		}
		return reply, err
	}}
}

func (m *meter) queued() int64 { return max(m.pending.Load()-m.active.Load(), 0) }

// failing reports a chat model that has just failed, though its server may still describe it.
func (m *meter) failing() bool {
	at := m.failedAt.Load()
	return at != nil && time.Since(*at) < time.Minute
}
