package model

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// ailing answers with the name of the model that was asked, unless that is the chat model and it has a fault.
type ailing struct {
	Model
	fault atomic.Pointer[error]
	tries atomic.Int32
}

func (a *ailing) Chat(ctx context.Context, _ Request) (Reply, error) {
	if NameIn(ctx) == "" {
		if a.tries.Add(1); a.fault.Load() != nil {
			return Reply{}, *a.fault.Load()
		}
	}
	return Reply{Content: NameIn(ctx)}, nil
}

func TestTheSpareAnswersUntilTheModelIsBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := &ailing{}
		f := NewFallback(m, "spare")
		answer := func() string {
			reply, err := f.Chat(t.Context(), Request{})
			assert.NoError(t, err)
			return reply.Content
		}
		m.fault.Store(&ErrTooLong)
		_, err := f.Chat(t.Context(), Request{})
		assert.ErrorIs(t, err, ErrTooLong, "a fault of the request is no outage")

		m.fault.Store(&ErrUnreachable)
		assert.Equal(t, []string{"spare", "spare"}, []string{answer(), answer()})
		assert.EqualValues(t, 2, m.tries.Load(), "nobody waits for a resting model")

		m.fault.Store(nil)
		time.Sleep(restFor)
		assert.Equal(t, "spare", answer())
		synctest.Wait()
		assert.Empty(t, answer())
		assert.EqualValues(t, 3, f.Answered())
	})
}
