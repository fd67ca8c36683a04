package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/nod/nod/internal/ids"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	// maxWaiting is how many strangers may wait for the owner's answer. One who has waited for staleAfter makes room.
	maxWaiting = 10
	staleAfter = 7 * 24 * time.Hour
)

// knock is an account that is not let in, and that the owner knows of. Nothing that it wrote is kept.
type knock struct {
	Account string       `json:"account"`
	Name    string       `json:"name"`
	Lang    locales.Lang `json:"lang"`
	At      time.Time    `json:"at"`
	// Shut reports that the owner has ignored or removed them.
	Shut bool `json:"shut,omitempty"`
}

func knockKey(account string) string { return "knock/" + account }

// turnAway tells a stranger their id and whether the owner has been asked, and nothing else.
func (b *Bot) turnAway(ctx context.Context, v visit) (string, error) {
	slog.Info("turned a stranger away", "platform", v.platform, "id", v.in.Sender.ID)
	notice, asked := v.run.Lang.T("message.stranger", "ID", v.in.Sender.ID), false
	if v.in.Button != "" || v.in.Sender.ID == "" {
		return notice, nil
	}
	err := b.store.Update(ctx, func(tx store.Tx) (err error) {
		asked, err = b.askOwner(tx, knock{Account: v.account, Name: shownName(v.in.Sender.Name, v.account), Lang: v.run.Lang, At: b.now()})
		return err
	})
	if err != nil {
		return "", fmt.Errorf("ask the owner: %w", err)
	}
	if asked {
		notice = v.run.Lang.T("people.asked", "ID", v.in.Sender.ID)
	}
	return notice, nil
}

// askOwner reports whether the owner has been asked about an account, now or earlier.
func (b *Bot) askOwner(tx store.Tx, k knock) (bool, error) {
	if known, err := tx.Get(knockKey(k.Account)); known != nil || err != nil {
		return true, err
	}
	who, account, err := b.reachOwner(tx, platformOf(k.Account))
	waiting, listErr := store.List[knock](tx, knockKey(""))
	if err = errors.Join(err, listErr); account == "" || err != nil {
		return false, err
	}
	if waiting = slices.DeleteFunc(waiting, func(other knock) bool { return other.Shut }); len(waiting) >= maxWaiting {
		oldest := slices.MinFunc(waiting, func(x, y knock) int { return x.At.Compare(y.At) })
		if k.At.Sub(oldest.At) < staleAfter {
			return false, nil
		}
		err = tx.Delete(knockKey(oldest.Account))
	}
	lang := cmp.Or(who.Lang, b.opts.Language)
	return true, errors.Join(err, store.Put(tx, knockKey(k.Account), k),
		menuFor(who, account).show(tx, lang.T("people.knock", "Name", k.Name, "Account", shownAccount(lang, k.Account)),
			choice{Button: Button{Label: lang.T("people.admit"), Primary: true}, Does: doAdmit, Subject: k.Account},
			choice{Button: Button{Label: lang.T("people.ignore")}, Does: doIgnore, Subject: k.Account}))
}

func ignore(t *tapped) error {
	k, known, err := store.Get[knock](t.tx, knockKey(t.Subject))
	if !known || err != nil {
		return errors.Join(err, t.say(t.lang.T("people.settled")))
	}
	k.Shut = true
	return errors.Join(store.Put(t.tx, knockKey(k.Account), k), t.say(t.lang.T("people.ignored", "Name", k.Name)))
}

// admit lets an account in as a person of its own, and greets them.
func (b *Bot) admit(t *tapped) error {
	k, known, err := store.Get[knock](t.tx, knockKey(t.Subject))
	if !known || err != nil {
		return errors.Join(err, t.say(t.lang.T("people.settled")))
	}
	who, err := b.personBehind(t.tx, k.Account)
	if err != nil {
		return err
	}
	if who.ID == owner && b.rank(k.Account) != 0 { // an account that was once the owner's does not get their records back
		who.release(k.Account)
		err, who = who.save(t.tx), person{ID: k.Account}
	}
	who.Name, who.Lang = cmp.Or(who.Name, k.Name), cmp.Or(who.Lang, k.Lang)
	who.Accounts, who.Admitted = including(who.Accounts, k.Account), including(who.Admitted, k.Account)
	return errors.Join(err, who.save(t.tx), t.tx.Delete(knockKey(k.Account)),
		t.say(t.lang.T("people.admitted", "Name", k.Name)), b.greet(t.tx, who, k.Account))
}

// greet answers as if the person had sent /start.
func (b *Bot) greet(tx store.Tx, who person, account string) error {
	help, ok := b.opts.Agent.Tools.Command("help")
	if !ok {
		return nil
	}
	run := b.runOf(who)
	run.ID, run.Request = ids.Random(), &tools.Request{Tool: help.Name}
	run.Conversation = conversationOf(platformOf(account), who.chatOf(account))
	run.Destination = run.Conversation
	return b.agent.Start(tx, run)
}
