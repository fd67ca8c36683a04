// Package mail holds the tools that write mail: send, reply, forward and save a draft.
package mail

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/store"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Options say whose mail is sent, and to whom. The zero value can send nothing.
type Options struct {
	Accounts *account.Book
	Contacts *contacts.Book
	Store    store.Store
}

// New returns the mail tools. For a person with no mailbox they only say how to set one up.
func New(o Options) []tools.Tool {
	return []tools.Tool{
		o.keepingFiles(o.ForSenders(o.sendTool())), o.ForSenders(o.replyTool()),
		o.ForSenders(o.forwardTool()), o.keepingFiles(o.draftTool()),
	}
}

// Check connects to an account's SMTP server and logs in, but sends nothing. Its error is a *locales.Error.
func Check(ctx context.Context, own account.Mail) error {
	server, err := relayOf(own)
	if err != nil {
		return err
	}
	_, hangUp, err := server.connect(ctx)
	if err != nil {
		return err
	}
	hangUp()
	return nil
}

// guarded refuses before the arguments are read, so that nobody is asked
// for the details of a mail that cannot be sent.
type guarded struct {
	tools.Tool
	check func(tools.Caller) error
}

func (t guarded) Prepare(ctx context.Context, call tools.Call, args json.RawMessage) (tools.Action, error) {
	if err := t.check(call.Caller); err != nil {
		return tools.Action{}, err
	}
	return t.Tool.Prepare(ctx, call, args)
}

// sender is a caller's account, and the server that it sends through.
type sender struct {
	account.Mail
	relay relay
}

func (o Options) senderFor(c tools.Caller) (sender, error) {
	own, err := o.Accounts.Sender(c)
	if err != nil {
		return sender{}, err
	}
	server, err := relayOf(own)
	if err != nil {
		return sender{}, notSent(c.Lang, err)
	}
	return sender{own, server}, nil
}

// failure words a *locales.Error from the relay. A refused login says what the provider needs.
func (s sender) failure(c tools.Caller, err error) *tools.Error {
	failure := notSent(c.Lang, err)
	if login, refused := errors.AsType[loginError](err); refused {
		if advice := s.ExplainLogin(c, login.refusal); advice.Text != "" {
			failure.Text = c.Lang.T("send_email.not_sent", "Cause", advice.Text)
		}
	}
	return failure
}

// notSent words a *locales.Error as a certain failure.
func notSent(lang locales.Lang, err error) *tools.Error {
	cause, _ := lang.Explain(err)
	hint, _ := locales.English.Explain(err)
	return &tools.Error{
		Code: tools.Failed, Text: lang.T("send_email.not_sent", "Cause", cause), Hint: "nothing was sent. " + hint, Err: err,
	}
}

func invalid(param, text, hint string) *tools.Error {
	return &tools.Error{Code: tools.Invalid, Param: param, Text: text, Hint: hint}
}

// certain marks a failure that came before anything was sent.
func certain(lang locales.Lang, err error) *tools.Error {
	failure := &tools.Error{Code: tools.Failed, Text: lang.T("send_email.not_composed"), Hint: "nothing was sent", Err: err}
	if cause, ok := errors.AsType[*tools.Error](err); ok && cause.Text != "" {
		failure.Text = lang.T("send_email.not_sent", "Cause", cause.Text)
	}
	return failure
}
