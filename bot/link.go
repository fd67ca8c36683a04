package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/belongings"
	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// linkLasts is how long a link code, and each question that follows it, can be used.
const linkLasts = 10 * time.Minute

// link says that Account has become one person with another, which keeps the records if they part.
type link struct {
	Account string `json:"account"`
	With    string `json:"with"`
	// Joined reports that Account is let in only because the other is.
	Joined bool `json:"joined,omitempty"`
}

func (p person) linkOf(account string) (link, bool) {
	for _, l := range p.Links {
		if l.Account == account || l.With == account {
			return l, true
		}
	}
	return link{}, false
}

func (b *Bot) linkCommand(ctx context.Context, v visit, typed string) (Receipt, error) {
	lang := v.run.Lang
	issuer, err := b.spendLink(ctx, typed)
	if err != nil {
		return Receipt{}, err
	}
	switch l, linked := v.who.linkOf(v.account); {
	case !v.in.Private:
		return b.refuse(ctx, v, "link", lang.T("people.private_only"))
	case b.builtIn(v.platform):
		return b.refuse(ctx, v, "link", lang.T("people.chat_only"))
	case typed == "":
		return Receipt{}, b.store.Update(ctx, func(tx store.Tx) error {
			if linked {
				return v.menu().show(tx, lang.T("linking.linked", "First", shownAccount(lang, l.With), "Second", shownAccount(lang, l.Account)),
					choice{Button: Button{Label: lang.T("linking.unlink")}, Does: doAskUnlink, Subject: l.Account})
			}
			code, err := b.issue(tx, linking, v.account)
			return errors.Join(err, v.menu().show(tx, lang.T("linking.code", "Code", code, "Minutes", int(linkLasts.Minutes()))))
		})
	case issuer == "":
		return b.refuse(ctx, v, "link", lang.T("linking.wrong_code"))
	}
	var refusal string
	err = b.store.Update(ctx, func(tx store.Tx) error {
		host, guest, err := b.sides(tx, issuer, v.account)
		if refusal = b.unlinkable(lang, host, guest); refusal != "" || err != nil {
			return err
		}
		m, shown := v.menu(), person{Name: v.in.Sender.Name, Lang: lang, Accounts: []string{v.account}, Chats: v.who.Chats}
		m.Expires = b.now().Add(linkLasts)
		return m.show(tx, b.linkQuestion(lang, guest, host, host.Name),
			choice{Button: Button{Label: lang.T("linking.link"), Primary: true}, Does: doAskLink, Subject: issuer, Guest: &shown},
			choice{Button: Button{Label: lang.T("people.cancel")}, Does: doCancel, Guest: &shown})
	})
	if refusal != "" && err == nil {
		return b.refuse(ctx, v, "link", refusal)
	}
	return Receipt{}, err
}

// side is one account of a link to be made, with its person. The host asked for the code, and the guest sent it.
type side struct {
	person
	account string
}

func (b *Bot) sides(tx store.Tx, hostAccount, guestAccount string) (host, guest side, err error) {
	first, firstErr := b.personBehind(tx, hostAccount)
	second, err := b.personBehind(tx, guestAccount)
	return side{first, hostAccount}, side{second, guestAccount}, errors.Join(firstErr, err)
}

// unlinkable says why two accounts cannot be linked, if so.
func (b *Bot) unlinkable(lang locales.Lang, host, guest side) string {
	_, hostLinked := host.linkOf(host.account)
	_, guestLinked := guest.linkOf(guest.account)
	switch {
	// An account that was shut out neither comes back this way nor hands its records on.
	case !b.serves(host.person, host.account), !b.serves(guest.person, guest.account) && len(guest.Accounts) > 0:
		return lang.T("linking.wrong_code")
	case platformOf(host.account) == platformOf(guest.account):
		return lang.T("linking.same_platform")
	case host.ID == guest.ID:
		return lang.T("linking.already_one")
	case hostLinked, guestLinked, b.servedOn(host.person, platformOf(guest.account)) != "", b.servedOn(guest.person, platformOf(host.account)) != "":
		return lang.T("linking.taken")
	}
	return ""
}

func (b *Bot) linkQuestion(lang locales.Lang, asked, other side, name string) string {
	text := lang.T("linking.confirm", "Name", shownName(name, other.account), "Account", shownAccount(lang, other.account))
	if b.owns(asked.person, asked.account) {
		text += "\n\n" + lang.T("linking.confirm_owner")
	}
	return text
}

// link carries out the guest's yes, and then the host's answer.
func (b *Bot) link(t *tapped) error {
	host, guest, err := b.sides(t.tx, t.Subject, t.Guest.Accounts[0])
	if err != nil {
		return err
	}
	tellGuest := menuFor(*t.Guest, guest.account)
	switch refusal := b.unlinkable(t.lang, host, guest); {
	case t.Does == doRefuse:
		return errors.Join(t.say(t.lang.T("people.unchanged")), tellGuest.show(t.tx, t.Guest.Lang.T("linking.refused")))
	case refusal != "":
		return t.say(refusal)
	case t.Does == doAskLink:
		m, lang := menuFor(host.person, host.account), cmp.Or(host.Lang, b.opts.Language)
		m.Expires = b.now().Add(linkLasts)
		return errors.Join(t.say(t.lang.T("linking.confirm_there", "Platform", shownPlatform(t.lang, platformOf(host.account)))),
			m.show(t.tx, b.linkQuestion(lang, host, guest, t.Guest.Name),
				choice{Button: Button{Label: lang.T("linking.link"), Primary: true}, Does: doLink, Subject: host.account, Guest: t.Guest},
				choice{Button: Button{Label: lang.T("people.cancel")}, Does: doRefuse, Subject: host.account, Guest: t.Guest}))
	}
	if len(guest.Accounts) == 0 {
		guest.Accounts, guest.Chats = t.Guest.Accounts, t.Guest.Chats
	}
	stays, moves := host, guest
	if guest.ID == owner {
		stays, moves = guest, host
	}
	stays.Links = append(stays.Links, link{Account: moves.account, With: stays.account, Joined: !b.admitted(moves.person, moves.account)})
	err = errors.Join(b.stopFor(t, moves.ID, ""), stays.absorb(t.tx, moves.person), stays.save(t.tx), t.tx.Delete(knockKey(guest.account)),
		t.say(t.lang.T("linking.done")), tellGuest.show(t.tx, t.Guest.Lang.T("linking.done")))
	if err != nil {
		return err
	}
	return belongings.Move(t.tx, b.spaces(), moves.ID, stays.ID)
}

// unlink makes the account that was linked a person of its own again, with no records, having asked first.
func (b *Bot) unlink(t *tapped) error {
	who := t.who
	l, linked := who.linkOf(t.Subject)
	if !linked {
		return t.say(t.lang.T("people.settled"))
	}
	stays, leaves := shownAccount(t.lang, l.With), shownAccount(t.lang, l.Account)
	if t.Does == doAskUnlink {
		text := t.lang.T("linking.unlink_confirm", "Stays", stays, "Leaves", leaves)
		if !b.admitted(who, l.Account) {
			text += " " + t.lang.T("linking.unlink_shuts", "Leaves", leaves)
		}
		return t.say(text,
			choice{Button: Button{Label: t.lang.T("linking.unlink"), Primary: true}, Does: doUnlink, Subject: l.Account},
			choice{Button: Button{Label: t.lang.T("people.cancel")}, Does: doCancel})
	}
	platform := platformOf(l.Account)
	alone := person{ID: l.Account, Name: who.Name, Lang: who.Lang, Accounts: []string{l.Account}, Chats: map[string]string{platform: who.chatOf(l.Account).Chat}}
	if slices.Contains(who.Admitted, l.Account) {
		alone.Admitted = alone.Accounts
	}
	who.release(l.Account)
	err := errors.Join(who.save(t.tx), t.tx.Delete(accountKey(l.Account)), b.stopFor(t, who.ID, platform), divideSchedules(t.tx, who, l))
	if b.admitted(alone, l.Account) {
		err = errors.Join(err, alone.save(t.tx), copyImposed(t.tx, who.ID, alone.ID))
	}
	other := map[bool]string{true: l.With, false: l.Account}[t.menu.For == l.Account]
	done := t.lang.T("linking.unlinked", "Stays", stays, "Leaves", leaves)
	return errors.Join(err, t.say(done), menuFor(t.who, other).show(t.tx, done))
}

// divideSchedules has private schedules follow the records, and leaves a channel's with the account that is in the channel.
func divideSchedules(tx store.Tx, who person, l link) error {
	entries, err := store.List[schedule.Entry](tx, schedule.Prefix)
	for _, entry := range entries {
		if entry.Person != who.ID || platformOf(entry.Destination) != platformOf(l.Account) {
			continue
		}
		if strings.HasPrefix(entry.Owner, "chat:") {
			entry.Person = l.Account
		} else {
			entry.Destination = conversationOf(platformOf(l.With), who.chatOf(l.With))
		}
		key := schedule.Key(entry.Owner, entry.ID)
		err = errors.Join(err, store.Put(tx, key, entry), tx.Enqueue(schedule.Job(entry.Destination), key, time.Time{}))
	}
	return err
}

// copyImposed keeps what the owner has set for a person from being shed by unlinking.
func copyImposed(tx store.Tx, from, to string) error {
	rules, err := permit.Rules(tx)
	for _, rule := range rules {
		if rule.Person == from && rule.Imposed {
			rule.Person = to
			err = errors.Join(err, store.Put(tx, rule.Key(), rule))
		}
	}
	return err
}
