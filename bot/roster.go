package bot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/permit"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// rosterPage is how many people one message lists.
const rosterPage = 8

// row is a line of /people, with its button if it has one.
type row struct {
	text    string
	choices []choice
}

func (b *Bot) listPeople(ctx context.Context, v visit) (Receipt, error) {
	lang := v.run.Lang
	switch {
	case !v.run.Admin:
		return b.refuse(ctx, v, "people", lang.T("message.owner_only"))
	case !v.in.Private:
		return b.refuse(ctx, v, "people", lang.T("people.private_only"))
	case b.builtIn(v.platform):
		return b.refuse(ctx, v, "people", lang.T("people.chat_only"))
	}
	return Receipt{}, b.store.Update(ctx, func(tx store.Tx) error { return b.showPeople(tx, v.menu(), v.who, lang, 0) })
}

func (b *Bot) showPeople(tx store.Tx, m menu, reader person, lang locales.Lang, page int) error {
	rows, err := b.roster(tx, reader, lang)
	if err != nil {
		return err
	}
	lines, choices := []string{lang.T("people.title")}, []choice{}
	first := min(page*rosterPage, len(rows))
	last := min(first+rosterPage, len(rows))
	for _, r := range rows[first:last] {
		lines, choices = append(lines, "• "+r.text), append(choices, r.choices...)
	}
	if last < len(rows) {
		choices = append(choices, choice{Button: Button{Label: lang.T("people.more", "Number", len(rows)-last)}, Does: doList, Page: page + 1})
	}
	return m.show(tx, strings.Join(lines, "\n")+"\n\n"+lang.T("people.how"), choices...)
}

// roster lists those who are served, the owner first, then those who wait, then those who were turned down.
func (b *Bot) roster(tx store.Tx, reader person, lang locales.Lang) ([]row, error) {
	everybody, err := b.everybody(tx)
	knocks, knocksErr := store.List[knock](tx, knockKey(""))
	var rows []row
	served := map[string]bool{}
	for _, who := range everybody {
		var accounts []string
		for _, account := range who.Accounts {
			if !b.builtIn(platformOf(account)) && b.serves(who, account) {
				accounts, served[account] = append(accounts, shownAccount(lang, account)), true
			}
		}
		name := shownName(who.Name, lang.T("people.nameless"))
		r := row{text: lang.T("people.line", "Name", name, "Accounts", strings.Join(accounts, ", "))}
		switch keys := b.listedIn(who); {
		case len(accounts) == 0:
			continue
		case who.ID == reader.ID:
			r.text += " · " + lang.T("people.you")
		case keys != "":
			r.text += " · " + lang.T("people.listed", "Key", keys)
		default:
			r.choices = []choice{{Button: Button{Label: lang.T("people.remove_one", "Name", name)}, Does: doAskRemove, Subject: who.ID}}
		}
		rows = append(rows, r)
	}
	for _, shut := range []bool{false, true} {
		state := map[bool]string{false: lang.T("people.waiting"), true: lang.T("people.shut")}[shut]
		for _, k := range knocks {
			if k.Shut == shut && !served[k.Account] {
				rows = append(rows, row{
					lang.T("people.line", "Name", k.Name, "Accounts", shownAccount(lang, k.Account)) + " · " + state,
					[]choice{{Button: Button{Label: lang.T("people.admit_one", "Name", k.Name)}, Does: doAdmit, Subject: k.Account}},
				})
			}
		}
	}
	return rows, errors.Join(err, knocksErr)
}

// everybody returns the stored people, and those of the allow lists who have not written yet.
func (b *Bot) everybody(tx store.Tx) ([]person, error) {
	all, err := store.List[person](tx, personKey(""))
	for _, platform := range slices.Sorted(maps.Keys(b.opts.Allow)) {
		for _, id := range b.opts.Allow[platform] {
			account := accountOf(platform, id)
			who, personErr := b.personOf(tx, platform, id)
			if err = errors.Join(err, personErr); slices.Contains(who.Accounts, account) {
				continue
			}
			if i := slices.IndexFunc(all, func(other person) bool { return other.ID == who.ID }); i >= 0 {
				all[i].Accounts = including(all[i].Accounts, account)
			} else {
				all = append(all, person{ID: who.ID, Accounts: []string{account}})
			}
		}
	}
	order := func(p person) string { return map[bool]string{false: "/" + strings.ToLower(p.Name)}[p.ID == owner] }
	slices.SortStableFunc(all, func(x, y person) int { return cmp.Compare(order(x), order(y)) })
	return all, err
}

// listedIn names the settings that let a person in.
func (b *Bot) listedIn(who person) string {
	var keys []string
	for _, account := range who.Accounts {
		if platform := platformOf(account); !b.builtIn(platform) && b.rank(account) >= 0 {
			keys = append(keys, platform+".allow")
		}
	}
	return strings.Join(keys, ", ")
}

// remove shuts all of a person's accounts out, having asked first. Their records stay.
func (b *Bot) remove(t *tapped) error {
	who, known, err := store.Get[person](t.tx, personKey(t.Subject))
	name := shownName(who.Name, who.ID)
	switch keys := b.listedIn(who); {
	case err != nil:
		return err
	case !known || who.ID == t.who.ID:
		return t.say(t.lang.T("people.settled"))
	case keys != "":
		return t.say(name + " · " + t.lang.T("people.listed", "Key", keys))
	case t.Does == doAskRemove:
		return t.say(t.lang.T("people.remove_confirm", "Name", name),
			choice{Button: Button{Label: t.lang.T("people.remove"), Primary: true}, Does: doRemove, Subject: who.ID},
			choice{Button: Button{Label: t.lang.T("people.cancel")}, Does: doList})
	}
	for _, account := range who.Accounts {
		if !b.builtIn(platformOf(account)) {
			err = errors.Join(err, store.Put(t.tx, knockKey(account), knock{Account: account, Name: name, Lang: who.Lang, At: b.now(), Shut: true}))
		}
	}
	who.Admitted, who.Paired = nil, nil
	grants, listErr := store.List[permit.Grant](t.tx, permit.GrantKey(who.ID, ""))
	for _, grant := range grants {
		err = errors.Join(err, t.tx.Delete(permit.GrantKey(who.ID, grant.ID)))
	}
	return errors.Join(err, listErr, who.save(t.tx), b.stopFor(t, who.ID, ""), t.say(t.lang.T("people.removed", "Name", name)))
}

// stopRunsOf halts a person's open runs on a platform or, with none, everywhere.
func (b *Bot) stopRunsOf(tx store.Tx, person, platform string) (interrupt func(), err error) {
	return b.agent.StopAll(tx, func(run agent.Run) bool {
		return run.Person == person && (platform == "" || platformOf(run.Conversation) == platform)
	})
}

func (b *Bot) stopFor(t *tapped, person, platform string) error {
	interrupt, err := b.stopRunsOf(t.tx, person, platform)
	t.interrupts = append(t.interrupts, interrupt)
	return err
}
