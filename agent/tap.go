package agent

import (
	"context"
	"fmt"
	"slices"

	"github.com/nod/nod/agent/route"
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
)

// Tapped is what came of a tap.
type Tapped struct {
	// Notice is for the person who tapped, and may be empty.
	Notice string
	// Run is the run that the tap moved or started, if any.
	Run string
	// Message is the key of the button's message.
	Message string
	// stopped are the runs whose work is to be cut short once the tap is stored.
	stopped []string
}

// Tap decides on a button as it arrives, in one transaction, so the first decision wins.
// by describes the person who tapped, as a new run of theirs would.
func (a *Agent) Tap(ctx context.Context, id string, by Run, also func(store.Tx, Tapped) error) (Tapped, error) {
	var tapped Tapped
	err := a.opts.Store.Update(ctx, func(tx store.Tx) error {
		key, known, err := store.Get[string](tx, buttonKey(id))
		if tapped = (Tapped{Notice: by.Lang.T("tap.gone")}); !known || err != nil {
			return err
		}
		message, stands, err := store.Get[spoken](tx, spokenKey(key))
		if !stands || err != nil {
			return err
		}
		j, err := a.journal(tx, message.Run)
		if err != nil {
			return err
		}
		tapped = j.tap(key, message, id, by)
		if tapped.Message = key; j.err != nil {
			return j.err
		}
		return also(tx, tapped)
	})
	if err != nil {
		return Tapped{}, fmt.Errorf("tap: %w", err)
	}
	a.interrupt(tapped.stopped)
	return tapped, nil
}

func (j *journal) tap(key string, message spoken, id string, by Run) Tapped {
	if j.Person == by.Person {
		by.Lang = j.Lang
	}
	i := slices.IndexFunc(message.Buttons, func(b button) bool { return b.ID == id })
	if shared := i >= 0 && message.Buttons[i].Means == meansCall && j.Owner == by.Owner; j.Person != by.Person && !shared {
		return Tapped{Notice: by.Lang.T("tap.not_yours", "Name", j.Name)}
	}
	steps := j.where(func(st *step) bool { return slices.Contains(message.Steps, st.number) })
	if j.any(in(asked)) {
		j.expire()
		j.wake()
	}
	if len(steps) > 0 && steps[0].hasCard() && steps[0].reason != "" && !slices.ContainsFunc(steps, in(asked)) && (i < 0 || message.Buttons[i].Request == nil) {
		if notice, ok := by.Lang.Lookup("tap." + string(steps[0].reason)); ok {
			return Tapped{Notice: notice}
		}
	}
	if j.asksWhich() && j.halt != nil && key == j.last().message {
		return Tapped{Notice: by.Lang.T("tap.gone")}
	}
	if i < 0 {
		return Tapped{Notice: by.Lang.T("tap.handled")}
	}
	switch b := message.Buttons[i]; b.Means {
	case meansApprove, meansFirst, meansHour, meansAlways, meansEdit, meansDecline:
		return j.decide(steps, b.Means, by)
	case meansStop:
		return j.stopTap(by)
	case meansAnswer:
		if tapped, ok := j.answerInPlace(key, b, steps, by); ok {
			return tapped
		}
		return j.callTap(key, message, b, steps, by)
	case meansUndo:
		return j.undoTap(key, message, b, steps, by)
	case meansChoice:
		return j.choose(key, b, by)
	default:
		return j.callTap(key, message, b, steps, by)
	}
}

func (j *journal) decide(steps []*step, means meaning, by Run) Tapped {
	steps = slices.DeleteFunc(steps, func(st *step) bool { return st.state != asked })
	if len(steps) == 0 {
		return Tapped{Notice: by.Lang.T("tap.handled")}
	}
	if means == meansEdit {
		for _, st := range steps {
			j.add(event{Kind: editing, Step: st.number, By: by.Person})
		}
		j.say(utterance{text: j.Lang.T("card.edit_how")})
		return Tapped{Run: j.ID}
	}
	yes := map[meaning]int{meansApprove: len(steps), meansFirst: 1, meansHour: 1, meansAlways: 1}[means]
	for _, st := range steps[:yes] {
		j.add(event{Kind: approved, Step: st.number, By: by.Person, Text: j.give(st, means)})
	}
	j.decline(reasonDeclined, by.Person, steps[yes:]...)
	j.wake()
	return Tapped{Run: j.ID}
}

func (j *journal) undoTap(key string, message spoken, b button, steps []*step, by Run) Tapped {
	for _, st := range slices.Backward(steps) {
		if st.undoable() && !j.revert(st, by.Person) {
			return Tapped{Notice: by.Lang.T("tap.too_late")}
		}
	}
	if by.Steps = j.reversals(steps, by.Person); len(by.Steps) > 0 {
		b.Request, b.Stay = &by.Steps[0], j.agent.asks(by.Steps[0])
		return j.callTap(key, message, b, nil, by)
	}
	j.say(utterance{key: key, text: j.Lang.T("undo.done") + "\n" + message.Text, steps: message.Steps})
	return Tapped{Run: j.ID}
}

// choose goes on with the meaning that the person picked, and keeps it as their own example.
func (j *journal) choose(key string, b button, by Run) Tapped {
	if !j.asksWhich() {
		return Tapped{Notice: by.Lang.T("tap.handled")}
	}
	j.say(utterance{key: key, text: "→ " + b.Label})
	j.add(event{Kind: chosen, Text: b.Choice, By: by.Person})
	j.wake()
	lessons, _, err := store.Get[[]route.Lesson](j.tx, lessonKey(j.Person))
	j.check(err)
	lessons = slices.Insert(lessons, 0, route.Lesson{Text: j.Text, Label: b.Choice})
	j.check(store.Put(j.tx, lessonKey(j.Person), lessons[:min(len(lessons), maxLessons)]))
	return Tapped{Run: j.ID}
}

// callTap starts a run for the button's call. The run is named after the button, so it starts once.
func (j *journal) callTap(key string, message spoken, b button, steps []*step, by Run) Tapped {
	run := by
	run.ID, run.Request, run.Text = ids.Of("button", b.ID), b.Request, ""
	run.Conversation, run.Destination, run.Owner, run.Private = j.Conversation, j.Destination, j.Owner, j.Private
	if b.Stay {
		message.Buttons = slices.DeleteFunc(message.Buttons, func(other button) bool { return other.ID == b.ID })
	} else {
		run.Edits, message.Buttons = key, nil
	}
	j.check(store.Put(j.tx, spokenKey(key), message))
	for _, st := range steps {
		if st.state == asked {
			j.add(event{Kind: declined, Step: st.number, Reason: reasonReplaced, By: by.Person})
		}
	}
	j.check(j.agent.Start(j.tx, run))
	return Tapped{Run: run.ID}
}
