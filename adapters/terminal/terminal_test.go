package terminal

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
)

func settled(context.Context) error { return nil }

func card(name string) bot.Outgoing {
	return bot.Outgoing{Text: name, Buttons: []bot.Button{{ID: name + "-yes", Label: "Send", Primary: true}, {ID: name + "-no", Label: "Cancel"}}}
}

func send(t *testing.T, a *Adapter, out bot.Outgoing) bot.MessageID {
	id, err := a.Send(t.Context(), out)
	require.NoError(t, err)
	return id
}

// enter types lines, and returns the text or the button of each input that they make.
func enter(t *testing.T, a *Adapter, lines string) (inputs []string) {
	a.opts.In, a.opts.Settle = strings.NewReader(lines), settled
	require.NoError(t, a.Listen(t.Context(), func(_ context.Context, in bot.Incoming) (string, error) {
		inputs = append(inputs, in.Text+in.Button)
		return "", nil
	}))
	return inputs
}

func TestOpenCardsNeverShareANumber(t *testing.T) {
	var screen strings.Builder
	a := New(Options{Out: &screen})
	first := send(t, a, card("a"))
	send(t, a, card("b"))
	assert.Equal(t, "a\n  [1] Send  [2] Cancel\n\nb\n  [3] Send  [4] Cancel\n\n", screen.String())
	assert.Equal(t, []string{"hello", "a-no", "b-yes", "5"}, enter(t, a, "hello\r\n\n 2 \n3\n5"))

	assert.Equal(t, first, send(t, a, bot.Outgoing{Text: "Cancelled", Edit: first}))
	assert.Equal(t, []string{"1", "b-yes"}, enter(t, a, "1\n3"), "the other card does not move up")
}

func TestOtherButtonsLastUntilTheNextMessage(t *testing.T) {
	a := New(Options{Out: io.Discard})
	send(t, a, bot.Outgoing{Text: "Set", Buttons: []bot.Button{{ID: "undo", Label: "Undo"}}})
	assert.Equal(t, []string{"undo", "thanks", "1"}, enter(t, a, "1\nthanks\n1"))
}

func TestNumber(t *testing.T) {
	for line, want := range map[string]int{"2": 2, "[12]": 12, "２": 2, "［２］": 2, "+2": 0, "-2": 0, "02": 0, "2pm": 0, "2.5": 0, "": 0} {
		assert.Equal(t, want, Number(line), line)
	}
}

func TestNoTextSteersTheTerminal(t *testing.T) {
	out := bot.Outgoing{Text: "a\x1b[2J\rb\u009b\u202e\tc\n你好", Buttons: []bot.Button{{Label: "x\a"}}}
	assert.Equal(t, "a[2Jb\tc\n你好\n  [4] x", Render(out, 4))
}

func TestANoticeIsShownAndAFailureEndsTheChat(t *testing.T) {
	var screen strings.Builder
	full := errors.New("the disk is full")
	a := New(Options{In: strings.NewReader("one\ntwo\nthree\n"), Out: &screen, Settle: settled})
	err := a.Listen(t.Context(), func(_ context.Context, in bot.Incoming) (string, error) {
		if in.Text == "two" {
			return "unsaid", full
		}
		return "noted " + in.Text, nil
	})
	assert.ErrorIs(t, err, full)
	assert.Equal(t, "noted one\n\n", screen.String())
}

func TestOnlyPipedLinesWaitForTheAnswer(t *testing.T) {
	for want, progress := range map[time.Duration]io.Writer{2 * time.Minute: nil, 0: io.Discard} {
		synctest.Test(t, func(t *testing.T) {
			start, waited := time.Now(), time.Duration(-1)
			a := New(Options{In: strings.NewReader("one\ntwo\n"), Out: io.Discard, Progress: progress, Settle: func(context.Context) error {
				time.Sleep(time.Minute)
				return nil
			}})
			require.NoError(t, a.Listen(t.Context(), func(context.Context, bot.Incoming) (string, error) {
				waited = time.Since(start)
				return "", nil
			}))
			assert.Equal(t, want, waited)
			assert.GreaterOrEqual(t, time.Since(start), want+time.Minute, "the last answer is awaited")
			time.Sleep(time.Minute)
		})
	}
}

// The bubble also fails the test if a goroutine is left behind.
func TestListeningEndsWithItsContext(t *testing.T) {
	for _, in := range []io.Reader{nil, strings.NewReader("one\ntwo\n")} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			a := New(Options{In: in, Out: io.Discard, Settle: func(ctx context.Context) error {
				<-ctx.Done()
				return nil
			}})
			assert.NoError(t, a.Listen(ctx, nil))
		})
	}
}

func TestBusyShowsLifeApartFromTheReplies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var screen, progress strings.Builder
		ctx, cancel := context.WithTimeout(t.Context(), 3500*time.Millisecond)
		defer cancel()
		New(Options{Out: &screen, Progress: &progress}).Busy(ctx, bot.Address{})
		assert.Equal(t, "...", progress.String())
		assert.Empty(t, screen.String())
	})
}

func TestAMessageCarriesItsFilesByBaseName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bill.csv")
	require.NoError(t, os.WriteFile(path, []byte("a,b"), 0o600))
	in := Message("sum it", path)
	assert.NotEqual(t, Message("sum it").ID, in.ID)
	require.Len(t, in.Files, 1)
	assert.Equal(t, "bill.csv", in.Files[0].Name)
	file, err := in.Files[0].Open(t.Context())
	require.NoError(t, err)
	defer file.Close()
	content, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, "a,b", string(content))
}

func TestAFileIsShownByItsPathAndLeavesTheChoices(t *testing.T) {
	var screen strings.Builder
	a := New(Options{Out: &screen})
	send(t, a, card("a"))
	require.NoError(t, a.SendFile(t.Context(), bot.Address{}, bot.Upload{Name: "报表.csv", Path: "/data/files/报表.csv"}))
	assert.Equal(t, "a\n  [1] Send  [2] Cancel\n\n/data/files/报表.csv\n\n", screen.String())
	assert.Equal(t, []string{"a-no"}, enter(t, a, "2"))
}
