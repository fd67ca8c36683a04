package inbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

const (
	// maxSorted is how many of the newest messages are sorted, and maxShown how many get a line.
	maxSorted, maxShown = 200, 8
	// maxQuoted is the most finds that are shown with the start of their text, and quoteSize the characters that they share.
	maxQuoted, quoteSize = 3, 300
	// skimSize is how much of a shown message is fetched.
	skimSize = 256 << 10

	showUnread, showImportant, showInvitations, showAll = "unread", "important", "invitations", "all"
)

type listArgs struct {
	From  string `json:"from,omitempty" kind:"name" help:"the sender, only if the user names one"`
	Words string `json:"words,omitempty" kind:"piece" help:"words of the subject, only to search"`
	When  string `json:"when,omitempty" kind:"time" help:"when the mail came"`
	Show  string `json:"show,omitempty" kind:"choice" choices:"unread,important,invitations,all" help:"which mail; leave out for unread"`
}

func (s service) listTool() tools.Tool {
	return tools.New(tools.Definition[listArgs, listArgs]{
		Spec: tools.Spec{
			Name: listName, Description: "List or sum up unread mail, or search the inbox.", Effect: tools.Read, Personal: true,
			Timeout: time.Minute, Unconfigured: s.Unconfigured, Extract: extractList, Claims: asksForAnswer, Every: 30 * time.Minute,
			Measures: []tools.Measure{{Name: "arrives", Type: tools.Flag}, {Name: "matters", Type: tools.Flag}},
		},
		Examples: examples(listName), Prepare: tools.AsGiven[listArgs], Run: s.list,
	})
}

func (a listArgs) query(c tools.Caller) (mailbox.Query, error) {
	q := mailbox.Query{From: strings.TrimSpace(a.From), Words: mailbox.Keywords(a.Words), Limit: maxSorted}
	if len(q.Words) == 0 {
		q.Words = strings.Fields(a.Words)
	}
	if q.Since, q.Before, _ = mailbox.Period(a.When, c.Now); a.When != "" && q.Since.IsZero() {
		return q, &tools.Error{Code: tools.Invalid, Param: "when", Text: c.Lang.T("list_emails.bad_time"), Hint: "when must be a day or days in the past"}
	}
	q.Unread = a.Show != showAll && (a.Show != "" || a == listArgs{})
	return q, nil
}

func (s service) list(ctx context.Context, call tools.Call, args listArgs) (tools.Result, error) {
	query, err := args.query(call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	query.Unread = query.Unread || call.Needed
	box, err := s.open(ctx, call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	defer func() { box.Close() }()
	headers, total, err := box.List(query)
	if err != nil {
		return tools.Result{}, err
	}
	closest := total == 0 && !query.Unread && args.From+args.Words != ""
	if closest {
		query.From, query.Words = "", strings.Fields(terms(cmp.Or(call.Message, args.From+" "+args.Words)))
		if headers, _, err = box.Closest(query); err != nil {
			return tools.Result{}, err
		}
		total = len(headers)
	}
	calendars, err := box.WithCalendar(idsOf(headers))
	if err != nil { // some servers describe a mail's structure so badly that the connection ends
		again, err := s.open(ctx, call.Caller)
		if err != nil {
			return tools.Result{}, err
		}
		box.Close()
		box = again
	}
	d := digest{Caller: call.Caller, args: args, total: total, sorted: query.Unread, closest: closest}
	for _, h := range headers {
		d.items = append(d.items, sortByHeader(h, slices.Contains(calendars, h.ID)))
	}
	if call.Needed {
		return tools.Result{Card: d.summary(), Readings: d.readings(), Outside: true}, nil
	}
	d.choose()
	if d.sorted {
		if err := s.skim(ctx, call, box, &d); err != nil {
			return tools.Result{}, err
		}
	}
	if !d.sorted && len(d.shown) <= maxQuoted {
		quote(box, d.shown)
	}
	var view mailbox.View
	for i, it := range d.shown {
		it.number, view.Listed, view.Senders = i+1, append(view.Listed, it.ID), append(view.Senders, it.Sender())
	}
	if len(view.Listed) == 1 {
		view.Opened = view.Listed[0]
	}
	return tools.Result{Card: d.card(), Brief: d.brief(), Data: d.data(), Buttons: d.buttons(), Readings: d.readings(), Outside: true}, box.Remember(ctx, s.Store, view)
}

// skim reads the start of each shown message that matters, and puts them in the order of the headings.
func (s service) skim(ctx context.Context, call tools.Call, box *mailbox.Box, d *digest) error {
	for _, it := range d.shown {
		if !it.matters() {
			continue
		}
		m, err := box.Skim(it.Header, skimSize)
		if failure, ok := errors.AsType[*tools.Error](err); ok && failure.Code == tools.Temporary {
			return err
		}
		if err == nil { // one that has just gone keeps what its header tells
			s.study(ctx, call.Caller, it, m)
		}
	}
	settle(ctx, call, box.Address(), d.shown)
	slices.SortStableFunc(d.shown, func(a, b *item) int { return slices.Index(kinds, a.kind) - slices.Index(kinds, b.kind) })
	return nil
}

// quote gives a search's few finds the start of their text, which is what most searches are after.
func quote(box *mailbox.Box, found []*item) {
	for _, it := range found {
		if m, err := box.Skim(it.Header, skimSize); err == nil {
			it.gist = words.Clip(flat(m.Text), quoteSize/len(found))
		}
	}
}

func idsOf(headers []mailbox.Header) []string {
	ids := make([]string, len(headers))
	for i, h := range headers {
		ids[i] = h.ID
	}
	return ids
}

// choose picks the messages that get a line: of a digest those that matter, and the others if all fit on a screen.
func (d *digest) choose() {
	const few = 5
	d.shown = slices.Clone(d.items)
	if d.sorted {
		if len(d.items) > few || d.args.Show == showImportant || d.args.Show == showInvitations {
			d.shown = slices.DeleteFunc(d.shown, func(it *item) bool { return !it.matters() })
		}
		rank := func(it *item) int {
			return slices.Index([]bool{it.kind == invite && d.args.Show == showInvitations, it.urgent && it.kind != notice, it.kind == invite, it.kind == answer, true}, true)
		}
		slices.SortStableFunc(d.shown, func(a, b *item) int { return cmp.Compare(rank(a), rank(b)) })
	}
	d.shown = d.shown[:min(len(d.shown), maxShown)]
}

// readings has each message as a subject of its own, so that a watch reports it once.
func (d *digest) readings() []tools.Reading {
	var readings []tools.Reading
	for _, measure := range []string{"arrives", "matters"} {
		before := len(readings)
		for _, it := range d.items {
			if it.matters() || measure == "arrives" && d.args.Show != showImportant && d.args.Show != showInvitations {
				readings = append(readings, tools.Reading{Measure: measure, Subject: it.ID, Holds: true, Shown: "• " + title(d.Lang, it.Header)})
			}
		}
		if len(readings) == before {
			readings = append(readings, tools.Reading{Measure: measure})
		}
	}
	return readings
}

func (d *digest) data() []byte {
	emails := make([]email, len(d.items))
	for i, it := range d.items {
		if emails[i] = it.data(d.Now); it.number > 0 {
			emails[i].Line = d.line(it)
		}
	}
	return tools.JSON(map[string]any{"emails": emails, "total": d.total, "covered": len(emails)})
}

func (d *digest) brief() string {
	lines := []string{d.card()}
	for _, it := range d.shown {
		lines = append(lines, fmt.Sprintf("%d: id %s, from %s", it.number, it.ID, it.From.Address))
	}
	return strings.Join(lines, "\n")
}
