package app

import (
	"context"
	"errors"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/speech"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/picture"
	"github.com/nod/nod/tools/transcript"
)

func newSpeech(s configs.Settings) *speech.Client { return speech.New(speech.Options(s.Speech)) }

func (a *App) senseTools() []tools.Tool {
	return []tools.Tool{picture.New(a.model, a.settings.Model.Vision), transcript.New(newSpeech(a.settings))}
}

func (e examiner) speech(ctx context.Context) []Finding {
	client := newSpeech(e.Settings)
	if client == nil {
		return nil
	}
	err := client.Check(ctx)
	if errors.Is(err, context.DeadlineExceeded) { // it took the recording, and is still at it
		return []Finding{e.finding(Doubt, "speech", e.lang.T("speech.doctor_slow"))}
	}
	return []Finding{e.verdict("speech", e.lang.T("doctor.answers"), err)}
}

func (e examiner) vision(ctx context.Context) []Finding {
	client, err := newServers(e.Settings)
	if e.Model.Vision == "" || err != nil { // Ollama's own line has that
		return nil
	}
	info, err := client.Chatter(model.Named(ctx, e.Model.Vision))
	if err == nil && !info.Vision {
		err = locales.Fail(nil, "model.lacks.vision", "Name", e.Model.Vision)
	}
	return []Finding{e.verdict("vision", e.Model.Vision, e.orUnreachable(e.Model.Vision, err))}
}
