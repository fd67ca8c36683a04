package bot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/nod/nod/agent"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
)

// owner is the person behind the terminal and the first allowed account of each platform.
const owner = "owner"

type person struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Lang is the language that they last wrote in, and Zone what a platform last said of them.
	Lang locales.Lang `json:"lang,omitempty"`
	Zone string       `json:"zone,omitempty"`
	// Accounts are "platform:id".
	Accounts []string `json:"accounts"`
	// Chats holds, for each platform, their private chat. Until they write there, their id stands for it.
	Chats map[string]string `json:"chats,omitempty"`
	// Admitted are the accounts that the owner has let in by a tap, and Paired those that became the owner's by a code.
	Admitted []string `json:"admitted,omitempty"`
	Paired   []string `json:"paired,omitempty"`
	Links    []link   `json:"links,omitempty"`
}

// save stores a person, and binds their accounts to them.
func (p person) save(tx store.Tx) error {
	err := store.Put(tx, personKey(p.ID), p)
	for _, account := range p.Accounts {
		err = errors.Join(err, store.Put(tx, accountKey(account), p.ID))
	}
	return err
}

// absorb takes over the accounts of another person, who is then no more.
func (p *person) absorb(tx store.Tx, other person) error {
	for _, account := range other.Accounts {
		p.Accounts = including(p.Accounts, account)
	}
	chats := map[string]string{}
	maps.Copy(chats, p.Chats)
	maps.Copy(chats, other.Chats)
	p.Name, p.Lang, p.Zone, p.Chats = cmp.Or(p.Name, other.Name), cmp.Or(p.Lang, other.Lang), cmp.Or(p.Zone, other.Zone), chats
	p.Admitted, p.Links = slices.Concat(p.Admitted, other.Admitted), slices.Concat(p.Links, other.Links)
	return tx.Delete(personKey(other.ID))
}

// release parts a person from one of their accounts.
func (p *person) release(account string) {
	p.Accounts, p.Admitted, p.Paired = excluding(p.Accounts, account), excluding(p.Admitted, account), excluding(p.Paired, account)
	p.Links = slices.DeleteFunc(slices.Clone(p.Links), func(l link) bool { return l.Account == account || l.With == account })
	if !slices.ContainsFunc(p.Accounts, func(other string) bool { return platformOf(other) == platformOf(account) }) {
		delete(p.Chats, platformOf(account))
	}
}

func personKey(id string) string       { return "person/" + id }
func accountKey(account string) string { return "account/" + account }

// People returns the name of everybody who has written to the bot, by their id.
func People(tx store.Tx) (map[string]string, error) {
	all, err := store.List[person](tx, personKey(""))
	names := map[string]string{}
	for _, who := range all {
		names[who.ID] = cmp.Or(who.Name, who.ID)
	}
	return names, err
}

// allows reports whether an account is served.
func (b *Bot) allows(ctx context.Context, platform, id string) (bool, error) {
	return store.Read(ctx, b.store, func(tx store.Tx) (bool, error) {
		who, err := b.personOf(tx, platform, id)
		return b.serves(who, accountOf(platform, id)), err
	})
}

// identify returns the person behind an allowed account, with what this input shows of them.
func (b *Bot) identify(ctx context.Context, platform string, in Incoming) (person, error) {
	var who person
	var changed bool
	look := func(tx store.Tx) error {
		stored, err := b.personOf(tx, platform, in.Sender.ID)
		who = stored.after(platform, in, b.opts.Language)
		changed = !reflect.DeepEqual(who, stored)
		return err
	}
	if err := b.store.View(ctx, look); err != nil || !changed {
		return who, err
	}
	err := b.store.Update(ctx, func(tx store.Tx) error {
		if err := look(tx); err != nil {
			return err
		}
		return who.save(tx)
	})
	return who, err
}

// personOf binds an account to a person once and for all, so that
// reordering the allow list never hands one person's records to another.
func (b *Bot) personOf(tx store.Tx, platform, id string) (person, error) {
	personID, known, err := store.Get[string](tx, accountKey(platform+":"+id))
	if err != nil {
		return person{}, err
	}
	if !known {
		theOwner, _, err := store.Get[person](tx, personKey(owner))
		if err != nil {
			return person{}, err
		}
		taken := slices.ContainsFunc(theOwner.Accounts, func(a string) bool { return strings.HasPrefix(a, platform+":") })
		if personID = platform + ":" + id; b.rank(personID) == 0 && !taken {
			personID = owner
		}
	}
	who, _, err := store.Get[person](tx, personKey(personID))
	who.ID = personID
	return who, err
}

func (p person) after(platform string, in Incoming, fallback locales.Lang) person {
	if account := platform + ":" + in.Sender.ID; !slices.Contains(p.Accounts, account) {
		p.Accounts = append(slices.Clone(p.Accounts), account)
	}
	chats := map[string]string{platform: in.Sender.ID}
	maps.Copy(chats, p.Chats)
	// A private thread may lie in a chat that others read.
	if p.Chats = chats; in.Private && in.From.Thread == "" && in.Button == "" {
		chats[platform] = in.From.Chat
	}
	if in.Sender.Name != "" {
		p.Name = in.Sender.Name
	}
	if in.Sender.Zone != "" {
		p.Zone = in.Sender.Zone
	}
	if lang, ok := languageOf(in); ok {
		p.Lang = lang
	} else if p.Lang == "" {
		p.Lang = firstLanguage(in.Sender, fallback)
	}
	return p
}

// languageOf returns the language of an input that is in the sender's own words.
func languageOf(in Incoming) (locales.Lang, bool) {
	if name, _, _ := commandIn(in.Text); in.Forwarded || name == "tool" || name == "settings" || name == "link" || name == "start" || strings.EqualFold(in.Text, "ok") {
		return "", false
	}
	return locales.Detect(in.Text)
}

// firstLanguage serves until a person has written. Platforms and machines
// both default to English, so any other language is somebody's choice.
func firstLanguage(sender Sender, fallback locales.Lang) locales.Lang {
	if sender.Language != "" && sender.Language != locales.English {
		return sender.Language
	}
	return fallback
}

// runOf returns a private run of a person, to be completed by the caller.
func (b *Bot) runOf(who person) agent.Run {
	run := agent.Run{Person: who.ID, Name: who.Name, Owner: who.ID, Private: true, Lang: who.Lang, Zone: who.Zone}
	if run.Zone == "" {
		run.Zone = b.opts.Zone
	}
	if run.Name == "" {
		run.Name = who.ID
	}
	return run
}
