package bot_test

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/app"
	"github.com/nod/nod/internal/fake/fakeollama"
	"github.com/nod/nod/internal/fake/fakewhisper"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
)

func carrying(person, caption, name string, data []byte) bot.Incoming {
	in := stage.Direct(person, caption)
	in.Files = []bot.File{{Name: name, Open: func(context.Context) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }}}
	return in
}

func voiceNote(person, said string) bot.Incoming {
	in := carrying(person, "", "voice.ogg", fakewhisper.Note(said, 3*time.Second))
	in.Files[0].Voice = true
	return in
}

func photoWith(person, caption string) bot.Incoming {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 8, 8)))
	return carrying(person, caption, "photo.png", data.Bytes())
}

func hearing(t *testing.T) (*stagetest.Rig, *fakewhisper.Server) {
	server := fakewhisper.New()
	t.Cleanup(server.Close)
	return stagetest.New(t, stagetest.With(func(o *app.Options) {
		o.Settings.Speech = configs.Speech{URL: server.URL, Model: fakewhisper.Model, Key: fakewhisper.Key}
	})), server
}

func seeing(r *stagetest.Rig) {
	r.Model.Install("eyes", fakeollama.Model{Capabilities: []string{"completion", "vision"}, Window: 8192})
	r.Options.Settings.Model.Vision = "eyes"
	r.Model.Respond(func(request fakeollama.Request) fakeollama.Answer {
		if request.Model == "eyes" && len(request.Last().Images) == 1 {
			return stagetest.Says("Seen: " + request.Last().Content)
		}
		return stagetest.Says("Unseen.")
	})
}

func TestAVoiceNoteIsShownAndActedOnInItsLanguage(t *testing.T) {
	r, server := hearing(t)
	reply := r.Tell(voiceNote(stage.Owner, "Remind me to call the dentist tomorrow at half past nine."))
	require.Len(t, reply.Posts, 2)
	assert.Equal(t, "🎤 “Remind me to call the dentist tomorrow at half past nine.”", reply.Posts[0].Text)
	assert.Contains(t, reply.Last().Text, "09:30")
	assert.Equal(t, reply.Text(), reply.Report.Reply)
	require.Len(t, r.Scheduled(), 1)
	r.Tell(voiceNote(stage.Owner, "Undo that."))
	assert.Empty(t, r.Scheduled())

	reply = r.Tell(voiceNote(stage.Owner, "後天下午三點半提醒我開會。"))
	assert.Regexp(t, `(?s)后天下午三点半提醒我开会.*周三.*15:30`, reply.Text())
	assert.Contains(t, r.Tell(voiceNote(stage.Owner, "")).Text(), "没有听到")
	server.Close()
	assert.Contains(t, r.Tell(voiceNote(stage.Owner, "hello")).Text(), "speech.url")
}

func TestAVoiceNoteOutlivesARestartAndKeepsItsPlace(t *testing.T) {
	r, server := hearing(t)
	release := server.Hold()
	note := voiceNote(stage.Owner, "Remind me to stretch at 4pm.")
	r.Post(note)
	r.Post(stage.Direct(stage.Owner, "make it 5pm"))
	r.Until("the server has the note", func() bool { return server.Calls() == 1 })
	require.NoError(t, r.Stop())
	release()
	assert.Contains(t, r.Restart(0).Text(), "🎤")
	assert.Empty(t, r.Tell(note).Posts)
	require.Len(t, r.Scheduled(), 1)
	assert.Equal(t, 17, r.Scheduled()[0].Next.In(stagetest.Start().Location()).Hour())
}

func TestASpokenStopDoesNotWaitItsTurn(t *testing.T) {
	r, _ := hearing(t)
	r.Model.Queue(fakeollama.Answer{Block: make(chan struct{})})
	r.Post(stage.Direct(stage.Owner, "tell me a joke"))
	r.Until("the model is asked", func() bool { return len(r.Model.Requests()) > 0 })
	assert.Contains(t, r.Tell(voiceNote(stage.Owner, "Stop.")).Text(), "Stopped")
}

func TestOtherPeoplesRecordingsAreOnlyWrittenOut(t *testing.T) {
	const said = "Remind me to pay Max at 4pm."
	r, _ := hearing(t)
	forwarded := voiceNote(stage.Owner, said)
	forwarded.Forwarded = true
	assert.Contains(t, r.Tell(forwarded).Text(), said)
	for _, caption := range []string{"can you transcribe this please", "帮我把这段录音转成文字"} {
		assert.Equal(t, said, r.Tell(carrying(stage.Owner, caption, "talk.opus", fakewhisper.Note(said, time.Minute))).Text())
	}
	assert.Empty(t, r.Scheduled())
}

func TestWithoutTheirSettingsVoiceAndPhotosSayWhoCanSetThemUp(t *testing.T) {
	r := stagetest.New(t)
	assert.Contains(t, r.Tell(voiceNote(stage.Owner, "hello")).Text(), "speech.url")
	assert.Contains(t, r.Tell(voiceNote(stage.Guest, "hello")).Text(), "The owner")
	assert.Contains(t, r.Tell(photoWith(stage.Owner, "")).Text(), "model.vision")
	assert.Contains(t, r.Tell(photoWith(stage.Guest, "what is this?")).Text(), "The owner")
	assert.Empty(t, r.Model.Requests())
}

func TestAPhotoGoesToTheVisionModelUnlessItIsAnotherToolsRequest(t *testing.T) {
	r := stagetest.New(t, seeing)
	assert.Equal(t, "Seen: Describe this picture briefly.", r.Tell(photoWith(stage.Owner, "")).Text())
	for _, question := range []string{"how many people are there?", "and what colour is it?"} {
		assert.Equal(t, "Seen: "+question, r.Say(question).Text())
	}
	assert.NotContains(t, r.Say("tell me a joke").Text(), "Seen")
	for _, caption := range []string{"what plant is this, and is it poisonous?", "how much was the total", "translate this", "这是什么菜"} {
		assert.Equal(t, "Seen: "+caption, r.Tell(photoWith(stage.Owner, caption)).Text())
	}
	assert.NotContains(t, r.Tell(photoWith(stage.Owner, "what's the weather in Berlin tomorrow")).Text(), "Seen")
	assert.Contains(t, r.Tell(carrying(stage.Owner, "", "broken.jpg", []byte("no picture"))).Text(), "can't open broken.jpg")
	assert.Equal(t, "What should the email say?", r.Tell(photoWith(stage.Owner, "mail this to kim@example.org")).Text())
	assert.Regexp(t, `(?s)kim@example.org.*photo.png`, r.Say("Here is the view.").Text())
}
