package bot_test

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// second is another platform beside the stage's.
type second struct {
	*stage.Chat
	r *stagetest.Rig
	t *testing.T
}

func (second) Platform() string { return "second" }

func twoPlatforms(t *testing.T, allowed ...string) (*stagetest.Rig, second) {
	s := second{Chat: &stage.Chat{}, t: t}
	s.r = start(t, func(r *stagetest.Rig) {
		r.Options.Adapters, r.Options.Allow["second"] = append(r.Options.Adapters, s), allowed
	})
	return s.r, s
}

// tell returns the notice, or else the latest post.
func (s second) tell(in bot.Incoming) stage.Post {
	receipt, err := s.r.App.Bot.Accept(s.t.Context(), "second", in)
	require.NoError(s.t, err)
	if receipt.Notice != "" {
		return stage.Post{Outgoing: bot.Outgoing{Text: receipt.Notice}}
	}
	return s.last(in.From.Chat)
}

func (s second) last(chat string) stage.Post {
	require.NoError(s.t, s.r.App.Bot.Settle(s.t.Context(), "second", bot.Address{Chat: chat}))
	s.r.Wait(0)
	log := s.Log()
	return log[len(log)-1]
}

func (s second) say(id, text string) stage.Post { return s.tell(stage.Direct(id, text)) }

func linkCode(r *stagetest.Rig, id string) string {
	return regexp.MustCompile(`[A-Z2-7]{10}`).FindString(r.Tell(stage.Direct(id, "/link")).Text())
}

// ask sends a code and says yes, and returns what the other account is then asked.
func (s second) ask(id, code string) stage.Post {
	s.tell(s.r.TapOf(id, s.say(id, "/link "+code), "Link"))
	log := s.r.Chat.Log()
	return log[len(log)-1]
}

func (s second) link(host, guest string) {
	s.r.Tell(s.r.TapOf(host, s.ask(guest, linkCode(s.r, host)), "Link"))
	require.Contains(s.t, s.last(guest).Text, "Linked.")
}

func withFile(id, name, content string) bot.Incoming {
	in := stage.Direct(id, "")
	in.Files = []bot.File{{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}}
	return in
}

func TestLinkedAccountsShareAllThatEitherHadStored(t *testing.T) {
	r, s := twoPlatforms(t, "boss", "bo")
	ben := func(text string) string { return r.Tell(stage.Direct(stage.Guest, text)).Text() }
	ben("/remember I like tea")
	r.Tell(withFile(stage.Guest, "notes.txt", "mine"))
	s.say("bo", "/remember I keep bees")
	s.say("bo", "/remind 5pm hives")
	s.tell(withFile("bo", "notes.txt", "theirs"))
	latest := s.say("bo", "/remember I play the oboe")

	s.link(stage.Guest, "bo")

	assert.NotRegexp(t, `(?m)^[a-z]+/second:bo[/ ][^"]|"(person|owner|by)":"second:bo"`, everything(t, r))
	s.tell(r.TapOf("bo", latest, "Undo"))
	for _, memory := range []string{ben("/memory"), s.say("bo", "/memory").Text} {
		assert.Contains(t, memory, "bees")
		assert.Contains(t, memory, "tea")
		assert.NotContains(t, memory, "oboe")
	}
	assert.Contains(t, ben("/files"), "notes (1).txt")
	assert.Contains(t, ben("/reminders"), "hives")
	assert.Empty(t, r.Wait(7*time.Hour+time.Second).Posts)
	assert.Equal(t, "⏰ hives", s.last("bo").Text)
	assert.Contains(t, s.say("bo", "/people").Text, "Only the owner")
}

func TestNothingIsSharedUntilBothSidesSayYes(t *testing.T) {
	r, s := twoPlatforms(t)
	r.Say("/remember I keep bees")
	code := linkCode(r, stage.Owner)
	question := s.ask("eve", code)
	assert.Contains(t, question.Text, "“Eve” (second eve)")
	assert.Contains(t, question.Text, "also be my owner")

	assert.Contains(t, s.say("mal", "/link "+code).Text, "wrong, used or expired")
	s.tell(r.TapOf("eve", question, "Link"))
	assert.Contains(t, s.say("eve", "/memory").Text, "Your id is eve.")
	r.Tap(question, "Cancel")
	assert.Contains(t, s.last("eve").Text, "said no")

	late := s.ask("eve", linkCode(r, stage.Owner))
	code = linkCode(r, stage.Owner)
	r.Wait(11 * time.Minute)
	assert.Contains(t, r.Tap(late, "Link").Text(), "expired")
	assert.Contains(t, s.say("eve", "/link "+code).Text, "wrong, used or expired")
	assert.Contains(t, r.Tell(stage.Direct(stage.Guest, linkCode(r, stage.Owner))).Text(), "other platform")
	assert.NotContains(t, everything(t, r), code)
	assert.Empty(t, r.Model.Requests())
}

func TestAnAccountThatJoinedByALinkLastsAsLongAsTheLink(t *testing.T) {
	r, s := twoPlatforms(t)
	s.link(stage.Owner, "an")
	assert.Contains(t, s.say("an", "/people").Text, "(stage ann, second an) · you")
	s.say("an", "/remind 5pm tea")

	r.Tap(r.Tap(r.Say("/link").Last(), "Unlink").Last(), "Unlink")

	assert.Contains(t, s.say("an", "/reminders").Text, "Your id is an.")
	assert.Contains(t, r.Wait(7*time.Hour+time.Second).Text(), "⏰ tea")

	s.link(stage.Guest, "bo")
	r.Options.Allow[stage.Platform] = []string{stage.Owner}
	r.Restart(0)
	assert.Contains(t, s.say("bo", "/memory").Text, "Your id is bo.")
	assert.Contains(t, s.say("bo", "/link "+linkCode(r, stage.Owner)).Text, "wrong, used or expired")
}

func TestTheOwnersRecordsStayTheOwnersWhicheverSideUnlinks(t *testing.T) {
	r, s := twoPlatforms(t, "boss")
	r.Options.Allow[stage.Platform] = []string{"nobody"}
	r.Restart(0)
	s.say("boss", "/remember I keep bees")
	code := regexp.MustCompile(`[A-Z2-7]{10}`).FindString(s.say("boss", "/link").Text)
	r.Tap(r.Say(code).Last(), "Link")
	s.tell(r.TapOf("boss", s.last("boss"), "Link"))
	assert.Contains(t, r.Say("/memory").Text(), "bees")

	r.Tap(r.Tap(r.Say("/link").Last(), "Unlink").Last(), "Unlink")

	assert.Empty(t, r.Say("/memory").Run)
	assert.Contains(t, s.say("boss", "/memory").Text, "bees")
}

func TestTheOwnerWhoSendsAnothersCodeKeepsTheRecordsAndIsWarned(t *testing.T) {
	r, s := twoPlatforms(t, "boss")
	s.say("boss", "/remember I keep bees")
	question := s.say("boss", "/link "+linkCode(r, stage.Guest))
	assert.Contains(t, question.Text, "also be my owner")
	s.tell(r.TapOf("boss", question, "Link"))
	log := r.Chat.Log()
	r.Tell(r.TapOf(stage.Guest, log[len(log)-1], "Link"))
	assert.Contains(t, r.Tell(stage.Direct(stage.Guest, "/people")).Text(), "· you")

	s.tell(r.TapOf("boss", s.tell(r.TapOf("boss", s.say("boss", "/link"), "Unlink")), "Unlink"))

	assert.Contains(t, s.say("boss", "/memory").Text, "bees")
	assert.NotContains(t, r.Tell(stage.Direct(stage.Guest, "/memory")).Text(), "bees")
	assert.Contains(t, r.Tell(stage.Direct(stage.Guest, "/people")).Text(), "Only the owner")
}
