package bot_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// start starts a parallel test of a bot whose model is asked about every message that is not a command.
func start(t *testing.T, options ...stagetest.Option) *stagetest.Rig {
	t.Helper()
	t.Parallel()
	r := stagetest.New(t, append([]stagetest.Option{stagetest.OpenPlanner}, options...)...)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return stagetest.Says("I see.") })
	return r
}

func guided(r *stagetest.Rig) { r.Options.Settings.Model.Planner = "guided" }

func lastPrompt(r *stagetest.Rig) string {
	requests := r.Model.Requests()
	return requests[len(requests)-1].Text()
}

func TestAMessageThatIsDeliveredAgainIsDropped(t *testing.T) {
	r := start(t)
	in := stage.InChannel("team", stage.Owner, "/remind 5pm stand-up")
	var deliveries sync.WaitGroup

	for range 2 {
		deliveries.Go(func() {
			_, err := r.Send(t.Context(), in)
			assert.NoError(t, err)
		})
	}
	deliveries.Wait()
	r.Tell(in)
	r.Restart(time.Minute)
	r.Tell(in)

	assert.Len(t, r.Chat.Log(), 1)
	assert.Len(t, r.Scheduled(), 1)
}

func TestACommandThatIsDeliveredAgainDoesNotActAgain(t *testing.T) {
	r := start(t)
	r.Say("/remind 5pm tea")
	r.Say("/remind 6pm dinner")
	undo := stage.Direct(stage.Owner, "/undo")

	r.Tell(undo)

	assert.Empty(t, r.Tell(undo).Posts)
	assert.Len(t, r.Scheduled(), 1)
}

func TestTheSameIDInAnotherChatIsAnotherMessage(t *testing.T) {
	r := start(t)
	first, second := stage.Direct(stage.Owner, "hello"), stage.Direct(stage.Guest, "hello")
	second.ID = first.ID

	r.Tell(first)

	assert.Equal(t, stage.Guest, r.Tell(second).Last().To.Chat)
}

func TestAReplyCarriesTheQuotedMessageToTheModel(t *testing.T) {
	r := start(t)
	in := stage.Direct(stage.Owner, "what does this mean?")
	in.Quote = &bot.Quote{ID: "theirs", Text: "disk 91% on build-2"}

	r.Tell(in)

	assert.Contains(t, lastPrompt(r), "disk 91% on build-2")
}

func TestAQuoteOfNodsOwnNeedsNoTextFromThePlatform(t *testing.T) {
	r := start(t)
	in := r.Say(`/tool calculate {"expression": "6*7"}`).Last().Reply(stage.Owner, "is that a lot?")
	in.Quote.Text = ""

	r.Tell(in)

	assert.Contains(t, lastPrompt(r), "= 42")
}

func TestAReplyToAReminderSnoozesThatOneHoweverLongAgo(t *testing.T) {
	r := start(t, guided, stagetest.ModelDown)
	r.Say("/remind in 5 min water the plants")
	fired := r.Wait(3 * time.Hour).Last()
	for range 10 {
		r.Say("/remind next week call the bank")
	}

	r.Tell(fired.Reply(stage.Owner, "again in 1h"))

	assert.Equal(t, "⏰ water the plants", r.Wait(61*time.Minute).Text())
}

func TestAForwardedMessageIsNeverARequest(t *testing.T) {
	r := start(t)

	for _, text := range []string{"/remind 5pm pay up", "remind me at 5pm to pay up", "请提醒我付款"} {
		in := stage.Direct(stage.Owner, text)
		in.Forwarded = true
		assert.Contains(t, r.Tell(in).Text(), "Reply to that message")
	}

	assert.Empty(t, r.Scheduled())
	assert.Empty(t, r.Model.Requests())
}

func TestAnEmptyOrOverlongMessageIsAnsweredWithoutTheModel(t *testing.T) {
	r := start(t)

	assert.Contains(t, r.Say(" \n").Text(), "I can only read text")
	long := r.Say(strings.Repeat("a", 20001))

	assert.Contains(t, long.Text(), "20001 characters, and I can take 20000")
	assert.Equal(t, agent.Failed, long.Report.Status)
	assert.Empty(t, r.Model.Requests())
}

func TestAFullQueueRefusesMoreAndStopEmptiesIt(t *testing.T) {
	r := start(t)
	r.Model.Queue(fakeollama.Answer{Block: make(chan struct{})})
	for range 51 {
		r.Post(stage.Direct(stage.Owner, "and another thing"))
	}
	r.UntilSaid("50 requests are waiting")
	r.Until("the model is asked", func() bool { return len(r.Model.Requests()) > 0 })

	r.Say("/stop")

	require.Len(t, r.Chat.Log(), 2)
	assert.Equal(t, "I see.", r.Say("hello").Text())
}

func TestAnAnswerGoesToItsThreadAndThreadsKeepTheirOwnHistory(t *testing.T) {
	r := start(t)
	inThread := func(thread, text string) bot.Incoming {
		in := stage.InChannel("team:1", stage.Owner, text)
		in.From.Thread, in.From.ReplyTo = thread, in.ID
		return in
	}
	first := inThread("7", "the lift is broken")

	assert.Equal(t, first.From, r.Tell(first).Last().To)
	r.Tell(inThread("77", "hello"))
	assert.NotContains(t, lastPrompt(r), "lift")
	r.Tell(inThread("7", "hello"))
	assert.Contains(t, lastPrompt(r), "lift")
}
