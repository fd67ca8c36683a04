// Package terminal lets the owner talk to the bot in a terminal. Buttons are numbered choices.
package terminal

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/speech"
)

// Platform is the adapter's name, and User the one account on it.
const (
	Platform = "terminal"
	User     = "owner"
)

// Options connect an adapter to a terminal.
type Options struct {
	// In may be nil, for an adapter that only prints.
	In  io.Reader
	Out io.Writer
	// Progress, if set, gets the prompt and the sign of life.
	Progress io.Writer
	// Settle waits until the latest input has been answered.
	Settle func(context.Context) error
}

// Adapter is the terminal.
type Adapter struct {
	opts Options

	mu      sync.Mutex
	choices []choice
}

// choice is a button that a key picks.
type choice struct {
	bot.Button
	key     string
	message bot.MessageID
	// lasting marks the buttons of a card, which outlive the next message.
	lasting bool
}

// New returns an adapter.
func New(o Options) *Adapter { return &Adapter{opts: o} }

// Platform implements bot.Adapter.
func (*Adapter) Platform() string { return Platform }

// Health implements bot.Adapter.
func (*Adapter) Health() error { return nil }

// Message returns the owner's input of a text, with the files at some paths.
func Message(text string, paths ...string) bot.Incoming {
	in := bot.Incoming{ID: bot.MessageID(ids.Random()), From: bot.Address{Chat: "main"}, Sender: bot.Sender{ID: User}, Private: true, Text: text}
	for _, path := range paths {
		open := func(context.Context) (io.ReadCloser, error) { return os.Open(path) }
		in.Files = append(in.Files, bot.File{Name: filepath.Base(path), Voice: text == "" && speech.IsAudio(path), Open: open})
	}
	return in
}

// Listen reads lines until the input ends. Piped lines wait for the answer to the one before;
// typed ones do not, so that "stop" works while the model is busy.
func (a *Adapter) Listen(ctx context.Context, accept bot.Accept) error {
	if a.opts.In == nil {
		<-ctx.Done()
		return nil
	}
	lines := ReadLines(ctx, a.opts.In)
	for {
		answered := make(chan error, 1)
		go func() { answered <- a.opts.Settle(ctx) }()
		early := lines
		if a.opts.Progress == nil {
			early = nil
		}
		var line string
		var more bool
		select {
		case line, more = <-early:
		case err := <-answered:
			if err != nil {
				return err
			}
			a.progress("> ")
			select {
			case line, more = <-lines:
			case <-ctx.Done():
				return nil
			}
		}
		if ctx.Err() != nil {
			return nil
		}
		if !more {
			return a.opts.Settle(ctx)
		}
		if err := a.pass(ctx, line, accept); err != nil {
			return err
		}
	}
}

// ReadLines yields the trimmed lines of a reader until it ends, so that a wait for one can be given up.
func ReadLines(ctx context.Context, in io.Reader) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		reader := bufio.NewReader(in)
		for ctx.Err() == nil {
			line, err := reader.ReadString('\n')
			if line != "" {
				select {
				case lines <- strings.TrimSpace(line):
				case <-ctx.Done():
				}
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

// Number returns the choice that a line names, as "2", "[2]" or in a Chinese keyboard's wide digits, or else 0.
func Number(line string) int {
	digits := keyIn(line)
	if number, _ := strconv.Atoi(digits); strconv.Itoa(number) == digits {
		return max(number, 0)
	}
	return 0
}

// keysOf numbers some buttons from first. An extra one gets a letter, so that a card's numbers mean the same with or without it.
func keysOf(buttons []bot.Button, first int) []string {
	keys, letter := make([]string, len(buttons)), 'a'
	for i, button := range buttons {
		if button.Extra {
			if keys[i], letter = string(letter), letter+1; first > 1 { // another card may have the bare letter
				keys[i] += strconv.Itoa(first)
			}
		} else {
			keys[i] = strconv.Itoa(first + i - int(letter-'a'))
		}
	}
	return keys
}

func keyIn(line string) string {
	return strings.ToLower(strings.Trim(width.Narrow.String(line), "[] "))
}

// Pick returns the id of the button that a line names, as Render shows them from 1, or else "".
func Pick(out bot.Outgoing, line string) string {
	if i := slices.Index(keysOf(out.Buttons, 1), keyIn(line)); i >= 0 {
		return out.Buttons[i].ID
	}
	return ""
}

func (a *Adapter) pass(ctx context.Context, line string, accept bot.Accept) error {
	if line == "" {
		return nil
	}
	in := Message(line)
	a.mu.Lock()
	if i := slices.IndexFunc(a.choices, func(c choice) bool { return c.key == keyIn(line) }); i >= 0 {
		in.Text, in.Button = "", a.choices[i].ID
	} else {
		a.choices = slices.DeleteFunc(a.choices, func(c choice) bool { return !c.lasting })
	}
	a.mu.Unlock()
	notice, err := accept(ctx, in)
	if notice != "" && err == nil {
		_, err = a.Send(ctx, bot.Outgoing{Text: notice})
	}
	return err
}

// Send prints a message. An edit is printed anew, and a passing state is one line of progress.
func (a *Adapter) Send(_ context.Context, out bot.Outgoing) (bot.MessageID, error) {
	id := out.Edit
	if id == "" {
		id = bot.MessageID(ids.Random())
	}
	if a.progress("\r\x1b[K"); out.Passing {
		out.Buttons = nil // "stop" can be typed
		a.progress(strings.ReplaceAll(Render(out, 0), "\n", "  ") + "\n")
		return id, nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.choices = slices.DeleteFunc(a.choices, func(c choice) bool { return c.message == id })
	first := 1
	for _, c := range a.choices {
		first = max(first, Number(c.key)+1)
	}
	for i, key := range keysOf(out.Buttons, first) {
		a.choices = append(a.choices, choice{Button: out.Buttons[i], key: key, message: id, lasting: out.Buttons[0].Primary})
	}
	_, err := fmt.Fprintln(a.opts.Out, Render(out, first)+"\n")
	return id, err
}

// SendFile prints the file's full path.
func (a *Adapter) SendFile(ctx context.Context, _ bot.Address, file bot.Upload) error {
	_, err := a.Send(ctx, bot.Outgoing{Text: file.Path})
	return err
}

// Render returns a message as the terminal shows it, with its buttons numbered from first.
// Control characters are dropped, so that no text can steer the terminal or reorder what it shows.
func Render(out bot.Outgoing, first int) string {
	text, gap := out.Text, "\n"
	for i, key := range keysOf(out.Buttons, first) {
		text += fmt.Sprintf("%s  [%s] %s", gap, key, out.Buttons[i].Label)
		gap = ""
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)
}

// Busy prints a dot each second.
func (a *Adapter) Busy(ctx context.Context, _ bot.Address) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			a.progress(".")
		}
	}
}

func (a *Adapter) progress(text string) {
	if a.opts.Progress != nil {
		a.mu.Lock()
		defer a.mu.Unlock()
		fmt.Fprint(a.opts.Progress, text)
	}
}
