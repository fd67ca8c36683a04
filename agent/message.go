package agent

import (
	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/tools"
)

func spokenKey(key string) string { return "spoken/" + key }
func buttonKey(id string) string  { return "button/" + id }

// utterance is a message before it has a key and its buttons have ids.
type utterance struct {
	// key is set to replace an earlier message.
	key      string
	text     string
	markdown bool
	buttons  []button
	files    []File
	steps    []int
	// failure marks the news of one.
	failure bool
}

// spoken is a message as it now stands. Only the buttons listed here are alive.
type spoken struct {
	Run     string   `json:"run"`
	Steps   []int    `json:"steps,omitempty"`
	Text    string   `json:"text"`
	Buttons []button `json:"buttons,omitempty"`
}

type button struct {
	ID      string         `json:"id"`
	Label   string         `json:"label"`
	Means   meaning        `json:"means"`
	Choice  string         `json:"choice,omitempty"`
	Request *tools.Request `json:"request,omitempty"`
	Stay    bool           `json:"stay,omitempty"`
}

type meaning string

const (
	meansApprove meaning = "approve"
	meansDecline meaning = "decline"
	meansFirst   meaning = "first" // approve a card's first action alone
	meansHour    meaning = "hour"  // approve it, and make a grant
	meansAlways  meaning = "always"
	meansEdit    meaning = "edit"
	meansStop    meaning = "stop"
	meansUndo    meaning = "undo"
	meansChoice  meaning = "choice" // which tool was meant
	meansAnswer  meaning = "answer" // a call that completes a step; only the asker may
	meansCall    meaning = "call"
)

// say records a message and hands it to the outbox. A step that waited for it becomes asked.
func (j *journal) say(u utterance) {
	message := Message{Key: u.key, Text: u.text, Markdown: u.markdown, Files: u.files}
	if u.key == "" {
		message.Key = j.nextKey()
	}
	for i := range u.buttons {
		b := &u.buttons[i]
		b.ID = ids.Random()
		message.Buttons = append(message.Buttons, Button{ID: b.ID, Label: b.Label, Primary: b.Means == meansApprove, Extra: b.Means == meansHour || b.Means == meansAlways})
		j.check(store.Put(j.tx, buttonKey(b.ID), message.Key))
	}
	j.check(store.Put(j.tx, spokenKey(message.Key), spoken{Run: j.ID, Steps: u.steps, Text: u.text, Buttons: u.buttons}))
	j.add(event{Kind: said, Message: &message, Steps: u.steps})
	for _, number := range u.steps {
		if number != planItself && j.steps[number-1].waiting() && j.steps[number-1].card != message.Key {
			j.add(event{Kind: asked, Step: number, Text: message.Key})
		}
	}
	j.check(j.agent.voice.Say(j.tx, j.Run, message))
}
