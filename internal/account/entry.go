package account

import (
	"cmp"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/locales"
)

// Entry is one account in the settings.
type Entry struct {
	account  configs.Account
	dataDir  string
	refusals refusals
}

// Name is empty for the owner's account.
func (e *Entry) Name() string { return e.account.Name }

// Key returns the full name of one of the account's settings, or of a section of them.
func (e *Entry) Key(setting string) string {
	if e.Name() == "" {
		return setting
	}
	return e.account.Key() + "." + setting
}

func (e *Entry) shared() bool { return len(e.account.Channel) > 0 }

// HasMail reports whether a mailbox is named, though its settings may be incomplete.
func (e *Entry) HasMail() bool {
	return cmp.Or(e.account.Mail.Address, e.account.Mail.IMAP, e.account.Mail.SMTP) != ""
}

// Mail returns the mailbox, or a *locales.Error that says what its settings lack.
func (e *Entry) Mail() (Mail, error) {
	set, known := e.account.Mail, providerOf(e.account.Mail)
	m := Mail{Address: set.Address, User: cmp.Or(set.User, set.Address), Password: set.Password, IMAP: set.IMAP, SMTP: set.SMTP, entry: e}
	if grant := e.grant(); grant.exists() {
		m.Token, m.Password = grant.accessToken, ""
	}
	preset := m.IMAP == "" && m.SMTP == ""
	switch lacksToken := known.needs == needsOAuth && m.Token == nil; {
	case lacksToken && (preset || set.ClientID != "" && m.Password == ""):
		return Mail{}, locales.Fail(nil, "account.needs."+string(e.oauthStep()), m.words(known)...)
	case preset && known.imap == "":
		return Mail{}, locales.Fail(nil, "account.no_servers", m.words(known)...)
	case preset && m.Token == nil && m.Password == "":
		return Mail{}, locales.Fail(nil, "account.needs."+string(known.needs), m.words(known)...)
	case preset:
		m.IMAP, m.SMTP = known.imap, known.smtp
	}
	m.KeepsSent = providerAt(m.SMTP).keepsSent
	return m, nil
}

// Calendar returns the calendar. A password with no URL asks for the provider's own server.
func (e *Entry) Calendar() Calendar {
	set := e.account.Calendar
	c := Calendar{URL: set.URL, User: set.User, Password: set.Password}
	if c.Password != "" {
		c.User = cmp.Or(c.User, e.account.Mail.Address)
		c.URL = cmp.Or(c.URL, providerFor(c.User).caldav)
	}
	return c
}
