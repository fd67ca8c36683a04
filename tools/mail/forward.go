package mail

import (
	"cmp"
	"context"
	_ "embed" // the examples
	"strings"
	"time"

	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/locales"
	"github.com/nod/nod/tools"
)

const (
	forwardName = "forward_email"
	// excerpt is how much of a forwarded mail its card shows, in characters.
	excerpt = 300
)

//go:embed forward_examples.txt
var forwardExamples string

type forwardArgs struct {
	Which string `json:"which,omitempty" kind:"message" help:"the words that say which mail: its number, sender or subject"`
	ID    string `json:"id,omitempty" kind:"id" help:"the mail's id"`
	To    string `json:"to" kind:"address" help:"the recipients' names or mail addresses, separated by commas"`
	Cc    string `json:"cc,omitempty" kind:"address" help:"who gets a copy, only if the user said so"`
	Body  string `json:"body,omitempty" kind:"text" help:"a note above the mail, only if the user gave one"`
}

func (o Options) forwardTool() tools.Tool {
	return tools.New(tools.Definition[forwardArgs, letter]{
		Spec: tools.Spec{
			Name: forwardName, Description: "Forward an email from the inbox.", Effect: tools.Outward,
			Timeout: SendTimeout, Unconfigured: !o.CanSend() || !o.canRead(), Known: o.Known, Extract: extractForward,
		},
		Examples:   forwardExamples,
		Prepare:    o.prepareForward,
		Preview:    preview,
		Recipients: letter.Reach,
		Run:        o.runForward,
	})
}

func (o Options) prepareForward(ctx context.Context, call tools.Call, a forwardArgs) (letter, error) {
	if err := checkBody(call.Lang, a.Body); err != nil {
		return letter{}, err
	}
	mail, err := o.original(ctx, call.Caller, pinned(call, a.ID, a.Which), naming(a.Which, a.To, a.Cc), func(id string) tools.Request {
		other := a
		other.ID = id
		return tools.Ask(forwardName, other)
	})
	if err != nil {
		return letter{}, err
	}
	l := letter{
		Subject: prefixed("Fwd:", mail.Subject), Body: strings.TrimSpace(a.Body), Original: mail.ID, Which: a.Which,
		Note: call.Lang.T("forward_email.excerpt", "From", mail.From.Address, "Text", words.Clip(words.Flat(mail.Text), excerpt)),
	}
	for _, file := range mail.Attachments {
		l.Files = append(l.Files, attachment{Name: file.Name, Size: int64(len(file.Content))})
	}
	if err := checkSize(call.Lang, l.Files); err != nil {
		return l, err
	}
	l.Envelope, err = o.address(ctx, call.Caller, a.To, a.Cc, func(to, cc string) tools.Request {
		other := a
		other.ID, other.To, other.Cc = mail.ID, to, cc
		return tools.Ask(forwardName, other)
	})
	if err == nil && l.To == "" {
		err = &tools.Error{Code: tools.Missing, Param: "to", Hint: "to is required"}
	}
	return l, err
}

func (o Options) runForward(ctx context.Context, call tools.Call, l letter) (tools.Result, error) {
	mail, err := o.original(ctx, call.Caller, l.Original, "", nil)
	if err != nil {
		return tools.Result{}, certain(call.Lang, err)
	}
	var files []tools.Made
	for _, file := range mail.Attachments {
		files = append(files, tools.Made{Name: file.Name, Content: file.Content})
	}
	l.Body = strings.TrimSpace(l.Body + "\n\n" + forwarded(call.Lang, mail))
	return o.deliver(ctx, call, l, files)
}

// forwarded words a mail as it stands below the note, in its own language.
func forwarded(otherwise locales.Lang, mail mailbox.Message) string {
	lang, _ := locales.Detect(words.Clip(mail.Text, excerpt))
	return cmp.Or(lang, otherwise).T("forward_email.quoted",
		"From", strings.TrimSpace(mail.From.Name+" <"+mail.From.Address+">"), "Date", mail.Date.Format(time.RFC1123Z),
		"Subject", mail.Subject, "To", joined(bare(mail.To)), "Text", mail.Text)
}
