package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/nod/nod/internal/flow"
	"github.com/nod/nod/internal/record"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/memory"
	"github.com/nod/nod/tools"
)

// pageReach is how many entries one page looks at.
const pageReach = 2000

// NewLedger returns a reader of all the journals in a store. The registry may be nil.
func NewLedger(s store.Store, registry *tools.Registry) record.Ledger {
	return ledger{reader{New(Options{Store: s, Tools: registry}, nil)}}
}

type ledger struct{ reader }

func (l ledger) Page(ctx context.Context, f record.Filter) (page record.Page, err error) {
	if digits, _, _ := strings.Cut(f.Cursor, "/"); f.Cursor != "" && (len(digits) < len(digitsOf(f.Since)) || strings.Trim(digits, "0123456789") != "") {
		return page, record.ErrCursor
	}
	page, err = store.Read(ctx, l.opts.Store, func(tx store.Tx) (page record.Page, err error) {
		progress, begun, err := store.Get[indexing](tx, indexingKey)
		if err != nil {
			return page, err
		}
		page.Indexing = begun && !progress.Done
		var stamps []string
		stamps, page.Next, err = chosenBy(tx, f)
		gone := forgettings{}
		for i := 0; i < len(stamps) && err == nil; i++ {
			var run record.Run
			var ok bool
			if run, ok, err = l.whole(tx, runOfStamp(stamps[i]), gone); ok {
				page.Runs = append(page.Runs, run)
			}
		}
		return page, err
	})
	if err != nil {
		return record.Page{}, fmt.Errorf("read a page of runs: %w", err)
	}
	return page, nil
}

// chosenBy returns the stamps of a filter's page. It goes through the list that tends to be shortest, and holds each entry against the rest.
func chosenBy(tx store.Tx, f record.Filter) (stamps []string, next string, err error) {
	limit := min(cmp.Or(max(f.Limit, 0), record.DefaultPage), record.MaxPage)
	asked := entry{Person: f.Person, Status: f.Status, Variant: f.Variant, Outward: f.Outward, Thumbs: f.Thumbs}
	if f.Tool != "" {
		asked.Tools = []string{f.Tool}
	}
	wanted, list := asked.facets(), ledgerPrefix
	if len(wanted) > 0 {
		list = wanted[0]
	}
	last, since := f.Cursor, digitsOf(f.Since)
	if until := digitsOf(f.Until); !f.Until.IsZero() && (last == "" || until < last) {
		last = until
	}
	for looked := 0; ; {
		size := max(limit+1, looked)
		batch, err := newestFirst.after(tx, list, last, size)
		if err != nil {
			return nil, "", err
		}
		for _, stamp := range batch {
			if stamp < since {
				return stamps, "", nil
			}
			if looked++; looked > pageReach {
				return stamps, last, nil
			}
			e, ok, err := store.Get[entry](tx, ledgerPrefix+stamp)
			if err != nil {
				return nil, "", err
			}
			if ok && e.has(wanted) {
				if len(stamps) == limit {
					return stamps, last, nil
				}
				stamps = append(stamps, stamp)
			}
			last = stamp
		}
		if len(batch) < size {
			return stamps, "", nil
		}
	}
}

func (e entry) has(wanted []string) bool {
	if len(wanted) == 0 {
		return !e.Moved
	}
	own := e.facets()
	return !slices.ContainsFunc(wanted, func(prefix string) bool { return !slices.Contains(own, prefix) })
}

// forgettings is what each owner has forgotten, as far as one transaction has asked.
type forgettings map[string]memory.Gone

func (f forgettings) of(tx store.Tx, owner string) (gone memory.Gone, err error) {
	gone, known := f[owner]
	if !known {
		gone, err = memory.Forgotten(tx, owner)
		f[owner] = gone
	}
	return gone, err
}

// hides reports that erasing would take a run's content, or has.
func (f forgettings) hides(tx store.Tx, run Run) (bool, error) {
	gone, err := f.of(tx, run.Owner)
	if run.Erased || gone.Version == "" || err != nil {
		return run.Erased, err
	}
	s, err := load(tx, run.ID)
	if err != nil {
		return false, err
	}
	j := &journal{state: s, tx: tx}
	hidden := slices.ContainsFunc(j.withTries(), func(member *state) bool {
		own := &journal{state: member, tx: tx}
		holds := own.holds(gone)
		j.check(own.err)
		return holds
	})
	return hidden, j.err
}

// whole reads a run, without its content if that holds something forgotten.
func (l ledger) whole(tx store.Tx, id string, gone forgettings) (record.Run, bool, error) {
	run, ok, err := store.Get[Run](tx, runKey(id))
	if !ok || err != nil {
		return record.Run{}, false, err
	}
	read, err := l.read(tx, run)
	hidden, hideErr := gone.hides(tx, run)
	if read.Text = cmp.Or(run.Typed, read.Text); hidden {
		strip(&read)
	}
	err = errors.Join(err, hideErr)
	return read, err == nil, err
}

func strip(run *record.Run) {
	run.Forgotten, run.Text, run.Task, run.Cause, run.Reply = true, "", "", "", ""
	for i := range run.Steps {
		st := &run.Steps[i]
		st.Planned, st.Args, st.Resolved, st.Files = flow.Step{Tool: st.Planned.Tool}, nil, nil, nil
		st.Preview, st.Outcome, st.Error = "", "", ""
		for n := range st.Runs {
			strip(&st.Runs[n])
		}
	}
}

func (l ledger) Cards(ctx context.Context) ([]record.Card, error) {
	cards, err := store.Read(ctx, l.opts.Store, func(tx store.Tx) (cards []record.Card, err error) {
		places, err := store.List[place](tx, "place/")
		if err != nil {
			return nil, err
		}
		places = slices.DeleteFunc(places, func(p place) bool { return p.Until.IsZero() })
		slices.SortFunc(places, func(x, y place) int { return y.Until.Compare(x.Until) })
		gone := forgettings{}
		for i := 0; i < len(places) && len(cards) < record.MaxPage; i++ {
			s, err := load(tx, places[i].Run)
			if err != nil {
				return nil, err
			}
			hidden, err := gone.hides(tx, s.Run)
			if err != nil {
				return nil, err
			}
			if !hidden {
				cards = append(cards, s.cards(places[i])...)
			}
		}
		return cards, nil
	})
	if err != nil {
		return nil, fmt.Errorf("read the open cards: %w", err)
	}
	slices.SortStableFunc(cards, func(x, y record.Card) int { return y.At.Compare(x.At) })
	return cards[:min(len(cards), record.MaxPage)], nil
}

// cards returns the messages that a parked run waits on.
func (s *state) cards(parked place) (cards []record.Card) {
	for _, message := range s.said {
		card := record.Card{
			Run: s.ID, Conversation: s.Conversation, Destination: s.Destination, Owner: s.Owner, Person: s.Person, Name: s.Name,
			Private: s.Private, Key: message.Key, Text: message.Text,
		}
		if s.asksWhich() && s.last().message == message.Key {
			card.At = s.last().told
		}
		for _, st := range s.where(func(st *step) bool { return st.state == asked && st.card == message.Key }) {
			card.Tools, card.At = append(card.Tools, st.Tool), cmp.Or(card.At, st.askedAt)
		}
		if card.At.IsZero() {
			continue
		}
		card.Expires, card.Buttons = parked.Until.Add(card.At.Sub(s.firstAsked())), recordedButtons(message.Buttons)
		cards = append(cards, card)
	}
	return cards
}
