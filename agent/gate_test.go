package agent_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakesmtp"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/locales"
)

// assertSettled checks that a card shows an outcome in the place of its question.
func assertSettled(t *testing.T, card stage.Post, outcome string, buttons ...string) {
	t.Helper()
	assert.True(t, strings.HasPrefix(card.Text, outcome), "%q should start with %q", card.Text, outcome)
	assert.NotContains(t, card.Text, question)
	assert.Equal(t, buttons, card.Labels())
}

func TestNothingIsSentBeforeTheTapAndThenWhatTheCardShowed(t *testing.T) {
	r := plain(t)

	asked := r.Say(mailCommand)
	assert.Equal(t, question+"\nFrom: ann@example.com\nTo: kim@example.org\nSubject: Report\n\nThe report is ready.", asked.Text())
	assert.Equal(t, agent.Waiting, asked.Report.Status)
	assert.Empty(t, r.SMTP.Messages())

	assert.Equal(t, agent.Done, r.Tap(asked.Last(), "Send").Report.Status)
	require.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, "The report is ready.", r.SMTP.Messages()[0].Body)
	require.Len(t, r.Chat.Shown(), 1)
	assertSettled(t, r.Now(asked.Last()), "Sent to kim@example.org")
}

func TestOnlyTheAskerDecides(t *testing.T) {
	r := plain(t)
	card := r.Tell(stage.InChannel("team", stage.Owner, mailCommand)).Last()

	for _, label := range card.Labels() {
		reply := r.Tell(r.TapOf(stage.Guest, card, label))
		assert.Equal(t, "Only Ann can decide this.", reply.Notice)
		assert.Empty(t, reply.Posts)
		assert.Equal(t, "Your id is eve.", r.Tell(r.TapOf("eve", card, label)).Notice)
	}
	assert.Contains(t, r.Tell(stage.InChannel("team", stage.Guest, "/stop")).Text(), "Nothing is running")
	assert.Empty(t, r.SMTP.Messages())

	assert.Contains(t, r.Tap(card, "Send").Text(), "Confirmed by Ann.")
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestManyTapsAtOnceActOnce(t *testing.T) {
	r := plain(t)
	card := mailCard(t, r)
	notices := make([]string, 8)
	var taps sync.WaitGroup

	for i := range notices {
		tap := r.TapOf(stage.Owner, card, "Send")
		taps.Go(func() {
			receipt, err := r.Send(t.Context(), tap)
			assert.NoError(t, err)
			notices[i] = receipt.Notice
		})
	}
	taps.Wait()
	r.Wait(0)

	assert.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, len(notices)-1, strings.Count(strings.Join(notices, "\n"), "handled already"))
	assert.Contains(t, r.Tap(card, "Cancel").Notice, "handled already")
	assertSettled(t, r.Now(card), "Sent to")
}

func TestACardSurvivesARestart(t *testing.T) {
	r := plain(t)
	card := mailCard(t, r)

	assert.Empty(t, r.Restart(40*time.Minute).Posts)
	r.Tap(card, "Send")
	r.Tap(card, "Send")

	assert.Len(t, r.SMTP.Messages(), 1)
	assertSettled(t, r.Now(card), "Sent to kim@example.org at 10:40")
}

func TestAnExpiredCardSaysSoAndOffersANewOne(t *testing.T) {
	t.Parallel()
	for name, pass := range map[string]func(*stagetest.Rig){
		"while running":    func(r *stagetest.Rig) { r.Wait(25 * time.Hour) },
		"while down":       func(r *stagetest.Rig) { r.Restart(25 * time.Hour) },
		"just as it's hit": func(r *stagetest.Rig) { r.Clock.Advance(25 * time.Hour) },
	} {
		t.Run(name, func(t *testing.T) {
			r := plain(t)
			card := mailCard(t, r)
			pass(r)

			assert.Contains(t, r.Tap(card, "Send").Notice, "expired")
			assertSettled(t, r.Now(card), "Expired.", "Try again")
			fresh := r.Tap(r.Now(card), "Try again").Last()
			assert.Equal(t, card.Text, fresh.Text)
			assert.NotEmpty(t, r.Tap(card, "Send").Notice, "the old button stays dead")
			assert.Empty(t, r.SMTP.Messages())

			r.Tap(fresh, "Send")
			assert.Len(t, r.SMTP.Messages(), 1)
		})
	}
}

func TestADeclinedCardShowsItsOutcomeInThePlaceOfItsQuestion(t *testing.T) {
	t.Parallel()
	for greeting, lang := range map[string]locales.Lang{"help": locales.English, "帮助": locales.Chinese} {
		t.Run(string(lang), func(t *testing.T) {
			r := plain(t)
			r.Say(greeting)
			card := r.Say(mailCommand).Last()
			preview, ok := strings.CutPrefix(card.Text, lang.T("send_email.confirm")+"\n")
			require.True(t, ok, card.Text)

			reply := r.Tap(card, lang.T("card.decline"))
			late := r.Tap(card, lang.T("send_email.approve"))

			assert.Equal(t, lang.T("card.declined")+"\n\n"+preview, r.Now(card).Text)
			assert.Empty(t, r.Now(card).Buttons)
			assert.Equal(t, agent.Declined, reply.Report.Status)
			assert.Equal(t, lang.T("tap.handled"), late.Notice)
			assert.Empty(t, r.SMTP.Messages())
		})
	}
}

func TestTheModelDoesNotArgueWithADecline(t *testing.T) {
	r := scripted(t)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return calls("send_email", mailArgs) })

	r.Tap(r.Say(mailRequest).Last(), "Cancel")

	assert.Len(t, r.Model.Requests(), 1)
	assert.Len(t, r.Chat.Shown(), 1)
}

func TestACorrectionLeavesTheRestOfACardOpen(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(calls("send_email", mailArgs, "send_email", strings.Replace(mailArgs, "kim@", "lee@", 1)),
		calls("send_email", strings.Replace(mailArgs, "kim@", "al@", 1)))
	card := r.Say("email kim@example.org and lee@example.org separately that the report is ready").Last()
	r.Say("no, al@example.org")

	r.Tap(card, "Do both")
	require.Empty(t, r.SMTP.Messages(), "the old button approved something else")
	r.Tap(r.Now(card), "Send")

	require.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, []string{"kim@example.org"}, r.SMTP.Messages()[0].To)
}

func TestAFailedSendShowsTheTrueResult(t *testing.T) {
	t.Parallel()
	for outcome, c := range map[string]struct {
		fate   fakesmtp.Fate
		status agent.Status
		mails  int
	}{
		"Not sent.": {fakesmtp.Reject, agent.Failed, 0},
		"The email to kim@example.org may have gone out": {fakesmtp.Drop, agent.Unknown, 1},
	} {
		t.Run(string(c.status), func(t *testing.T) {
			r := plain(t)
			r.SMTP.OnData(func(fakesmtp.Message) fakesmtp.Fate { return c.fate })
			card := mailCard(t, r)

			assert.Equal(t, c.status, r.Tap(card, "Send").Report.Status)

			assertSettled(t, r.Now(card), outcome, "Try again")
			assert.Contains(t, r.Tap(r.Now(card), "Try again").Text(), question, "a second try asks again")
			assert.Len(t, r.SMTP.Messages(), c.mails)
		})
	}
}

func TestATapDoesNotWaitForTheModel(t *testing.T) {
	r := scripted(t)
	slow, release := held(calls("get_weather", `{"place": "Oslo"}`))
	r.Model.Queue(calls("send_email", mailArgs), slow)
	r.Model.Respond(func(fakeollama.Request) fakeollama.Answer { return says("") })
	card := r.Say(mailRequest).Last()
	r.Post(stage.Direct(stage.Owner, "weather in Oslo?"))
	untilAsked(r, 2)

	r.Post(r.TapOf(stage.Owner, card, "Send"))
	assert.Equal(t, card.ID, r.UntilSaid("Sent to kim@example.org").ID)
	r.Post(stage.Direct(stage.Guest, "/remind 5pm stretch"))
	assert.Equal(t, stage.Guest, r.UntilSaid("stretch").To.Chat)

	release()
	r.UntilSaid("Oslo")
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestAnOpenCardBlocksNothing(t *testing.T) {
	r := plain(t)
	card := mailCard(t, r)

	assert.Contains(t, r.Say("what's the weather in Oslo tomorrow?").Text(), "Oslo")
	r.Tap(card, "Send")

	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestATypedCorrectionReplacesTheCard(t *testing.T) {
	r := plain(t, confirmLocal)
	old := r.Say("/remind 2pm dentist").Last()
	require.Contains(t, old.Text, "14:00")

	fresh := r.Say("no, make it 4").Last()

	assert.Contains(t, fresh.Text, "16:00")
	assertSettled(t, r.Now(old), "Replaced by a newer card.")
	assert.Contains(t, r.Tap(old, "Set it").Notice, "replaced")
	assert.Empty(t, r.Scheduled())
	r.Tap(fresh, "Set it")
	require.Len(t, r.Scheduled(), 1)
	assert.WithinDuration(t, stagetest.Start().Add(6*time.Hour), r.Scheduled()[0].Next, 0)
}

func TestACorrectedMailIsSentOnlyAsCorrected(t *testing.T) {
	r := scripted(t)
	r.Model.Queue(calls("send_email", mailArgs), calls("send_email", strings.Replace(mailArgs, "ready", "late", 1)), says(""))
	old := r.Say(mailRequest).Last()

	fresh := r.Say("no, it is late").Last()
	r.Tap(old, "Send")
	r.Tap(fresh, "Send")

	assertSettled(t, r.Now(old), "Replaced by a newer card.")
	require.Len(t, r.SMTP.Messages(), 1)
	assert.Equal(t, "The report is late.", r.SMTP.Messages()[0].Body)
}

func TestATypedYesIsNotATap(t *testing.T) {
	r := plain(t)
	mailCard(t, r)

	assert.Equal(t, locales.English.T("plan.tap_to_confirm"), r.Say("yes").Text())
	assert.Empty(t, r.SMTP.Messages())
}

func TestStopTakesBackACard(t *testing.T) {
	r := plain(t)
	card := mailCard(t, r)

	r.Say("never mind")

	assertSettled(t, r.Now(card), "Stopped.")
	assert.Contains(t, r.Tap(card, "Send").Notice, "stopped")
	assert.Empty(t, r.SMTP.Messages())
}

func TestStopDoesNotClaimToHaveStoppedAMailOnItsWay(t *testing.T) {
	r := plain(t)
	r.SMTP.OnData(func(fakesmtp.Message) fakesmtp.Fate {
		_, err := r.Send(t.Context(), stage.Direct(stage.Owner, "/stop"))
		assert.NoError(t, err)
		return fakesmtp.Confirm
	})
	card := mailCard(t, r)

	assert.Contains(t, r.Tap(card, "Send").Text(), "already under way")
	assertSettled(t, r.Now(card), "Sent to")
}

func TestAButtonThatNodNeverMadeDoesNothing(t *testing.T) {
	r := plain(t)
	tap := r.TapOf(stage.Owner, mailCard(t, r), "Send")
	tap.Button = "unknown"

	assert.Equal(t, "This button no longer works.", r.Tell(tap).Notice)
	assert.Empty(t, r.SMTP.Messages())
}
