package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/schedule"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// Overview answers the questions of the owner's pages.
type Overview struct{ bot *Bot }

// Overview returns what only the owner may see. It is for the Dashboard, which must know who is asking.
func (d *Desk) Overview() Overview { return Overview{d.bot} }

// Owner returns the owner's language, and the time in their zone.
func (o Overview) Owner(ctx context.Context) (lang locales.Lang, now time.Time, err error) {
	b := o.bot
	err = b.store.View(ctx, func(tx store.Tx) error {
		who, err := b.personOf(tx, DashboardPlatform, owner)
		if lang = cmp.Or(who.Lang, b.opts.Language); err == nil {
			now, err = b.agent.Now(tx, b.runOf(who))
		}
		return err
	})
	return lang, now, err
}

// Members lists those who are served, the owner first, and then those who are not let in.
func (o Overview) Members(ctx context.Context, lang locales.Lang) ([]record.Member, error) {
	b := o.bot
	return store.Read(ctx, b.store, func(tx store.Tx) (members []record.Member, _ error) {
		everybody, err := b.everybody(tx)
		knocks, knocksErr := store.List[knock](tx, knockKey(""))
		entries, entriesErr := store.List[schedule.Entry](tx, schedule.Prefix)
		served, schedules := map[string]bool{}, map[string]int{}
		for _, entry := range entries {
			schedules[entry.Person]++
		}
		for _, who := range everybody {
			m := record.Member{ID: who.ID, Name: shownName(who.Name, ""), Standing: record.Served, Schedules: schedules[who.ID]}
			for _, account := range who.Accounts {
				if b.owns(who, account) {
					m.Standing = record.Owning
				}
				if !b.builtIn(platformOf(account)) && b.serves(who, account) {
					m.Accounts, served[account] = append(m.Accounts, shownAccount(lang, account)), true
				}
			}
			if len(m.Accounts) > 0 || who.ID == owner {
				members = append(members, m)
			}
		}
		for _, k := range knocks {
			if !served[k.Account] {
				standing := map[bool]record.Standing{false: record.Knocking, true: record.Shut}[k.Shut]
				members = append(members, record.Member{Name: k.Name, Accounts: []string{shownAccount(lang, k.Account)}, Standing: standing})
			}
		}
		return members, errors.Join(err, knocksErr, entriesErr)
	})
}

// Schedules returns those that the owner has made, soonest first.
func (o Overview) Schedules(ctx context.Context, lang locales.Lang, now time.Time) (all []record.Kept, _ error) {
	entries, err := store.Read(ctx, o.bot.store, func(tx store.Tx) ([]schedule.Entry, error) { return store.List[schedule.Entry](tx, schedule.Prefix) })
	entries = slices.DeleteFunc(entries, func(e schedule.Entry) bool { return e.Person != owner })
	slices.SortStableFunc(entries, func(a, b schedule.Entry) int { return a.Next.Compare(b.Next) })
	for _, entry := range entries {
		kept := record.Kept{Kind: string(entry.Kind), Text: entryLine(entry, now, lang)}
		if entry.Owner == owner {
			kept.Remove = cancelTool + ":" + entry.ID
		}
		all = append(all, kept)
	}
	return all, err
}

// Memories returns the owner's.
func (o Overview) Memories(ctx context.Context) (all []record.Kept, _ error) {
	facts, err := o.bot.opts.Agent.Memory.Facts(ctx, owner)
	for _, fact := range facts {
		all = append(all, record.Kept{Text: fact.Said(), Remove: forgetTool + ":" + fact.ID})
	}
	return all, err
}

// Chat returns the latest turns of one of the dashboard's chats, and whether a request is under way in it.
func (o Overview) Chat(ctx context.Context, at Address, limit int) (turns []record.Turn, working bool, err error) {
	b, conversation := o.bot, conversationOf(DashboardPlatform, at)
	err = b.store.View(ctx, func(tx store.Tx) error {
		open, err := b.agent.Working(tx, conversation)
		if working = open > 0; err == nil {
			turns, err = b.agent.Turns(tx, conversation, limit)
		}
		return err
	})
	for _, turn := range turns {
		for i, message := range turn.Said {
			turn.Said[i].Text = b.mask(slices.ContainsFunc(message.Buttons, func(b record.Button) bool { return b.Primary }))(message.Text)
		}
	}
	return turns, working, err
}

// Decide is Accept for the owner's tap on a card of any conversation, which is where the outcome goes.
// It refuses one whose platform this process does not serve: that would be approved and then lie.
func (o Overview) Decide(ctx context.Context, conversation string, tap Incoming) (Receipt, error) {
	if !o.Serves(conversation) {
		lang, _, err := o.Owner(ctx)
		return Receipt{Notice: lang.T("dash.cards.elsewhere")}, err
	}
	_, tap.From = addressOf(conversation)
	return o.bot.Accept(ctx, DashboardPlatform, tap)
}

// Serves reports whether this process advances a conversation's runs.
func (o Overview) Serves(conversation string) bool {
	return o.bot.adapters[platformOf(conversation)] != nil
}
