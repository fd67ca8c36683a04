package bot

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// The tools behind a Home's own buttons. Such a button's id is the tool, a colon and the record's id.
const (
	cancelTool = "cancel_reminder"
	forgetTool = "forget_fact"
)

// Home is a person's page: their open cards, reminders and memories.
type Home struct {
	Lang  locales.Lang
	Lists []List
}

// List is one part of a Home. With no Items, Empty stands in their place. A stranger's has no Title.
type List struct {
	Title, Empty string
	// Items have a plain Text, and Buttons for Press.
	Items []Outgoing
}

// Home returns the sender's page.
func (d *Desk) Home(ctx context.Context, sender Sender) (Home, error) {
	run, allowed, err := d.visitor(ctx, Incoming{Sender: sender})
	lang := run.Lang
	if !allowed {
		return Home{lang, []List{{Empty: lang.T("desk.stranger", "ID", sender.ID)}}}, err
	}
	listOf := func(name string) List { return List{Title: lang.T("desk." + name), Empty: lang.T("desk.no_" + name)} }
	item := func(text, label, tool, id string) Outgoing {
		return Outgoing{Text: text, Buttons: []Button{{ID: tool + ":" + id, Label: lang.T(label)}}}
	}
	cards, reminders, memories := listOf("cards"), listOf("reminders"), listOf("memories")
	var open []agent.Message
	var entries []schedule.Entry
	var now time.Time
	err = d.bot.store.View(ctx, func(tx store.Tx) error {
		var failures [3]error
		open, failures[0] = d.bot.agent.Cards(tx, run.Person)
		entries, failures[1] = store.List[schedule.Entry](tx, schedule.Key(run.Person, ""))
		now, failures[2] = d.bot.agent.Now(tx, run)
		return errors.Join(failures[:]...)
	})
	for _, card := range open {
		out := Outgoing{Text: card.Text}
		for _, button := range card.Buttons {
			out.Buttons = append(out.Buttons, Button(button))
		}
		cards.Items = append(cards.Items, out)
	}
	slices.SortStableFunc(entries, func(a, b schedule.Entry) int { return a.Next.Compare(b.Next) })
	for _, entry := range entries {
		reminders.Items = append(reminders.Items, item(entryLine(entry, now, lang), "desk.cancel", cancelTool, entry.ID))
	}
	facts, factsErr := d.bot.opts.Agent.Memory.Facts(ctx, run.Person)
	for _, fact := range facts {
		memories.Items = append(memories.Items, item(fact.Said(), "desk.forget", forgetTool, fact.ID))
	}
	return Home{lang, []List{cards, reminders, memories}}, errors.Join(err, factsErr)
}

func entryLine(e schedule.Entry, now time.Time, lang locales.Lang) string {
	next, repeat := when.Describe(e.Next, now, lang), when.DescribeRepeat(e.When, lang)
	at := lang.T("reminder.once", "Next", next)
	switch {
	case e.Paused && e.Resumes.IsZero():
		at = lang.T("reminder.paused", "Repeat", repeat)
	case e.When.Repeat != "":
		at = lang.T("reminder.repeating", "Next", next, "Repeat", repeat)
	}
	return lang.T("reminder.line."+string(e.Kind), "Text", e.Text, "When", at)
}

// Press is Accept for a tap on a Home. The tap is from the sender's private chat, where a change's receipt goes.
func (d *Desk) Press(ctx context.Context, tap Incoming) (Receipt, error) {
	tool, id, _ := strings.Cut(tap.Button, ":")
	run, allowed, err := d.visitor(ctx, tap)
	switch {
	case err != nil:
		return Receipt{}, err
	case !allowed || !tap.Private || id == "" || tool != cancelTool && tool != forgetTool:
		return d.bot.Accept(ctx, d.platform, tap)
	}
	run.Request = new(tools.Ask(tool, map[string]string{"id": id}))
	return Receipt{Run: run.ID}, d.bot.start(ctx, run)
}

// Await returns once a Receipt's run has ended or waits for a person, or once ctx has ended.
func (d *Desk) Await(ctx context.Context, receipt Receipt) {
	for receipt.Run != "" {
		rests, err := store.Read(ctx, d.bot.store, func(tx store.Tx) (bool, error) { return d.bot.agent.Rests(tx, receipt.Run) })
		if rests || err != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(minPause):
		}
	}
}
