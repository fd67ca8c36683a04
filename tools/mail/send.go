package mail

import (
	"context"
	_ "embed" // the examples
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/nod/nod/internal/words"
	"github.com/nod/nod/tools"
)

//go:embed send_examples.txt
var sendExamples string

type sendArgs struct {
	To         string   `json:"to" kind:"address" help:"the recipients' names or mail addresses, separated by commas"`
	Cc         string   `json:"cc,omitempty" kind:"address" help:"who gets a copy, only if the user said so"`
	Subject    string   `json:"subject,omitempty" kind:"text" help:"the subject, only if the user gave one"`
	Body       string   `json:"body" kind:"text" help:"the text of the mail"`
	Files      []string `json:"files,omitempty" kind:"file" help:"the user's files to attach"`
	Invitation string   `json:"invitation,omitempty" kind:"id" help:"an iCalendar object with a METHOD"`
}

func (o Options) sendTool() tools.Tool {
	const name = "send_email"
	return tools.New(tools.Definition[sendArgs, letter]{
		Spec: tools.Spec{
			Name: name, Description: "Send a new email.", Effect: tools.Outward,
			Timeout: SendTimeout, Unconfigured: !o.CanSend(), Known: o.Known,
		},
		Examples: sendExamples,
		Prepare: func(ctx context.Context, call tools.Call, a sendArgs) (letter, error) {
			l, err := o.prepareLetter(ctx, call, a, func(a sendArgs) tools.Request { return tools.Ask(name, a) })
			if err == nil && l.To == "" {
				err = &tools.Error{Code: tools.Missing, Param: "to", Hint: "to is required"}
			}
			return l, err
		},
		Preview:    preview,
		Recipients: letter.Reach,
		Run:        o.sendLetter,
	})
}

func (o Options) prepareLetter(ctx context.Context, call tools.Call, a sendArgs, again func(sendArgs) tools.Request) (letter, error) {
	l := letter{Subject: words.Flat(a.Subject), Body: strings.TrimSpace(a.Body), Invitation: a.Invitation}
	err := checkBody(call.Lang, l.Body)
	if err != nil {
		return l, err
	}
	if utf8.RuneCountInString(l.Subject) > maxSubject {
		return l, invalid("subject", call.Lang.T("send_email.long_subject", "Limit", maxSubject),
			fmt.Sprintf("subject must be at most %d characters", maxSubject))
	}
	if _, err := methodOf(l.Invitation); l.Invitation != "" && err != nil {
		return l, invalid("invitation", call.Lang.T("send_email.bad_invitation"), "invitation must be an iCalendar object with a METHOD")
	}
	earlier := earlierLetter(call)
	a.Files = meant(call, a.Files, earlier.Files)
	if l.Files, err = attach(call, a.Files); err != nil {
		return l, err
	}
	// A subject that was taken from the body follows the body through a correction.
	if l.Subject == "" || l.Subject == subjectOf(earlier.Body) {
		l.Subject = subjectOf(l.Body)
	}
	l.Envelope, err = o.address(ctx, call.Caller, a.To, a.Cc, func(to, cc string) tools.Request {
		other := a
		other.To, other.Cc = to, cc
		return again(other)
	})
	return l, err
}

// earlierLetter returns the mail that a call corrects, or an empty one.
func earlierLetter(call tools.Call) letter {
	var earlier letter
	if json.Unmarshal(call.Earlier, &earlier) != nil {
		return letter{}
	}
	return earlier
}

func (o Options) sendLetter(ctx context.Context, call tools.Call, l letter) (tools.Result, error) {
	files, err := readFiles(call.Lang, l.Files)
	if err != nil {
		return tools.Result{}, err
	}
	return o.deliver(ctx, call, l, files)
}

func (o Options) deliver(ctx context.Context, call tools.Call, l letter, files []tools.Made) (tools.Result, error) {
	from, err := o.senderFor(call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	id, message, err := l.compose(call, from.Address, files)
	if err != nil {
		return tools.Result{}, err
	}
	switch err := from.relay.send(ctx, split(l.To+","+l.Cc), message); {
	case errors.Is(err, errUnconfirmed):
		return tools.Result{}, &tools.Error{
			Code: tools.Unknown, Text: call.Lang.T("send_email.unknown", "To", l.To),
			Hint: "the mail may have been sent; do not send it again", Err: err,
		}
	case err != nil:
		return tools.Result{}, from.failure(call.Caller, err)
	}
	card := call.Lang.T("send_email.sent", "To", l.To, "Time", call.Now.Format("15:04"), "Subject", l.Subject)
	if l.Cc != "" {
		card += "\n" + call.Lang.T("mail.line.cc", "Value", l.Cc)
	}
	// The mail has gone, so nothing from here on is a failure.
	if err := keepCopy(ctx, call.Caller, from.Mail, l, message); err != nil {
		slog.Warn("filing a sent mail", "error", err)
		card += "\n" + call.Lang.T("send_email.no_copy")
	}
	return tools.Result{
		Card: card, Writes: o.Contacts.Keep(ctx, call.Caller, l.Learned), Outside: l.Original != "",
		Data: tools.JSON(map[string]string{
			"from": from.relay.from.Address, "to": l.To, "cc": l.Cc, "subject": l.Subject,
			"message_id": "<" + id + ">", "sent_at": call.Now.Format(time.RFC3339),
		}),
	}, nil
}
