// Package account says whose mailbox and calendar a call may use, and how to log in to them.
package account

import (
	"cmp"
	"context"
	"net/url"
	"strings"

	"github.com/nod/nod/configs"
	"github.com/nod/nod/tools"
)

// The owners of records, as the bot names them.
const (
	theOwner      = "owner"
	channelPrefix = "chat:"
)

// Mail is a mailbox.
type Mail struct {
	// Owner owns what is derived from it, such as contacts: a person or a channel.
	Owner                   string
	Address, User, Password string
	// IMAP and SMTP are URLs. Either may be empty.
	IMAP, SMTP string
	// Token, if set, returns an OAuth access token, which takes the password's place.
	// Its errors are for ExplainLogin.
	Token func(context.Context) (string, error)
	// KeepsSent reports a provider that files sent mail by itself.
	KeepsSent bool
	// Personal reports the asker's own mailbox in a channel. It may send and file its copy, but nothing in it may be read.
	Personal bool

	entry *Entry
}

// Calendar is a CalDAV account, an .ics feed or, with no URL, the built-in calendar.
type Calendar struct {
	Owner string
	// URL is an http or https address, or the full path of an .ics file.
	URL, User, Password string
}

// Book holds the accounts.
type Book struct {
	entries []*Entry
	byOwner map[string]*Entry
}

// New returns the accounts in the settings.
func New(s configs.Settings) *Book {
	own := &Entry{account: configs.Account{Mail: s.Mail, Calendar: s.Calendar}, dataDir: s.DataDir}
	b := &Book{entries: []*Entry{own}, byOwner: map[string]*Entry{theOwner: own}}
	for _, a := range s.Accounts {
		if providerOf(a.Mail).needs == needsOAuth && a.Mail.ClientID == "" {
			a.Mail.ClientID, a.Mail.OAuthURL = s.Mail.ClientID, cmp.Or(a.Mail.OAuthURL, s.Mail.OAuthURL)
		}
		entry := &Entry{account: a, dataDir: s.DataDir}
		b.entries = append(b.entries, entry)
		for _, person := range a.Person {
			b.byOwner[person] = entry
		}
		for _, channel := range a.Channel {
			b.byOwner[ChannelOwner(channel)] = entry
		}
	}
	return b
}

// All returns every account, the owner's first. It is for whoever runs Nod, never for a tool.
func (b *Book) All() []*Entry { return b.entries }

// here returns the account of the conversation, which is empty if there is none.
func (b *Book) here(c tools.Caller) *Entry {
	if entry, found := b.byOwner[c.Owner]; found && c.Private != entry.shared() {
		return entry
	}
	return &Entry{}
}

// Mail returns the caller's own mailbox in private, and the channel's in a channel. Its error is worded for the person.
func (b *Book) Mail(c tools.Caller) (Mail, error) { return b.open(c, b.here(c), reading) }

// Sender returns the mailbox that the caller sends from. That is the one of Mail or,
// in a channel that has none, their own, marked Personal. Its error is worded for the person.
func (b *Book) Sender(c tools.Caller) (Mail, error) {
	entry := b.here(c)
	own, found := b.byOwner[c.Person]
	personal := found && !c.Private && !entry.HasMail() && own.HasMail()
	if personal {
		entry = own
	}
	m, err := b.open(c, entry, sending)
	m.Personal = personal && err == nil
	return m, err
}

func (b *Book) open(c tools.Caller, entry *Entry, use purpose) (Mail, error) {
	if !entry.HasMail() {
		return Mail{}, &tools.Error{Code: tools.Failed, Text: b.notConnected(c), Hint: "no mailbox is connected here"}
	}
	m, err := entry.Mail()
	if err != nil {
		text, _ := c.Lang.Explain(err)
		text = c.Lang.T("account.incomplete", "Address", entry.account.Mail.Address) + "\n" + text
		return Mail{}, &tools.Error{Code: tools.Failed, Text: text, Hint: "the mailbox is not fully set up", Err: err}
	}
	if held := m.held(c, use); held != nil {
		return Mail{}, held
	}
	m.Owner = c.Owner
	return m, nil
}

// notConnected says which mailboxes the caller has and lacks, and how to connect one here.
func (b *Book) notConnected(c tools.Caller) string {
	var lines, shared []string
	switch own := b.byOwner[c.Person]; {
	case !c.Private && own != nil && own.HasMail():
		lines = []string{c.Lang.T("account.none.channel"), c.Lang.T("account.none.ask_privately"), howToShare(c)}
	case !c.Private:
		lines = []string{c.Lang.T("account.none.channel"), howToShare(c)}
	case c.Owner == theOwner:
		lines = []string{c.Lang.T("account.none.owner")}
	default:
		lines = []string{c.Lang.T("account.none.person", "ID", c.Person)}
	}
	for _, entry := range b.entries {
		if entry.shared() && entry.HasMail() && c.Private {
			shared = append(shared, entry.Name())
		}
	}
	if len(shared) > 0 {
		lines = append(lines, c.Lang.T("account.none.shared", "Names", strings.Join(shared, ", ")))
	}
	return strings.Join(lines, "\n")
}

func howToShare(c tools.Caller) string {
	id, _ := url.QueryUnescape(strings.TrimSuffix(strings.TrimPrefix(c.Owner, channelPrefix), ":"))
	return c.Lang.T("account.none.how_to_share", "ID", id)
}

// Calendar returns the caller's own calendar in private, and the channel's in a channel.
func (b *Book) Calendar(c tools.Caller) Calendar {
	calendar := b.here(c).Calendar()
	calendar.Owner = c.Owner
	return calendar
}
