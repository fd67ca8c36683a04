package mailbox

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// maxChoices keeps a question to one screen.
const maxChoices = 5

// View is what an owner was last shown.
type View struct {
	// Listed holds the ids of the last list, in the order of its numbers.
	Listed []string `json:"listed,omitempty"`
	// Senders holds the names on that list.
	Senders []string `json:"senders,omitempty"`
	// Opened is the message that was read since.
	Opened  string    `json:"opened,omitempty"`
	Address string    `json:"address"`
	At      time.Time `json:"at"`
}

func viewKey(owner string) string { return "mailview/" + owner }

// LastView returns what an owner was last shown, of any mailbox.
func LastView(ctx context.Context, s store.Store, owner string) (View, error) {
	return store.Read(ctx, s, func(tx store.Tx) (View, error) {
		view, _, err := store.Get[View](tx, viewKey(owner))
		return view, err
	})
}

// View returns what the caller's owner was last shown of this mailbox.
func (b *Box) View(ctx context.Context, s store.Store) (View, error) {
	view, err := LastView(ctx, s, b.caller.Owner)
	if view.Address != b.account.Address {
		view = View{}
	}
	return view, err
}

// Remember records what the caller's owner is being shown.
func (b *Box) Remember(ctx context.Context, s store.Store, view View) error {
	view.Address, view.At = b.account.Address, b.caller.Now
	return s.Update(ctx, func(tx store.Tx) error { return store.Put(tx, viewKey(b.caller.Owner), view) })
}

// Pick returns the message with an id or, without one, the message that some words name: "the second one", "第二封",
// "the refund mail", "Alice's last mail". Words that name nothing, or none, mean the one just read.
// A lone guess is returned, for the caller to show. Where several fit, the error is a question for the argument "which", with a button from offer for each.
func (b *Box) Pick(ctx context.Context, s store.Store, id, which string, offer func(id string) tools.Request) (Header, error) {
	found, _, err := b.Candidates(ctx, s, id, which)
	if err != nil {
		return Header{}, err
	}
	if len(found) > 1 {
		return Header{}, b.Question(found, offer)
	}
	return found[0], nil
}

// Candidates returns the messages that an id or some words may name, at least one. Unless sure, they are a guess.
func (b *Box) Candidates(ctx context.Context, s store.Store, id, which string) (found []Header, sure bool, err error) {
	const maxWhich = 300
	if id != "" {
		found, err = b.Headers(id)
		return found, true, err
	}
	view, err := b.View(ctx, s)
	if err != nil {
		return nil, false, err
	}
	which = words.Clip(which, maxWhich)
	places, rest := Places(which)
	if len(places) > 0 && len(view.Listed) > 0 {
		found, err = b.atPlaces(view, places)
		return found, true, err
	}
	var query Query
	var phrase string
	query.Since, query.Before, phrase = Period(rest, b.caller.Now)
	rest = strings.Replace(rest, phrase, " ", 1)
	latest, terms := words.HasAny(rest, locales.Words("mailbox.words.latest")), Keywords(rest)
	if len(terms) == 0 && len(places) == 0 && query.Since.IsZero() && !latest {
		switch {
		case view.Opened != "":
			return b.Candidates(ctx, s, view.Opened, "")
		case len(view.Listed) > 0:
			found, err = b.Headers(view.Listed...)
			return found, len(view.Listed) == 1, err
		}
	}
	if found, sure, err = b.named(query, terms); err != nil {
		if view.Opened != "" && words.HasAny(rest, locales.Words("mailbox.words.pointing")) { // the other words only explain
			found, err = b.Headers(view.Opened)
			return found, false, err
		}
		return nil, false, err
	}
	if sure && latest {
		found = found[:1]
	}
	return found, sure && (len(terms) > 0 || latest || !query.Since.IsZero() || len(found) == 1), nil
}

func (b *Box) atPlaces(view View, places []int) ([]Header, error) {
	var ids []string
	for _, n := range places {
		if n > len(view.Listed) {
			return nil, b.fail(tools.Failed, "no_place", nil, "Place", n, "Count", len(view.Listed))
		}
		ids = append(ids, view.Listed[n-1])
	}
	return b.Headers(ids...)
}

// named returns the messages that have all the terms or else, as a guess, those that have most.
func (b *Box) named(q Query, terms []string) ([]Header, bool, error) {
	q.Words = terms
	found, _, err := b.List(q)
	if len(found) > 0 || err != nil {
		return found, true, err
	}
	found, most, err := b.Closest(q)
	if err == nil && len(found) == 0 {
		err = b.fail(tools.Failed, "no_match", nil)
	}
	return found, most, err
}

// Closest returns the recent messages that have more of a query's words than any other, and whether that is most of them.
func (b *Box) Closest(q Query) (found []Header, most bool, err error) {
	pieces, top := pairs(q.Words), 1
	// A letter or two, or one character, is in some subject by chance.
	pieces = slices.DeleteFunc(pieces, func(piece string) bool { return len(piece) < 3 || utf8.RuneCountInString(piece) < 2 })
	q.Words = nil
	recent, _, err := b.List(q)
	for _, h := range recent {
		score := 0
		for _, piece := range pieces {
			if holds(h.From.Name+" "+h.From.Address+" "+h.Subject, piece) {
				score++
			}
		}
		if score > top {
			found, top = nil, score
		}
		if score == top {
			found = append(found, h)
		}
	}
	return found, 2*top > len(pieces), err
}

// Question asks which of some messages is meant.
func (b *Box) Question(found []Header, offer func(id string) tools.Request) error {
	question := &tools.Error{Code: tools.Missing, Param: "which", Text: b.caller.Lang.T("mailbox.which"), Hint: "ask which mail is meant"}
	for _, h := range found[:min(len(found), maxChoices)] {
		label := words.Clip(h.Sender(), 12) + " · " + words.Clip(h.Subject, 24) + " · " + when.DescribeDay(h.Date.In(b.caller.Now.Location()), b.caller.Now, b.caller.Lang)
		question.Choices = append(question.Choices, tools.Button{Label: label, Request: offer(h.ID)})
	}
	return question
}
