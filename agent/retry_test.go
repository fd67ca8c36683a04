package agent_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

// failing returns a probe that fails so many times before it works, and the count of its calls.
func failing(times int32, code tools.Code, spec ...func(*tools.Spec)) (stagetest.Option, *atomic.Int32) {
	var tries atomic.Int32
	return probe(func(context.Context, probeArgs) (tools.Result, error) {
		if tries.Add(1) <= times {
			return tools.Result{}, &tools.Error{Code: code, Text: "The service is down."}
		}
		return tools.Result{Card: "found"}, nil
	}, spec...), &tries
}

func outward(s *tools.Spec) { s.Effect = tools.Outward }

func TestAReadIsRetriedThreeTimes(t *testing.T) {
	tool, tries := failing(3, tools.Temporary)
	r := plain(t, tool)

	assert.Equal(t, "found", r.Say("/tool probe").Text())
	assert.EqualValues(t, 4, tries.Load())
}

func TestALastingFailureIsNeitherRetriedNorHeldAgainstTheTool(t *testing.T) {
	tool, tries := failing(5, tools.Failed)
	r := plain(t, tool)

	for range 5 {
		assert.Equal(t, "The service is down.", r.Say("/tool probe").Text())
	}

	assert.EqualValues(t, 5, tries.Load())
	assert.Equal(t, "found", r.Say("/tool probe").Text())
}

func TestAnOutwardActionIsNeverRetried(t *testing.T) {
	tool, tries := failing(1, tools.Temporary, outward)
	r := plain(t, tool)

	reply := r.Tap(r.Say("/tool probe").Last(), "Confirm")

	assert.Contains(t, reply.Text(), "The service is down.")
	assert.EqualValues(t, 1, tries.Load())
}

func TestAToolThatKeepsFailingRestsWhileOthersWork(t *testing.T) {
	tool, tries := failing(100, tools.Temporary)
	r := plain(t, tool)
	for range 3 {
		r.Post(stage.Direct(stage.Owner, "/tool probe"))
	}
	r.Wait(0)
	assert.EqualValues(t, 3*4, tries.Load())

	assert.Contains(t, r.Say("/tool probe").Text(), "has failed several times in a row")
	assert.EqualValues(t, 3*4, tries.Load())
	assert.Contains(t, r.Say(`/tool calculate {"expression": "6*7"}`).Text(), "42")
}

func TestStopEndsTheRetries(t *testing.T) {
	tool, tries := failing(100, tools.Temporary)
	r := plain(t, tool)
	asked := r.Post(stage.Direct(stage.Owner, "/tool probe"))
	r.Until("the first try", func() bool { return tries.Load() > 0 })

	r.Say("/stop")

	report, err := r.App.Bot.Report(t.Context(), asked.Run)
	assert.NoError(t, err)
	assert.Equal(t, agent.Declined, report.Status)
}

func TestAToolThatHangsIsGivenUpOn(t *testing.T) {
	t.Parallel()
	hangs := func(t *testing.T, effect tools.Effect) stagetest.Option {
		return probe(func(context.Context, probeArgs) (tools.Result, error) {
			<-t.Context().Done()
			return tools.Result{}, nil
		}, func(s *tools.Spec) { s.Timeout, s.Effect = 20*time.Millisecond, effect })
	}
	t.Run("a read has failed", func(t *testing.T) {
		reply := plain(t, hangs(t, tools.Read)).Say("/tool probe")

		assert.Contains(t, reply.Text(), "“probe” took too long")
		assert.Equal(t, agent.Failed, reply.Report.Status)
	})
	t.Run("an outward action may have happened", func(t *testing.T) {
		r := plain(t, hangs(t, tools.Outward))

		reply := r.Tap(r.Say("/tool probe").Last(), "Confirm")

		assert.Contains(t, reply.Text(), "can't tell whether this went through")
		assert.Equal(t, agent.Unknown, reply.Report.Status)
	})
}
