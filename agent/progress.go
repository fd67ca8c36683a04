package agent

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/nod/nod/internal/store"
)

// progressOf returns what shows a step's progress, or nil where nobody is waiting for it.
func (a *Agent) progressOf(ctx context.Context, s *state, st *step) func(string) {
	if !s.Due.IsZero() || st.serves != nil || !st.isRead() {
		return nil
	}
	return func(text string) { a.pass(ctx, s.ID, Message{Text: text}) }
}

// draftOf returns what shows the beginning of an answer, or nil where the platform has no use for it.
func (a *Agent) draftOf(ctx context.Context, s *state) func(string) {
	if !s.Paced {
		return nil
	}
	return func(text string) { a.pass(ctx, s.ID, Message{Text: text, Markdown: true, Draft: true}) }
}

// inLine returns what tells a person their place while the model serves others. Far back, one message is enough.
func (a *Agent) inLine(ctx context.Context, run Run) func(int) {
	const near = 3
	told := false
	return func(ahead int) {
		text := run.Lang.T("line.ahead", "Count", ahead)
		switch {
		case ahead > near && told:
			return
		case ahead == 1:
			text = run.Lang.T("line.next")
		case ahead == 0:
			text = run.Lang.T("line.turn")
		}
		told = true
		a.pass(ctx, run.ID, Message{Text: text})
	}
}

func (a *Agent) pass(ctx context.Context, run string, message Message) {
	if err := a.record(ctx, run, func(j *journal) { j.showProgress(message) }); err != nil {
		slog.Warn("cannot show progress", "run", run, "error", err)
	}
}

// showProgress posts or rewrites a message that is no part of the reply: the run's next one takes its place.
func (j *journal) showProgress(message Message) {
	if j.halt != nil || j.ended || message.Text == "" || j.checklist != "" || j.Parent != nil {
		return
	}
	if j.progress == "" {
		j.add(event{Kind: progressed, Text: j.nextKey()})
	}
	if message.Key, message.Passing = j.progress, true; message.Draft {
		j.check(store.Put(j.tx, spokenKey(j.progress), spoken{Run: j.ID, Text: message.Text}))
	}
	j.check(j.agent.voice.Say(j.tx, j.Run, message))
}

// nextKey returns the key of the run's next new message.
func (j *journal) nextKey() string {
	if j.Edits != "" && len(j.said) == 0 {
		return j.Edits
	}
	return cmp.Or(j.progress, fmt.Sprintf("%s/%d", j.ID, j.events))
}

// closeProgress rewrites a progress message that nothing has replaced. An answer that was stopped keeps what it had said.
func (j *journal) closeProgress() {
	if j.progress == "" {
		return
	}
	draft, begun, err := store.Get[spoken](j.tx, spokenKey(j.progress))
	switch j.check(err); {
	case j.halt != nil && begun && j.progress != j.Edits:
		j.say(utterance{text: draft.Text + " …", markdown: true})
	case j.halt != nil:
		j.say(utterance{text: j.Lang.T("run.stopped")})
	case len(j.steps) > 0 && j.steps[len(j.steps)-1].state == finished:
		j.say(utterance{text: j.Lang.T("gate.done", "Tool", j.label(j.steps[len(j.steps)-1]))})
	default:
		j.say(utterance{text: j.Lang.T("line.over")})
	}
}
