package agent

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
)

const (
	// promptPrefix lists model calls by their run's stamp, so the oldest come first. Loading a run reads none of them.
	promptPrefix = "prompt/"
	// The bounds of what is kept: calls between two waits of a run, a prompt's messages, and characters of a prompt and of an answer.
	maxKeptCalls  = 100
	maxKeptLines  = 60
	maxKeptPrompt = 24000
	maxKeptAnswer = 8000
)

// keptCall is a model call in the store.
type keptCall struct {
	record.Call
	At    time.Time `json:"at"`
	Run   string    `json:"run"`
	Owner string    `json:"owner"`
	// Forgotten is the Version of what the owner had forgotten before the prompt was put together.
	Forgotten string `json:"forgotten,omitempty"`
}

// hiddenBy reports that something has been forgotten since. A prompt may hold it in any wording, by way of a summary.
func (c keptCall) hiddenBy(gone memory.Gone) bool {
	return gone.Version != "" && (gone.Version != c.Forgotten || gone.Runs[c.Run])
}

// trace is the run that a context's model calls are for.
type trace struct {
	agent     *Agent
	run       Run
	forgotten string
	calls     atomic.Int32
}

type traceKey struct{}

// working returns the context of a run's work: its person's and its variant's, and traced if prompts are kept.
func (a *Agent) working(ctx context.Context, run Run) (context.Context, error) {
	ctx = a.opts.Planner.As(model.For(ctx, run.Person, run.Conversation), run.Variant)
	if a.opts.KeepPrompts == 0 {
		return ctx, nil
	}
	gone, err := store.Read(ctx, a.opts.Store, func(tx store.Tx) (memory.Gone, error) { return memory.Forgotten(tx, run.Owner) })
	return context.WithValue(ctx, traceKey{}, &trace{agent: a, run: run, forgotten: gone.Version}), err
}

// Traced returns a model that stores the calls which it gets for a run, with their texts passed through redact.
func Traced(m model.Model, redact func(string) string) model.Model { return traced{m, redact} }

type traced struct {
	model.Model
	redact func(string) string
}

func (m traced) Chat(ctx context.Context, request model.Request) (model.Reply, error) {
	t, ok := ctx.Value(traceKey{}).(*trace)
	if !ok || t.calls.Add(1) > maxKeptCalls {
		return m.Model.Chat(ctx, request)
	}
	at, began := t.agent.opts.Clock.Now().UTC(), time.Now()
	reply, err := m.Model.Chat(ctx, request)
	took := time.Since(began)
	call := m.described(request, reply, err)
	call.Model, call.Took = model.NameIn(ctx), took
	if err := t.keep(context.WithoutCancel(ctx), keptCall{Call: call, At: at, Run: t.run.ID, Forgotten: t.forgotten}); err != nil {
		slog.Warn("cannot keep a prompt", "run", t.run.ID, "error", err)
	}
	return reply, err
}

// keep also deletes a few calls that have expired, so that they do so where no process stays up.
func (t *trace) keep(ctx context.Context, call keptCall) error {
	const few = 8
	key := promptPrefix + t.run.stamp() + "/" + digitsOf(call.At) + ids.Random()[:6]
	return t.agent.opts.Store.Update(ctx, func(tx store.Tx) error {
		run, stored, err := store.Get[Run](tx, runKey(call.Run))
		if !stored || err != nil {
			return err
		}
		call.Owner = run.Owner
		_, err = t.agent.expirePrompts(tx, few)
		return errors.Join(err, store.Put(tx, key, call))
	})
}

// expiredPrompts is the key that the expired calls come before.
func (a *Agent) expiredPrompts() string {
	if a.opts.KeepPrompts < 0 {
		return promptPrefix
	}
	return promptPrefix + digitsOf(a.opts.Clock.Now().Add(-a.opts.KeepPrompts))
}

func (a *Agent) expirePrompts(tx store.Tx, limit int) (int, error) {
	bound := a.expiredPrompts()
	return deleteWhile(tx, promptPrefix, func(key string) bool {
		limit--
		return limit >= 0 && key < bound
	})
}

func (m traced) described(request model.Request, reply model.Reply, failure error) record.Call {
	call := record.Call{PromptTokens: reply.Usage.PromptTokens, OutputTokens: reply.Usage.OutputTokens}
	shorten := func(text string, limit int) string {
		if utf8.RuneCountInString(text) <= limit {
			return text
		}
		runes := []rune(text)
		call.Cut = true
		return string(runes[:limit/2]) + "…" + string(runes[len(runes)-limit/2+1:])
	}
	messages := request.Messages
	if call.Cut = len(messages) > maxKeptLines; call.Cut {
		messages = slices.Concat(messages[:1], messages[len(messages)-maxKeptLines+1:])
	}
	var sizes []int
	for _, message := range messages {
		text := m.redact(withCalls(message.Content, message.Calls))
		call.Prompt = append(call.Prompt, record.Line{Role: string(message.Role), Text: text, Images: len(message.Images)})
		sizes = append(sizes, utf8.RuneCountInString(text))
	}
	limit := fairShare(sizes, maxKeptPrompt)
	for i, line := range call.Prompt {
		call.Prompt[i].Text = shorten(line.Text, limit)
	}
	for _, tool := range request.Tools {
		call.Tools = append(call.Tools, tool.Name)
	}
	if call.Answer = shorten(m.redact(withCalls(reply.Content, reply.Calls)), maxKeptAnswer); failure != nil {
		call.Error = shorten(m.redact(failure.Error()), maxKeptAnswer)
	}
	return call
}

// fairShare returns the size to cut the largest of some parts to, so that all fit a budget.
func fairShare(sizes []int, budget int) int {
	left := budget
	for i, size := range slices.Sorted(slices.Values(sizes)) {
		if share := left / (len(sizes) - i); size > share {
			return share
		}
		left -= size
	}
	return budget
}

func withCalls(text string, calls []model.Call) string {
	for _, call := range calls {
		text += "\n" + call.Name + " " + string(call.Args)
	}
	return strings.TrimPrefix(text, "\n")
}

// erasePrompts deletes the calls of some runs, and those that may hold something forgotten.
func erasePrompts(tx store.Tx, gone map[string]memory.Gone, runs map[string]bool) error {
	return store.DeleteIf(tx, promptPrefix, func(_ string, value []byte) bool {
		var call keptCall
		return json.Unmarshal(value, &call) != nil || runs[call.Run] || call.hiddenBy(gone[call.Owner])
	})
}
