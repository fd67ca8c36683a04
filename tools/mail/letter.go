package mail

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// The limits, in characters, keep a whole mail on one card.
const (
	maxBody    = 3000
	maxSubject = 200
)

// letter is a mail as its card shows it.
type letter struct {
	Envelope
	Subject string       `json:"subject,omitempty"`
	Body    string       `json:"body"`
	Files   []attachment `json:"files,omitempty"`
	// Invitation is iCalendar text.
	Invitation string `json:"invitation,omitempty"`
	// Thread holds the message ids that a reply refers to, without brackets. The last is the mail that it answers.
	Thread []string `json:"thread,omitempty"`
	// Original is the id of the mail that is answered or forwarded.
	Original string `json:"original,omitempty"`
	// Which holds the words that named it.
	Which string `json:"which,omitempty"`
	// Words are what Body was written from, where the two differ.
	Words string `json:"words,omitempty"`
	// Note is a line for the card alone.
	Note string `json:"note,omitempty"`
}

// address resolves a call's "to" and "cc". again returns the call with other lists.
func (o Options) address(ctx context.Context, c tools.Caller, to, cc string, again func(to, cc string) tools.Request) (Envelope, error) {
	own, err := o.Accounts.Sender(c)
	if err != nil {
		return Envelope{}, err
	}
	first, err := o.Contacts.Resolve(ctx, c, "to", to, func(list string) tools.Request { return again(list, cc) })
	if err != nil {
		return Envelope{}, err
	}
	copied, err := o.Contacts.Resolve(ctx, c, "cc", cc, func(list string) tools.Request { return again(to, list) })
	return Envelope{
		From: own.Address, To: joined(first.Addresses), Cc: joined(copied.Addresses, first.Addresses...),
		Learned: slices.Concat(first.Learned, copied.Learned), Borrowed: first.FromMail || copied.FromMail,
	}, err
}

// joined lists each address once, but for the exceptions.
func joined(addresses []string, except ...string) string {
	var kept []string
	for _, address := range addresses {
		if !has(kept, address) && !has(except, address) {
			kept = append(kept, address)
		}
	}
	return strings.Join(kept, ", ")
}

func has(addresses []string, address string) bool {
	return slices.ContainsFunc(addresses, func(other string) bool { return strings.EqualFold(other, address) })
}

func checkBody(lang locales.Lang, body string) error {
	if utf8.RuneCountInString(body) > maxBody {
		return invalid("body", lang.T("send_email.long_body", "Limit", maxBody), fmt.Sprintf("body must be at most %d characters", maxBody))
	}
	return nil
}

func preview(c tools.Caller, l letter) string {
	var lines []string
	add := func(key, value string) {
		if value != "" {
			lines = append(lines, c.Lang.T("mail.line."+key, "Value", value))
		}
	}
	add("from", l.From)
	add("to", l.To)
	add("cc", l.Cc)
	add("subject", l.Subject)
	for _, file := range l.Files {
		add("file", file.label())
	}
	if l.Invitation != "" {
		add("file", c.Lang.T("mail.invitation"))
	}
	paragraphs := []string{strings.Join(lines, "\n"), l.Body, l.Note}
	return strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n")
}
