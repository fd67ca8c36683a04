package stagetest

import (
	"context"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// Fill stores answered runs of the owner's, as the agent writes them. Each has two events.
func Fill(t testing.TB, s store.Store, clk *clock.Clock, runs int) {
	const batch = 2000
	for from := 0; from < runs; from += batch {
		require.NoError(t, s.Update(t.Context(), func(tx store.Tx) (err error) {
			a := agent.New(agent.Options{Store: store.Within(tx), Clock: clk}, mute{})
			for n := from; n < min(from+batch, runs) && err == nil; n++ {
				chat := fmt.Sprintf("filled:%d:", n%50)
				err = a.Answer(t.Context(), agent.Run{
					ID: ids.Of(strconv.Itoa(n)), Conversation: chat, Destination: chat, Person: "owner", Owner: "owner", Private: true,
					Text: fmt.Sprint("question ", n),
				}, fmt.Sprint("answer ", n), false)
			}
			return err
		}))
	}
	require.NoError(t, agent.Upkeep{Options: agent.Options{Store: s, Clock: clk}}.Index(t.Context()))
}

type mute struct{}

func (mute) Say(store.Tx, agent.Run, agent.Message) error { return nil }
func (mute) Busy(context.Context, agent.Run)              {}
