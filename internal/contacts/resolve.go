package contacts

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/lazy"
	"github.com/nod/nod/internal/pending"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// MaxPeople is the most that one list may name.
	MaxPeople  = 20
	maxChoices = 6
	// answerTime is how long an address counts as the answer to a question.
	answerTime = 24 * time.Hour
)

var self = lazy.Compile(`^(?i:me|myself|我|我自己|自己)$`)

// People is a resolved list.
type People struct {
	// Addresses are bare, and each is there once.
	Addresses []string
	// Learned holds the names that the person has just put an address to. Store it with the action, and pass it to Keep.
	Learned []Contact
	// FromMail reports an address that only received mail puts to its name.
	FromMail bool
}

// question is a name that a person was asked about.
type question struct {
	Name, List string
	// Terms counts those of the message. Call is the request, and Bare the same with an empty list.
	Terms      int
	Call, Bare tools.Request
}

func asker(c tools.Caller) string { return pending.Key("contact", c.Owner, c.Person) }

// Resolve turns the argument param, a list of names and addresses, into addresses. An empty list gives none.
// A name with several matches gives a *tools.Error with buttons, and one with none a question.
// again returns the same call with another list in that argument.
func (b *Book) Resolve(ctx context.Context, c tools.Caller, param, list string, again func(list string) tools.Request) (People, error) {
	if strings.ContainsAny(list, "\r\n") {
		return People{}, &tools.Error{Code: tools.Invalid, Param: param, Text: c.Lang.T("contacts.line_break"), Hint: param + " must be on one line, separated by commas"}
	}
	tooMany := &tools.Error{Code: tools.Invalid, Param: param, Text: c.Lang.T("contacts.too_many", "Limit", MaxPeople), Hint: fmt.Sprintf("at most %d people", MaxPeople)}
	q, open, err := b.open(ctx, c)
	if err != nil {
		return People{}, err
	}
	if open {
		list = q.answered(c, list, again)
	}
	all := entries(list)
	if len(all) > MaxPeople {
		return People{}, tooMany
	}
	var people People
	for i, entry := range all {
		addresses := addressesOf(entry)
		if m := named.FindStringSubmatch(entry); m != nil && len(addresses) == 1 && isName(m[1]) {
			people.Learned = append(people.Learned, Contact{Name: strings.TrimSpace(m[1]), Address: addresses[0]})
		}
		if len(addresses) == 0 {
			found, err := b.lookUp(ctx, c, entry)
			if err != nil {
				return People{}, err
			}
			if len(found) != 1 {
				q := question{Name: entry, List: strings.Join(all, ", "), Terms: len(words.Terms(c.Message)), Bare: again("")}
				q.Call = again(q.List)
				if err := pending.Put(ctx, b.store, asker(c), q, c.Now, answerTime); err != nil {
					return People{}, err
				}
				return People{}, ask(c, param, entry, found, func(address string) tools.Request { return again(settled(all, i, address)) })
			}
			addresses = []string{found[0].Address}
			people.FromMail = people.FromMail || b.onlyInMail(ctx, c, entry)
		}
		for _, address := range addresses {
			if !slices.ContainsFunc(people.Addresses, func(known string) bool { return strings.EqualFold(known, address) }) {
				people.Addresses = append(people.Addresses, address)
			}
		}
		if len(people.Addresses) > MaxPeople {
			return People{}, tooMany
		}
	}
	return people, nil
}

// Keep returns the writes that make an action's answers known from then on.
func (b *Book) Keep(ctx context.Context, c tools.Caller, learned []Contact) []tools.Write {
	if _, open, _ := b.open(ctx, c); open {
		_ = pending.Drop(ctx, b.store, asker(c)) // else it lapses
	}
	var writes []tools.Write
	for _, contact := range learned {
		writes = append(writes, tools.Write{Key: toldKey(c.Owner, contact.Name), Value: tools.JSON(contact)})
	}
	return writes
}

func (b *Book) lookUp(ctx context.Context, c tools.Caller, name string) ([]Contact, error) {
	if strings.Contains(name, "@") {
		return nil, nil
	}
	if self.MatchString(name) {
		if own, err := b.accounts.Sender(c); err == nil && (c.Private || own.Personal) && IsAddress(own.Address) {
			return []Contact{{Address: own.Address}}, nil
		}
	}
	s, err := b.load(ctx, c)
	return s.find(name), err
}

func ask(c tools.Caller, param, name string, found []Contact, with func(address string) tools.Request) *tools.Error {
	failure := &tools.Error{
		Code: tools.Missing, Param: param, Text: c.Lang.T("contacts.unknown", "Name", words.Clip(name, maxName)),
		Hint: param + " needs a mail address; ask the user, and never invent one",
	}
	if len(found) > 0 {
		failure.Text = c.Lang.T("contacts.which", "Name", words.Clip(name, maxName))
	}
	if len(found) > maxChoices {
		failure.Text += "\n" + c.Lang.T("contacts.more", "Count", len(found)-maxChoices)
	}
	for _, contact := range found[:min(len(found), maxChoices)] {
		failure.Choices = append(failure.Choices, tools.Button{Label: contact.label(), Request: with(contact.Address)})
	}
	return failure
}

// settled returns a list in which one name has got its address.
func settled(all []string, i int, address string) string {
	all = slices.Clone(all)
	if isName(all[i]) && !strings.ContainsAny(all[i], "@<>") {
		address = all[i] + " <" + address + ">"
	}
	all[i] = address
	return strings.Join(all, ", ")
}

func (b *Book) open(ctx context.Context, c tools.Caller) (question, bool, error) {
	return pending.Get[question](ctx, b.store, asker(c), c.Now)
}

// answered puts a typed answer into the list that was asked about, whose place it has taken in the call.
func (q question) answered(c tools.Caller, list string, again func(string) tools.Request) string {
	if !IsAddress(list) || !strings.Contains(c.Message, list) || string(tools.JSON(q.Bare)) != string(tools.JSON(again(""))) {
		return list
	}
	// The same request, typed again for someone else, is no answer.
	if rest := len(words.Terms(strings.Replace(c.Message, list, "", 1))); q.Terms > 0 && rest > 0 && rest >= q.Terms-len(words.Terms(q.Name)) {
		return list
	}
	all := entries(q.List)
	return settled(all, slices.Index(all, q.Name), list)
}
