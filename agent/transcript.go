package agent

import (
	"cmp"
	"slices"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
)

// Turns returns a conversation's latest runs since its last fresh start, oldest first, with each message as it now stands.
// It leaves out those that hold something forgotten.
func (a *Agent) Turns(tx store.Tx, conversation string, limit int) ([]record.Turn, error) {
	last, err := lastTurn(tx, conversation)
	if err != nil {
		return nil, err
	}
	runs, err := runsBefore(tx, Run{Conversation: conversation, Turn: last + 1}, limit)
	var turns []record.Turn
	gone, rewritten := forgettings{}, map[string]bool{}
	for _, run := range runs {
		s, loadErr := load(tx, run.ID)
		hidden, hideErr := gone.hides(tx, run)
		if err = cmp.Or(err, loadErr, hideErr); err != nil {
			return nil, err
		}
		turn := record.Turn{Run: run.ID, At: run.At, Text: cmp.Or(run.Typed, run.Text)}
		if run.Parent != nil || !run.Due.IsZero() {
			turn.Text = ""
		}
		for _, file := range run.Files {
			turn.Attached = append(turn.Attached, file.Name)
		}
		for _, message := range s.said {
			if !rewritten[message.Key] {
				rewritten[message.Key], turn.Said = true, append(turn.Said, message.recorded())
			}
		}
		if !hidden {
			turns = append(turns, turn)
		}
	}
	slices.Reverse(turns)
	return turns, err
}

func (m Message) recorded() record.Message {
	out := record.Message{Text: m.Text, Markdown: m.Markdown, Buttons: recordedButtons(m.Buttons)}
	for _, file := range m.Files {
		out.Files = append(out.Files, record.File(file))
	}
	return out
}

func recordedButtons(buttons []Button) (all []record.Button) {
	for _, b := range buttons {
		all = append(all, record.Button(b))
	}
	return all
}
