package agent

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
)

// progressOf returns what shows a step's progress, or nil where nobody is waiting for it.
func (a *Agent) progressOf(ctx context.Context, s *state, st *step) func(string) {
	if !s.Due.IsZero() || st.serves != nil || !st.isRead() {
		return nil
	}
	return func(text string) {
		if err := a.record(ctx, s.ID, func(j *journal) { j.showProgress(text) }); err != nil {
			slog.Warn("cannot show progress", "run", s.ID, "error", err)
		}
	}
}

// showProgress posts or rewrites a message that is no part of the reply: the run's next one takes its place.
func (j *journal) showProgress(text string) {
	if j.halt != nil || j.ended || text == "" || j.checklist != "" || j.Parent != nil {
		return
	}
	if j.progress == "" {
		j.add(event{Kind: progressed, Text: j.nextKey()})
	}
	j.check(j.agent.voice.Say(j.tx, j.Run, Message{Key: j.progress, Text: text, Passing: true}))
}

// nextKey returns the key of the run's next new message.
func (j *journal) nextKey() string {
	if j.Edits != "" && len(j.said) == 0 {
		return j.Edits
	}
	return cmp.Or(j.progress, fmt.Sprintf("%s/%d", j.ID, j.events))
}

// closeProgress rewrites a progress message that nothing has replaced.
func (j *journal) closeProgress() {
	switch {
	case j.progress == "":
	case j.halt != nil:
		j.say(utterance{text: j.Lang.T("run.stopped")})
	default:
		j.say(utterance{text: j.Lang.T("gate.done", "Tool", j.label(j.steps[len(j.steps)-1]))})
	}
}
