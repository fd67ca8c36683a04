package agent_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/tools"
)

func TestAChainOfToolsGoesOnAfterAnErrorWithANewPlan(t *testing.T) {
	r := scripted(t)
	r.Weather.SetRain("Oslo", 90)
	r.Model.Queue(
		calls("calculate", `{"expression": "seven-ish )("}`),
		calls("get_weather", `{"place": "Oslo"}`),
		calls("set_reminder", `{"when": "5pm", "text": "umbrella"}`),
		says("It will be wet in Oslo."),
	)

	reply := r.Say("if it is wet in Oslo, nudge me about an umbrella at 5pm")

	assert.Equal(t, "calculate:failed get_weather:done set_reminder:done", steps(reply))
	assert.Equal(t, agent.Done, reply.Report.Status)
	results := toolResults(r)
	require.Len(t, results, 3)
	assert.Contains(t, results[0], "Error")
	assert.Contains(t, results[1], "90%")
	require.Len(t, reply.Posts, 2, "the error that the model got past is not shown: %s", reply.Text())
	assert.Contains(t, reply.Posts[0].Text, "17:00")
	assert.Equal(t, "It will be wet in Oslo.", reply.Posts[1].Text)
	assert.Len(t, r.Scheduled(), 1)
}

func TestNearMissesOfNamesAndTypesAreRepairedWithoutAskingAgain(t *testing.T) {
	r := scripted(t, probe(func(_ context.Context, args probeArgs) (tools.Result, error) {
		return tools.Result{Card: fmt.Sprint("got ", args.N+1)}, nil
	}))
	r.Model.Queue(calls("getWeather", `{"Place": ["Oslo"]}`, "calculat", `{"expression": 42}`, "probe", `{"n": "5"}`), says("Here you are."))

	reply := r.Say("look these up")

	assert.Equal(t, "get_weather:done calculate:done probe:done", steps(reply))
	assert.Contains(t, toolResults(r)[2], "got 6")
	assert.Equal(t, 2, reply.Report.ModelCalls)
}

func TestARefusedCallGoesBackOnceWithAHint(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		tool, args, hint, shown string
	}{
		"unknown tool":     {"teleport", `{"n": %d}`, "there is no tool", "There is no tool called “teleport”."},
		"hidden tool":      {"show_reminder", `{"text": "%d"}`, "there is no tool", "There is no tool called"},
		"unknown argument": {"calculate", `{"sum": "%d+1"}`, "it takes: expression", "has no argument “sum”"},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t)
			r.Model.Queue(calls(c.tool, fmt.Sprintf(c.args, 1)), calls(c.tool, fmt.Sprintf(c.args, 2)))

			reply := r.Say("do the thing")

			require.Len(t, r.Model.Requests(), 2)
			assert.Contains(t, toolResults(r)[0], c.hint)
			assert.Equal(t, 1, strings.Count(reply.Text(), c.shown), reply.Text())
			assert.Equal(t, agent.Failed, reply.Report.Status)
		})
	}
}

func TestAFailingCallThatIsRepeatedStopsByTheThirdTry(t *testing.T) {
	r := scripted(t)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return calls("calculate", `{"expression": "1/0"}`) })

	reply := r.Say("divide it")

	assert.LessOrEqual(t, len(r.Model.Requests()), 3)
	assert.Equal(t, "calculate:failed", steps(reply))
	assert.Contains(t, reply.Text(), "zero")
	assert.Contains(t, reply.Text(), "getting nowhere")
}

func TestAReadThatIsRepeatedEndsOnItsCardHoweverItIsSpelt(t *testing.T) {
	t.Parallel()
	for _, again := range []string{`{"place": "Oslo"}`, `{"place": "Oslo", "when": ""}`, `{"Place": ["Oslo"]}`} {
		t.Run(again, func(t *testing.T) {
			r := scripted(t)
			r.Model.Queue(calls("get_weather", `{"place": "Oslo"}`), calls("get_weather", again), calls("get_weather", again))

			reply := r.Say("look it up")

			assert.Equal(t, agent.Done, reply.Report.Status)
			assert.Contains(t, reply.Text(), "Oslo")
			assert.NotContains(t, reply.Text(), "getting nowhere")
		})
	}
}

func TestAnIdenticalMailIsOfferedAndSentOnce(t *testing.T) {
	r := scripted(t)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer {
		return calls("send_email", mailArgs, "send_email", mailArgs)
	})

	asked := r.Say(mailRequest)
	require.Len(t, asked.Posts, 1)
	r.Tap(asked.Last(), "Send")

	assert.Len(t, r.SMTP.Messages(), 1)
	assert.LessOrEqual(t, len(r.Model.Requests()), 3)
	for _, post := range r.Chat.Shown() {
		assert.Empty(t, post.Buttons, post.Text)
	}
}

func TestTheSameChangeInOtherWordsIsMadeOnce(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(
		calls("set_reminder", `{"when": "5pm", "text": "tea"}`), calls("set_reminder", `{"when": "today 17:00", "text": "tea"}`), says("Enjoy."))

	r.Say("tea at 5pm")

	assert.Len(t, r.Scheduled(), 1)
}

func TestAReadIsMadeAgainOnlyAfterAChange(t *testing.T) {
	r := scripted(t, probe(gives(tools.Result{Card: "the list"})))
	r.Model.Queue(calls("probe", ""), calls("probe", ""), calls("remember", `{"text": "I like tea"}`), calls("probe", ""), says("Here you are."))

	assert.Equal(t, "probe:done remember:done probe:done", steps(r.Say("add it and show the list")))
}

func TestIndependentReadsRunSideBySide(t *testing.T) {
	var begun sync.WaitGroup
	begun.Add(2)
	r := scripted(t, probe(func(context.Context, probeArgs) (tools.Result, error) {
		begun.Done()
		begun.Wait()
		return tools.Result{Card: "found"}, nil
	}))
	r.Model.Queue(calls("probe", `{"n": 1}`, "probe", `{"n": 2}`), says("Both are there."))

	assert.Equal(t, "probe:done probe:done", steps(r.Say("look up both")))
}

func sums(from, count int) fakeollama.Answer {
	var pairs []string
	for n := range count {
		pairs = append(pairs, "calculate", fmt.Sprintf(`{"expression": "%d+1"}`, from+n))
	}
	return calls(pairs...)
}

func TestARunStopsAtTenStepsAndSaysHowFarItGot(t *testing.T) {
	r := scripted(t)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return sums(len(r.Model.Requests()), 1) })

	reply := r.Say("count on for ever")

	assert.Len(t, reply.Report.Steps, 10)
	assert.Contains(t, reply.Text(), "limit of 10 steps")
	assert.Contains(t, reply.Text(), "10 steps finished")
	assert.Contains(t, reply.Text(), "= 11", "the results so far are shown")
	assert.Equal(t, agent.Failed, reply.Report.Status)
}

func TestARunOfExactlyTenStepsIsAnswered(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(sums(1, 10), says("Those are all."))

	reply := r.Say("work these out")

	assert.Equal(t, agent.Done, reply.Report.Status)
	assert.Equal(t, "Those are all.", reply.Last().Text)
}

func TestStepsPastTheLimitAreLeftOutAndThatIsSaidOnce(t *testing.T) {
	r := scripted(t, stagetest.With(func(o *app.Options) { o.Settings.Run.MaxSteps = 2 }))
	r.Model.Queue(calls("calculate", `{"expression": "1+1"}`, "send_email", mailArgs, "calculate", `{"expression": "2+2"}`), says("That is all."))

	asked := r.Say(mailRequest)
	sent := r.Tap(asked.Last(), "Send")

	assert.Contains(t, asked.Text(), "I left out one step")
	assert.NotContains(t, sent.Text(), "I left out")
	assert.Equal(t, "calculate:done send_email:done", steps(sent))
}

func TestARunThatIsOutOfTimeSaysHowFarItGot(t *testing.T) {
	r := scripted(t, stagetest.With(func(o *app.Options) { o.Settings.Run.Timeout = 2 * time.Second }))
	never, _ := held(says("Too late."))
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return calls("calculate", `{"expression": "1+1"}`) })
	r.Say("one and one") // the planner's first use is slow
	r.Model.Queue(calls("calculate", `{"expression": "6*7"}`), never)

	reply := r.Say("six sevens, and then think")

	assert.Contains(t, reply.Text(), "= 42")
	assert.Contains(t, reply.Text(), "I ran out of time, so I stopped. One step finished.")
	assert.Equal(t, agent.Failed, reply.Report.Status)
}

func TestTheWaitForATapDoesNotCountAsRunTime(t *testing.T) {
	r := plain(t)
	card := mailCard(t, r)

	r.Wait(2 * r.Options.Settings.Run.Timeout)

	assert.Equal(t, agent.Done, r.Tap(card, "Send").Report.Status)
}

func TestASlowModelShowsLifeAndThenItsAnswer(t *testing.T) {
	r := scripted(t)
	slow, release := held(says("Here I am."))
	r.Model.Queue(slow)

	r.Post(stage.Direct(stage.Owner, "how are you?"))
	r.Until("typing shows", r.Chat.Typing)
	r.Clock.Advance(150 * time.Second)
	assert.True(t, r.Chat.Typing())
	release()

	r.UntilSaid("Here I am.")
	r.Until("typing ends", func() bool { return !r.Chat.Typing() })
}

func TestStopEndsTheWaitForTheModelAndTheRequestsInLine(t *testing.T) {
	r := scripted(t)
	never, _ := held(calls("remember", `{"text": "I like tea"}`))
	r.Model.Queue(never, says("Hello again."))
	r.Post(stage.Direct(stage.Owner, "think hard"))
	r.Post(stage.Direct(stage.Owner, "and then some more"))
	untilAsked(r, 1)

	assert.Equal(t, "Stopped. Nothing was changed.", r.Say("stop").Text())

	assert.Len(t, r.Model.Requests(), 1)
	assert.Empty(t, facts(r))
	assert.Equal(t, "Hello again.", r.Say("hello").Text())
}

func TestMessagesAreAnsweredInOrderEachWithTheOneBefore(t *testing.T) {
	r := scripted(t)
	slow, release := held(says("First answer."))
	r.Model.Queue(slow, says("Second answer."))
	r.Post(stage.Direct(stage.Owner, "first question"))
	r.Post(stage.Direct(stage.Owner, "second question"))

	release()
	r.Wait(0)

	log := r.Chat.Log()
	require.Len(t, log, 2)
	assert.Equal(t, "First answer.", log[0].Text)
	assert.Contains(t, r.Model.Requests()[1].Text(), "First answer.")
}

func TestAShutdownLeavesARunToGoOnAfterTheRestart(t *testing.T) {
	r := scripted(t)
	never, _ := held(says("Lost."))
	r.Model.Queue(calls("get_weather", `{"place": "Oslo"}`), never, says("It is dry in Oslo."))
	r.Post(stage.Direct(stage.Owner, "how is Oslo?"))
	untilAsked(r, 2)

	assert.Equal(t, "It is dry in Oslo.", r.Restart(0).Text())
	assert.Equal(t, 1, r.Weather.Forecasts("Oslo"), "what was stored is not done again")
}

func TestABrokenToolEndsItsRunAndHoldsUpNothing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		tool stagetest.Option
		want string
	}{
		"it panics":            {probe(func(context.Context, probeArgs) (tools.Result, error) { panic("a secret") }), "“probe” failed"},
		"its data is not JSON": {probe(gives(tools.Result{Data: json.RawMessage("a secret")})), "went wrong inside Nod"},
		"it cannot combine": {probe(gives(tools.Result{Card: "one result", Buttons: []tools.Button{{Label: "More"}}}), func(s *tools.Spec) {
			s.Combine = func(tools.Caller, []tools.Result) tools.Result { panic("a secret") }
		}), "one result"},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t, c.tool)
			r.Model.Queue(calls("probe", `{"n": 1}`, "probe", `{"n": 2}`))
			r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says("Hello.") })

			reply := r.Say("look up both")

			assert.Contains(t, reply.Text(), c.want)
			assert.NotContains(t, reply.Text(), "secret")
			assert.Equal(t, "Hello.", r.Say("hello").Text())
		})
	}
}
