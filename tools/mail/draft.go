package mail

import (
	"context"
	_ "embed" // the examples

	"github.com/nod/nod/internal/mailbox"
	"github.com/nod/nod/tools"
)

const draftName = "save_draft"

//go:embed draft_examples.txt
var draftExamples string

type draftArgs struct {
	To      string   `json:"to,omitempty" kind:"address" help:"the recipients' names or mail addresses, separated by commas"`
	Cc      string   `json:"cc,omitempty" kind:"address" help:"who gets a copy, only if the user said so"`
	Subject string   `json:"subject,omitempty" kind:"text" help:"the subject, only if the user gave one"`
	Body    string   `json:"body" kind:"text" help:"the text of the mail"`
	Files   []string `json:"files,omitempty" kind:"file" help:"the user's files to attach"`
}

func (o Options) draftTool() tools.Tool {
	tool := tools.New(tools.Definition[draftArgs, letter]{
		Spec: tools.Spec{
			Name: draftName, Description: "Save an email in Drafts without sending it.", Effect: tools.Outward,
			Timeout: 2 * mailboxTimeout, Unconfigured: !o.canRead(), Known: o.Known,
		},
		Examples: draftExamples,
		Prepare: func(ctx context.Context, call tools.Call, a draftArgs) (letter, error) {
			given := sendArgs{To: a.To, Cc: a.Cc, Subject: a.Subject, Body: a.Body, Files: a.Files}
			return o.prepareLetter(ctx, call, given, func(other sendArgs) tools.Request { return tools.Ask(draftName, other) })
		},
		Preview: preview,
		Run:     o.runDraft,
	})
	return guarded{tool, func(c tools.Caller) error {
		own, err := o.Accounts.Mail(c)
		if err == nil && own.IMAP == "" {
			err = &tools.Error{Code: tools.Failed, Text: c.Lang.T("save_draft.no_imap"), Hint: "drafts need an IMAP server"}
		}
		return err
	}}
}

func (o Options) runDraft(ctx context.Context, call tools.Call, l letter) (tools.Result, error) {
	own, err := o.Accounts.Mail(call.Caller)
	if err != nil {
		return tools.Result{}, err
	}
	files, err := readFiles(call.Lang, l.Files)
	if err != nil {
		return tools.Result{}, err
	}
	id, message, err := l.compose(call, own.Address, files)
	if err == nil {
		err = visit(ctx, call.Caller, own, func(box *mailbox.Box) error { return box.Append(mailbox.Drafts, message) })
	}
	if err != nil {
		return tools.Result{}, err
	}
	return tools.Result{
		Card: call.Lang.T("save_draft.saved", "Subject", l.Subject), Writes: o.Contacts.Keep(ctx, call.Caller, l.Learned),
		Data: tools.JSON(map[string]string{"to": l.To, "cc": l.Cc, "subject": l.Subject, "message_id": "<" + id + ">"}),
	}, nil
}
