package mail

import (
	"context"
	"log/slog"
	"time"

	"github.com/nod/nod/internal/account"
	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/tools"
)

// mailboxTimeout bounds one visit to the IMAP server.
const mailboxTimeout = 30 * time.Second

func (o Options) canRead() bool {
	return o.any(func(m account.Mail) bool { return m.IMAP != "" })
}

func visit(ctx context.Context, c tools.Caller, own account.Mail, do func(*mailbox.Box) error) error {
	ctx, cancel := context.WithTimeout(ctx, mailboxTimeout)
	defer cancel()
	box, err := mailbox.Open(ctx, own, c)
	if err != nil {
		return err
	}
	defer box.Close()
	return do(box)
}

// original returns the mail with an id or, without one, the mail that some words name.
func (o Options) original(ctx context.Context, c tools.Caller, id, which string, offer func(id string) tools.Request) (mailbox.Message, error) {
	var message mailbox.Message
	own, err := o.Accounts.Mail(c)
	if err != nil {
		return message, err
	}
	err = visit(ctx, c, own, func(box *mailbox.Box) error {
		header, err := box.Pick(ctx, o.Store, id, which, offer)
		if err == nil {
			message, err = box.Fetch(header.ID)
		}
		return err
	})
	return message, err
}

// pinned keeps a correction on the mail that its card showed, whatever has been listed since.
func pinned(call tools.Call, id, which string) string {
	if earlier := earlierLetter(call); id == "" && earlier.Which == which {
		return earlier.Original
	}
	return id
}

// keepCopy files a sent mail, unless the provider does, and marks the mail that it answers.
func keepCopy(ctx context.Context, c tools.Caller, own account.Mail, l letter, message []byte) error {
	answers := l.Original != "" && len(l.Thread) > 0
	if own.IMAP == "" || own.KeepsSent && !answers {
		return nil
	}
	err := visit(ctx, c, own, func(box *mailbox.Box) error {
		if answers {
			if err := box.Mark(mailbox.Answered, true, l.Original); err != nil {
				slog.Debug("marking a mail as answered", "error", err)
			}
		}
		if own.KeepsSent {
			return nil
		}
		return box.Append(mailbox.Sent, message)
	})
	if own.KeepsSent {
		return nil
	}
	return err
}
