package telegram

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/faketelegram"
)

func drafted(to bot.Address, text string, edit bot.MessageID) bot.Outgoing {
	return bot.Outgoing{To: to, Text: text, Markdown: true, Passing: true, Draft: true, Edit: edit}
}

// stream sends an answer as the bot does.
func (r *rig) stream(to bot.Address, states ...string) {
	var id bot.MessageID
	for _, text := range states {
		id = r.send(drafted(to, text, id))
	}
	r.send(bot.Outgoing{To: to, Text: states[len(states)-1] + " Done.", Markdown: true, Edit: id})
}

func TestADraftIsKeptAliveUntilTheAnswer(t *testing.T) {
	r := sending(t)
	r.adapter.drafts.refresh = time.Millisecond
	assert.Empty(t, r.send(drafted(toAnn, "**One.**", "")))
	assert.Empty(t, r.send(drafted(toAnn, "**One.** Two.", "")))
	seen := len(r.Calls())
	r.eventually(func() bool { return len(r.Calls()) > seen+2 })
	assert.Equal(t, "One. Two.", r.Draft(ann.ID))

	r.send(bot.Outgoing{To: toAnn, Text: "One. Two. Three."})
	assert.Never(t, func() bool { return r.Draft(ann.ID) != "" }, 30*time.Millisecond, time.Millisecond)
	assert.Equal(t, "One. Two. Three.", r.only(ann.ID).Text)
	drafts := r.Calls("sendMessageDraft")
	assert.Equal(t, drafts[0].Fields["draft_id"], drafts[len(drafts)-1].Fields["draft_id"])
}

func TestEachDraftsStopButtonIsAStopCommand(t *testing.T) {
	r := listening(t)
	r.quiet()
	var ids []bot.MessageID
	for range 2 {
		r.send(drafted(toAnn, "One.", ""))
		require.NoError(t, r.Stop(ann.ID))
		in := r.next()
		assert.Equal(t, bot.Incoming{ID: in.ID, From: toAnn, Sender: bot.Sender{ID: toAnn.Chat}, Private: true, Text: "/stop"}, in)
		ids = append(ids, in.ID)
	}
	assert.NotEqual(t, ids[0], ids[1])
}

func TestRefusedDraftsBecomeEditsAndAreNotTriedAgain(t *testing.T) {
	for _, code := range []int{http.StatusNotFound, http.StatusBadRequest} {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			r := sending(t)
			r.Fail("sendMessageDraft", faketelegram.Fault{Code: code, Description: http.StatusText(code)})
			r.stream(toAnn, "One.", "One. Two.")
			assert.Equal(t, "One. Two. Done.", r.only(ann.ID).Text)
			r.stream(toAnn, "Again.")
			assert.Len(t, r.Calls("sendMessageDraft"), 1)
		})
	}
}

func TestALongAnswerStreamsInAGroupWithNoPartRepeated(t *testing.T) {
	r := newRig(t)
	long := strings.Repeat("A sentence. ", 400)
	r.stream(toGroup, "A sentence.", long, long+"More.")
	messages := r.BotMessages(group)
	require.Len(t, messages, 2)
	assert.Equal(t, long+"More. Done.", messages[0].Text+messages[1].Text)
	assert.Empty(t, r.Calls("sendMessageDraft"))
}

func TestAStreamHitByFloodControlIsSilentAndThenWhole(t *testing.T) {
	r := newRig(t)
	r.FailAfter("editMessageText", 2, faketelegram.TooManyRequests(20))
	id := r.send(drafted(toGroup, "1", ""))
	r.send(drafted(toGroup, "1 2", id))
	r.send(drafted(toGroup, "1 2 3", id))
	answer := bot.Outgoing{To: toGroup, Text: "1 2 3 4 5", Edit: id}
	for _, out := range []bot.Outgoing{drafted(toGroup, "1 2 3 4", id), answer} {
		_, err := r.adapter.Send(t.Context(), out)
		var retry *bot.RetryAfter
		require.ErrorAs(t, err, &retry)
		assert.InDelta(t, 20, retry.Wait.Seconds(), 5)
	}
	assert.Len(t, r.Calls(), 4)
	r.adapter.backlog.pause(group, 0)
	r.send(answer)
	assert.Equal(t, answer.Text, r.only(group).Text)
}

func TestTheRatesHoldInAChatAGroupAndOverall(t *testing.T) {
	granted := func(chat func(i int64) int64, passing bool) (n int, wait time.Duration) {
		for r := newRates(time.Hour); ; n++ {
			if wait, ok := r.reserve(place{chat: chat(int64(n))}, passing); !ok {
				return n, wait
			}
		}
	}
	n, wait := granted(func(int64) int64 { return ann.ID }, false)
	assert.Equal(t, chatBurst, n)
	assert.InDelta(t, 1, wait.Hours(), 0.01)
	n, wait = granted(func(int64) int64 { return group }, false)
	assert.InDelta(t, 20, float64(n)+60/wait.Hours(), 0.01, "in the first minute")
	n, _ = granted(func(i int64) int64 { return i + 1 }, false)
	assert.Equal(t, 29, n)
	n, _ = granted(func(i int64) int64 { return i + 1 }, true)
	assert.Equal(t, totalBurst, n, "passing states do not queue")
}

func TestAFloodOfSendsArrivesInOrderWithNo429(t *testing.T) {
	r := newRig(t)
	r.adapter.rates = newRates(100 * time.Millisecond)
	r.EnforceRates(20 * time.Millisecond) // a busy machine bunches requests up
	var chats sync.WaitGroup
	for id := range int64(8) {
		r.Say(faketelegram.User{ID: id + 1}, "hi")
		chats.Go(func() {
			for n := 0; n < 8; {
				_, err := r.adapter.Send(t.Context(), bot.Outgoing{To: bot.Address{Chat: strconv.FormatInt(id+1, 10)}, Text: strconv.Itoa(n)})
				if retry, ok := errors.AsType[*bot.RetryAfter](err); ok {
					time.Sleep(retry.Wait)
				} else if n++; assert.NoError(t, err) {
					assert.Len(t, r.BotMessages(id+1), n)
				}
			}
		})
	}
	chats.Wait()
	assert.Zero(t, r.Throttled())

	r.adapter.rates = newRates(time.Nanosecond)
	r.EnforceRates(time.Hour)
	for range 6 {
		_, _ = r.adapter.Send(t.Context(), bot.Outgoing{To: toGroup, Text: "again"})
	}
	assert.Equal(t, 1, r.Throttled(), "without the rates, the stand-in refuses")
}

func TestARepairNeedsNoSecondTurn(t *testing.T) {
	r := sending(t)
	r.adapter.rates = newRates(time.Minute)
	r.send(bot.Outgoing{To: toAnn, Text: "one"})
	require.NoError(t, r.adapter.SendFile(t.Context(), toAnn, made(t, "broken.png", []byte("no picture"))))
	r.Fail("sendMessage", faketelegram.RefusedEntities())
	r.send(bot.Outgoing{To: toAnn, Text: "**three**", Markdown: true})
	assert.Len(t, r.BotMessages(ann.ID), chatBurst)
}

func TestNoticesThatTheRatesHoldBackStillArrive(t *testing.T) {
	r := newRig(t)
	r.adapter.rates = newRates(50 * time.Millisecond)
	for range chatBurst + 2 {
		r.Say(ann, "hi")
	}
	r.listen("noted")
	r.eventually(func() bool { return len(r.BotMessages(ann.ID)) == chatBurst+2 })
}

func TestAButtonThatAllowsMoreHasItsOwnRow(t *testing.T) {
	rows := keyboard([]bot.Button{{Label: "Yes"}, {Label: "No"}, {Label: "总是", Extra: true}, {Label: "Edit"}}).InlineKeyboard
	require.Len(t, rows, 3)
	assert.Len(t, rows[1], 1)
}
