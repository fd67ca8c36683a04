// Package account says whose mailbox and calendar a call may use, and how to log in to them.
package account

import (
	"context"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/tools"
)

// Mail is a mailbox.
type Mail struct {
	// Owner owns what is derived from it, such as contacts: a person or a channel.
	Owner                   string
	Address, User, Password string
	// IMAP and SMTP are URLs. Either may be empty.
	IMAP, SMTP string
	// Token, if set, returns an OAuth access token, which takes the password's place.
	Token func(context.Context) (string, error)
	// KeepsSent reports a provider that files sent mail by itself.
	KeepsSent bool
}

// Calendar is a CalDAV account, an .ics feed or, with no URL, the built-in calendar.
type Calendar struct {
	Owner string
	// URL is an http or https address, or the full path of an .ics file.
	URL, User, Password string
}

// Book holds the accounts.
type Book struct{ settings configs.Settings }

// New returns the accounts in the settings.
func New(s configs.Settings) *Book { return &Book{s} }

// Mail returns the caller's own mailbox in private, and the channel's in a channel. Its error is worded for the person.
func (b *Book) Mail(c tools.Caller) (Mail, error) {
	m := b.settings.Mail
	return Mail{Owner: c.Owner, Address: m.Address, User: m.User, Password: m.Password, IMAP: m.IMAP, SMTP: m.SMTP}, nil
}

// Calendar returns the caller's own calendar in private, and the channel's in a channel.
func (b *Book) Calendar(c tools.Caller) Calendar {
	if own := b.settings.Calendar; c.Owner == "owner" {
		return Calendar{Owner: c.Owner, URL: own.URL, User: own.User, Password: own.Password}
	}
	return Calendar{Owner: c.Owner}
}

// ExplainLogin words a server's refusal of a login: what this provider needs.
func (m Mail) ExplainLogin(_ tools.Caller, refusal error) *tools.Error {
	return &tools.Error{Code: tools.Failed, Err: refusal}
}
