package mailbox

import (
	"context"
	"strings"
	"time"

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
	// Opened is the message that was read since.
	Opened  string    `json:"opened,omitempty"`
	Address string    `json:"address"`
	At      time.Time `json:"at"`
}

func (b *Box) viewKey() string { return "mailview/" + b.caller.Owner }

// View returns what the caller's owner was last shown of this mailbox.
func (b *Box) View(ctx context.Context, s store.Store) (View, error) {
	return store.Read(ctx, s, func(tx store.Tx) (View, error) {
		view, _, err := store.Get[View](tx, b.viewKey())
		if view.Address != b.account.Address {
			view = View{}
		}
		return view, err
	})
}

// Remember records what the caller's owner is being shown.
func (b *Box) Remember(ctx context.Context, s store.Store, view View) error {
	view.Address, view.At = b.account.Address, b.caller.Now
	return s.Update(ctx, func(tx store.Tx) error { return store.Put(tx, b.viewKey(), view) })
}

// Pick returns the message with an id or, without one, the message that some words name: "the second one", "第二封",
// "the refund mail", "Alice's last mail". Words that name nothing, or none, mean the one just read.
// Where several fit, the error is a question for the argument "which", with a button from offer for each.
func (b *Box) Pick(ctx context.Context, s store.Store, id, which string, offer func(id string) tools.Request) (Header, error) {
	found, sure, err := b.Candidates(ctx, s, id, which)
	if err != nil {
		return Header{}, err
	}
	if !sure || len(found) > 1 {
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
	q.Words = nil
	recent, _, err := b.List(q)
	pieces, top := pairs(terms), 1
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
	if err == nil && len(found) == 0 {
		err = b.fail(tools.Failed, "no_match", nil)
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
