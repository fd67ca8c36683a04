package agent_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/locales"
)

const printedCall = `{"name":"get_weather","arguments":{"place":"Oslo"}}`

func TestACallPrintedAsTextIsRunAndNotShown(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"tagged": "<tool_call>" + printedCall + "</tool_call>",
		"bare":   printedCall,
		"fenced": "Let me look.\n```json\n" + printedCall + "\n```",
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t)
			r.Model.Queue(says(text), says("It is dry in Oslo."))

			assert.Equal(t, "It is dry in Oslo.", r.Say("how is Oslo today?").Text())
			assert.Equal(t, 1, r.Weather.Forecasts("Oslo"))
		})
	}
}

func TestAPrintedCallWithWrongNamesIsTriedAgain(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(says(`<tool_call>{"name":"weather","arguments":{"city":"Oslo"}}</tool_call>`), says(printedCall), says("It is dry in Oslo."))

	assert.Equal(t, "It is dry in Oslo.", r.Say("how is Oslo today?").Text())
	assert.Equal(t, 1, r.Weather.Forecasts("Oslo"))
}

func TestAPrintedCallStillNeedsItsTap(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(says(`<tool_call>{"name":"send_email","arguments":` + mailArgs + `}</tool_call>`))

	reply := r.Say(mailRequest)

	assert.Equal(t, []string{"Send", "Edit", "Allow for an hour", "Always, for this recipient", "Cancel"}, reply.Last().Labels())
	assert.NotContains(t, reply.Text(), "{")
	assert.Empty(t, r.SMTP.Messages())
}

func TestAnExampleThatWasAskedForIsShownAndNotRun(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(says("```json\n" + printedCall + "\n```"))

	assert.Contains(t, r.Say("show me an example of a tool call in JSON").Text(), printedCall)
	assert.Zero(t, r.Weather.Forecasts("Oslo"))
}

func TestReasoningNeverReachesTheChat(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]fakeollama.Answer{
		"in tags":       says("<think>They greet me.</think>Hello there."),
		"no start tag":  says("They greet me.</think>Hello there."),
		"set apart":     {Thinking: "They greet me.", Content: "Hello there."},
		"never closed":  says("<think>They greet me."),
		"nothing else":  {Thinking: "They greet me.", DoneReason: "length"},
		"an empty text": {},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t)
			r.Model.Queue(answer, says("Hello there."))

			assert.Equal(t, "Hello there.", r.Say("hello").Text())
		})
	}
}

func TestAModelThatGivesNothingUsableIsReported(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{"empty": "", "blank": " \n", "a broken call": `<tool_call>{"name":"get_weather","argum`, "JSON": `{"answer": "hi"}`} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t)
			r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says(text) })

			reply := r.Say("hello")

			assert.Equal(t, locales.English.T("plan.no_answer"), reply.Text())
			assert.Equal(t, agent.Failed, reply.Report.Status)
		})
	}
}

func TestAClaimWithoutACallIsNeverShown(t *testing.T) {
	t.Parallel()
	const request, claim = "8点提醒我吃药", "好的，已设置"
	t.Run("the retry sets it", func(t *testing.T) {
		r := scripted(t)
		r.Model.Queue(says(claim), calls("set_reminder", `{"when": "8点", "text": "吃药"}`), says(claim))

		reply := r.Say(request)

		assert.Len(t, r.Scheduled(), 1)
		assert.Contains(t, reply.Text(), "已设提醒")
		assert.NotContains(t, reply.Text(), claim)
	})
	t.Run("nothing is set, and that is said", func(t *testing.T) {
		r := scripted(t)
		r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says(claim) })

		assert.Equal(t, locales.Chinese.T("plan.not_done"), r.Say(request).Text())
		assert.Empty(t, r.Scheduled())
	})
}

func TestAReceiptIsShownWhateverTheModelDoesNext(t *testing.T) {
	t.Parallel()
	for name, next := range map[string]fakeollama.Answer{
		"it only reasons": {Thinking: "Let me see.", DoneReason: "length"},
		"it fails":        {Status: 500, Error: "the runner has stopped"},
	} {
		t.Run(name, func(t *testing.T) {
			r := scripted(t)
			r.Model.Queue(calls("set_reminder", `{"when": "5pm", "text": "dentist"}`))
			r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return next })

			reply := r.Say("dentist at 5pm")

			require.NotEmpty(t, reply.Posts)
			assert.Regexp(t, `^Reminder set. .*17:00.*dentist$`, reply.Posts[0].Text)
			assert.NotContains(t, reply.Text(), "Let me see")
			assert.Len(t, r.Scheduled(), 1)
			requests := r.Model.Requests()
			require.Len(t, requests, 3, "one retry")
			assert.NotEqual(t, new(true), requests[2].Think)
		})
	}
}

func TestAnUnreachableModelIsNamedWithItsAddress(t *testing.T) {
	r := scripted(t, stagetest.ModelDown)

	for text, lang := range map[string]locales.Lang{"tell me a joke": locales.English, "讲个笑话": locales.Chinese} {
		reply := r.Say(text)

		assert.Contains(t, reply.Text(), lang.T("model.unreachable", "URL", r.Model.URL))
		assert.Equal(t, agent.Failed, reply.Report.Status)
	}
}
