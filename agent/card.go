package agent

import (
	"cmp"
	"fmt"
	"time"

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
	meansUndo    meaning = "undo"
	meansChoice  meaning = "choice" // which tool was meant
	meansAnswer  meaning = "answer" // a call that completes a step; only the asker may
	meansCall    meaning = "call"
)

// say records a message and hands it to the outbox. A step that waited for it becomes asked.
func (j *journal) say(u utterance) {
	message := Message{Key: u.key, Text: u.text, Markdown: u.markdown, Files: u.files}
	switch {
	case u.key != "":
	case j.Edits != "" && len(j.said) == 0:
		message.Key = j.Edits
	default:
		message.Key = fmt.Sprintf("%s/%d", j.ID, j.events)
	}
	for i := range u.buttons {
		b := &u.buttons[i]
		b.ID = ids.Random()
		message.Buttons = append(message.Buttons, Button{ID: b.ID, Label: b.Label, Primary: b.Means == meansApprove})
		j.check(store.Put(j.tx, buttonKey(b.ID), message.Key))
	}
	j.check(store.Put(j.tx, spokenKey(message.Key), spoken{Run: j.ID, Steps: u.steps, Text: u.text, Buttons: u.buttons}))
	j.add(event{Kind: said, Message: &message, Steps: u.steps})
	for _, number := range u.steps {
		if number != planItself && j.steps[number-1].waiting() {
			j.add(event{Kind: asked, Step: number, Text: message.Key})
		}
	}
	j.check(j.agent.voice.Say(j.tx, j.Run, message))
}

// requests returns a card for each action that needs an approval, and a question for each missing detail.
func (j *journal) requests() []utterance {
	var all []utterance
	for _, st := range j.where(func(st *step) bool { return st.waiting() && st.state != asked }) {
		u := utterance{steps: []int{st.number}}
		if st.state == lacking {
			u.text = st.err.Text
			for _, choice := range st.err.Choices {
				u.buttons = append(u.buttons, button{Label: choice.Label, Means: meansAnswer, Request: &choice.Request})
			}
		} else {
			approve, ok := j.Lang.Lookup(st.Tool + ".approve")
			if !ok {
				approve = j.Lang.T("card.approve")
			}
			u.text = j.preview(st)
			if question, ok := j.Lang.Lookup(st.Tool + ".confirm"); ok {
				u.text = question + "\n" + u.text
			}
			u.buttons = []button{{Label: approve, Means: meansApprove}, {Label: j.Lang.T("card.decline"), Means: meansDecline}}
		}
		all = append(all, u)
	}
	return all
}

// preview words an action without the card's question, so that it can stand under any outcome.
func (s *state) preview(st *step) string { return cmp.Or(st.action.Preview, s.label(st)) }

// cardOutcome is what an approved card turns into.
func (j *journal) cardOutcome(st *step) utterance {
	u := utterance{steps: []int{st.number}}
	if st.state == finished {
		u = j.receipt(*st.result, []*step{st})
		if !j.Private {
			u.text += "\n" + j.Lang.T("card.approved_by", "Name", j.Name)
		}
	} else {
		u.text = st.err.Text + "\n\n" + j.preview(st)
		u.buttons = []button{{Label: j.Lang.T("card.again"), Means: meansAnswer, Request: &st.Request}}
	}
	u.key = st.card
	return u
}

// decline settles a waiting step, and turns its card into the reason.
func (j *journal) decline(st *step, why reason, by string) {
	j.add(event{Kind: declined, Step: st.number, Reason: why, By: by})
	if !st.hasCard() {
		if st.card != "" && why != reasonExpired { // a late answer to a question does no harm
			j.disarm(st.card)
		}
		return
	}
	heading, ok := j.Lang.Lookup("card." + string(why))
	if !ok {
		heading = j.Lang.T("card.declined")
	}
	u := utterance{key: st.card, text: heading + "\n\n" + j.preview(st), steps: []int{st.number}}
	if why == reasonExpired {
		u.buttons = []button{{Label: j.Lang.T("card.again"), Means: meansAnswer, Request: &st.Request}}
	}
	j.say(u)
}

// disarm takes the buttons off a question.
func (j *journal) disarm(key string) {
	message, _, err := store.Get[spoken](j.tx, spokenKey(key))
	if j.check(err); len(message.Buttons) > 0 {
		j.say(utterance{key: key, text: message.Text, steps: message.Steps})
	}
}

// declineWaiting settles every step that has not begun, the approved ones too.
func (j *journal) declineWaiting(why reason) {
	for _, st := range j.where(func(st *step) bool { return st.waiting() || st.cleared() || st.state == planned }) {
		j.decline(st, why, "")
	}
	if j.asksWhich() {
		j.disarm(j.last().message)
	}
}

func (j *journal) expire() {
	over := func(since time.Time) bool {
		return !since.IsZero() && !j.agent.opts.Clock.Now().Before(since.Add(j.agent.opts.Expiry))
	}
	for _, st := range j.where(in(asked)) {
		if over(st.askedAt) {
			j.decline(st, reasonExpired, "")
		}
	}
	if j.asksWhich() && over(j.last().told) {
		j.haltFor(reasonExpired, "")
	}
}
