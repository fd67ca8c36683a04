package reminder_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/adapters/terminal"
	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

const day = 24 * time.Hour

func start(t *testing.T, reminders ...string) *stagetest.Rig {
	t.Helper()
	r := stagetest.New(t, stagetest.ModelDown)
	for _, line := range reminders {
		r.Say("/remind " + line)
	}
	require.Len(t, r.Scheduled(), len(reminders))
	return r
}

func texts(r *stagetest.Rig) (all []string) {
	for _, e := range r.Scheduled() {
		all = append(all, e.Text)
	}
	return all
}

func TestAReplySnoozesTheReminderThatItQuotes(t *testing.T) {
	r := start(t, "in 1 min water the plants")
	fired := r.Wait(time.Minute).Last()
	for range 10 {
		r.Say("/remind tomorrow 9am something else")
	}
	in := stage.Direct(stage.Owner, "again in 1h")
	in.Quote = &bot.Quote{ID: fired.ID}

	assert.Contains(t, r.Tell(in).Text(), "11:01, once: water the plants")
}

func TestButtonsSnoozeOrFinish(t *testing.T) {
	r := start(t, "at 11am stretch")
	assert.Contains(t, r.Tap(r.Wait(time.Hour).Last(), "10 min").Text(), "11:10")
	assert.Contains(t, r.Tap(r.Wait(10*time.Minute).Last(), "Tomorrow").Text(), "Tue 9 Mar) 11:10")
	assert.Equal(t, "✅ stretch", r.Tap(r.Wait(day).Last(), "Done").Text())
	assert.Empty(t, r.Scheduled())
}

func TestOnceAndEveryAreKeptApart(t *testing.T) {
	r := start(t)
	assert.Contains(t, r.Say("in 20 min: oven").Text(), "10:20, once")
	assert.Regexp(t, "every 20 min.*10:20", r.Say("every 20 min: stretch").Text())
	assert.Contains(t, r.Say("明早7点叫我").Text(), "07:00，一次")

	said := r.Wait(2 * day).Text()

	assert.Equal(t, 1, strings.Count(said, "oven"))
	assert.Equal(t, 144, strings.Count(said, "stretch"))
	assert.Equal(t, 146, strings.Count(said, "⏰"))
}

func TestClockChangesNeitherSkipNorDoubleAReminder(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	require.NoError(t, err)
	for _, eve := range []time.Time{time.Date(2027, 3, 27, 12, 0, 0, 0, berlin), time.Date(2027, 10, 30, 12, 0, 0, 0, berlin)} {
		r := start(t)
		r.Say("/settings europe/berlin")
		r.Clock.Advance(eve.Sub(r.Clock.Now()))
		r.Say("/remind every day at 09:00 nine")
		r.Say("/remind every day at 2:30am backup")
		nine := time.Date(2027, eve.Month(), eve.Day()+1, 9, 0, 0, 0, berlin)

		assert.Equal(t, "⏰ backup", r.Wait(nine.Sub(r.Clock.Now())-time.Minute).Text())
		assert.Equal(t, "⏰ nine", r.Wait(2*time.Minute).Text())
		assert.Equal(t, "⏰ backup\n\n⏰ nine", r.Wait(day).Text())
	}
}

func TestAfterDowntimeARepeatComesOnceWithItsDueTime(t *testing.T) {
	r := start(t, "every day at 10:01 pills")
	assert.Len(t, r.Wait(time.Minute).Posts, 1)
	assert.Empty(t, r.Restart(time.Second).Posts)
	assert.Equal(t, "I was offline for a while, and am back. Here is what came due meanwhile.\n\n⏰ pills\nLate: this was due Tue 9 Mar 10:01.", r.Restart(3*day+time.Hour).Text())
}

func TestWordsPickWhatIsCancelled(t *testing.T) {
	all := []string{"call the bank", "call the plumber", "吃药", "water the plants"}
	for which, gone := range map[string][]string{
		"cancel the plumber reminder":        {"call the plumber"},
		"delete the 3pm reminder":            {"call the bank"},
		"把吃药的提醒删了":                           {"吃药"},
		"delete reminder 2":                  {"call the plumber"},
		"cancel the fourth reminder":         {"water the plants"},
		"cancel all reminders except plants": all[:3],
		"cancel all today's reminders":       all[:3],
		"cancel the call reminder":           nil,
		"cancel the dentist reminder":        nil,
	} {
		r := start(t, "3pm call the bank", "4pm call the plumber", "晚上8点 吃药", "tomorrow 9am water the plants")
		reply := r.Say(which)
		assert.ElementsMatch(t, all, append(texts(r), gone...), which)
		if gone != nil {
			r.Say("/undo")
			assert.Equal(t, all, texts(r), which)
			continue
		}
		r.Tap(reply.Last(), "call the bank")
		assert.Equal(t, all[1:], texts(r), which)
	}
}

func TestOneOccurrenceCanBeSkipped(t *testing.T) {
	r := start(t, "every day at 7am run")
	assert.Contains(t, r.Say("skip tomorrow").Text(), "Skipping Tomorrow")
	r.Tap(r.Say("cancel the run reminder on Thursday").Last(), "Only this one")
	var fired []int
	for n := 9; n <= 12; n++ {
		if len(r.Wait(day).Posts) > 0 {
			fired = append(fired, n)
		}
	}
	assert.Equal(t, []int{10, 12}, fired)
}

func TestAReminderIsMovedByItsWords(t *testing.T) {
	r := start(t, "3pm sign the lease", "6pm cook")
	assert.Contains(t, r.Say("move my 3pm reminder to 4").Text(), "15:00 → Today (Mon 8 Mar) 16:00, once: sign the lease")
	assert.Contains(t, r.Say("delay the cook reminder by 20 minutes").Text(), "18:20")
	assert.Contains(t, r.Say("change the time of my lease reminder").Text(), "To what time?")
	assert.Contains(t, r.Say("tomorrow 9am").Text(), "09:00, once: sign the lease")
}

func TestAPauseEndsByItselfOrByAWord(t *testing.T) {
	r := start(t, "every day at 7am run", "tomorrow 3pm call Bo")
	r.Tell(stage.InChannel("team", stage.Owner, "/remind every day at 9am standup"))
	r.Say("pause all reminders until Thursday")
	assert.NotRegexp(t, "run|Bo", r.Wait(2*day).Text())
	assert.Equal(t, "⏰ run\n\n⏰ standup\n\n⏰ call Bo", r.Wait(day+6*time.Hour).Text())

	r.Say("pause my reminders")
	assert.NotContains(t, r.Wait(5*day).Text(), "run")
	assert.Contains(t, r.Say("/reminders").Text(), "paused")
	r.Say("resume my reminders")
	assert.Equal(t, 1, strings.Count(r.Wait(day).Text(), "run"))
}

func TestATaskRunsWithFreshDataAndTellsAFailureOnce(t *testing.T) {
	r := start(t)
	set := r.Say("every day at 7am send me the weather in Oslo").Last()
	assert.Contains(t, r.Tap(set, "Try it now").Text(), "🕒 the weather in Oslo\n\nOslo, Norway · Today (Mon 8 Mar)")
	r.Weather.SetRain("Oslo", 85)
	assert.Regexp(t, `(?s)Tue 9 Mar.*85%`, r.Wait(day).Text())

	r.Weather.SetFailing(true)
	failures := r.Wait(2 * day)
	require.Len(t, failures.Posts, 1)
	assert.Contains(t, failures.Text(), "“the weather in Oslo” failed")
	r.Weather.SetFailing(false)
	assert.Contains(t, r.Wait(day).Text(), "Fri 12 Mar")
}

func TestAScheduledMailIsApprovedWhenItIsSet(t *testing.T) {
	r := start(t)
	r.Tap(r.Say(`/tool schedule_task {"when": "tomorrow 9am", "request": "email bo@example.org that rent is paid"}`).Last(), "Confirm")
	assert.Empty(t, r.SMTP.Messages())
	r.Wait(day)
	assert.Len(t, r.SMTP.Messages(), 1)
}

func TestATripMovesOnlyItsOwnDays(t *testing.T) {
	r := start(t, "every day at 9am pills", "Wednesday 3pm New York time call Dee")
	card := r.Say(`/tool set_trip {"place": "London", "when": "10-11 March"}`).Text()
	assert.Contains(t, card, "09:00 pills")
	assert.NotContains(t, card, "Dee")
	var times []string
	for len(times) < 4 {
		next := r.Scheduled()[0]
		if r.Wait(next.Next.Sub(r.Clock.Now())); next.Text == "pills" {
			times = append(times, next.Next.UTC().Format("2 15:04"))
		}
	}
	assert.Equal(t, []string{"9 01:00", "10 09:00", "11 09:00", "12 01:00"}, times)
}

func TestAWakeUpCallIsInTheMorning(t *testing.T) {
	r := start(t)
	assert.Contains(t, r.Say("set an alarm for 6:15 tomorrow").Text(), "06:15")
	assert.Contains(t, r.Say("/remind tomorrow 6:15 dinner").Text(), "18:15")
	assert.Contains(t, r.Say("set an alarm for 6:15pm tomorrow").Text(), "18:15")
	assert.Contains(t, r.Say("never mind").Text(), "Undone")
	assert.Len(t, r.Scheduled(), 2)
}

func TestAReminderFromTheCommandLineReachesTheOwnersPhone(t *testing.T) {
	r := start(t)
	r.Options.Allow = map[string][]string{stage.Platform: {stage.Owner}, terminal.Platform: {terminal.User}}
	in := stage.Direct(terminal.User, `/tool set_reminder {"when": "in 1 min", "text": "oven"}`)
	phone := r.Options.Adapters
	r.Options.Adapters = []bot.Adapter{console{&stage.Chat{}}}
	r.Restart(0)
	_, err := r.App.Bot.Accept(t.Context(), terminal.Platform, in)
	require.NoError(t, err)
	r.Until("it is set", func() bool { return len(r.Scheduled()) == 1 })

	r.Options.Adapters = phone
	r.Restart(time.Minute)

	assert.Equal(t, stage.Owner, r.UntilSaid("⏰ oven").To.Chat)
}

type console struct{ *stage.Chat }

func (console) Platform() string { return terminal.Platform }
