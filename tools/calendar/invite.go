package calendar

import (
	"cmp"
	"context"
	"strings"

	"github.com/nod/nod/internal/contacts"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

// invite adds the mail that asks the people to come, in the language that all of them write in, if there is one.
func (o Options) invite(ctx context.Context, c tools.Caller, b *booked, args createArgs) error {
	mailbox, err := o.Accounts.Mail(c)
	if err != nil {
		return err
	}
	if b.With == "" {
		return &tools.Error{Code: tools.Missing, Param: "with", Text: c.Lang.T("create_event.ask.with"), Hint: "ask who is to be invited"}
	}
	args.Title, args.Invite = b.Title, yes
	people, err := o.Contacts.Resolve(ctx, c, "with", b.With, func(list string) tools.Request {
		args.With = list
		return tools.Ask(createName, args)
	})
	if err != nil {
		return err
	}
	b.Organizer, b.Guests, b.Learned = mailbox.Address, people.Addresses, people.Learned
	b.Borrowed = people.FromMail
	reader := c
	for i, address := range b.Guests {
		known, _, err := o.Contacts.About(ctx, c, contacts.Contact{Address: address})
		if lang := cmp.Or(known.Lang, c.Lang); err == nil && (i == 0 || lang == reader.Lang) {
			reader.Lang = lang
		} else {
			reader.Lang = c.Lang
			break
		}
	}
	text, err := b.draft(c.Now).Invitation(c.Now)
	off, offErr := b.draft(c.Now).Cancellation(c.Now)
	// A mail may be read on another day and in another zone.
	reader.Now, reader.Private = b.Start.In(c.Now.Location()).AddDate(0, 0, -2), false
	shown := *b
	shown.With = ""
	b.Mail = new(tools.Ask("send_email", map[string]string{
		"to": strings.Join(b.Guests, ", "), "subject": reader.Lang.T("create_event.subject", "Title", words.Clip(b.Title, 150)),
		"body": reader.Lang.T("create_event.body", "What", shown.describe(reader)), "invitation": text,
	}))
	b.CallOff = new(tools.Ask("send_email", map[string]string{
		"to": strings.Join(b.Guests, ", "), "subject": reader.Lang.T("undo_event.subject", "Title", words.Clip(b.Title, 150)),
		"body": reader.Lang.T("undo_event.body", "What", shown.describe(reader)), "invitation": off,
	}))
	return unwritten(c, cmp.Or(err, offErr))
}
