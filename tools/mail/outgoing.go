package mail

import (
	"context"
	"slices"
	"strings"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// SendTimeout is the longest that Send takes.
const SendTimeout = sendTimeout + 2*quitTimeout + 2*mailboxTimeout

// Envelope says whom a mail is from and for, in bare addresses separated by commas.
type Envelope struct {
	From string `json:"from,omitempty"`
	To   string `json:"to"`
	Cc   string `json:"cc,omitempty"`
	// Learned are the names that the person gave an address for. They are kept once the mail has gone.
	Learned []contacts.Contact `json:"learned,omitempty"`
	// Borrowed reports an address that was taken from received mail.
	Borrowed bool `json:"borrowed,omitempty"`
}

// Reach is the tools.Definition.Recipients of a tool that sends mail.
func (e Envelope) Reach() ([]string, bool) { return split(e.To + "," + e.Cc), e.Borrowed }

// Outgoing is a mail that another tool has put together, and that the gate has cleared.
type Outgoing struct {
	Envelope
	Subject, Body string
	// Files need a Name and Content.
	Files []tools.Made
}

// CanSend reports whether any account names a sender and a server.
func (o Options) CanSend() bool {
	return o.any(func(m account.Mail) bool { return m.Address != "" && m.SMTP != "" })
}

func (o Options) any(has func(account.Mail) bool) bool {
	return o.Accounts != nil && slices.ContainsFunc(o.Accounts.All(), func(entry *account.Entry) bool {
		own, err := entry.Mail()
		return err == nil && has(own)
	})
}

// ForSenders makes a tool that sends mail tell a person with no mailbox how to set one up.
func (o Options) ForSenders(tool tools.Tool) tools.Tool {
	return guarded{tool, func(c tools.Caller) error {
		_, err := o.senderFor(c)
		return err
	}}
}

// Known is the tools.Spec.Known of a tool that sends mail.
func (o Options) Known(ctx context.Context, c tools.Caller, message string) []string {
	return o.Contacts.Known(ctx, c, message)
}

// Recipients resolves the argument "to", as contacts.Book.Resolve does. An empty list means the sender.
func (o Options) Recipients(ctx context.Context, c tools.Caller, list string, again func(list string) tools.Request) (Envelope, error) {
	from, err := o.senderFor(c)
	if err != nil {
		return Envelope{}, err
	}
	e, err := o.address(ctx, c, list, "", func(to, _ string) tools.Request { return again(to) })
	if e.From = from.relay.from.Address; e.To == "" {
		e.To = e.From
	}
	return e, err
}

// Self returns what "me" is as a recipient: nothing for the sender, or the person's name where the mailbox is a channel's.
func (o Options) Self(c tools.Caller) string {
	if from, err := o.senderFor(c); err != nil || c.Private || from.Personal {
		return ""
	}
	return c.Name
}

// Send sends a mail from an outward tool's Run, and returns its receipt.
func (o Options) Send(ctx context.Context, call tools.Call, mail Outgoing) (tools.Result, error) {
	return o.deliver(ctx, call, letter{Envelope: mail.Envelope, Subject: words.Flat(mail.Subject), Body: mail.Body}, mail.Files)
}

func split(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
