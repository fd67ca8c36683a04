package mail

import (
	"context"
	"strings"

	"github.com/nod/nod/tools"
)

// SendTimeout is the longest that Send takes.
const SendTimeout = sendTimeout + 2*quitTimeout

// Outgoing is a mail that another tool has put together, and that the gate has cleared.
type Outgoing struct {
	// To is what Recipients returned.
	To, Subject, Body string
	// Files need a Name and Content.
	Files []tools.Made
}

// CanSend reports whether the settings name a sender and a server.
func (o Options) CanSend() bool { return o.configured() }

// ForOwner makes a tool that sends mail refuse anyone but the owner, and say how to set mail up.
func (o Options) ForOwner(tool tools.Tool) tools.Tool { return ownersOnly{tool, o} }

// Recipients checks a list of addresses as people type it, for an argument named "to". An empty one means the owner.
func (o Options) Recipients(caller tools.Caller, list string) (string, error) {
	account, err := o.accountFor(caller)
	if err != nil {
		return "", err
	}
	if list == "" {
		return account.from.Address, nil
	}
	recipients, err := recipientsOf(caller.Lang, list)
	return strings.Join(recipients, ", "), err
}

// Send sends a mail from an outward tool's Run, and returns its receipt.
func (o Options) Send(ctx context.Context, call tools.Call, mail Outgoing) (tools.Result, error) {
	return o.deliver(ctx, call, letter{To: mail.To, Subject: oneLine(mail.Subject), Body: mail.Body}, mail.Files)
}
