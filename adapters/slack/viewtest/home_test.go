package viewtest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nod/nod/bot"
	"github.com/nod/nod/internal/fake/fakeslack"
	"github.com/nod/nod/internal/stage"
	"github.com/nod/nod/internal/stage/stagetest"
	"github.com/nod/nod/locales"
)

func TestTheHomeShowsOnesOwnAndItsButtonsWork(t *testing.T) {
	r := start(t)
	r.ask(ann, "/remind tomorrow 9am dentist", "dentist")
	r.ask(ann, "remember that I am allergic to peanuts", "peanuts")
	r.ask(ann, mail, "Lunch")
	r.Mention(ann, team, "/remind 5pm stand-up")
	r.sees(team, "stand-up")

	_, text := r.home(ben, func() { r.OpenTab(ben, "home") })
	assert.Contains(t, text, "等你确认")
	assert.NotRegexp(t, "dentist|peanuts|Lunch|stand-up", text)
	view, text := r.home(stranger, func() { r.OpenTab(stranger, "home") })
	assert.Equal(t, 1, view.Blocks)
	assert.Contains(t, text, stranger)

	view, text = r.home(ann, func() { r.OpenTab(ann, "home") })
	assert.Regexp(t, `(?s)Lunch.*dentist.*09:00.*peanuts`, text)
	assert.NotContains(t, text, "stand-up")
	for _, label := range []string{"Send", "Forget"} {
		r.home(ben, func() { r.do(r.Press(ben, view, label)) })
		r.home(stranger, func() { r.do(r.Press(stranger, view, label)) })
	}
	view, text = r.home(ann, func() {
		r.do(r.Press(ann, view, "Edit"))
		r.do(r.Submit(ann, r.Modal(ann), map[string]string{"Subject": "Dinner"}))
	})
	assert.Regexp(t, `(?s)Dinner.*peanuts`, text)
	assert.Empty(t, r.nod.SMTP.Messages())
	for _, label := range []string{"Send", "Cancel", "Forget"} {
		view, text = r.home(ann, func() { r.do(r.Press(ann, view, label)) })
	}
	assert.NotRegexp(t, "dentist|peanuts|Dinner", text)
	assert.Len(t, r.nod.SMTP.Messages(), 1)
	assert.Len(t, r.nod.Scheduled(), 1)
}

func TestAFullHomeKeepsWithinAView(t *testing.T) {
	r := start(t)
	for i := range 110 {
		r.nod.Tell(stage.Direct(stage.Owner, fmt.Sprintf("/remind in %d days errand %d", i+1, i)))
	}
	view, text := r.home(ann, func() { r.OpenTab(ann, "home") })
	assert.Regexp(t, `(?s)errand 0.*And \d+ more.*What I remember`, text)
	assert.Greater(t, len(view.Buttons), 30)
}

func TestAShortcutAsksAboutAMessageInPrivate(t *testing.T) {
	r := start(t)
	shortcut := func() fakeslack.View {
		old := r.Modal(ann).ID
		r.do(r.Shortcut(ann, team, "ask_nod", "Order toner & paper"))
		r.until(func() bool { return r.Modal(ann).ID != old })
		return r.Modal(ann)
	}
	form := shortcut()
	assert.Contains(t, r.do(r.Submit(ann, form, nil)), "Pick one")
	assert.Empty(t, r.do(r.Submit(ann, form, map[string]string{"Or in your own words": "remind me about this tomorrow 9am"})))
	card := r.sees(annDM, "Order toner & paper")
	require.Empty(t, r.nod.Scheduled(), "outside text asks first")
	r.do(r.Click(ann, card, card.Buttons[0].Label))
	r.until(func() bool { return len(r.nod.Scheduled()) == 1 })

	r.do(r.Submit(ann, shortcut(), map[string]string{"What should I do with this message?": "Add this to my to-do list"}))
	r.sees(annDM, "Order toner & paper", "list")
	assert.Empty(t, r.BotMessages(team))

	r.do(r.Shortcut(stranger, team, "ask_nod", "Order toner"))
	r.sees(fakeslack.DMChannel(stranger))
	assert.Empty(t, r.Modal(stranger).ID)
}

func TestEachOfTheShortcutsRequestsIsAboutTheMessage(t *testing.T) {
	const message = "Order toner, paper and tape"
	for _, lang := range locales.All() {
		r := stagetest.New(t)
		pick := func(name string) stagetest.Reply {
			in := stage.Direct(stage.Owner, lang.T("shortcut."+name))
			in.Quote = &bot.Quote{Text: message}
			return r.Tell(in)
		}
		assert.Contains(t, pick("list").Text(), message, lang)
		assert.Regexp(t, "(?i)when|什么时候|几点", pick("remind").Text())
		assert.Contains(t, r.Say(map[locales.Lang]string{locales.English: "tomorrow 9am", locales.Chinese: "明天上午9点"}[lang]).Text(), message, lang)
	}
}
