// Package inbox lists, sorts, reads and tidies incoming mail. Reading leaves a message unread.
package inbox

import (
	"cmp"
	"context"
	"embed"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	listName = "list_emails"
	readName = "read_email"
	tidyName = "tidy_emails"
)

//go:embed examples
var exampleFiles embed.FS

// Options are what the tools work with.
type Options struct {
	Store    store.Store
	Accounts *account.Book
	// Unconfigured reports that no mailbox can be read.
	Unconfigured bool
}

type service struct{ Options }

// New returns the tools for incoming mail.
func New(o Options) []tools.Tool {
	s := service{o}
	return []tools.Tool{s.listTool(), s.readTool(), s.tidyTool()}
}

func examples(name string) string {
	data, _ := exampleFiles.ReadFile("examples/" + name + ".txt")
	return string(data)
}

func (s service) open(ctx context.Context, c tools.Caller) (*mailbox.Box, error) {
	mail, err := s.Accounts.Mail(c)
	if err != nil {
		return nil, err
	}
	return mailbox.Open(ctx, mail, c)
}

// says reports whether a text has one of the phrases under inbox.words.
func says(text, list string) bool { return words.HasAny(text, locales.Words("inbox.words."+list)) }

func without(text string, lists ...string) string {
	var phrases []string
	for _, list := range lists {
		phrases = append(phrases, locales.Words("inbox.words."+list)...)
	}
	return words.Remove(text, phrases)
}

// title is a message in one short line.
func title(lang locales.Lang, h mailbox.Header) string {
	return words.Clip(cmp.Or(h.Sender(), lang.T("inbox.no_sender")), 28) + " · " + words.Clip(subject(lang, h), 60)
}

func subject(lang locales.Lang, h mailbox.Header) string {
	return cmp.Or(h.Subject, lang.T("inbox.no_subject"))
}

func flat(text string) string { return words.OneLine(text) }

// email is a message in a result's data.
type email struct {
	ID          string      `json:"id"`
	From        string      `json:"from"`
	FromName    string      `json:"from_name,omitempty"`
	Subject     string      `json:"subject"`
	Date        time.Time   `json:"date"`
	Unread      bool        `json:"unread"`
	Kind        kind        `json:"kind"`
	Number      int         `json:"number,omitempty"`
	Line        string      `json:"line,omitempty"`
	Invitation  *invitation `json:"invitation,omitempty"`
	Body        string      `json:"body,omitempty"`
	Attachments []string    `json:"attachments,omitempty"`
}

func (it *item) data(now time.Time) email {
	return email{
		ID: it.ID, From: it.From.Address, FromName: it.From.Name, Subject: it.Subject, Date: it.Date.In(now.Location()),
		Unread: it.Unread, Kind: it.kind, Number: it.number, Invitation: it.invitation,
	}
}
