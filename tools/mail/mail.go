// Package mail gives the owner's mailbox to Nod as tools.
package mail

import (
	"context"
	"encoding/json"

	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

// Options describe the owner's mailbox.
type Options struct {
	// Address is the sender of every mail.
	Address string
	// User defaults to Address. There is no login without a Password.
	User, Password string
	// SMTP is smtps://host[:port], or smtp://host[:port], which needs STARTTLS except on loopback.
	SMTP string
}

func (o Options) configured() bool { return o.Address != "" && o.SMTP != "" }

// New returns the mail tools. With no server or address they only say how to set them up.
func New(options Options) []tools.Tool {
	return []tools.Tool{ownersOnly{sendEmail(options), options}}
}

// Check connects to the SMTP server and logs in, but sends nothing. Its error is a *locales.Error.
func Check(ctx context.Context, options Options) error {
	account, err := accountOf(options)
	if err != nil {
		return err
	}
	_, hangUp, err := account.connect(ctx)
	if err != nil {
		return err
	}
	hangUp()
	return nil
}

// ownersOnly refuses before the arguments are read, so that nobody is asked
// for the details of a mail that cannot be sent.
type ownersOnly struct {
	tools.Tool
	options Options
}

func (t ownersOnly) Prepare(ctx context.Context, call tools.Call, args json.RawMessage) (tools.Action, error) {
	if _, err := t.options.accountFor(call.Caller); err != nil {
		return tools.Action{}, err
	}
	return t.Tool.Prepare(ctx, call, args)
}

func (o Options) accountFor(caller tools.Caller) (account, error) {
	if !caller.Admin {
		return account{}, &tools.Error{
			Code: tools.Failed, Text: caller.Lang.T("mail.not_yours"), Hint: "this person's mailbox is not connected",
		}
	}
	found, err := accountOf(o)
	if err != nil {
		return account{}, notSent(caller.Lang, err)
	}
	return found, nil
}

// notSent words a *locales.Error as a certain failure.
func notSent(lang locales.Lang, err error) *tools.Error {
	cause, _ := lang.Explain(err)
	hint, _ := locales.English.Explain(err)
	return &tools.Error{
		Code: tools.Failed, Text: lang.T("send_email.not_sent", "Cause", cause), Hint: "nothing was sent. " + hint, Err: err,
	}
}
