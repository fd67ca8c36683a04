package remember_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/memory"
)

func facts(r *stagetest.Rig) (texts []string) {
	for _, fact := range stagetest.Stored[memory.Fact](r, "fact/") {
		texts = append(texts, fact.Text)
	}
	return texts
}

func city(r *stagetest.Rig) string { return stagetest.Stored[memory.Profile](r, "profile/")[0].City }

// prompt returns all that the model is sent for a message.
func prompt(t *testing.T, r *stagetest.Rig, channel, person, text string) string {
	t.Helper()
	before := len(r.Model.Requests())
	r.Model.Queue(stagetest.Says("Here is an idea."))
	in := stage.Direct(person, text)
	if channel != "" {
		in = stage.InChannel(channel, person, text)
	}
	r.Tell(in)
	require.Greater(t, len(r.Model.Requests()), before)
	return fmt.Sprint(r.Model.Requests()[before:])
}

func TestTheCityAndOtherFactsShareOneReceiptAndOneUndo(t *testing.T) {
	r := stagetest.New(t)
	r.Say("/start")
	reply := r.Say("北京。对了我海鲜过敏 不吃香菜")
	assert.Contains(t, reply.Last().Text, "北京")
	assert.Contains(t, reply.Last().Text, "我海鲜过敏；不吃香菜")
	assert.Equal(t, []string{"撤销"}, reply.Last().Labels())
	assert.ElementsMatch(t, []string{"我住在北京", "我海鲜过敏", "不吃香菜"}, facts(r))
	assert.Zero(t, reply.Report.ModelCalls)
	r.Tap(reply.Last(), "撤销")
	assert.Empty(t, facts(r))
}

func TestAPersonsFactsReachNobodyElse(t *testing.T) {
	r := stagetest.New(t, stagetest.OpenPlanner)
	r.Say("/remember I'm job hunting")
	assert.NotContains(t, prompt(t, r, "", stage.Guest, "any job plans?"), "hunting")
	assert.NotContains(t, prompt(t, r, "team", stage.Owner, "any job plans?"), "hunting")
	assert.NotContains(t, r.Tell(stage.InChannel("team", stage.Owner, "/memory")).Text(), "hunting")
	assert.Contains(t, prompt(t, r, "", stage.Owner, "any job plans?"), "hunting")
}

func TestAChannelsFactComesWithWhoSaidIt(t *testing.T) {
	r := stagetest.New(t)
	reply := r.Tell(stage.InChannel("team", stage.Guest, "记一下 周五不发版"))
	assert.Contains(t, reply.Text(), "大家都能看到")
	assert.Equal(t, []string{"撤销"}, reply.Last().Labels())
	assert.Regexp(t, `(?i)ben: 周五不发版`, r.Tell(stage.InChannel("team", stage.Owner, "/memory")).Text())
	assert.NotContains(t, r.Tell(stage.Direct(stage.Guest, "/memory")).Text(), "发版")
}

func TestAMoveReplacesTheCityAndARelativesStaysTheirs(t *testing.T) {
	r := stagetest.New(t)
	for _, text := range []string{"I live in Paris", "I moved to London", "my sister lives in York"} {
		r.Say(text)
	}
	assert.ElementsMatch(t, []string{"I live in London", "my sister lives in York"}, facts(r))
	assert.Contains(t, r.Say("weather?").Text(), "London")
	assert.Contains(t, r.Say("/memory export").Last().Files[0].Name, "memory")
	for _, text := range []string{"I'm at the market", "我在菜市场", "I'm in Paris"} {
		r.Model.Queue(stagetest.Says("Enjoy."), stagetest.Says("Enjoy."))
		r.Say(text)
		assert.Contains(t, city(r), "London", text)
	}
	r.Say("/forget London")
	assert.Empty(t, city(r))
}

func TestTriviaAndRepeatsMakeOneMemory(t *testing.T) {
	r := stagetest.New(t)
	for _, text := range []string{"thanks", "I'm on the bus", "what if I went vegan", "remind me in 2 hours to say I hate olives"} {
		r.Model.Queue(stagetest.Says("All right."))
		r.Say(text)
	}
	assert.Equal(t, []string{"Undo"}, r.Say("I hate coriander").Last().Labels())
	assert.Contains(t, r.Say("I hate coriander").Text(), "already")
	assert.Contains(t, r.Say("I really can't stand coriander!").Text(), "already")
	assert.Equal(t, []string{"I hate coriander"}, facts(r))

	reply := r.Say("actually mum's the one who hates coriander not me")
	assert.Equal(t, []string{"mum hates coriander"}, facts(r))
	r.Tap(reply.Last(), "Undo")
	assert.Equal(t, []string{"I hate coriander"}, facts(r))
}

func TestAFactIsPickedUpBesideARequest(t *testing.T) {
	r := stagetest.New(t)
	reply := r.Say("I'm vegan now, remind me in 2 hours to buy tofu")
	assert.Equal(t, []string{"I'm vegan now"}, facts(r))
	assert.Len(t, r.Scheduled(), 1)
	assert.Zero(t, reply.Report.ModelCalls)
}

func TestAnAllergyIsFoundAndAtHandAmongManyFacts(t *testing.T) {
	r := stagetest.New(t, stagetest.OpenPlanner)
	r.Say("/remember 我对海鲜过敏")
	var lines []string
	for i := range 200 {
		lines = append(lines, fmt.Sprintf("shelf %d", i))
	}
	r.Say("/remember " + strings.Join(lines, "\n"))
	require.Len(t, facts(r), 201)
	assert.Contains(t, r.Say("/memory 海鲜").Text(), "1. 我对海鲜过敏")
	r.Say("/new")
	assert.Contains(t, prompt(t, r, "", stage.Owner, "where should I eat?"), "我对海鲜过敏")
}

func TestAFactWithAnEndExpires(t *testing.T) {
	r := stagetest.New(t)
	assert.Contains(t, r.Say("/remember I'm on leave until Friday").Text(), "12 Mar")
	r.Wait(4 * 24 * time.Hour)
	assert.Contains(t, r.Say("/memory").Text(), "on leave")
	r.Wait(24 * time.Hour)
	assert.NotContains(t, r.Say("/memory").Text(), "on leave")
}

func TestFactsAreListedAndForgotten(t *testing.T) {
	r := stagetest.New(t)
	for _, text := range []string{"the rent goes to Zhang", "my bike is green", "my locker code is 4471", "my locker code is 9000"} {
		r.Say("/remember " + text)
		r.Wait(time.Minute)
	}
	list := r.Say("what do u know about me").Last()
	assert.Contains(t, list.Text, "1. my locker code is 9000 (2027-03-08)")
	assert.NotContains(t, list.Text, "4471")
	assert.Contains(t, r.Say("forget the rent thing").Text(), "Forgotten: the rent goes to Zhang")
	r.Tap(list, "Forget 1")
	assert.Equal(t, []string{"my bike is green"}, facts(r))
	assert.Contains(t, r.Say("/forget the piano").Text(), "nothing about")

	card := r.Say("forget everything").Last()
	assert.Len(t, facts(r), 1)
	r.Tap(card, "Forget")
	assert.Empty(t, facts(r))
}

func TestAFactIsNotTakenForTheAnswerToTheCityQuestion(t *testing.T) {
	for _, fact := range []string{"I can't bear anchovies", "我喝不了牛奶"} {
		r := stagetest.New(t)
		r.Say("/start")
		assert.Len(t, r.Say(fact).Report.Steps, 1)
		assert.Equal(t, []string{fact}, facts(r))
	}
}

func TestAForgottenFactLeavesThePrompt(t *testing.T) {
	r := stagetest.New(t)
	r.Say("I love kayaking")
	assert.Contains(t, prompt(t, r, "", stage.Owner, "tell me a joke"), "kayaking")
	r.Say("/forget kayaking")
	assert.NotContains(t, prompt(t, r, "", stage.Owner, "tell me a joke"), "kayaking")
}

func TestAQuestionInAFactsOwnWordsIsAnsweredFromIt(t *testing.T) {
	r := stagetest.New(t, stagetest.ModelDown)
	for _, fact := range []string{"my wifi password is tulip882", "I parked on level 3", "my sister's birthday is 14 May", "我车停在B3", "护照放在书房抽屉", "I love jazz"} {
		r.Say("/remember " + fact)
	}
	for question, want := range map[string]string{
		"whats the wifi password": "tulip882", "where did i park": "level 3", "when's my sisters bday again": "14 May", "我车停哪了": "B3", "护照在哪": "抽屉",
	} {
		assert.Contains(t, r.Say(question).Text(), want, question)
	}
	for _, other := range []string{"what is jazz", "how do I change my wifi password?", "护照在哪办"} {
		assert.NotContains(t, r.Say(other).Text(), "2027-03-08", other)
	}
}
