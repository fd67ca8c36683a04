package bot_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/clock"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func TestTimesAreWorkedOutFromTheClockAsItIsNow(t *testing.T) {
	r := start(t, func(r *stagetest.Rig) {
		r.Clock = clock.At(stagetest.Start().Add(-10*time.Hour - 10*time.Minute))
		r.Options.Clock = r.Clock
	})
	r.Say("hello") // on Sunday at 23:50
	r.Wait(stagetest.Start().Sub(r.Clock.Now()))
	// The model's own arithmetic makes Friday a Saturday.
	r.Model.Queue(
		stagetest.Calls("set_reminder", `{"when": "2027-03-13T15:00", "text": "开会"}`), stagetest.Says("好。"),
		stagetest.Calls("set_reminder", `{"when": "10:31", "text": "叫我"}`), stagetest.Says("好。"))

	assert.Regexp(t, "周五.*15:00", r.Say("周五下午三点开会").Text())
	assert.Regexp(t, "周一.*10:03", r.Say("3分钟后叫我").Text())

	entries := r.Scheduled()
	require.Len(t, entries, 2)
	assert.WithinDuration(t, stagetest.Start().Add(3*time.Minute), entries[0].Next, time.Minute)
	assert.WithinDuration(t, time.Date(2027, 3, 12, 7, 0, 0, 0, time.UTC), entries[1].Next, 0)
}

func TestAReminderKeepsThePersonsZoneAndNotTheMachines(t *testing.T) {
	t.Parallel()
	for zone, hourInUTC := range map[string]int{"Asia/Shanghai": 12, "Europe/Berlin": 19} { // the machine is in one at most
		t.Run(zone, func(t *testing.T) {
			r := start(t, guided, stagetest.ModelDown)
			in := stage.Direct(stage.Owner, "/remind 今天晚上八点 倒垃圾")
			in.Sender.Zone = zone
			due := time.Date(2027, 3, 8, hourInUTC, 0, 0, 0, time.UTC)

			reply := r.Tell(in)

			assert.Contains(t, reply.Text(), "20:00")
			assert.Contains(t, string(reply.Report.Steps[0].Data), "T20:00:00+")
			assert.Empty(t, r.Wait(due.Sub(r.Clock.Now())-time.Minute).Posts)
			assert.Equal(t, "⏰ 倒垃圾", r.Wait(time.Minute).Text())
		})
	}
}

func TestAReminderArrivesOnceWithNoModelAndIsNeverARequest(t *testing.T) {
	r := start(t)
	r.Model.Queue(stagetest.Calls("set_reminder", `{"when": "in 1 min", "text": "remind Sam about rent"}`))
	r.Say("in 1 min remind me to remind Sam about rent")
	r.Say("/remind in 2 min /remind in 1 min again")
	r.Model.Close()

	posts := r.Wait(48 * time.Hour).Posts

	require.Len(t, posts, 2)
	assert.Equal(t, "⏰ remind Sam about rent", posts[0].Text)
	assert.Empty(t, r.Scheduled())
}

func TestTheModelHasNoSayInWhereAReminderGoes(t *testing.T) {
	r := start(t)
	r.Model.Queue(
		stagetest.Calls("set_reminder", `{"when": "5pm", "text": "pills", "chat_id": "team"}`),
		stagetest.Calls("set_reminder", `{"when": "5pm", "text": "pills"}`))
	r.Say("pills at 5pm")
	r.Tell(stage.InChannel("team", stage.Guest, "hello all"))

	posts := r.Wait(24 * time.Hour).Posts

	require.Len(t, posts, 1)
	assert.Equal(t, bot.Address{Chat: stage.Owner}, posts[0].To)
}

func TestAReminderGoesToItsTopicButNotToAThreadThatItsAnswerOpened(t *testing.T) {
	r := start(t)
	for opens, want := range map[bool]bot.Address{false: {Chat: "team", Thread: "7"}, true: {Chat: "team"}} {
		in := stage.InChannel("team", stage.Owner, "/remind in 5 min stand-up")
		in.From.Thread, in.From.ReplyTo, in.OpensThread = "7", in.ID, opens
		r.Tell(in)

		assert.Equal(t, want, r.Wait(time.Hour).Last().To)
	}
}

func TestAReminderWhoseChatIsClosedReachesItsMakerWithTheReason(t *testing.T) {
	r := start(t)
	// A private exchange inside a channel is not the person's own chat.
	aside := stage.Direct(stage.Guest, "hello")
	aside.From = bot.Address{Chat: "lobby", Thread: "aside"}
	r.Tell(aside)
	r.Tell(stage.InChannel("team", stage.Guest, "/remind 5pm stand-up"))
	r.Chat.Refuse(func(out bot.Outgoing) error {
		if out.To.Chat == "team" {
			return bot.ErrUndeliverable
		}
		return nil
	})

	posts := r.Wait(24 * time.Hour).Posts

	require.Len(t, posts, 1)
	assert.Equal(t, bot.Address{Chat: stage.Guest}, posts[0].To)
	assert.Regexp(t, "(?s)could not be delivered.*⏰ stand-up", posts[0].Text)
}

func TestRemindersMissedWhileDownComeOnceAndSaySo(t *testing.T) {
	r := start(t)
	r.Say("/remind every day at 11:00 stretch")

	posts := r.Restart(72 * time.Hour).Posts

	require.Len(t, posts, 1)
	assert.Regexp(t, "^I was offline.*\n\n⏰ stretch\nLate: .*11:00", posts[0].Text)
	assert.Equal(t, "⏰ stretch", r.Wait(24*time.Hour).Text())
}

func TestAReminderDoesNotWaitForASlowModel(t *testing.T) {
	r := start(t)
	r.Say("/remind in 1 min oven")
	slow := stagetest.Says("At last.")
	slow.Block = make(chan struct{})
	r.Model.Queue(slow)
	r.Post(stage.Direct(stage.Owner, "think hard"))

	r.Clock.Advance(time.Minute)

	assert.Equal(t, "⏰ oven", r.UntilSaid("⏰").Text)
}
