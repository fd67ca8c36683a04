package web

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/mirror"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/workspace"
)

const (
	// chatTurns is how far back the chat shows.
	chatTurns = 30
	maxUpload = (workspace.MaxFileMB + 1) << 20
)

// here is the dashboard's one chat.
var here = bot.Address{Chat: "main"}

func input() bot.Incoming {
	return bot.Incoming{ID: bot.MessageID(ids.Random()), From: here, Sender: bot.Sender{ID: bot.Owner}, Private: true}
}

// passing holds the states that the journal does not: checklists, and answers that are being written.
type passing struct {
	mu     sync.Mutex
	states []bot.Outgoing
}

// Send implements bot.Adapter. The page reads all but passing states from the journal, so erasing that leaves no copy.
func (d *Dashboard) Send(_ context.Context, out bot.Outgoing) (bot.MessageID, error) {
	if out.Edit == "" {
		out.Edit = bot.MessageID(ids.Random())
	}
	d.passing.mu.Lock()
	defer d.passing.mu.Unlock()
	d.passing.states = slices.DeleteFunc(d.passing.states, func(old bot.Outgoing) bool { return old.Edit == out.Edit })
	if out.Passing {
		d.passing.states = append(d.passing.states, out)
	}
	return out.Edit, nil
}

// shown returns the states of what is under way. With nothing under way, any that are left are stale.
func (p *passing) shown(working bool) (all []record.Message) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !working {
		p.states = nil
	}
	for _, out := range p.states {
		message := record.Message{Text: out.Text, Markdown: out.Markdown}
		for _, button := range out.Buttons {
			message.Buttons = append(message.Buttons, record.Button(button))
		}
		all = append(all, message)
	}
	return all
}

// SendFile implements bot.Adapter. The page links to the file.
func (*Dashboard) SendFile(context.Context, bot.Address, bot.Upload) error { return nil }

// Busy implements bot.Adapter. The page asks whether a request is under way.
func (*Dashboard) Busy(context.Context, bot.Address) {}

// Pace implements bot.Paced.
func (*Dashboard) Pace(bot.Address) time.Duration { return 200 * time.Millisecond }

type chatPage struct {
	Turns   []record.Turn
	Passing []record.Message
	Working bool
}

func (d *Dashboard) showChat(v *visit, part string) error {
	turns, working, err := d.overview.Chat(v.r.Context(), here, chatTurns)
	if err != nil {
		return err
	}
	return v.show(http.StatusOK, part, chatPage{turns, d.passing.shown(working), working})
}

func (d *Dashboard) chat(v *visit) error    { return d.showChat(v, "chat") }
func (d *Dashboard) chatLog(v *visit) error { return d.showChat(v, "log") }

// say takes a message or a tap. The page's script gets the notice alone, and a plain form the page.
func (d *Dashboard) say(v *visit) (err error) {
	v.r.Body = http.MaxBytesReader(v.w, v.r.Body, maxUpload)
	status := http.StatusOK
	if err := v.r.ParseMultipartForm(maxForm); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		status, v.Notice = http.StatusRequestEntityTooLarge, v.Lang.T("message.file_too_large", "Limit", workspace.MaxFileMB)
	} else if v.Notice, err = d.accept(v.r.Context(), typedIn(v.r)); err != nil {
		return err
	}
	switch {
	case v.r.Header.Get("Accept") == "text/plain":
		v.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		v.w.WriteHeader(status)
		_, err = io.WriteString(v.w, v.Notice)
		return err
	case v.Notice != "":
		return d.chat(v)
	}
	return v.redirect("/chat#end")
}

func typedIn(r *http.Request) bot.Incoming {
	in := input()
	if in.Button = r.PostFormValue("button"); in.Button != "" {
		return in
	}
	in.Text = strings.ReplaceAll(r.PostFormValue("text"), "\r\n", "\n")
	if r.MultipartForm != nil {
		for _, file := range r.MultipartForm.File["file"] {
			open := func(context.Context) (io.ReadCloser, error) { return file.Open() }
			in.Files = append(in.Files, bot.File{Name: file.Filename, Size: file.Size, Open: open})
		}
	}
	return in
}

// chatFile serves a file that the chat shows, and no other. It is always a download, since it may be a page of anybody's.
func (d *Dashboard) chatFile(v *visit) error {
	turns, _, err := d.overview.Chat(v.r.Context(), here, chatTurns)
	if err != nil {
		return err
	}
	var files []record.File
	for _, turn := range turns {
		for _, message := range turn.Said {
			files = append(files, message.Files...)
		}
	}
	at := slices.IndexFunc(files, func(f record.File) bool { return f.Path == v.r.FormValue("path") })
	if at < 0 {
		return errNotFound
	}
	if err := d.opts.Mirror.Sync(v.r.Context(), mirror.Holding(files[at].Path)); err != nil {
		return err
	}
	file, err := os.OpenInRoot(d.opts.DataDir, files[at].Path)
	if err != nil {
		return errNotFound
	}
	defer file.Close()
	v.w.Header().Set("Content-Type", "application/octet-stream")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": files[at].Name}))
	http.ServeContent(v.w, v.r, "", time.Time{}, file)
	return nil
}
