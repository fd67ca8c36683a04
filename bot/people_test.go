package bot_test

import (
	"context"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/locales"
)

func allow(r *stagetest.Rig, people ...string) {
	r.Options.Allow = map[string][]string{stage.Platform: people}
	r.Restart(0)
}

func TestAStrangerIsToldTheirIDAndThatTheOwnerIsAsked(t *testing.T) {
	r := start(t)
	const told = "I have asked my owner to let you in. Your id is eve."
	r.Say("/new")
	for text, want := range map[string]string{"hello": told, "/people": told, "/link": told, "/remind 5pm tea": told, "你好": "我已经请主人批准你使用。你的 id 是 eve。"} {
		in := stage.Direct("eve", text)
		in.Files = []bot.File{{Name: "a.csv", Open: func(context.Context) (io.ReadCloser, error) {
			t.Error("a stranger's file was opened")
			return nil, io.EOF
		}}}

		assert.Equal(t, bot.Receipt{Notice: want}, r.Tell(in).Receipt)
	}

	assert.Len(t, r.Chat.Log(), 2, "the owner is asked once")
	assert.Empty(t, r.Model.Requests())
	assert.NotRegexp(t, "hello|5pm|你好", everything(t, r))
}

func TestAnEmptyAllowListLetsNobodyIn(t *testing.T) {
	r := start(t)
	allow(r)

	assert.Equal(t, "Your id is ann.", r.Say("/help").Notice)
}

func TestAFloodFromStrangersGoesUnansweredAndHindersNobody(t *testing.T) {
	r := start(t)
	unanswered := 0
	for range 200 {
		if r.Post(stage.Direct("eve", "hello")).Notice == "" {
			unanswered++
		}
	}

	assert.Greater(t, unanswered, 150)
	assert.Equal(t, "I see.", r.Say("hello").Last().Text)
}

func TestSomeoneWhoIsNoLongerAllowedGetsNoReminders(t *testing.T) {
	r := start(t)
	r.Tell(stage.Direct(stage.Guest, "/remind 5pm tea"))

	allow(r, stage.Owner)

	assert.Empty(t, r.Wait(24*time.Hour).Posts)
}

func TestAPersonsMemoriesReachNoOtherPrompt(t *testing.T) {
	r := start(t)
	r.Say("/remember I am job hunting")
	const request = "any news on the hunting?"

	r.Tell(stage.InChannel("team", stage.Owner, request))
	assert.NotContains(t, lastPrompt(r), "job")
	allow(r, stage.Guest, stage.Owner) // the first is the owner, but does not become the same person
	r.Tell(stage.Direct(stage.Guest, request))
	assert.NotContains(t, lastPrompt(r), "job")
	r.Say(request)
	assert.Contains(t, lastPrompt(r), "I am job hunting")
}

func TestTheLanguageIsTheOneThatAPersonLastWroteIn(t *testing.T) {
	r := start(t)
	fresh := func(person string) string { return r.Tell(stage.Direct(person, "/new")).Text() }

	r.Say("/remember 我喜欢喝茶")
	r.Say(`/tool calculate {"expression": "6*7"}`)
	r.Restart(0)
	assert.Equal(t, locales.Chinese.T("run.new"), fresh(stage.Owner))
	assert.Equal(t, locales.English.T("run.new"), fresh(stage.Guest))

	r.Say("/remember I like tea")
	assert.Equal(t, locales.English.T("run.new"), fresh(stage.Owner))
}

func TestThePlatformsHintsServeUntilAPersonSaysOtherwise(t *testing.T) {
	r := start(t)
	in := stage.Direct(stage.Owner, "/status")
	in.Sender.Language, in.Sender.Zone = locales.Chinese, "Europe/Berlin"

	assert.Regexp(t, `\p{Han}.*03:0\d.*Europe/Berlin`, r.Tell(in).Text())
	r.Say(`/tool set_home {"place": "Tokyo"}`)
	assert.Regexp(t, `11:0\d.*Asia/Tokyo`, r.Say("/status").Text())
}
