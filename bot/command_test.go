package bot_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/locales"
)

func TestCommandsWorkWithTheModelDown(t *testing.T) {
	t.Parallel()
	for lang, exchanges := range map[locales.Lang][][2]string{
		locales.English: {
			{"/stop", "Nothing is running"}, {"/start", "I'm Nod"}, {"/help", "/remind"}, {"/status", "can't reach Ollama"},
			{"/new", "Starting afresh"}, {"/remind tomorrow 9am call the bank", "09:00.*call the bank"},
			{"/remember I like tea", "Remembered: I like tea"}, {"/undo", "Undone"}, {`/tool calculate {"expression": "6*7"}`, "= 42"},
		},
		locales.Chinese: {
			{"/stop", "没有进行中"}, {"/start", "我是"}, {"/help", `(?s)\p{Han}.*/remind`}, {"/status", `Ollama.*\p{Han}`},
			{"/new", "新对话"}, {"/remind 明早9点 给银行打电话", "已设提醒.*09:00.*给银行打电话"},
			{"/remember我喜欢喝茶", `\p{Han}.*：我喜欢喝茶`}, {"/undo", "已撤销"}, {`/tool calculate {"expression": "6*7"}`, "= 42"},
		},
	} {
		t.Run(string(lang), func(t *testing.T) {
			r := start(t, stagetest.ModelDown, stagetest.With(func(o *app.Options) { o.Settings.Language = lang }))
			for _, exchange := range exchanges {
				reply := r.Say(exchange[0])

				assert.Regexp(t, exchange[1], reply.Text(), exchange[0])
				assert.Equal(t, agent.Done, reply.Report.Status, exchange[0])
			}
			assert.Len(t, r.Scheduled(), 1)
		})
	}
}

func TestEveryListedCommandExistsAndIsDescribedInBothLanguages(t *testing.T) {
	r := start(t)

	for _, name := range bot.Commands(r.App.Tools) {
		assert.NotContains(t, r.Say("/"+name).Text(), "There is no /")
		for _, lang := range locales.All() {
			_, ok := lang.Lookup("command." + name)
			assert.True(t, ok, "%s in %s", name, lang)
		}
	}
	assert.Empty(t, r.Model.Requests())
}

func TestCommandsAreReadAsPeopleTypeThem(t *testing.T) {
	r := start(t)

	for text, want := range map[string]string{
		"/HELP":             "/remind",
		"Help?":             "/remind",
		"状态":                "fake-chat",
		"Start over.":       "Starting afresh",
		"/remind\n5pm\ntea": "17:00",
		"/tool calculate {“expression”: “6*7”}":     "= 42",
		"/tool calculate　{\"expression\": \"6*7\"}": "= 42",
		`/tool calculate{"expression": "6*7"}`:      "= 42",
	} {
		assert.Contains(t, r.Say(text).Text(), want, text)
	}
	assert.Empty(t, r.Model.Requests())
}

func TestWhatOnlyLooksLikeACommandIsAMessage(t *testing.T) {
	r := start(t)

	for _, text := range []string{"/etc/hosts is what?", "stop signs are red", "help me think", "newer", "?"} {
		assert.Equal(t, "I see.", r.Say(text).Text(), text)
	}
}

func TestABadCommandGetsItsCause(t *testing.T) {
	r := start(t)

	for text, want := range map[string]string{
		"/dance":                        "There is no /dance",
		"/tool":                         "Give a tool's name",
		`/tool calculate {"expression"`: "Give a tool's name",
		"/tool teleport {}":             "There is no tool called “teleport”",
		"/tool calculate [1]":           "one JSON object",
		`/tool calculate {"x": 1}`:      "It takes: expression",
		"/remember " + strings.Repeat("tea ", 200): "too long",
	} {
		reply := r.Say(text)

		assert.Contains(t, reply.Text(), want, text)
		assert.Equal(t, agent.Failed, reply.Report.Status, text)
	}
	assert.Empty(t, r.Model.Requests())
}

func TestOnlyTheOwnerCallsToolsDirectly(t *testing.T) {
	r := start(t)

	reply := r.Tell(stage.Direct(stage.Guest, `/tool calculate {"expression": "6*7"}`))

	assert.Equal(t, "Only the owner can use this command.", reply.Text())
	assert.NotContains(t, r.Tell(stage.Direct(stage.Guest, "/help")).Text(), "/tool")
}

func TestNewForgetsTheHistoryAndKeepsReminders(t *testing.T) {
	r := start(t)
	r.Say("/remind 5pm tea")
	r.Say("the lift is broken")
	r.Say("hello")
	assert.Contains(t, lastPrompt(r), "lift")

	r.Say("/new")
	r.Say("hello")

	assert.NotContains(t, lastPrompt(r), "lift")
	assert.Len(t, r.Scheduled(), 1)
}

func TestTheCheckOfAnUnreachableModelGivesItsAddressAndBothDockerCures(t *testing.T) {
	r := start(t, stagetest.ModelDown)

	var all strings.Builder
	for _, finding := range app.Examine(t.Context(), r.Options.Settings) {
		all.WriteString(finding.String())
	}

	for _, want := range []string{r.Model.URL, "host.docker.internal", "OLLAMA_HOST=0.0.0.0"} {
		assert.Contains(t, all.String(), want)
	}
}
