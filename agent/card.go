package agent

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
)

// maxCard is the length, in characters, up to which several actions share a card.
const maxCard = 3000

// requests returns a question for each missing detail, and a card for the actions that need an approval.
func (j *journal) requests() []utterance {
	var all []utterance
	var together []*step
	length := 0
	for _, st := range j.where(func(st *step) bool { return st.waiting() && st.state != asked }) {
		if st.state == lacking {
			u := utterance{text: st.err.Text, steps: []int{st.number}}
			for _, choice := range st.err.Choices {
				u.buttons = append(u.buttons, button{Label: choice.Label, Means: meansAnswer, Request: &choice.Request})
			}
			all = append(all, u)
			continue
		}
		size := len([]rune(j.preview(st)))
		if length += size; length > maxCard && len(together) > 0 {
			all, together, length = append(all, j.card(together)), nil, size
		}
		together = append(together, st)
	}
	if len(together) > 0 {
		all = append(all, j.card(together))
	}
	return all
}

// preview words an action without the card's question, so that it can stand under any outcome.
func (s *state) preview(st *step) string { return cmp.Or(st.action.Preview, s.label(st)) }

// card words some actions as they now stand: each one's question, or its outcome.
func (j *journal) card(steps []*step) utterance {
	u := utterance{key: steps[0].card}
	var texts []string
	var open []*step
	for _, st := range steps {
		part := j.standing(st)
		if st.grantNote != "" {
			part.text += "\n\n" + st.grantNote
		}
		texts, u.steps = append(texts, part.text), append(u.steps, st.number)
		u.buttons = append(u.buttons, part.buttons...)
		if !st.told {
			u.files = append(u.files, part.files...)
		}
		if st.waiting() {
			open = append(open, st)
		}
	}
	u.text = strings.Join(texts, "\n\n")
	if !j.Private && slices.ContainsFunc(steps, in(finished)) {
		u.text += "\n" + j.Lang.T("card.approved_by", "Name", j.Name)
	}
	if len(open) > 0 {
		u.buttons = j.decisions(open)
	}
	return u
}

func (j *journal) standing(st *step) utterance {
	again := []button{{Label: j.Lang.T("card.again"), Means: meansAnswer, Request: &st.Request}}
	switch st.state {
	case finished, undone:
		return j.receipt(*st.result, []*step{st})
	case failed:
		return utterance{text: st.err.Text + "\n\n" + j.preview(st), buttons: again}
	case declined:
		heading, ok := j.Lang.Lookup("card." + string(st.reason))
		if !ok {
			heading = j.Lang.T("card.declined")
		}
		if st.reason != reasonExpired || st.after != nil {
			again = nil
		}
		return utterance{text: heading + "\n\n" + j.preview(st), buttons: again}
	case approved, started:
		return utterance{text: j.Lang.T("card.under_way") + "\n" + j.preview(st)}
	default:
		question, _ := j.Lang.Lookup(st.Tool + ".confirm")
		return utterance{text: strings.TrimLeft(cmp.Or(st.action.Question, question)+"\n"+j.preview(st), "\n")}
	}
}

// decisions returns a card's buttons: the approving one first, the declining one last.
func (j *journal) decisions(open []*step) []button {
	approve, ok := j.Lang.Lookup(open[0].Tool + ".approve")
	if !ok {
		approve = j.Lang.T("card.approve")
	}
	buttons := []button{{Label: approve, Means: meansApprove}}
	if len(open) > 1 {
		only, ok := j.Lang.Lookup(open[0].Tool + ".only")
		if !ok || open[0].Tool == open[1].Tool {
			only = j.Lang.T("card.first_only")
		}
		buttons = []button{{Label: j.Lang.T("card.approve_all", "Count", len(open)), Means: meansApprove}, {Label: words.Clip(only, 30), Means: meansFirst}}
		if len(open) == 2 {
			buttons[0].Label = j.Lang.T("card.approve_both")
			if both, ok := j.Lang.Lookup(open[0].Tool + ".both"); ok && open[1].after == open[0] {
				buttons[0].Label = both
			}
		}
	}
	if slices.ContainsFunc(open, j.agent.editable) {
		buttons = append(buttons, button{Label: j.Lang.T("card.edit"), Means: meansEdit})
	}
	if len(open) == 1 {
		buttons = append(buttons, j.grantButtons(open[0])...)
	}
	return append(buttons, button{Label: j.Lang.T("card.decline"), Means: meansDecline})
}

// refresh shows a step's card as it now stands.
func (j *journal) refresh(st *step) {
	if st.hasCard() {
		j.say(j.card(j.where(func(other *step) bool { return other.hasCard() && other.card == st.card })))
	}
}

// decline settles waiting steps, and those that depend on them, and turns their cards into the reason.
func (j *journal) decline(why reason, by string, steps ...*step) {
	var cards []*step
	for _, st := range j.where(func(st *step) bool {
		return slices.Contains(steps, st) || st.open() && (slices.Contains(steps, st.after) || slices.ContainsFunc(steps, func(need *step) bool { return need.serves == st }))
	}) {
		j.add(event{Kind: declined, Step: st.number, Reason: why, By: by})
		switch {
		case !st.hasCard() && st.card != "" && why != reasonExpired: // a late answer to a question does no harm
			j.disarm(st.card)
		case !slices.ContainsFunc(cards, func(other *step) bool { return other.card == st.card }):
			cards = append(cards, st)
		}
	}
	for _, st := range cards {
		j.refresh(st)
	}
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
	j.decline(why, "", j.where((*step).open)...)
	if j.asksWhich() {
		j.disarm(j.last().message)
	}
}

func (j *journal) expire() {
	over := func(since time.Time) bool {
		return !since.IsZero() && !j.agent.opts.Clock.Now().Before(since.Add(j.agent.opts.Expiry))
	}
	j.decline(reasonExpired, "", j.where(func(st *step) bool { return st.state == asked && over(st.askedAt) })...)
	if j.asksWhich() && over(j.last().told) {
		j.haltFor(reasonExpired, "")
	}
}
