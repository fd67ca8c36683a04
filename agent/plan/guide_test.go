package plan_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/stage/stagetest"
)

// called writes each step as "tool value …", with the values of the given arguments.
func called(t *testing.T, report agent.Report, names ...string) []string {
	t.Helper()
	var lines []string
	for _, step := range report.Steps {
		var args map[string]any
		require.NoError(t, json.Unmarshal(step.Args, &args))
		line := []string{step.Tool}
		for _, name := range names {
			if value, ok := args[name].(string); ok {
				line = append(line, value)
			}
		}
		lines = append(lines, strings.Join(line, " "))
	}
	return lines
}

func TestCodeFillsPlainRequestsWithNoModel(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	for message, want := range map[string][]string{
		"please remind me at 5 to fetch the dry cleaning, thanks": {"set_reminder fetch the dry cleaning"},
		"remind me in 1 min to remind Sam about rent":             {"set_reminder remind Sam about rent"},
		"wake me up at 7:15":                                               {"set_reminder wake up"},
		"周四上午十点面试，记得提醒我":                                                   {"set_reminder 面试"},
		"what's the weather in Oslo and Lisbon":                            {"get_weather Oslo", "get_weather Lisbon"},
		"will it be windy down in Glasgow tomorrow?":                       {"get_weather Glasgow"},
		"明天上海跟北京天气如何，哪边更暖和":                                                {"get_weather 上海", "get_weather 北京"},
		"send a short email to jo@example.org: the van is booked":          {"send_email the van is booked the van is booked"},
		`email jo@example.org with subject "Van" and body "Is it booked?"`: {"send_email Van Is it booked?"},
		"给 jo@example.org 发个邮件 主题用车 内容车订好了":                                {"send_email 用车 车订好了"},
		"写个邮件给jo@example.org，告诉她车订好了":                                      {"send_email 车订好了 车订好了"},
		"weather in Berlin, and remind me at 8pm to charge my phone":       {"get_weather Berlin", "set_reminder charge my phone"},
	} {
		r.Say("/new")
		reply := r.Say(message)
		assert.Equal(t, want, called(t, reply.Report, "place", "text", "subject", "body"), "%s → %s", message, reply.Text())
	}
}

func TestAFollowUpChangesOnlyWhatItNames(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	r.Say("weather in Oslo on Thursday")
	assert.Contains(t, r.Say("how about Berlin").Text(), "Berlin, Germany · Thu 11 Mar")
	assert.Contains(t, r.Say("and Friday?").Text(), "Berlin, Germany · Fri 12 Mar")

	r.Say("email jo@example.org that the van is booked")
	card := r.Say("wrong address, use al@example.org").Last().Text
	assert.Contains(t, card, "To: al@example.org")
	assert.Contains(t, card, "the van is booked")
}

func TestTheModelMayOnlyCopyAName(t *testing.T) {
	r := stagetest.New(t)
	r.Model.Queue(stagetest.Says(`[{"place":"Paris"}]`), stagetest.Says(`[{"place":"lisbon"}]`))

	reply := r.Say("any idea whether it will rain in lisbon at all tomorrow")

	assert.Equal(t, []string{"get_weather Lisbon"}, called(t, reply.Report, "place"))
	require.Len(t, r.Model.Requests(), 2)
	assert.Contains(t, string(r.Model.Requests()[0].Format), `"enum":["lisbon"]`)
}

func TestADescribedMailIsWrittenByTheModel(t *testing.T) {
	r := stagetest.New(t)
	r.Model.Queue(stagetest.Says(`[{"body":"Is the hall free in May?"}]`))

	card := r.Say("email jo@example.org to ask whether the hall is free in May").Last().Text

	assert.Contains(t, card, "Is the hall free in May?")
	assert.NotContains(t, string(r.Model.Requests()[0].Format), "subject", "a small model fills any field that it is offered")
}

func TestTalkNeverPassesOffAnInventedCard(t *testing.T) {
	r := stagetest.New(t)
	card := r.Say("weather in Oslo tomorrow").Text()
	fake := stagetest.Says(strings.NewReplacer("Oslo", "Narnia", "18", "47").Replace(card))
	r.Model.Queue(fake, fake)

	reply := r.Say("tell me a fun fact")

	assert.NotContains(t, reply.Text(), "47")
	assert.Equal(t, agent.Failed, reply.Report.Status)
}

func TestAnAllergyIsRepeatedWhereFoodComesUp(t *testing.T) {
	r := stagetest.New(t)
	r.Say("/remember I'm allergic to walnuts")
	r.Model.Queue(stagetest.Says("Try a Waldorf salad."), stagetest.Says("Lima."))

	assert.Contains(t, r.Say("any ideas for lunch").Text(), "allergic to walnuts")
	assert.Contains(t, r.Model.Requests()[0].Text(), "allergic to walnuts")
	assert.Equal(t, "Lima.", r.Say("what's the capital of Peru").Text())
}

func TestALeadTimeAndThatDayAreWorkedOut(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	assert.Contains(t, r.Say("明天下午3点开会 提前15分钟提醒我").Text(), "14:45，一次：开会")
	assert.Contains(t, r.Say("dentist tomorrow at 3pm, remind me 30 min before").Text(), "14:30, once: dentist")
	assert.Regexp(t, `上海.*周六 3/13`, r.Say("周六上午提醒我取车，顺便看看那天上海的天气").Text())
}

func TestARewritingMayNotChangeADay(t *testing.T) {
	r := stagetest.New(t)
	card := r.Say("email jo@example.org that I'll send it by Thursday").Last()
	r.Model.Queue(stagetest.Says(`[{"body":"I will gladly send it by Friday."}]`))

	assert.Contains(t, r.Say("make it more polite").Text(), "the text stands")
	assert.Contains(t, r.Now(card).Labels(), "Send")
}
