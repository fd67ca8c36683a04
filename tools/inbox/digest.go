package inbox

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nod/nod/internal/when"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
	"github.com/nod/nod/tools/lists"
)

// digest is a list of mail as the person sees it.
type digest struct {
	tools.Caller
	args listArgs
	// items are the newest of total, and shown those that get a line.
	items, shown []*item
	total        int
	// sorted reports unread mail under headings, and not the results of a search.
	sorted bool
	// closest reports that nothing has all the words searched for.
	closest bool
}

func ofKind(items []*item, k kind) []*item {
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.kind != k })
}

func (d *digest) summary() string {
	terms := flat(d.args.From + " " + d.args.Words + " " + d.args.When)
	switch {
	case d.total == 0 && terms != "":
		return d.Lang.T("list_emails.none_for", "Terms", terms, "Unread", d.sorted)
	case d.total == 0:
		return d.Lang.T("list_emails.none", "Unread", d.sorted)
	case d.closest:
		return d.Lang.T("list_emails.closest")
	case !d.sorted:
		return d.Lang.T("list_emails.found", "Count", d.total, "Terms", terms)
	}
	var parts []string
	for _, k := range kinds {
		if n := len(ofKind(d.items, k)); n > 0 {
			parts = append(parts, d.Lang.T("inbox.count."+string(k), "Count", n))
		}
	}
	key := "list_emails.unread"
	if d.total > len(d.items) {
		key = "list_emails.unread_newest"
	}
	return d.Lang.T(key, "Total", d.total, "Covered", len(d.items), "Terms", terms, "Parts", strings.Join(parts, d.Lang.T("inbox.comma")))
}

func (d *digest) card() string {
	lines := []string{d.summary()}
	if !d.sorted {
		for _, it := range d.shown {
			line := d.line(it) + " · " + when.DescribeDay(it.Date.In(d.Now.Location()), d.Now, d.Lang)
			if it.Unread {
				line += " · " + d.Lang.T("inbox.unread")
			}
			lines = append(lines, strings.TrimSpace(line+"\n"+it.gist))
		}
		if d.total > len(d.shown) {
			lines = append(lines, d.Lang.T("list_emails.newest", "Shown", len(d.shown)))
		}
		return strings.Join(lines, "\n")
	}
	for _, k := range kinds {
		if all := ofKind(d.items, k); len(all) > 0 {
			lines = append(append(lines, "", k.heading(d.Lang)), d.section(all, ofKind(d.shown, k))...)
		}
	}
	if slices.ContainsFunc(d.items, func(it *item) bool { return it.matters() && it.number == 0 }) {
		lines = append(lines, "", d.Lang.T("list_emails.skimmed", "Shown", len(d.shown), "Covered", len(d.items)))
	}
	return strings.Join(lines, "\n")
}

func (d *digest) line(it *item) string {
	mark := ""
	if it.urgent {
		mark = "❗"
	}
	return fmt.Sprintf("%d. %s%s", it.number, mark, title(d.Lang, it.Header))
}

// section has a line for each shown message, and names the senders of the others.
func (d *digest) section(all, shown []*item) (lines []string) {
	const maxSenders, maxGist = 3, 70
	for _, it := range shown {
		lines = append(lines, d.line(it))
		if it.invitation != nil {
			lines = append(lines, it.invitation.lines(d.Caller)...)
		} else if it.gist != "" {
			lines = append(lines, words.Clip(it.gist, maxGist))
		}
	}
	var senders []string
	for _, it := range all {
		if name := words.Clip(it.Sender(), 20); it.number == 0 && !slices.Contains(senders, name) {
			senders = append(senders, name)
		}
	}
	if len(senders) > maxSenders {
		senders = append(senders[:maxSenders], "…")
	}
	if len(senders) > 0 {
		lines = append(lines, d.Lang.T("list_emails.rest", "More", len(shown) > 0, "Left", len(all)-len(shown), "Senders", strings.Join(senders, d.Lang.T("inbox.comma"))))
	}
	return lines
}

func (d *digest) buttons() []tools.Button {
	const maxButtons, maxReads = 6, 3
	var buttons []tools.Button
	for _, it := range slices.Concat(ofKind(d.shown, invite), ofKind(d.shown, answer)) {
		buttons = append(buttons, it.offers(d.Caller, " "+strconv.Itoa(it.number))...)
	}
	for _, it := range d.shown[:min(len(d.shown), maxReads)] {
		buttons = append(buttons, tools.Button{Label: d.Lang.T("inbox.read", "Number", it.number), Request: readRequest(it.ID), Stay: true})
	}
	return buttons[:min(len(buttons), maxButtons)]
}

// offers are the buttons for what a message's body holds. number tells them from other messages' buttons.
func (it *item) offers(c tools.Caller, number string) []tools.Button {
	switch {
	case it.invitation != nil && it.invitation.open(c.Now):
		return []tools.Button{{Label: c.Lang.T("inbox.add_event", "Number", number), Request: it.invitation.request(subject(c.Lang, it.Header)), Stay: true}}
	case it.todo != "":
		return []tools.Button{{Label: c.Lang.T("inbox.add_todo", "Number", number), Request: lists.AddTodo(it.Sender() + ": " + it.todo), Stay: true}}
	}
	return nil
}
