package model

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// server answers with its name after a time. With a negative one it is down.
type server struct {
	Model
	name  string
	takes atomic.Int64
	calls atomic.Int32
}

func (s *server) Chat(ctx context.Context, _ Request) (Reply, error) {
	if s.calls.Add(1); s.takes.Load() < 0 {
		return Reply{}, ErrUnreachable
	}
	select {
	case <-time.After(time.Duration(s.takes.Load())):
		return Reply{Content: s.name, Usage: Usage{OutputTokens: 20}}, nil
	case <-ctx.Done():
		return Reply{}, ctx.Err()
	}
}

func (s *server) Embed(ctx context.Context, _ []string) ([][]float32, error) {
	_, err := s.Chat(ctx, Request{})
	return [][]float32{{1}}, err
}

type farm struct {
	*Pool
	t       *testing.T
	servers map[string]*server
}

func newFarm(t *testing.T, size int) farm {
	f := farm{t: t, servers: map[string]*server{}}
	var hosts []Host
	for i := range size {
		s := &server{name: fmt.Sprintf("http://gpu%d:11434", i)}
		s.takes.Store(int64(200 * time.Millisecond))
		f.servers[s.name], hosts = s, append(hosts, Host{s, s.name})
	}
	f.Pool = NewPool(hosts...)
	return f
}

func (f farm) ask(conversation string) string {
	reply, err := f.Chat(For(f.t.Context(), conversation, conversation), Request{MaxTokens: 20})
	assert.NoError(f.t, err)
	return reply.Content
}

func TestAConversationKeepsItsHostOnEveryNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, other := newFarm(t, 4), newFarm(t, 4)
		homes, used := map[string]string{}, map[string]int{}
		for i := range 200 {
			chat := fmt.Sprintf("slack:D%d:", i)
			homes[chat] = f.ask(chat)
			used[homes[chat]]++
		}
		for name := range f.servers {
			assert.InDelta(t, 50, used[name], 20)
		}
		for chat, home := range homes {
			assert.Equal(t, []string{home, home}, []string{f.ask(chat), other.ask(chat)})
		}
	})
}

func TestACallWaitsAMomentForItsBusyHostAndThenMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFarm(t, 2)
		home := f.ask("a")
		go f.ask("a")
		synctest.Wait()
		assert.Equal(t, home, f.ask("a"))
		f.servers[home].takes.Store(int64(5 * time.Second))
		go f.ask("a")
		synctest.Wait()
		assert.NotEqual(t, home, f.ask("a"))
		time.Sleep(5 * time.Second)
	})
}

func TestWorkLeavesAHostThatIsDownStalledOrSlow(t *testing.T) {
	for name, takes := range map[string]time.Duration{"down": -1, "stalled": time.Hour, "slow": 5 * time.Second} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := newFarm(t, 2)
				for i := range 10 {
					f.ask(fmt.Sprint("earlier", i))
				}
				ailing := f.servers[f.ask("a")]
				ailing.takes.Store(int64(takes))
				began, before := time.Now(), ailing.calls.Load()
				for i := range 10 {
					f.ask("a")
					f.ask(fmt.Sprint("new", i))
				}
				_, err := f.Embed(t.Context(), []string{"text"})
				require.NoError(t, err)
				assert.Equal(t, before+1, ailing.calls.Load(), "only the first call finds out")
				assert.Less(t, time.Since(began), 2*leastWait)

				ailing.takes.Store(int64(200 * time.Millisecond))
				time.Sleep(paceLasts)
				answered := map[string]bool{}
				for i := range 20 {
					answered[f.ask(fmt.Sprint("later", i))] = true
				}
				assert.Len(t, answered, 2, "it is used again")
			})
		})
	}
}

func TestWithEveryHostDownEachIsTriedOnce(t *testing.T) {
	f := newFarm(t, 3)
	for _, s := range f.servers {
		s.takes.Store(-1)
	}
	_, err := f.Chat(t.Context(), Request{})
	assert.ErrorIs(t, err, ErrUnreachable)
	for _, s := range f.servers {
		assert.EqualValues(t, 1, s.calls.Load())
		s.takes.Store(0)
	}
	assert.NotEmpty(t, f.ask("a"))
}

func TestNoHostIdlesWhileALineWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, began := newFarm(t, 4), time.Now()
		var asking sync.WaitGroup
		for i := range 20 {
			asking.Go(func() {
				for range 10 {
					f.ask(fmt.Sprint(i))
				}
			})
		}
		asking.Wait()
		assert.LessOrEqual(t, time.Since(began), 52*200*time.Millisecond, "on the test's own clock")
	})
}

type refusing struct{ Model }

func (refusing) Chat(context.Context, Request) (Reply, error)         { return Reply{}, assert.AnError }
func (refusing) Embed(context.Context, []string) ([][]float32, error) { return nil, ErrMissing }

func TestWhatEveryHostRefusesRestsNone(t *testing.T) {
	p := NewPool(Host{refusing{}, "a"}, Host{refusing{}, "b"})
	_, err := p.Chat(t.Context(), Request{})
	assert.ErrorIs(t, err, assert.AnError)
	_, err = p.Embed(t.Context(), []string{"text"})
	assert.ErrorIs(t, err, ErrMissing)
	assert.Len(t, p.usable(nil), 2)
}

func TestALongAnswerAtTheUsualPaceStaysWhereItIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFarm(t, 2)
		for _, s := range f.servers {
			s.takes.Store(int64(4 * time.Second))
		}
		home := f.ask("a")
		f.servers[home].takes.Store(int64(200 * time.Second))
		reply, err := f.Chat(For(t.Context(), "a", "a"), Request{MaxTokens: 1000})
		require.NoError(t, err)
		assert.Equal(t, home, reply.Content)
	})
}
