package bot

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
)

func accountOf(platform, id string) string { return platform + ":" + id }

func platformOf(account string) string {
	platform, _, _ := strings.Cut(account, ":")
	return platform
}

func (b *Bot) now() time.Time { return b.opts.Agent.Clock.Now() }

// rank is an account's place in its platform's allow list, or -1.
func (b *Bot) rank(account string) int {
	platform, id, _ := strings.Cut(account, ":")
	if id == "" {
		return -1
	}
	return slices.Index(b.opts.Allow[platform], id)
}

// admitted reports an account that is let in on its own, and not through a link.
func (b *Bot) admitted(who person, account string) bool {
	return b.rank(account) >= 0 || slices.Contains(who.Admitted, account) || slices.Contains(who.Paired, account)
}

// serves reports whether one of a person's accounts is let in.
func (b *Bot) serves(who person, account string) bool {
	l, linked := who.linkOf(account)
	return b.admitted(who, account) || linked && l.Joined && b.admitted(who, l.With)
}

// owns reports whether one of a person's accounts has the owner's rights.
func (b *Bot) owns(who person, account string) bool {
	heads := func(account string) bool { return b.rank(account) == 0 || slices.Contains(who.Paired, account) }
	l, linked := who.linkOf(account)
	return heads(account) || linked && (heads(l.Account) || heads(l.With)) && b.serves(who, account)
}

// servedOn returns a person's account on a platform, or nothing if they are not let in there.
func (b *Bot) servedOn(who person, platform string) string {
	for _, account := range who.Accounts {
		if platformOf(account) == platform && b.serves(who, account) {
			return account
		}
	}
	return ""
}

// ownerOn returns the account that owns a platform, if any, and its person.
func (b *Bot) ownerOn(tx store.Tx, platform string) (person, string, error) {
	if list := b.opts.Allow[platform]; len(list) > 0 {
		who, err := b.personOf(tx, platform, list[0])
		return who, accountOf(platform, list[0]), err
	}
	who, _, err := store.Get[person](tx, personKey(owner))
	for _, account := range who.Accounts {
		if platformOf(account) == platform && b.owns(who, account) {
			return who, account, err
		}
	}
	return person{}, "", err
}

// reachOwner returns the owner's account on a platform or, failing that, on the first that has an owner.
func (b *Bot) reachOwner(tx store.Tx, preferred string) (person, string, error) {
	platforms := []string{preferred}
	for _, adapter := range b.opts.Adapters {
		platforms = append(platforms, adapter.Platform())
	}
	for _, platform := range platforms {
		if who, account, err := b.ownerOn(tx, platform); err != nil || account != "" && b.adapters[platform] != nil {
			return who, account, err
		}
	}
	return person{}, "", nil
}

func (b *Bot) personBehind(tx store.Tx, account string) (person, error) {
	platform, id, _ := strings.Cut(account, ":")
	return b.personOf(tx, platform, id)
}

// chatOf returns the private chat of one of a person's accounts.
func (p person) chatOf(account string) Address {
	platform, id, _ := strings.Cut(account, ":")
	return Address{Chat: cmp.Or(p.Chats[platform], id)}
}

func including(list []string, item string) []string {
	return append(excluding(list, item), item)
}

func excluding(list []string, item string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other == item })
}

// shownName keeps a name that somebody chose for themselves to one short line.
func shownName(name, account string) string {
	const longest = 40
	return cmp.Or(words.Clip(words.OneLine(name), longest), account)
}

// shownAccount words an account as "Telegram 123".
func shownAccount(lang locales.Lang, account string) string {
	platform, id, _ := strings.Cut(account, ":")
	return shownPlatform(lang, platform) + " " + id
}

func shownPlatform(lang locales.Lang, platform string) string {
	name, _ := lang.Lookup("people.platform." + platform)
	return cmp.Or(name, platform)
}
