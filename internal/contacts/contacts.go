// Package contacts turns names into mail addresses, from what a person told Nod and from their mail.
// It never makes an address up.
package contacts

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// Contact is somebody with an address.
type Contact struct {
	Name    string `json:"name,omitempty"`
	Address string `json:"address"`
	// Lang is the language that they write in, if their mail shows it.
	Lang locales.Lang `json:"lang,omitempty"`
	// Subjects are those of the latest mail from or to them, newest first. They are outside text.
	Subjects []string `json:"subjects,omitempty"`
}

// Book holds every owner's contacts.
type Book struct {
	store    store.Store
	accounts *account.Book

	mu sync.Mutex
	// looked is when each owner's mail was last read.
	looked map[string]time.Time
}

// New returns the contacts in a store and in the accounts' mail.
func New(s store.Store, accounts *account.Book) *Book {
	return &Book{store: s, accounts: accounts, looked: map[string]time.Time{}}
}

// Tools returns save_contact and find_contact.
func (b *Book) Tools() []tools.Tool { return []tools.Tool{b.saveTool(), b.findTool()} }

func toldKey(owner, name string) string { return "contact/" + owner + "/" + fold(name) }
func seenKey(owner string) string       { return "correspondents/" + owner }

// sources is all that is known of one owner's people, the most trusted first.
type sources struct {
	told  []Contact
	facts []memory.Fact
	seen  []Contact
}

func (b *Book) load(ctx context.Context, c tools.Caller) (sources, error) {
	b.refresh(ctx, c)
	var s sources
	err := b.store.View(ctx, func(tx store.Tx) (err error) {
		if s.told, err = store.List[Contact](tx, toldKey(c.Owner, "")); err != nil {
			return err
		}
		if s.facts, err = store.List[memory.Fact](tx, memory.FactKey(c.Owner, "")); err != nil {
			return err
		}
		s.seen, _, err = store.Get[[]Contact](tx, seenKey(c.Owner))
		return err
	})
	if err != nil {
		return s, fmt.Errorf("read contacts: %w", err)
	}
	slices.SortFunc(s.facts, func(a, b memory.Fact) int { return b.At.Compare(a.At) })
	return s, nil
}

// remembered returns the contacts that facts state, the newest first.
func (s sources) remembered() []Contact {
	var found []Contact
	for _, fact := range s.facts {
		found = append(found, stated(fact.Text)...)
	}
	return found
}

// find returns everyone whom a name may mean. A name that the person gave to someone means only them.
func (s sources) find(name string) []Contact {
	own := slices.Concat(s.told, s.remembered())
	if i := slices.IndexFunc(own, func(c Contact) bool { return fold(c.Name) == fold(name) }); i >= 0 {
		return own[i : i+1]
	}
	var found []Contact
	add := func(c Contact) {
		if !slices.ContainsFunc(found, c.same) {
			found = append(found, c)
		}
	}
	for _, c := range slices.Concat(own, s.seen) {
		if c.answersTo(name) {
			add(c)
		}
	}
	for _, fact := range s.facts {
		if addresses := words.Addresses(fact.Text); len(addresses) == 1 && mentions(strings.Replace(fact.Text, addresses[0].Text, " ", 1), name) {
			add(Contact{Name: name, Address: addresses[0].Text})
		}
	}
	return found
}

func (c Contact) same(other Contact) bool { return strings.EqualFold(c.Address, other.Address) }

// label is a contact as a person reads it.
func (c Contact) label() string { return strings.TrimSpace(words.Clip(c.Name, 24) + " " + c.Address) }

// Known returns the names of known people as a message spells them, in its order. It is a tools.Spec.Known.
func (b *Book) Known(ctx context.Context, c tools.Caller, message string) []string {
	s, err := b.load(ctx, c)
	if err != nil {
		return nil // Resolve reports it
	}
	return spelled(message, slices.Concat(s.told, s.remembered(), s.seen))
}

// About returns what code has recorded of a correspondent, and the facts in which the person speaks of them.
func (b *Book) About(ctx context.Context, c tools.Caller, who Contact) (Contact, []string, error) {
	s, err := b.load(ctx, c)
	if i := slices.IndexFunc(s.seen, who.same); i >= 0 {
		who = s.seen[i]
	}
	names := []Contact{who}
	for _, other := range slices.Concat(s.told, s.remembered()) {
		if who.same(other) {
			names = append(names, other)
		}
	}
	var notes []string
	for _, fact := range s.facts {
		if len(spelled(fact.Text, names)) > 0 || strings.Contains(strings.ToLower(fact.Text), strings.ToLower(who.Address)) {
			notes = append(notes, fact.Text)
		}
	}
	return who, notes, err
}
