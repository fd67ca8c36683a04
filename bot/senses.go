package bot

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/speech"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// isSpoken reports a message that is a voice note. With a caption, the note is an attachment like any other.
func isSpoken(run agent.Run, in Incoming) bool {
	return len(in.Files) == 1 && in.Files[0].Voice && run.Text == ""
}

// receiveVoice stores a voice note. The run transcribes it, since the platform cannot wait for that.
func (b *Bot) receiveVoice(ctx context.Context, run agent.Run, platform string, in Incoming) error {
	if run.Unaddressed { // people talking among themselves
		return nil
	}
	if b.opts.Speech == nil {
		return b.agent.Answer(ctx, run, speech.Unset(run.Lang, run.Admin), true)
	}
	working, err := store.Read(ctx, b.store, func(tx store.Tx) (int, error) {
		if err := addQuote(tx, &run, platform, in); err != nil {
			return 0, err
		}
		return b.agent.Working(tx, run.Conversation)
	})
	if err != nil {
		return err
	}
	if working >= maxWorking {
		return b.agent.Answer(ctx, run, run.Lang.T("message.too_many", "Limit", maxWorking), true)
	}
	if in.Earlier != nil {
		run.Thread = transcript(in.Earlier(ctx))
	}
	name := plainName(in.Files[0].Name)
	run.Recording = &agent.Recording{Path: path.Join("files", ids.Of(run.Owner), run.ID, name), Outside: in.Forwarded}
	err = b.opts.Agent.Mirror.Change(ctx, func() error {
		_, err := download(ctx, in.Files[0], filepath.Join(b.opts.DataDir, run.Recording.Path))
		return err
	}, mirror.Of(run.Owner))
	if isPassing(ctx, err) {
		return err
	} else if err != nil {
		cause, _ := run.Lang.Explain(err)
		return b.agent.Answer(ctx, run, strings.TrimSpace(run.Lang.T("message.file_failed", "Name", name)+" "+cause), true)
	}
	return b.start(ctx, run)
}

// hear reads a run's voice note as receive reads a typed message.
func (b *Bot) hear(ctx context.Context, run agent.Run) (heard agent.Hearing, _ error) {
	if b.opts.Speech == nil { // the setting has gone since the note came
		return heard, locales.Fail(os.ErrNotExist, "speech.unset.others")
	}
	recording := *run.Recording
	text, err := b.opts.Speech.Transcribe(ctx, filepath.Join(b.opts.DataDir, recording.Path))
	if err != nil {
		return heard, err
	}
	text = words.Clip(strings.TrimLeft(text, "/"), maxText)
	if recording.Outside {
		run.Quote, run.About, heard.Answer = strings.TrimSpace(run.Quote+"\n"+text), "", run.Lang.T("speech.forwarded")
	} else {
		if lang, ok := languageOf(Incoming{Text: text}); ok && lang != run.Lang {
			run.Lang, err = lang, b.keepLanguage(ctx, run.Person, lang)
		}
		run.Text = text
		b.spokenCommand(&run, &heard)
	}
	recording.Shown = run.Lang.T("speech.heard", "Text", text)
	run.Recording = &recording
	heard.Run = run
	return heard, err
}

func (b *Bot) spokenCommand(run *agent.Run, heard *agent.Hearing) {
	name, _, ok := commandIn(run.Text)
	if !ok {
		return
	}
	run.Quote = ""
	heard.Stop, heard.Undo, heard.Reset = name == "stop", name == "undo", name == "new"
	if name == "ping" {
		heard.Answer = run.Lang.T("message.here")
	}
	if spec, ok := b.opts.Agent.Tools.Command(name); ok {
		run.Text, run.Request = "", &tools.Request{Tool: spec.Name}
	}
}

func (b *Bot) keepLanguage(ctx context.Context, id string, lang locales.Lang) error {
	return b.store.Update(ctx, func(tx store.Tx) error {
		who, ok, err := store.Get[person](tx, personKey(id))
		if !ok || err != nil {
			return err
		}
		who.Lang = lang
		return store.Put(tx, personKey(id), who)
	})
}

// openUnasked returns the call for files that need no caption, such as photos, or nil.
func (b *Bot) openUnasked(files []agent.File) *tools.Request {
	for _, spec := range b.opts.Agent.Tools.Opening() {
		if len(files) > 0 && !slices.ContainsFunc(files, func(file agent.File) bool { return !spec.Opens(file.Name) }) {
			return new(tools.Ask(spec.Name, struct{}{}))
		}
	}
	return nil
}
