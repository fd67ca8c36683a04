package plan

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/model"
	"github.com/nod/nod/internal/words"
)

const maxReplyTokens = 500

// talk has the model answer with no tools. A faulty answer gets one more try, and is never shown.
func (j *job) talk(ctx context.Context, text string) (Plan, error) {
	// A small model heeds what it knows of the person best in the system message.
	facts := j.facts(ctx)
	messages := []model.Message{{Role: model.System, Content: strings.Join(append([]string{j.system("talk", j.Lang.T("prompt.talk"))}, j.factLines(facts)...), " ")}}
	// Shown cards as its own earlier answers, a small model writes more of them, with figures of its own.
	turns := slices.DeleteFunc(slices.Clone(j.History), func(t Turn) bool { return t.ByTools })
	var card string
	if n := len(j.History); n > 0 && j.History[n-1].ByTools && j.Quote == "" {
		card = words.Clip(j.History[n-1].Reply, maxTurn)
		text = quoted(card) + text
	}
	if j.Thread != "" && j.Quote == j.Thread {
		text = j.Lang.T("prompt.thread") + " " + text
	}
	messages = append(messages, j.conversation(turns, j.newest(text))...)
	var best verdict
	for try := range 2 {
		request := model.Request{Messages: messages, MaxTokens: maxReplyTokens, Temperature: 0.3 * float64(try)}
		request.OnText = j.drafting(false, func(text string) bool { return card == "" || !inventsFigure(text, messages) })
		reply, err := j.chat(ctx, j.fit(ctx, request))
		if err != nil {
			return Plan{}, err
		}
		next := j.check(reply, false)
		if imitates(next.text, card) && inventsFigure(next.text, messages) {
			next = verdict{fault: faultInvented}
		}
		if next.text != "" || best.text == "" {
			best = next
		}
		if next.fault == noFault {
			break
		}
		messages[len(messages)-1].Content += "\n\n" + j.nudge(next.fault, false)
	}
	plan := best.plan(j.Lang)
	if plan.Reply != "" {
		plan.Note = strings.TrimSpace(j.opening(plan.Reply) + "\n" + j.caution(facts, j.Message+" "+plan.Reply))
	}
	return plan, nil
}

// opening quotes a thread's first post where an answer about the thread leaves it out, as a small model's tends to.
func (j *job) opening(answer string) string {
	const longest = 200
	first, _, _ := strings.Cut(j.Thread, "\n")
	if j.Thread == "" || j.Quote != j.Thread || imitates(answer, first) {
		return ""
	}
	return j.Lang.T("plan.thread_began", "Line", words.Clip(first, longest))
}

// caution repeats what a person cannot eat wherever food comes up. A small model may recommend it all the same.
func (j *job) caution(facts []string, exchange string) string {
	facts = slices.DeleteFunc(slices.Clone(facts), func(fact string) bool { return !harmfulFood.MatchString(fact) })
	if len(facts) == 0 || !aboutFood.MatchString(exchange) {
		return ""
	}
	return j.Lang.T("plan.caution", "Facts", strings.Join(facts, "; "))
}

// imitates reports an answer that has a third or more of a card's words.
func imitates(answer, card string) bool {
	own, theirs := units(answer), slices.Compact(slices.Sorted(slices.Values(units(card))))
	missing := slices.DeleteFunc(slices.Clone(theirs), func(unit string) bool { return slices.Contains(own, unit) })
	return len(theirs) > 0 && 3*len(missing) <= 2*len(theirs)
}
