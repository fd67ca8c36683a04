package agent

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/nod/nod/internal/mirror"

	"github.com/nod/nod/internal/store"
)

// Recording is a voice note that stands for a run's text.
type Recording struct {
	// Path is relative to the data folder. The file goes once it has been listened to.
	Path string `json:"path"`
	// Outside reports somebody else's voice.
	Outside bool `json:"outside,omitempty"`
	// Shown is the message that tells the person what was heard. It is empty until then.
	Shown string `json:"shown,omitempty"`
}

// Hearing is what a voice note turned out to be.
type Hearing struct {
	// Run is the run as if the words had been typed, with its Recording's Shown set.
	Run Run
	// Answer, if set, is all that there is to say.
	Answer string
	// Stop, Undo and Reset stand for the agent's methods of these names.
	Stop, Undo, Reset bool
}

func (r Run) unheard() bool { return r.Recording != nil && r.Recording.Shown == "" }

func (r Run) heardMessage() Message { return Message{Key: r.ID + "/heard", Text: r.Recording.Shown} }

// hear transcribes a run's voice note. It does not wait for the run's turn, so that a spoken "stop" can.
func (a *Agent) hear(ctx context.Context, s *state) error {
	heard, failure := a.listen(ctx, s.Run)
	if ctx.Err() != nil {
		return nil // the loop sees why
	}
	var stopped []string
	err := a.record(ctx, s.ID, func(j *journal) {
		switch {
		case j.halt != nil || !j.unheard():
		case failure != nil:
			slog.Warn("cannot transcribe", "run", s.ID, "error", failure)
			text, _ := j.Lang.Explain(failure)
			j.haltFor(reasonFault, text)
		default:
			stopped = j.takeDown(heard)
		}
	})
	if err == nil {
		a.interrupt(stopped)
		remove := func() error { return os.Remove(filepath.Join(a.opts.DataDir, filepath.FromSlash(s.Recording.Path))) }
		_ = a.opts.Mirror.Change(context.WithoutCancel(ctx), remove, mirror.Holding(s.Recording.Path)) // else it goes with the person's other files
	}
	return err
}

func (a *Agent) listen(ctx context.Context, run Run) (_ Hearing, err error) {
	defer recoverAs(&err)
	return a.opts.Hear(ctx, run)
}

// takeDown puts the words into the stored run, so that every reader of it sees a typed message. It returns the runs that they stop.
func (j *journal) takeDown(heard Hearing) (stopped []string) {
	j.Run = heard.Run.withThread()
	j.check(store.Put(j.tx, runKey(j.ID), j.Run))
	if j.Recording.Outside { // the transcript is the answer, and can be replied to
		j.say(utterance{text: paragraphs(j.Recording.Shown, heard.Answer)})
		j.leave()
		return nil
	}
	j.check(j.agent.voice.Say(j.tx, j.Run, j.heardMessage()))
	var err error
	switch {
	case heard.Stop:
		heard.Answer, stopped, err = j.stopEarlier()
	case heard.Reset:
		heard.Answer, err = j.reset()
	case heard.Undo:
		j.check(j.tx.Delete(j.placeKey()))
		j.undoLatest()
		j.wakeFirst()
	}
	if j.check(err); heard.Answer != "" {
		j.say(utterance{text: heard.Answer})
		j.leave()
	}
	return stopped
}

// withHeard puts what was heard before a run's messages, for a report. Prompts and the history go without it.
func (s *state) withHeard() {
	if s.Recording != nil && !s.unheard() && !s.Recording.Outside {
		s.said = append([]Message{s.heardMessage()}, s.said...)
	}
}
