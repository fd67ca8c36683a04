package bot_test

import (
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

// refuse makes the platform fail so many times on the messages that hold a text, and returns the count of tries.
func refuse(r *stagetest.Rig, text string, times int32, failure error) *atomic.Int32 {
	var tries atomic.Int32
	r.Chat.Refuse(func(out bot.Outgoing) error {
		if strings.Contains(out.Text, text) && tries.Add(1) <= times {
			return failure
		}
		return nil
	})
	return &tries
}

// sendTwo has the bot say two things, and skips the pauses until the second is out.
func sendTwo(r *stagetest.Rig) []stage.Post {
	r.Post(stage.Direct(stage.Owner, "/undo"))
	r.Post(stage.Direct(stage.Owner, "/new"))
	r.Until("the second message is sent", func() bool {
		r.Clock.Advance(10 * time.Minute)
		log := r.Chat.Log()
		return len(log) > 0 && strings.Contains(log[len(log)-1].Text, "afresh")
	})
	return r.Chat.Log()
}

func TestAFailedSendIsTriedAgainInOrder(t *testing.T) {
	t.Parallel()
	for name, failure := range map[string]error{"an error": errors.New("bad gateway"), "a pause": &bot.RetryAfter{Wait: time.Millisecond}} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			refuse(r, "undo", 3, failure)

			log := sendTwo(r)

			require.Len(t, log, 2)
			assert.Contains(t, log[0].Text, "nothing to undo")
		})
	}
}

func TestAMessageThatNeverGetsThroughDoesNotHoldUpTheNext(t *testing.T) {
	t.Parallel()
	for failure, want := range map[error]int32{bot.ErrUndeliverable: 1, errors.New("bad gateway"): 10} {
		t.Run(failure.Error(), func(t *testing.T) {
			r := start(t)
			tries := refuse(r, "undo", 1000, failure)

			assert.Len(t, sendTwo(r), 1)
			assert.Equal(t, want, tries.Load())
		})
	}
}

func TestAPauseInOneChatHoldsUpNoOtherAndLosesNothingInARestart(t *testing.T) {
	r := start(t)
	tries := refuse(r, "undo", 1, &bot.RetryAfter{Wait: time.Hour})
	r.Post(stage.Direct(stage.Owner, "/undo"))
	r.Until("the pause begins", func() bool { return tries.Load() == 1 })

	r.Post(stage.Direct(stage.Guest, "/new"))
	r.UntilSaid("afresh")

	assert.EqualValues(t, 1, tries.Load())
	assert.Equal(t, "There is nothing to undo.", r.Restart(0).Text())
}

func TestACardIsEditedThroughTheHandleOfItsTap(t *testing.T) {
	r := start(t)
	in := stage.Direct(stage.Owner, "/remind 5pm tea")
	in.From.Via = "stale"
	tap := r.TapOf(stage.Owner, r.Tell(in).Last(), "Undo")
	tap.From.Via = "fresh"

	assert.Equal(t, "fresh", r.Tell(tap).Last().To.Via)
}

func TestOnlyTheModelsProseIsMarkdown(t *testing.T) {
	r := start(t)

	assert.True(t, r.Say("hello").Last().Markdown)
	assert.False(t, r.Say("/remember I write *stars* in my_notes").Last().Markdown)
}
